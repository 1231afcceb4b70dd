// Shortens runs of SWAP, and removes a SWAP altogether by reordering the stores after it.

import { Op } from "../opcodes.ts";
import type { Instruction } from "./graph.ts";

/** The fewest SWAP arguments that shuffle the stack as this run does, last first. */
function shortestSwaps(run: readonly Instruction[]): number[] {
  const depth = run.reduce((deepest, { arg }) => Math.max(deepest, arg), 0);
  const source = Array.from({ length: depth }, (_, slot) => slot);
  for (const { op, arg } of run) {
    if (op === Op.SWAP) [source[0], source[arg - 1]] = [source[arg - 1], source[0]];
  }
  // Each cycle of the permutation is walked once through the top of the stack.
  const swaps: number[] = [];
  const placed = new Set<number>();
  for (let start = 0; start < depth; start++) {
    if (placed.has(start) || source[start] === start) continue;
    for (let slot = start; ; slot = source[slot]) {
      if (slot > 0) swaps.push(slot + 1);
      if (placed.has(slot)) break;
      placed.add(slot);
    }
  }
  return swaps;
}

function storedLocal({ op, arg }: Instruction): number {
  return op === Op.STORE_FAST || op === Op.STORE_FAST_MAYBE_NULL ? arg : -1;
}

/** Whether the instruction only consumes the top value, so that it may change places with another such. */
function isReorderable(instruction: Instruction): boolean {
  return instruction.op === Op.POP_TOP || storedLocal(instruction) >= 0;
}

/** The index of the next instruction after `index`, NOPs aside, if it is reorderable and on `line`. */
function nextReorderable(code: readonly Instruction[], index: number, line: number): number {
  while (++index < code.length && (line < 0 || code[index].position.lineno === line)) {
    if (code[index].op !== Op.NOP) return isReorderable(code[index]) ? index : -1;
  }
  return -1;
}

/** `SWAP 2; STORE_FAST a; STORE_FAST b` becomes `STORE_FAST b; STORE_FAST a`. */
function swapConsumersInstead(code: Instruction[], index: number): boolean {
  const first = nextReorderable(code, index, -1);
  if (first < 0) return false;
  let last = first;
  for (let count = 1; count < code[index].arg; count++) {
    last = nextReorderable(code, last, code[first].position.lineno);
    if (last < 0) return false;
  }
  // Two stores to one variable must keep their order.
  const stored = code.slice(first, last + 1).map(storedLocal);
  if (stored[0] >= 0 && stored.includes(stored[0], 1)) return false;
  const lastStored = storedLocal(code[last]);
  if (lastStored >= 0 && stored.indexOf(lastStored) < last - first) return false;
  code[index].erase();
  [code[first], code[last]] = [code[last], code[first]];
  return true;
}

/** Optimises the run of SWAPs that starts at `start`, and returns the index of its end. */
export function optimizeSwaps(code: Instruction[], start: number): number {
  let end = start + 1;
  while (end < code.length && (code[end].op === Op.SWAP || code[end].op === Op.NOP)) end++;
  const run = code.slice(start, end);
  let last = start;
  if (run.findLastIndex(({ op }) => op === Op.SWAP) > 0) {
    const swaps = shortestSwaps(run);
    run.reverse().forEach((instruction, index) => {
      instruction.op = index < swaps.length ? Op.SWAP : Op.NOP;
      instruction.arg = swaps[index] ?? 0;
    });
    last = end - 1;
  }
  for (let index = last; index >= 0; index--) {
    const instruction = code[index];
    if (instruction.op === Op.NOP || isReorderable(instruction)) continue;
    if (instruction.op !== Op.SWAP || !swapConsumersInstead(code, index)) break;
  }
  return last;
}
