// LOAD_FAST trusts that its variable has a value. This finds the loads that must check instead.

import { Op } from "../opcodes.ts";
import { type Block, blocksOf, type FlowGraph } from "./graph.ts";

const GROUP_SIZE = 32;
/** Later locals are followed only within a block, which keeps the pass linear. */
const FOLLOWED_LOCALS = 64;

function unbinds(op: Op): boolean {
  return op === Op.DELETE_FAST || op === Op.LOAD_FAST_AND_CLEAR || op === Op.STORE_FAST_MAYBE_NULL;
}

function binds(op: Op): boolean {
  return op === Op.STORE_FAST || op === Op.LOAD_FAST || op === Op.LOAD_FAST_CHECK;
}

/** Notes that these locals may be unbound when the block starts. Tells whether that is news. */
function flow(block: Block | undefined, unbound: number): boolean {
  if (!block || (unbound & ~block.unboundLocals) === 0) return false;
  block.unboundLocals |= unbound;
  return true;
}

/** Follows the locals from `first` through the graph, with one bit each for "may be unbound". */
function followGroup(graph: FlowGraph, first: number): void {
  const blocks = blocksOf(graph);
  for (const block of blocks) block.unboundLocals = 0;
  const parameters = Math.max(graph.parameterCount - first, 0);
  const count = Math.min(graph.varnames.length - first, GROUP_SIZE);
  if (parameters < count) flow(graph.entry, (-1 << parameters) & (-1 >>> (GROUP_SIZE - count)));

  // A sweep in layout order settles everything but what a loop carries back, so few are needed.
  for (let changed = true; changed;) {
    changed = false;
    for (const block of blocks) {
      let unbound = block.unboundLocals;
      for (const instruction of block.instructions) {
        const { op, arg, handler } = instruction;
        if (flow(handler, unbound)) changed = true;
        if (arg < first || arg >= first + GROUP_SIZE) continue;
        const bit = 1 << (arg - first);
        if (op === Op.LOAD_FAST && unbound & bit) instruction.op = Op.LOAD_FAST_CHECK;
        if (binds(op)) unbound &= ~bit;
        else if (unbinds(op)) unbound |= bit;
      }
      flow(block.fallthrough, unbound);
      if (flow(block.jumpTarget, unbound)) changed = true;
    }
  }
}

function checkRemainingLocals(block: Block): void {
  const bound = new Set<number>();
  for (const instruction of block.instructions) {
    const { op, arg } = instruction;
    if (arg < FOLLOWED_LOCALS) continue;
    if (op === Op.LOAD_FAST && !bound.has(arg)) instruction.op = Op.LOAD_FAST_CHECK;
    if (binds(op)) bound.add(arg);
    else if (unbinds(op)) bound.delete(arg);
  }
}

export function checkUnboundLocals(graph: FlowGraph): void {
  const count = graph.varnames.length;
  for (let first = 0; first < Math.min(count, FOLLOWED_LOCALS); first += GROUP_SIZE)
    followGroup(graph, first);
  if (count > FOLLOWED_LOCALS) blocksOf(graph).forEach(checkRemainingLocals);
}
