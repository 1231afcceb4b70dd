// Gives the instructions that the compiler made up a position from their neighbours,
// so that a frame always has a line when it ends (PEP 626).

import { NO_POSITION, type Position } from "../location-table.ts";
import { Op } from "../opcodes.ts";
import type { Block, FlowGraph } from "./graph.ts";

function isExitWithoutLine(block: Block): boolean {
  return block.exitsScope && block.instructions.every(({ position }) => position.lineno < 0);
}

/** Every way into such an exit gets a copy of its own, which can then take that way's line. */
export function duplicateExitsWithoutLine(graph: FlowGraph): void {
  for (let block: Block | undefined = graph.entry; block; block = block.next) {
    const { last, jumpTarget: exit } = block;
    if (!last || !exit || exit.predecessors <= 1 || !isExitWithoutLine(exit)) continue;
    const copy = exit.insertAfter(exit.instructions.map((instruction) => instruction.copy()));
    copy.instructions[0].position = last.position;
    copy.predecessors = 1;
    exit.predecessors--;
    last.target = copy;
  }
  for (let block: Block | undefined = graph.entry; block; block = block.next) {
    const { last, fallthrough } = block;
    if (last && fallthrough && isExitWithoutLine(fallthrough))
      fallthrough.instructions[0].position = last.position;
  }
}

function inherit(successor: Block | undefined, position: Position): void {
  if (successor?.predecessors !== 1) return;
  const first = successor.instructions[0];
  if (first.position.lineno < 0) first.position = position;
}

export function propagateLineNumbers(graph: FlowGraph): void {
  let line = graph.firstlineno;
  for (let block: Block | undefined = graph.entry; block; block = block.next) {
    let position = NO_POSITION;
    for (const instruction of block.instructions) {
      if (instruction.position.lineno < 0) instruction.position = position;
      else position = instruction.position;
    }
    inherit(block.fallthrough, position);
    inherit(block.jumpTarget, position);
  }
  // A return that nothing could give a position takes the last line before it.
  for (let block: Block | undefined = graph.entry; block; block = block.next) {
    const { last } = block;
    if (last && last.position.lineno >= 0) {
      line = last.position.lineno;
    } else if (last?.op === Op.RETURN_VALUE) {
      for (const instruction of block.instructions)
        instruction.position = { ...instruction.position, lineno: line };
    }
  }
}
