// set and frozenset (Objects/setobject.c): CPython's own table and probing, because the order of
// iteration is the order of the table, and programs can see it. To iterate:
//
//   for (let slot = set.nextSlot(0); slot >= 0; slot = set.nextSlot(slot + 1)) set.keyAt(slot)

import { type Ints, newCells, newInts } from "./arrays.ts";
import { memoryError } from "./errors.ts";
import { hashOf, hashRegister, isOwnHash } from "./hash.ts";
import { hooks } from "./hooks.ts";
import { reserveMemory } from "./memory.ts";
import { fitsNameTable, mayNoteMiss, type NameTable, newNameTable, repaysNameTable } from "./name-table.ts";
import { PyObject, type Value } from "./object.ts";
import { staticType, TypeFlag } from "./type.ts";

const MIN_SIZE = 8;

const NEVER = -(2 ** 30);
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
  /** Beside `table`, unless every key is its own hash: each key's hash, low half then high half. */
  hashes: Ints | undefined = undefined;
  /** Where `pop` goes on from. */
  finger = 0;
  /** A frozenset's hash, once it is known. */
  hash: { low: number; high: number } | undefined = undefined;

  /** How many searches for a str there have been since the last change. */
  private searches = 0;
  private changes = 0;
  /** A set of plain strs that is searched much more than it is changed answers without hashing. */
  private byName: NameTable<boolean> | undefined = undefined;

  get mask(): number {
    return this.table.length - 1;
  }

  has(key: Value): boolean {
    if (typeof key === "string") return this.hasText(key);
    if (this.hashes === undefined && isOwnHash(key)) return this.findInt(key) >= 0;
    return this.find(key, hashOf(key), hashRegister.high) >= 0;
  }

  hasText(text: string): boolean {
    if (this.byName !== undefined) return this.byName[text] ?? this.missName(this.byName, text);
    if (repaysNameTable(++this.searches, this.table.length >> 1)) this.tabulateNames();
    return this.find(text, hashOf(text), hashRegister.high) >= 0;
  }

  private missName(byName: NameTable<boolean>, text: string): false {
    if (mayNoteMiss(text, ++this.searches - NEVER, this.size)) byName[text] = false;
    else this.byName = undefined;
    return false;
  }

  private tabulateNames(): void {
    this.searches = NEVER;
    const keys = this.keys();
    if (!keys.every((key) => typeof key === "string" && fitsNameTable(key, this.size))) return;
    this.byName = newNameTable();
    for (const key of keys) this.byName[key as string] = true;
  }

  private changed(): void {
    this.changes = (this.changes + 1) | 0;
    this.searches = 0;
    this.byName = undefined;
  }

  add(key: Value): void {
    if (this.hashes === undefined && isOwnHash(key)) this.addAt(~this.findInt(key), key, key, 0);
    else this.addHashed(key, hashOf(key), hashRegister.high);
  }

  /** Whether the key was there. */
  discard(key: Value): boolean {
    return this.discardHashed(key, hashOf(key), hashRegister.high);
  }

  /** The key's slot. If it is absent, the complement of the slot where it would be added. */
  find(key: Value, low: number, high: number): number {
    if (this.hashes === undefined && isOwnHash(key)) return this.findInt(key);
    const { table } = this;
    const hashes = this.hashes ?? this.storeHashes();
    const mask = table.length - 1;
    let perturbLow = low;
    let perturbHigh = high;
    let deleted = -1;
    for (let first = low & mask; ; first = (Math.imul(first, 5) + perturbLow + 1) & mask) {
      for (let slot = first, last = lastNeighbour(first, mask); slot <= last; slot++) {
        const candidate = table[slot];
        if (candidate === undefined) return ~(deleted < 0 ? slot : deleted);
        if (candidate === null) deleted = slot;
        else if (hashes[2 * slot] === low && hashes[2 * slot + 1] === high) {
          const { changes } = this;
          const isEqual = hooks.equals(candidate, key);
          // `__eq__` may have changed the set.
          if (this.changes !== changes) {
            if (this.table !== table || table[slot] !== candidate) return this.find(key, low, high);
            if (deleted >= 0 && table[deleted] !== null) deleted = -1;
          }
          if (isEqual) return slot;
        }
      }
      perturbLow = (perturbLow >>> 5) | (perturbHigh << 27);
      perturbHigh >>>= 5;
    }
  }

  /** `find`, where this key and all the others are their own hashes. */
  private findInt(key: number): number {
    const { table } = this;
    const mask = table.length - 1;
    let perturbLow = key;
    let perturbHigh = key >> 31;
    let deleted = -1;
    for (let first = key & mask; ; first = (Math.imul(first, 5) + perturbLow + 1) & mask) {
      for (let slot = first, last = lastNeighbour(first, mask); slot <= last; slot++) {
        const candidate = table[slot];
        if (candidate === undefined) return ~(deleted < 0 ? slot : deleted);
        if (candidate === null) deleted = slot;
        else if (candidate === key) return slot;
      }
      perturbLow = (perturbLow >>> 5) | (perturbHigh << 27);
      perturbHigh >>>= 5;
    }
  }

  /** From now on the set may have any keys. */
  storeHashes(): Ints {
    const hashes = this.hashes ?? newInts(2 * this.table.length);
    for (let slot = this.nextSlot(0); slot >= 0; slot = this.nextSlot(slot + 1)) {
      hashes[2 * slot] = this.lowAt(slot);
      hashes[2 * slot + 1] = this.highAt(slot);
    }
    this.hashes = hashes;
    return hashes;
  }

  addHashed(key: Value, low: number, high: number): void {
    this.addAt(~this.find(key, low, high), key, low, high);
  }

  /** A negative slot means that the key is there already. */
  private addAt(slot: number, key: Value, low: number, high: number): void {
    if (slot < 0) return;
    const { table, hashes } = this;
    const wasUnused = table[slot] === undefined;
    table[slot] = key;
    if (hashes !== undefined) {
      hashes[2 * slot] = low;
      hashes[2 * slot + 1] = high;
    }
    this.size++;
    this.changed();
    if (wasUnused && ++this.fill * 5 >= (table.length - 1) * 3) this.rebuild();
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
    return this.hashes === undefined ? (this.table[slot] as number) : this.hashes[2 * slot];
  }

  highAt(slot: number): number {
    return this.hashes === undefined ? (this.table[slot] as number) >> 31 : this.hashes[2 * slot + 1];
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
    this.adopt(newCells(size), undefined, 0, 0);
  }

  adopt(table: SetCell[], hashes: Ints | undefined, size: number, fill: number): void {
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
  insertDistinct(source: SetCell[], sourceHashes: Ints | undefined): void {
    const { table } = this;
    const hashes = sourceHashes && newInts(2 * table.length);
    let size = 0;
    for (let from = 0; from < source.length; from++) {
      const key = source[from];
      if (key === undefined || key === null) continue;
      const low = sourceHashes === undefined ? (key as number) : sourceHashes[2 * from];
      const high = sourceHashes === undefined ? low >> 31 : sourceHashes[2 * from + 1];
      const slot = findUnused(table, low, high);
      table[slot] = key;
      size++;
      if (hashes === undefined) continue;
      hashes[2 * slot] = low;
      hashes[2 * slot + 1] = high;
    }
    this.adopt(table, hashes, size, size);
  }
}

function lastNeighbour(first: number, mask: number): number {
  return first + LINEAR_PROBES <= mask ? first + LINEAR_PROBES : first;
}

function findUnused(table: SetCell[], low: number, high: number): number {
  const mask = table.length - 1;
  for (let first = low & mask; ; first = (Math.imul(first, 5) + low + 1) & mask) {
    for (let slot = first, last = lastNeighbour(first, mask); slot <= last; slot++)
      if (table[slot] === undefined) return slot;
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
