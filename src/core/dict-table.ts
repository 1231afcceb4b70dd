// A dict's `dk_indices`: CPython's open-addressed table, with its probing (Objects/dictobject.c).

import { type Ints, newInts } from "./arrays.ts";

export const EMPTY = -1;
export const DUMMY = -2;
export const MIN_LOG2_SIZE = 3;

/** How many entries a table takes before it is resized: two thirds of its slots. */
export function usableEntries(log2Size: number): number {
  return log2Size === 0 ? 0 : ((2 << log2Size) / 3) | 0;
}

/** `calculate_log2_keysize`, quirks included: from 1 to 7 slots it gives 16. */
export function log2SizeFor(slots: number): number {
  return 32 - Math.clz32(((slots | 8) - 1) | 7);
}

export function newIndices(log2Size: number): Ints {
  return newInts(1 << log2Size);
}

/** The first slot on the hash's probe sequence that holds `entry`, or that is free when `entry` is EMPTY. */
export function findSlot(indices: Ints, low: number, high: number, entry: number): number {
  const mask = indices.length - 1;
  let slot = low & mask;
  while (entry === EMPTY ? indices[slot] >= 0 : indices[slot] !== entry) {
    low = (low >>> 5) | (high << 27);
    high >>>= 5;
    slot = (Math.imul(slot, 5) + low + 1) & mask;
  }
  return slot;
}
