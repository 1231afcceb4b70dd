// A dict of str keys never computes Python's hashes, so it has no `dk_indices`. It remembers its
// deletions since the last resize instead, and replaying them gives exactly CPython's table.

import type { Ints } from "./arrays.ts";
import type { PyDict } from "./dict.ts";
import { DUMMY, EMPTY, findSlot, newIndices, usableEntries } from "./dict-table.ts";
import { hashOf, hashRegister } from "./hash.ts";
import type { Value } from "./object.ts";

export interface Deletion {
  readonly entry: number;
  readonly key: Value;
  /** `dk_usable` at the time, which counts down with each insertion. */
  readonly usable: number;
  /** `popitem` also gives the entry, and those after it, back to be used again. */
  readonly popped: boolean;
}

/** CPython's `dk_indices` for the dict as it is now. */
export function indicesOf(dict: PyDict): Ints {
  if (dict.indices !== undefined) return dict.indices;
  const deletions = dict.deletions ?? [];
  const indices = newIndices(dict.log2Size);
  // The keys that each entry has lost, the earliest last.
  const lostKeys = new Map<number, Value[]>();
  for (const { entry, key } of deletions.toReversed()) {
    if (!lostKeys.get(entry)?.push(key)) lostKeys.set(entry, [key]);
  }
  const slots: number[] = [];
  let next = 0;
  for (let usable = usableEntries(dict.log2Size) - 1; usable >= dict.usable; usable--) {
    const entry = slots.length;
    const key = lostKeys.get(entry)?.pop() ?? (dict.keys[entry] as Value);
    const slot = findSlot(indices, hashOf(key), hashRegister.high, EMPTY);
    indices[slot] = entry;
    slots.push(slot);
    for (; deletions[next]?.usable === usable; next++) {
      indices[slots[deletions[next].entry]] = DUMMY;
      if (deletions[next].popped) slots.length = deletions[next].entry;
    }
  }
  return indices;
}
