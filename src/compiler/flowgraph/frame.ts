// Lays out the frame: a slot for each variable, the instructions that prepare them, and the stack's depth.

import { SourceError } from "../../syntax/errors.ts";
import { CodeFlag, LocalKind } from "../code-unit.ts";
import { NO_POSITION } from "../location-table.ts";
import { Op } from "../opcodes.ts";
import { stackEffect } from "../stack-effect.ts";
import { type Block, type FlowGraph, Instruction } from "./graph.ts";

const SUSPENDS = CodeFlag.GENERATOR | CodeFlag.COROUTINE | CodeFlag.ASYNC_GENERATOR;

type Variables = Pick<FlowGraph, "varnames" | "cellvars" | "freevars" | "hiddenLocals">;

export interface FrameSlots {
  readonly names: readonly string[];
  readonly kinds: Uint8Array;
  /** The slot of each cell, then of each free variable. */
  readonly closureSlots: readonly number[];
}

/** A cell shares the slot of the local of the same name, such as a parameter that an inner function uses. */
export function frameSlots({ varnames, cellvars, freevars, hiddenLocals }: Variables): FrameSlots {
  const kinds: number[] = varnames.map(
    (name) => LocalKind.LOCAL | (hiddenLocals.has(name) ? LocalKind.HIDDEN : 0),
  );
  const closureSlots: number[] = [];
  const names = varnames.slice();
  const localSlots = cellvars.length > 0 ? new Map(varnames.map((name, slot) => [name, slot])) : undefined;
  for (const name of cellvars) {
    const slot = localSlots?.get(name) ?? names.push(name) - 1;
    kinds[slot] = (kinds[slot] ?? 0) | LocalKind.CELL;
    closureSlots.push(slot);
  }
  for (const name of freevars) {
    names.push(name);
    closureSlots.push(kinds.push(LocalKind.FREE) - 1);
  }
  return { names, kinds: new Uint8Array(kinds), closureSlots };
}

function usesClosureSlot(op: Op): boolean {
  return (op >= Op.MAKE_CELL && op <= Op.DELETE_DEREF) || op === Op.LOAD_FROM_DICT_OR_DEREF;
}

export function prepareFrame(graph: FlowGraph): void {
  const { cellvars, freevars, firstlineno } = graph;
  const prologue: Instruction[] = [];
  if (cellvars.length + freevars.length > 0) {
    const { closureSlots } = frameSlots(graph);
    for (let block: Block | undefined = graph.entry; block; block = block.next) {
      for (const instruction of block.instructions) {
        if (usesClosureSlot(instruction.op)) instruction.arg = closureSlots[instruction.arg];
      }
    }
    if (freevars.length > 0) prologue.push(new Instruction(Op.COPY_FREE_VARS, freevars.length, NO_POSITION));
    for (const slot of closureSlots.slice(0, cellvars.length).sort((a, b) => a - b)) {
      prologue.push(new Instruction(Op.MAKE_CELL, slot, NO_POSITION));
    }
  }
  if (graph.flags & SUSPENDS) {
    const position = { lineno: firstlineno, end_lineno: firstlineno, col_offset: -1, end_col_offset: -1 };
    prologue.push(
      new Instruction(Op.RETURN_GENERATOR, 0, position),
      new Instruction(Op.POP_TOP, 0, NO_POSITION),
    );
  }
  graph.isLaidOut = true;
  if (prologue.length > 0) graph.entry.instructions = prologue.concat(graph.entry.instructions);
}

/** Finds the depth at the start of each block, and the greatest depth of all. */
export function measureStack(graph: FlowGraph): void {
  const pending: Block[] = [];
  let deepest = 0;
  const reach = (block: Block | undefined, depth: number): void => {
    if (!block || depth <= block.startDepth) return;
    block.startDepth = depth;
    deepest = Math.max(deepest, depth);
    pending.push(block);
  };
  // A generator starts with the value of its first `send` on the stack.
  reach(graph.entry, graph.flags & SUSPENDS ? 1 : 0);
  for (let block = pending.pop(); block; block = pending.pop()) {
    let depth = block.startDepth;
    for (const { op, arg, target } of block.instructions) {
      if (target) reach(target, depth + (stackEffect(op, arg, true) ?? 0));
      depth += stackEffect(op, arg, false) ?? 0;
      if (depth < 0) throw new SourceError("ValueError", "Invalid CFG, stack underflow");
      if (depth > deepest) deepest = depth;
    }
    reach(block.fallthrough, depth);
  }
  graph.stacksize = deepest;
}
