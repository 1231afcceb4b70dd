// Rewrites short runs of instructions within each block.

import type { ConstantValue } from "../../syntax/ast.ts";
import { isTruthy, tupleConstant } from "../constants.ts";
import { JumpKind, jumpKind, Op } from "../opcodes.ts";
import type { Block, FlowGraph, Instruction } from "./graph.ts";
import { optimizeSwaps } from "./swaps.ts";

const MAX_INLINED_EXIT = 4;

/** Replaces a jump to a short block that leaves the frame with a copy of that block. */
export function inlineSmallExitBlocks(graph: FlowGraph): void {
  for (let block: Block | undefined = graph.entry; block; block = block.next) {
    const { last } = block;
    const target = last?.target;
    if (!target || jumpKind(last.op) !== JumpKind.Always) continue;
    if (!target.exitsScope || target.instructions.length > MAX_INLINED_EXIT) continue;
    last.erase();
    for (const instruction of target.instructions) block.instructions.push(instruction.copy());
  }
}

function isTruthJump(instruction: Instruction | undefined): instruction is Instruction {
  return instruction?.op === Op.POP_JUMP_IF_FALSE || instruction?.op === Op.POP_JUMP_IF_TRUE;
}

/** Uses what is known about the constant that the instruction at `index` pushes. */
function useConstant(
  graph: FlowGraph,
  code: readonly Instruction[],
  index: number,
  constantIndex: number,
): void {
  const load = code[index];
  const next = code[index + 1];
  const constant = graph.constants.items[constantIndex];
  if (next.op === Op.RETURN_VALUE) {
    load.erase();
    next.op = Op.RETURN_CONST;
    next.arg = constantIndex;
  } else if (next.op === Op.IS_OP) {
    const jump = code.at(index + 2);
    if (constant.type !== "none" || !isTruthJump(jump)) return;
    const jumpsOnNone = (next.arg === 0) === (jump.op === Op.POP_JUMP_IF_TRUE);
    jump.op = jumpsOnNone ? Op.POP_JUMP_IF_NONE : Op.POP_JUMP_IF_NOT_NONE;
    load.erase();
    next.erase();
  } else if (isTruthJump(next)) {
    load.erase();
    if (isTruthy(constant) === (next.op === Op.POP_JUMP_IF_TRUE)) next.op = Op.JUMP;
    else next.erase();
  }
}

/** A tuple that is unpacked at once need not be built, and one of constants is itself a constant. */
function simplifyTuple(graph: FlowGraph, code: readonly Instruction[], index: number): void {
  const build = code[index];
  const size = build.arg;
  const next = code.at(index + 1);
  if (next?.op === Op.UNPACK_SEQUENCE && next.arg === size && size >= 1 && size <= 3) {
    build.erase();
    if (size === 1) next.erase();
    else next.op = Op.SWAP;
    return;
  }
  if (size > index) return;
  const loads = code.slice(index - size, index);
  if (!loads.every((load) => load.op === Op.LOAD_CONST)) return;
  // Code is only ever loaded for MAKE_FUNCTION, so these are plain values.
  const items = loads.map((load) => graph.constants.items[load.arg] as ConstantValue);
  for (const load of loads) load.erase();
  build.op = Op.LOAD_CONST;
  build.arg = graph.constants.add(graph.shared.share(tupleConstant(items)));
}

/** A jump to a jump goes straight to the end, unless that would hide a line from a tracer. */
function threadJump(jump: Instruction): void {
  const seen = new Set<Block>();
  while (jump.target && !seen.has(jump.target)) {
    const onward = jump.target.instructions[0];
    const line = onward.position.lineno;
    if (onward.op !== Op.JUMP || (line >= 0 && line !== jump.position.lineno)) return;
    seen.add(jump.target);
    jump.target = onward.target;
  }
}

function optimizeBlock(graph: FlowGraph, code: Instruction[]): void {
  /** The constant that the previous instruction left on top, or -1. */
  let top = -1;
  for (let i = 0; i < code.length; i++) {
    const instruction = code[i];
    if (instruction.op === Op.LOAD_CONST) top = instruction.arg;
    else if (instruction.op !== Op.COPY || instruction.arg !== 1) top = -1;
    if (top >= 0) {
      if (i + 1 < code.length) useConstant(graph, code, i, top);
      continue;
    }
    switch (instruction.op) {
      case Op.BUILD_TUPLE:
        simplifyTuple(graph, code, i);
        break;
      case Op.JUMP:
      case Op.POP_JUMP_IF_FALSE:
      case Op.POP_JUMP_IF_TRUE:
      case Op.POP_JUMP_IF_NONE:
      case Op.POP_JUMP_IF_NOT_NONE:
        threadJump(instruction);
        break;
      case Op.SWAP:
        if (instruction.arg === 1) instruction.erase();
        else i = optimizeSwaps(code, i);
        break;
      case Op.PUSH_NULL:
        if (code[i + 1]?.op === Op.LOAD_GLOBAL) {
          instruction.erase();
          code[i + 1].arg |= 1;
        }
        break;
    }
  }
}

export function peephole(graph: FlowGraph): void {
  for (let block: Block | undefined = graph.entry; block; block = block.next) {
    optimizeBlock(graph, block.instructions);
  }
}
