// set and frozenset (Objects/setobject.c): CPython's own table and probing, because the order of
// iteration is the order of the table, and programs can see it. To iterate:
//
//   for (let slot = set.nextSlot(0); slot >= 0; slot = set.nextSlot(slot + 1)) set.keyAt(slot)

import { type Ints, newCells, newInts } from "./arrays.ts";
import { memoryError } from "./errors.ts";
import { hashOf, hashRegister } from "./hash.ts";
import { hooks } from "./hooks.ts";
import { reserveMemory } from "./memory.ts";
import { PyObject, type Value } from "./object.ts";
import { TextIndex } from "./text-index.ts";
import { staticType, TypeFlag } from "./type.ts";

const MIN_SIZE = 8;
const MIN_SEARCHES = 64;
const MAX_SIZE = 2 ** 25;
/** How many neighbours are tried before jumping elsewhere. */
export const LINEAR_PROBES = 9;

/** A key; undefined where there has never been one, and null where one was deleted. */
export type SetCell = Value | undefined | null;

export class PySet extends PyObject {
  /** `used`. */
  size = 0;
  /** Slots in use or deleted. */
  fill = 0;
  table: SetCell[] = newCells(MIN_SIZE);
  /** Beside `table`: each key's hash, low half then high half. */
  hashes: Ints = newInts(2 * MIN_SIZE);
  /** Where `pop` goes on from. */
  finger = 0;
  /** A frozenset's hash, once it is known. */
  hash: { low: number; high: number } | undefined = undefined;

  /** How many searches for a str there have been since the last change. */
  private searches = 0;
  /** A set of plain strs that is searched much more than it is changed answers without Python's costly hash. */
  private byText: { index: TextIndex; texts: Value[] } | undefined = undefined;

  get mask(): number {
    return this.table.length - 1;
  }

  has(key: Value): boolean {
    if (typeof key === "string") {
      if (this.byText !== undefined) return this.byText.index.find(key, this.byText.texts) >= 0;
      if (++this.searches === this.table.length + MIN_SEARCHES) this.indexByText();
    }
    return this.find(key, hashOf(key), hashRegister.high) >= 0;
  }

  private indexByText(): void {
    const texts = this.keys();
    if (texts.every((key) => typeof key === "string")) this.byText = { index: new TextIndex(texts), texts };
  }

  private changed(): void {
    this.searches = 0;
    this.byText = undefined;
  }

  add(key: Value): void {
    this.addHashed(key, hashOf(key), hashRegister.high);
  }

  /** Whether the key was there. */
  discard(key: Value): boolean {
    return this.discardHashed(key, hashOf(key), hashRegister.high);
  }

  /** The key's slot. If it is absent, the complement of the slot where it would be added. */
  find(key: Value, low: number, high: number): number {
    const { table, hashes } = this;
    const mask = table.length - 1;
    let perturbLow = low;
    let perturbHigh = high;
    let deleted = -1;
    for (let first = low & mask; ; first = (first * 5 + perturbLow + 1) & mask) {
      const last = first + LINEAR_PROBES <= mask ? first + LINEAR_PROBES : first;
      for (let slot = first; slot <= last; slot++) {
        const candidate = table[slot];
        if (candidate === undefined) return ~(deleted < 0 ? slot : deleted);
        if (candidate === null) deleted = slot;
        else if (typeof candidate === "number" && typeof key === "number") {
          if (candidate === key) return slot;
        } else if (hashes[2 * slot] === low && hashes[2 * slot + 1] === high) {
          if (candidate === key) return slot;
          const isEqual = hooks.equals(candidate, key);
          // `__eq__` may have changed the set.
          if (this.table !== table || table[slot] !== candidate) return this.find(key, low, high);
          if (isEqual) return slot;
          if (deleted >= 0 && table[deleted] !== null) deleted = -1;
        }
      }
      perturbLow = (perturbLow >>> 5) | (perturbHigh << 27);
      perturbHigh >>>= 5;
    }
  }

  addHashed(key: Value, low: number, high: number): void {
    const slot = ~this.find(key, low, high);
    if (slot < 0) return;
    const wasUnused = this.table[slot] === undefined;
    this.store(slot, key, low, high);
    if (wasUnused && ++this.fill * 5 >= this.mask * 3) this.rebuild();
  }

  private store(slot: number, key: Value, low: number, high: number): void {
    this.table[slot] = key;
    this.hashes[2 * slot] = low;
    this.hashes[2 * slot + 1] = high;
    this.size++;
    this.changed();
  }

  discardHashed(key: Value, low: number, high: number): boolean {
    const slot = this.find(key, low, high);
    if (slot >= 0) this.removeAt(slot);
    return slot >= 0;
  }

  removeAt(slot: number): void {
    this.table[slot] = null;
    this.size--;
    this.changed();
  }

  /** The first slot from this one on that holds a key, or -1. */
  nextSlot(from: number): number {
    const { table } = this;
    for (let slot = from; slot < table.length; slot++)
      if (table[slot] !== undefined && table[slot] !== null) return slot;
    return -1;
  }

  keyAt(slot: number): Value {
    return this.table[slot] as Value;
  }

  lowAt(slot: number): number {
    return this.hashes[2 * slot];
  }

  highAt(slot: number): number {
    return this.hashes[2 * slot + 1];
  }

  /** The keys in a new array, in the order of iteration. */
  keys(): Value[] {
    const keys: Value[] = [];
    for (let slot = this.nextSlot(0); slot >= 0; slot = this.nextSlot(slot + 1)) keys.push(this.keyAt(slot));
    return keys;
  }

  clear(size = MIN_SIZE): void {
    if (size > MAX_SIZE) throw memoryError();
    reserveMemory(16 * size);
    this.adopt(newCells(size), newInts(2 * size), 0, 0);
  }

  adopt(table: SetCell[], hashes: Ints, size: number, fill: number): void {
    this.table = table;
    this.hashes = hashes;
    this.size = size;
    this.fill = fill;
    this.changed();
  }

  /** Drops the deleted entries, and leaves room to grow. */
  rebuild(): void {
    this.resize(this.size * (this.size > 50_000 ? 2 : 4));
  }

  /** `set_table_resize`: moves to the smallest table with more than `entries` slots. */
  resize(entries: number): void {
    let size = MIN_SIZE;
    while (size <= entries) size *= 2;
    const { table, hashes } = this;
    if (size === MIN_SIZE && table.length === MIN_SIZE && this.fill === this.size) return;
    this.clear(size);
    this.insertDistinct(table, hashes);
  }

  /** `set_insert_clean` for each key of another table, into one that is empty and large enough. */
  insertDistinct(table: SetCell[], hashes: Ints): void {
    for (let from = 0; from < table.length; from++) {
      const key = table[from];
      if (key === undefined || key === null) continue;
      const low = hashes[2 * from];
      const high = hashes[2 * from + 1];
      this.store(findUnused(this.table, low, high), key, low, high);
    }
    this.fill = this.size;
  }
}

function findUnused(table: SetCell[], low: number, high: number): number {
  const mask = table.length - 1;
  for (let first = low & mask; ; first = (first * 5 + low + 1) & mask) {
    const last = first + LINEAR_PROBES <= mask ? first + LINEAR_PROBES : first;
    for (let slot = first; slot <= last; slot++) if (table[slot] === undefined) return slot;
    low = (low >>> 5) | (high << 27);
    high >>>= 5;
  }
}

const options = {
  flags: TypeFlag.BASETYPE | TypeFlag.HAVE_GC | TypeFlag.MATCH_SELF,
  basicsize: 200,
  hasWeakrefs: true,
};

export class PyFrozenSet extends PySet {}

export const setType = staticType("set", PySet, options);
export const frozensetType = staticType("frozenset", PyFrozenSet, options);
