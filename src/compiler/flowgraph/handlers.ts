// Turns the nesting of SETUP_ and POP_BLOCK pseudo-instructions into a handler for each instruction.
// That is why entering a `try` costs nothing at run time.

import { NO_POSITION } from "../location-table.ts";
import { Op } from "../opcodes.ts";
import { removeJumpsToNext } from "./cleanup.ts";
import { type Block, blocksOf, type FlowGraph, Instruction, reachableFrom } from "./graph.ts";

interface HandlerStack {
  readonly handler: Block | undefined;
  readonly depth: number;
  readonly outer: HandlerStack | undefined;
}

const NO_HANDLERS: HandlerStack = { handler: undefined, depth: 0, outer: undefined };

export function labelExceptionTargets(graph: FlowGraph): void {
  const onEntry = new Map([[graph.entry, NO_HANDLERS]]);
  const reach = (block: Block | undefined, stack: HandlerStack): void => {
    if (block && !onEntry.has(block)) onEntry.set(block, stack);
  };
  onEntry.forEach((stack, block) => {
    for (const instruction of block.instructions) {
      const { op, target } = instruction;
      reach(target, stack);
      if (target && instruction.installsHandler) {
        target.pushesLasti = op !== Op.SETUP_FINALLY;
        stack = { handler: target, depth: stack.depth + 1, outer: stack };
      } else if (op === Op.POP_BLOCK) {
        stack = stack.outer ?? NO_HANDLERS;
      } else {
        instruction.handler = stack.handler;
        if (op === Op.YIELD_VALUE) instruction.arg = stack.depth;
      }
    }
    reach(block.fallthrough, stack);
  });
}

/** Moves the blocks that run only after an exception behind all the others. */
export function pushColdBlocksToEnd(graph: FlowGraph): void {
  if (!graph.entry.next) return;
  const warm = reachableFrom([graph.entry]);
  const blocks = blocksOf(graph);
  const cold: Block[] = [];
  for (const block of blocks) {
    if (warm.has(block)) continue;
    cold.push(block);
    const { fallthrough } = block;
    if (fallthrough && warm.has(fallthrough)) {
      cold.push(block.insertAfter([new Instruction(Op.JUMP, 0, NO_POSITION, fallthrough)]));
    }
  }
  if (cold.length === 0) return;
  const layout = blocks.filter((block) => warm.has(block)).concat(cold);
  layout.forEach((block, index) => {
    block.next = layout.at(index + 1);
  });
  removeJumpsToNext(graph);
}
