// Passes that remove what does nothing: NOPs, empty and unreachable blocks, needless jumps, unused constants.

import { Pool } from "../constants.ts";
import { JumpKind, jumpKind, Op } from "../opcodes.ts";
import { type Block, blocksOf, type FlowGraph, type Instruction } from "./graph.ts";

function firstFilled(block: Block | undefined): Block | undefined {
  while (block && block.instructions.length === 0) block = block.next;
  return block;
}

export function removeEmptyBlocks(graph: FlowGraph): void {
  // Backwards, so that each `next` is final when a run of empty blocks follows it.
  const blocks = blocksOf(graph).reverse();
  let anyEmpty = false;
  for (const block of blocks) {
    block.next = firstFilled(block.next);
    if (block.instructions.length === 0) anyEmpty = true;
  }
  if (!anyEmpty) return;
  for (const block of blocks) {
    for (const instruction of block.instructions) {
      if (instruction.target) instruction.target = firstFilled(instruction.target);
    }
  }
}

/** The line at which the block after this one starts. */
function followingLine(block: Block): number {
  for (const { op, position } of firstFilled(block.next)?.instructions ?? []) {
    if (op !== Op.NOP || position.lineno >= 0) return position.lineno;
  }
  return -1;
}

/** A NOP stays only if it is all that is left of its line, so that a tracer still sees that line. */
export function removeNopsIn(block: Block): void {
  const { instructions } = block;
  let kept = 0;
  let previousLine = -1;
  for (let i = 0; i < instructions.length; i++) {
    const instruction = instructions[i];
    const line = instruction.position.lineno;
    if (instruction.op === Op.NOP) {
      if (line < 0 || line === previousLine) continue;
      if (i + 1 < instructions.length) {
        const next = instructions[i + 1];
        if (next.position.lineno < 0) next.position = instruction.position;
        if (next.position.lineno === line) continue;
      } else if (followingLine(block) === line) {
        continue;
      }
    }
    instructions[kept++] = instruction;
    previousLine = line;
  }
  if (kept < instructions.length) instructions.length = kept;
}

export function removeNops(graph: FlowGraph): void {
  for (let block: Block | undefined = graph.entry; block; block = block.next) removeNopsIn(block);
}

/** Removes NOPs, and values that are pushed only to be popped, until none is left. */
export function removeNopsAndPairs(graph: FlowGraph): void {
  for (let changed = true; changed;) {
    changed = false;
    let previous: Instruction | undefined;
    for (let block: Block | undefined = graph.entry; block; block = block.next) {
      removeNopsIn(block);
      if (block.isLabelled) previous = undefined;
      for (const instruction of block.instructions) {
        if (
          instruction.op === Op.POP_TOP &&
          (previous?.op === Op.LOAD_CONST || (previous?.op === Op.COPY && previous.arg === 1))
        ) {
          previous.erase();
          instruction.erase();
          changed = true;
        }
        previous = instruction;
      }
    }
  }
}

/** Also counts each block's predecessors, which decide where line numbers may be inherited. */
export function removeUnreachable(graph: FlowGraph): void {
  const pending: Block[] = [];
  const reach = (block: Block | undefined): void => {
    if (block && block.predecessors++ === 0) pending.push(block);
  };
  reach(graph.entry);
  for (const block of pending) {
    reach(block.fallthrough);
    for (const { target } of block.instructions) reach(target);
  }
  for (let block: Block | undefined = graph.entry; block; block = block.next) {
    if (block.predecessors === 0) block.instructions = [];
  }
  removeNops(graph);
  removeEmptyBlocks(graph);
}

export function removeJumpsToNext(graph: FlowGraph): void {
  for (const { last, next } of blocksOf(graph)) {
    if (last && jumpKind(last.op) === JumpKind.Always && last.target === next) last.erase();
  }
}

/** The first constant always stays, because a function's docstring is read from there. */
export function removeUnusedConstants(graph: FlowGraph): void {
  const constants = graph.constants.items;
  const used = new Uint8Array(constants.length).fill(1, 0, 1);
  const users: Instruction[] = [];
  for (let block: Block | undefined = graph.entry; block; block = block.next) {
    for (const instruction of block.instructions) {
      const { op } = instruction;
      if (op !== Op.LOAD_CONST && op !== Op.RETURN_CONST && op !== Op.KW_NAMES) continue;
      used[instruction.arg] = 1;
      users.push(instruction);
    }
  }
  if (!used.includes(0)) return;
  graph.constants = new Pool(constants.filter((_, index) => used[index]));
  for (const user of users) user.arg = graph.constants.add(constants[user.arg]);
}
