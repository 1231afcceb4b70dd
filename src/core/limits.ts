// V8 aborts the process, rather than throwing, when one array or Map outgrows it. Ask here first.

import { memoryError } from "./errors.ts";
import { reserveMemory } from "./memory.ts";

/** The most items in a list or a tuple. V8's backing store holds 2**27, and grows by half. */
export const MAX_ITEMS = 89_000_000;

/** The most entries in a dict or a set. */
export const MAX_ENTRIES = 22_000_000;

export function checkItemCount(count: number): void {
  if (count > MAX_ITEMS) throw memoryError();
}

/** `checkItemCount`, for an array that is about to be made in one piece. V8 may need it twice over. */
export function reserveItems(count: number): void {
  checkItemCount(count);
  reserveMemory(16 * count);
}
