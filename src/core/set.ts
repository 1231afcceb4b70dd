// set and frozenset (Objects/setobject.c): CPython's own table and probing, because the order of
// iteration is the order of the table, and programs can see it.
//
// `table` has three elements for each entry: the key, then the low and high halves of its hash.
// A *position* is the index of a key in it. To iterate:
//
//   for (let at = set.nextPosition(0); at >= 0; at = set.nextPosition(at + ENTRY)) set.keyAt(at)

import { memoryError } from "./errors.ts";
import { hashOf, hashRegister } from "./hash.ts";
import { hooks } from "./hooks.ts";
import { reserveMemory } from "./memory.ts";
import { PyObject, type Value } from "./object.ts";
import { staticType, TypeFlag } from "./type.ts";

export const ENTRY = 3;
const MIN_SIZE = 8;
const MAX_SIZE = 2 ** 25;
/** How many neighbours are tried before jumping elsewhere. */
const LINEAR_PROBES = 9;

/** An unused entry's key is undefined. A deleted one's is null, and its hash is -1, which no key has. */
export type SetTable = (Value | undefined | null)[];

export class PySet extends PyObject {
  /** `used`. */
  size = 0;
  /** Entries in use or deleted. */
  fill = 0;
  mask = MIN_SIZE - 1;
  table: SetTable = newTable(MIN_SIZE);
  /** Where `pop` goes on from. */
  finger = 0;
  /** A frozenset's hash, once it is known. */
  hash: { low: number; high: number } | undefined = undefined;

  has(key: Value): boolean {
    return this.find(key, hashOf(key), hashRegister.high) >= 0;
  }

  add(key: Value): void {
    this.addHashed(key, hashOf(key), hashRegister.high);
  }

  /** Whether the key was there. */
  discard(key: Value): boolean {
    return this.discardHashed(key, hashOf(key), hashRegister.high);
  }

  /** The key's position. If it is absent, the complement of the position where it would be added. */
  find(key: Value, low: number, high: number): number {
    const { table, mask } = this;
    let perturbLow = low;
    let perturbHigh = high;
    let deleted = -1;
    for (let slot = low & mask; ; slot = (slot * 5 + perturbLow + 1) & mask) {
      const last = (slot + LINEAR_PROBES <= mask ? slot + LINEAR_PROBES : slot) * ENTRY;
      for (let at = slot * ENTRY; at <= last; at += ENTRY) {
        const candidate = table[at];
        if (candidate === undefined) return ~(deleted < 0 ? at : deleted);
        if (candidate === null) deleted = at;
        else if (table[at + 1] === low && table[at + 2] === high) {
          if (candidate === key) return at;
          const isEqual = hooks.equals(candidate, key);
          // `__eq__` may have changed the set.
          if (this.table !== table || table[at] !== candidate) return this.find(key, low, high);
          if (isEqual) return at;
          if (deleted >= 0 && table[deleted] !== null) deleted = -1;
        }
      }
      perturbLow = (perturbLow >>> 5) | (perturbHigh << 27);
      perturbHigh >>>= 5;
    }
  }

  addHashed(key: Value, low: number, high: number): void {
    const at = ~this.find(key, low, high);
    if (at < 0) return;
    const { table } = this;
    const wasUnused = table[at] === undefined;
    table[at] = key;
    table[at + 1] = low;
    table[at + 2] = high;
    this.size++;
    if (wasUnused && ++this.fill * 5 >= this.mask * 3) this.rebuild();
  }

  discardHashed(key: Value, low: number, high: number): boolean {
    const at = this.find(key, low, high);
    if (at >= 0) this.removeAt(at);
    return at >= 0;
  }

  removeAt(at: number): void {
    const { table } = this;
    table[at] = null;
    table[at + 1] = table[at + 2] = -1;
    this.size--;
  }

  /** The first position from `at` on that holds a key, or -1. */
  nextPosition(at: number): number {
    const { table } = this;
    for (; at < table.length; at += ENTRY) if (table[at] !== undefined && table[at] !== null) return at;
    return -1;
  }

  keyAt(at: number): Value {
    return this.table[at] as Value;
  }

  lowAt(at: number): number {
    return this.table[at + 1] as number;
  }

  highAt(at: number): number {
    return this.table[at + 2] as number;
  }

  /** The keys in a new array, in the order of iteration. */
  keys(): Value[] {
    const keys: Value[] = [];
    for (let at = this.nextPosition(0); at >= 0; at = this.nextPosition(at + ENTRY))
      keys.push(this.keyAt(at));
    return keys;
  }

  clear(): void {
    this.adopt(newTable(MIN_SIZE), 0, 0);
  }

  adopt(table: SetTable, size: number, fill: number): void {
    this.table = table;
    this.mask = ((table.length / ENTRY) | 0) - 1;
    this.size = size;
    this.fill = fill;
  }

  /** Drops the deleted entries, and leaves room to grow. */
  rebuild(): void {
    this.resize(this.size * (this.size > 50_000 ? 2 : 4));
  }

  /** `set_table_resize`: moves to the smallest table with more than `entries` entries. */
  resize(entries: number): void {
    let size = MIN_SIZE;
    while (size <= entries) size *= 2;
    if (size === MIN_SIZE && this.mask === MIN_SIZE - 1 && this.fill === this.size) return;
    const old = this.table;
    this.adopt(newTable(size), 0, 0);
    this.insertDistinct(old);
  }

  /** `set_insert_clean` for each key of another table, into one that is empty and large enough. */
  insertDistinct(source: SetTable): void {
    const { table, mask } = this;
    for (let from = 0; from < source.length; from += ENTRY) {
      const key = source[from];
      if (key === undefined || key === null) continue;
      const at = findUnused(table, mask, source[from + 1] as number, source[from + 2] as number);
      table[at] = key;
      table[at + 1] = source[from + 1];
      table[at + 2] = source[from + 2];
      this.size++;
    }
    this.fill = this.size;
  }
}

function findUnused(table: SetTable, mask: number, low: number, high: number): number {
  for (let slot = low & mask; ; slot = (slot * 5 + low + 1) & mask) {
    const last = (slot + LINEAR_PROBES <= mask ? slot + LINEAR_PROBES : slot) * ENTRY;
    for (let at = slot * ENTRY; at <= last; at += ENTRY) if (table[at] === undefined) return at;
    low = (low >>> 5) | (high << 27);
    high >>>= 5;
  }
}

const SMALL_TABLE: SetTable = Array.from({ length: MIN_SIZE * ENTRY }, () => undefined);
/** `new Array` gives a slow, sparse array beyond this length. */
const MAX_PREALLOCATED = 2 ** 25;

function newTable(size: number): SetTable {
  if (size === MIN_SIZE) return SMALL_TABLE.slice();
  if (size > MAX_SIZE) throw memoryError();
  reserveMemory(8 * ENTRY * size);
  if (size * ENTRY <= MAX_PREALLOCATED) return new Array(size * ENTRY).fill(undefined);
  const half = newTable(size / 2);
  return half.concat(half);
}

const options = {
  flags: TypeFlag.BASETYPE | TypeFlag.HAVE_GC | TypeFlag.MATCH_SELF,
  basicsize: 200,
  hasWeakrefs: true,
};

export class PyFrozenSet extends PySet {}

export const setType = staticType("set", PySet, options);
export const frozensetType = staticType("frozenset", PyFrozenSet, options);
