// When a warm routine is unlikely to repay its translation, it must earn more heat first.

import type { PyCode } from "../core/code.ts";
import type { Routine } from "../core/function.ts";
import { activations, thread } from "../core/thread.ts";

/** What gets warm while a module is being imported seldom stays so. */
const IMPORT_HEAT = 3000;
/** Translating takes time in proportion to the whole routine, however small its hot loop is. */
const LARGE_CODE_BYTES = 8192;
const BYTES_PER_HEAT = 8;
/** A program that warms many routines, as a large package does, spends little time in each. */
const CROWD = 40;
const HEAT_PER_NEWCOMER = 50;
const MAX_CROWD_HEAT = 1000;

const judged = new WeakSet<Routine>();
/** How many routines each program or cell has warmed, by its outermost code. */
const warmed = new WeakMap<PyCode, number>();

function isImporting(): boolean {
  return activations
    .slice(1, thread.depth + 1)
    .some((each) => each?.routine.code.name === "<module>" && each.routine.moduleName.value !== "__main__");
}

function joinCrowd(routine: Routine): number {
  const { code } = activations[1]?.routine ?? routine;
  const count = (warmed.get(code) ?? 0) + 1;
  warmed.set(code, count);
  return Math.min(Math.max(count - CROWD, 0) * HEAT_PER_NEWCOMER, MAX_CROWD_HEAT);
}

/** A routine is kept waiting only once. */
export function extraHeatFor(routine: Routine): number {
  if (judged.has(routine)) return 0;
  judged.add(routine);
  const { length } = routine.code.code;
  const forSize = length > LARGE_CODE_BYTES ? Math.floor(length / BYTES_PER_HEAT) : 0;
  return forSize + (isImporting() ? IMPORT_HEAT : joinCrowd(routine));
}
