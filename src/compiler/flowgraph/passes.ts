// Everything that happens to a flow graph before assembly, in order (CPython's Python/flowgraph.c).

import {
  removeJumpsToNext,
  removeNopsAndPairs,
  removeUnreachable,
  removeUnusedConstants,
} from "./cleanup.ts";
import { measureStack, prepareFrame } from "./frame.ts";
import type { FlowGraph } from "./graph.ts";
import { labelExceptionTargets, pushColdBlocksToEnd } from "./handlers.ts";
import { duplicateExitsWithoutLine, propagateLineNumbers } from "./line-numbers.ts";
import { convertPseudoOps, normalizeJumps } from "./lower.ts";
import { inlineSmallExitBlocks, peephole } from "./peephole.ts";
import { checkUnboundLocals } from "./unbound-locals.ts";

export interface Pass {
  /** The function in CPython that does the same. */
  readonly name: string;
  readonly purpose: string;
  readonly run: (graph: FlowGraph) => void;
}

const INLINE_EXITS: Pass = {
  name: "inline_small_exit_blocks",
  purpose: "Replace a jump to a short return or raise with a copy of it.",
  run: inlineSmallExitBlocks,
};

export const PASSES: readonly Pass[] = [
  {
    name: "label_exception_targets",
    purpose: "Give each instruction the handler that catches its exceptions.",
    run: labelExceptionTargets,
  },
  INLINE_EXITS,
  {
    name: "optimize_basic_block",
    purpose: "Decide constant conditions, fold tuples, shorten jumps to jumps and drop needless swaps.",
    run: peephole,
  },
  {
    name: "remove_redundant_nops_and_pairs",
    purpose: "Drop NOPs that mark no line, and values pushed only to be popped.",
    run: removeNopsAndPairs,
  },
  INLINE_EXITS,
  { name: "mark_reachable", purpose: "Drop the blocks that nothing leads to.", run: removeUnreachable },
  { name: "remove_redundant_jumps", purpose: "Drop jumps to the next block.", run: removeJumpsToNext },
  { name: "remove_unused_consts", purpose: "Drop constants that nothing loads.", run: removeUnusedConstants },
  {
    name: "add_checks_for_loads_of_uninitialized_variables",
    purpose: "Use LOAD_FAST_CHECK wherever a local may be unbound.",
    run: checkUnboundLocals,
  },
  {
    name: "push_cold_blocks_to_end",
    purpose: "Move exception handlers out of the way.",
    run: pushColdBlocksToEnd,
  },
  {
    name: "duplicate_exits_without_lineno",
    purpose: "Give each way into an implicit return its own copy, with its own line.",
    run: duplicateExitsWithoutLine,
  },
  {
    name: "propagate_line_numbers",
    purpose: "Give made-up instructions the position of the one before.",
    run: propagateLineNumbers,
  },
  {
    name: "prepare_localsplus",
    purpose: "Number the frame's slots, and add the prologue for cells and generators.",
    run: prepareFrame,
  },
  { name: "stackdepth", purpose: "Find how deep the value stack gets.", run: measureStack },
  { name: "convert_pseudo_ops", purpose: "Drop the markers around try blocks.", run: convertPseudoOps },
  { name: "normalize_jumps", purpose: "Make each jump a forward or a backward one.", run: normalizeJumps },
];
