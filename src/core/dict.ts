// dict (Objects/dictobject.c).
//
// `keys` and `values` are CPython's `dk_entries`: in insertion order, with a hole for each deletion,
// and compacted at the moments when CPython resizes. How an entry is found depends on the keys:
//
//   exact strs      a scan of `keys`, or once many have been scanned often `byText`
//   anything else   `indices`, CPython's own table over Python's hashes
//
// To iterate, walk `keys` by position and skip the holes.

import { type Ints, newInts } from "./arrays.ts";
import { type Deletion, indicesOf } from "./dict-history.ts";
import {
  DUMMY,
  EMPTY,
  findSlot,
  log2SizeFor,
  MIN_LOG2_SIZE,
  newIndices,
  usableEntries,
} from "./dict-table.ts";
import { memoryError } from "./errors.ts";
import { hashOf, hashRegister } from "./hash.ts";
import { hooks } from "./hooks.ts";
import { MAX_ENTRIES } from "./limits.ts";
import { reserveMemory } from "./memory.ts";
import { PyObject, type Value } from "./object.ts";
import { isExactStr, isStr, str, textValue } from "./str.ts";
import { TextIndex } from "./text-index.ts";
import { staticType, TypeFlag } from "./type.ts";

/** For each entry, about what the larger arrays and index take while the old ones still exist. */
const BYTES_TO_GROW = 96;

const MAX_SCANNED = 8;
/** Building an index costs about as much as this many scans. */
const SCANS_PER_INDEX = 12;
/** A copy of a dict this small may never need `byText`. */
const MAX_REINDEXED = 32;

/** One name of a namespace. Code that uses the name holds the cell, and never searches the dict. */
export class NameCell {
  constructor(
    public value: Value | undefined,
    /** The name's position in the dict's entries, while it has a value. */
    public entry: number,
  ) {}
}

export class PyDict extends PyObject {
  /** `ma_used`. */
  size = 0;
  keys: (Value | undefined)[] = [];
  values: (Value | undefined)[] = [];
  /** `dk_log2_size`; 0 while the dict shares CPython's empty keys. */
  log2Size = 0;
  /** `dk_usable`: how many more insertions there are before a resize. */
  usable = 0;
  /** Whether `dk_kind` is DICT_KEYS_GENERAL: some key since the last clear was no exact str. */
  general = false;
  byText: TextIndex | undefined = undefined;
  scans = 0;
  indices: Ints | undefined = undefined;
  /** Beside `indices`: each entry's hash, low half then high half. */
  hashes: Ints | undefined = undefined;
  /** Without `indices`: what `indicesOf` needs to work them out. */
  deletions: Deletion[] | undefined = undefined;
  cells: Map<string, NameCell> | undefined = undefined;

  get(key: Value): Value | undefined {
    const entry = this.find(key);
    return entry < 0 ? undefined : this.values[entry];
  }

  has(key: Value): boolean {
    return this.find(key) >= 0;
  }

  set(key: Value, value: Value): void {
    const entry = this.find(key);
    if (entry < 0) this.insert(key, value);
    else this.replace(entry, value);
  }

  /** Removes the key and gives its value, or undefined if it was not there. */
  delete(key: Value): Value | undefined {
    const entry = this.find(key);
    return entry < 0 ? undefined : this.removeEntry(entry, false);
  }

  /** The key's entry, or -1. After a miss, `insert` may follow at once without hashing the key again. */
  find(key: Value): number {
    if (this.indices !== undefined) return this.findHashed(key, hashOf(key), hashRegister.high);
    return typeof key === "string" ? this.findText(key) : this.findAmongStrs(key);
  }

  private findText(text: string): number {
    const { keys } = this;
    if (this.byText !== undefined || (keys.length > MAX_SCANNED && ++this.scans > SCANS_PER_INDEX))
      return this.findIndexed(text);
    for (let entry = 0; entry < keys.length; entry++) {
      const key = keys[entry];
      if (typeof key === "string" && key === text) return entry;
    }
    return -1;
  }

  private findIndexed(text: string): number {
    this.byText ??= new TextIndex(this.keys);
    return this.byText.find(text, this.keys);
  }

  private findAmongStrs(key: Value): number {
    if (isExactStr(key)) return this.findIndexed(textValue(key));
    return this.findHashed(key, hashOf(key), hashRegister.high);
  }

  /** `find` for a key whose hash is known. */
  findHashed(key: Value, low: number, high: number): number {
    if (this.indices === undefined) {
      lastHash.low = low;
      lastHash.high = high;
      if (isExactStr(key)) return this.find(key);
      // Only an object can claim to equal a str, and only Python's hashes can tell which.
      if (this.size === 0 || typeof key !== "object") return -1;
      this.adoptIndices(indicesOf(this));
    }
    const indices = this.indices as Ints;
    const hashes = this.hashes as Ints;
    const mask = indices.length - 1;
    let perturbLow = low;
    let perturbHigh = high;
    for (let slot = low & mask; indices[slot] !== EMPTY; slot = (slot * 5 + perturbLow + 1) & mask) {
      const entry = indices[slot];
      const candidate = entry < 0 ? undefined : this.keys[entry];
      if (typeof candidate === "number" && typeof key === "number") {
        if (candidate === key) return entry;
      } else if (candidate !== undefined && hashes[2 * entry] === low && hashes[2 * entry + 1] === high) {
        if (candidate === key) return entry;
        const isEqual = hooks.equals(candidate, key);
        // `__eq__` may have changed the dict.
        if (this.indices !== indices || this.keys[entry] !== candidate)
          return this.findHashed(key, low, high);
        if (isEqual) return entry;
      }
      perturbLow = (perturbLow >>> 5) | (perturbHigh << 27);
      perturbHigh >>>= 5;
    }
    lastHash.low = low;
    lastHash.high = high;
    return -1;
  }

  replace(entry: number, value: Value): void {
    this.values[entry] = value;
    if (this.cells !== undefined) this.updateCell(this.keys[entry] as Value, entry);
  }

  /** Adds the key that `find` has just missed. */
  insert(key: Value, value: Value): void {
    const turnsGeneral = !this.general && !isExactStr(key);
    if (turnsGeneral || this.usable === 0) {
      this.resize(
        this.log2Size === 0 ? MIN_LOG2_SIZE : log2SizeFor(this.size * 3),
        this.general || turnsGeneral,
        key,
      );
    }
    const entry = this.keys.length;
    this.keys.push(key);
    this.values.push(value);
    this.size++;
    this.usable--;
    const { indices, hashes } = this;
    if (indices !== undefined && hashes !== undefined) {
      indices[findSlot(indices, lastHash.low, lastHash.high, EMPTY)] = entry;
      hashes[2 * entry] = lastHash.low;
      hashes[2 * entry + 1] = lastHash.high;
    } else if (this.byText !== undefined) {
      this.byText.add(entry);
    }
    if (this.cells !== undefined) this.updateCell(key, entry);
  }

  /** Gives the entry's value. `popped` is for `popitem`, which removes the last entry outright. */
  removeEntry(entry: number, popped: boolean): Value {
    const { indices, hashes } = this;
    const key = this.keys[entry] as Value;
    const value = this.values[entry] as Value;
    if (indices !== undefined && hashes !== undefined) {
      indices[findSlot(indices, hashes[2 * entry], hashes[2 * entry + 1], entry)] = DUMMY;
    } else {
      this.deletions ??= [];
      this.deletions.push({ entry, key, usable: this.usable, popped });
    }
    this.keys[entry] = this.values[entry] = undefined;
    while (popped && this.keys.length > entry) {
      this.keys.pop();
      this.values.pop();
    }
    this.size--;
    if (this.cells !== undefined) this.updateCell(key, -1);
    return value;
  }

  clear(): void {
    this.size = this.log2Size = this.usable = 0;
    this.keys = [];
    this.values = [];
    this.general = false;
    this.byText = this.indices = this.hashes = this.deletions = undefined;
    this.refreshCells();
  }

  /** Becomes a copy of another dict, with the same table and history. */
  cloneFrom(source: PyDict): void {
    this.size = source.size;
    this.keys = source.keys.slice();
    this.values = source.values.slice();
    this.log2Size = source.log2Size;
    this.usable = source.usable;
    this.general = source.general;
    this.byText = source.size > MAX_REINDEXED ? source.byText?.copy() : undefined;
    this.indices = source.indices?.slice();
    this.hashes = source.hashes?.slice();
    this.deletions = source.deletions?.slice();
    this.refreshCells();
  }

  /** `dictresize`: closes the holes and starts a table of the given size, ready for `coming` if given. */
  resize(log2Size: number, general: boolean, coming?: Value): void {
    if (this.size > MAX_ENTRIES) throw memoryError();
    reserveMemory(BYTES_TO_GROW * this.size);
    const hadHoles = this.size < this.keys.length;
    if (hadHoles) this.compact();
    this.log2Size = log2Size;
    this.usable = usableEntries(log2Size) - this.size;
    this.general = general;
    if (this.deletions !== undefined || hadHoles) this.byText = this.deletions = undefined;
    if (general || this.indices !== undefined) {
      const indices = newIndices(log2Size);
      const hashes = this.adoptIndices(indices);
      for (let entry = 0; entry < this.size; entry++) {
        indices[findSlot(indices, hashes[2 * entry], hashes[2 * entry + 1], EMPTY)] = entry;
      }
      if (coming !== undefined && isExactStr(coming)) this.find(coming);
    }
    if (hadHoles) this.refreshCells();
  }

  private compact(): void {
    const { keys, values, hashes } = this;
    let kept = 0;
    for (let entry = 0; entry < keys.length; entry++) {
      if (keys[entry] === undefined) continue;
      keys[kept] = keys[entry];
      values[kept] = values[entry];
      if (hashes !== undefined) {
        hashes[2 * kept] = hashes[2 * entry];
        hashes[2 * kept + 1] = hashes[2 * entry + 1];
      }
      kept++;
    }
    keys.length = values.length = kept;
  }

  /** Finds entries through `indices` from now on. Gives the entries' hashes. */
  private adoptIndices(indices: Ints): Ints {
    const { keys, hashes: known } = this;
    const hashes = newInts(2 * usableEntries(this.log2Size));
    for (let entry = 0; entry < keys.length; entry++) {
      hashes[2 * entry] = known === undefined ? hashOf(keys[entry] ?? 0) : known[2 * entry];
      hashes[2 * entry + 1] = known === undefined ? hashRegister.high : known[2 * entry + 1];
    }
    this.indices = indices;
    this.hashes = hashes;
    this.byText = this.deletions = undefined;
    return hashes;
  }

  /** The cell for a name. It follows every later change to the dict. */
  cell(name: string): NameCell {
    this.cells ??= new Map();
    let cell = this.cells.get(name);
    if (cell === undefined) {
      const entry = this.find(str(name));
      cell = new NameCell(entry < 0 ? undefined : this.values[entry], entry);
      this.cells.set(name, cell);
    }
    return cell;
  }

  private updateCell(key: Value, entry: number): void {
    const cell = isStr(key) ? this.cells?.get(textValue(key)) : undefined;
    if (cell === undefined) return;
    cell.entry = entry;
    cell.value = entry < 0 ? undefined : this.values[entry];
  }

  /** Call this after moving or replacing entries wholesale. */
  refreshCells(): void {
    if (this.cells === undefined) return;
    for (const cell of this.cells.values()) cell.value = undefined;
    this.keys.forEach((key, entry) => {
      if (key !== undefined) this.updateCell(key, entry);
    });
  }

  /** A snapshot of the items, for code that is not hot. */
  entries(): [key: Value, value: Value][] {
    const entries: [Value, Value][] = [];
    this.keys.forEach((key, entry) => {
      if (key !== undefined) entries.push([key, this.values[entry] as Value]);
    });
    return entries;
  }
}

/** The hash of the key that the latest search missed. */
const lastHash = { low: 0, high: 0 };

export const dictType = staticType("dict", PyDict, {
  flags: TypeFlag.BASETYPE | TypeFlag.HAVE_GC | TypeFlag.MAPPING | TypeFlag.MATCH_SELF,
  basicsize: 48,
});

export function dictFrom(entries: Iterable<readonly [key: Value, value: Value]>): PyDict {
  const dict = new PyDict();
  for (const [key, value] of entries) dict.set(key, value);
  return dict;
}
