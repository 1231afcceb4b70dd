// dict (Objects/dictobject.c).
//
// `keys` and `values` are CPython's `dk_entries`: in insertion order, with a hole for each deletion,
// and compacted at the moments when CPython resizes. How an entry is found depends on the keys:
//
//   exact strs      a scan of `keys`, and after many scans `byText`
//   anything else   `indices`, CPython's own table over Python's hashes
//
// To iterate, walk `keys` by position and skip the holes.

import { emptyCell, type Ints, newInts } from "./arrays.ts";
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
import { hashOf, hashRegister, isOwnHash } from "./hash.ts";
import { hooks } from "./hooks.ts";
import { MAX_ENTRIES } from "./limits.ts";
import { reserveMemory } from "./memory.ts";
import { PyObject, type Value } from "./object.ts";
import { isExactStr, isStr, type Str, str, textValue } from "./str.ts";
import { TextIndex } from "./text-index.ts";
import { staticType, TypeFlag } from "./type.ts";

/** For each entry, about what the larger arrays and index take while the old ones still exist. */
const BYTES_TO_GROW = 96;

const MAX_SCANNED = 8;
/** Building an index costs about as much as this many scans. */
const SCANS_PER_INDEX = 12;
/** Scanning a few keys is quick, and only a name table beats it. */
const SHORT_SCANS_PER_INDEX = 200;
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
  /** See delegation.ts. */
  static readonly isDelegatedTo = true;
  override serial: number | undefined = undefined;
  /** `ma_used`. */
  size = 0;

  /** `dk_log2_size`; 0 while the dict shares CPython's empty keys. */
  log2Size = 0;
  /** `dk_usable`: how many more insertions there are before a resize. */
  usable = 0;
  /** Whether `dk_kind` is DICT_KEYS_GENERAL: some key since the last clear was no exact str. */
  general = false;
  byText: TextIndex | undefined = undefined;
  scans = 0;
  indices: Ints | undefined = undefined;
  /** Beside `indices`, unless every key is its own hash: each entry's hash, low half then high half. */
  hashes: Ints | undefined = undefined;
  /** Without `indices`: what `indicesOf` needs to work them out. */
  deletions: Deletion[] | undefined = undefined;
  cells: Map<string, NameCell> | undefined = undefined;

  constructor(
    public keys: (Value | undefined)[] = [],
    public values: (Value | undefined)[] = [],
  ) {
    super();
  }

  /** The dict that holds the entries: this one, unless it is of a subclass. */
  get storage(): PyDict {
    return this;
  }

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
    if (typeof key === "string") return this.findText(key);
    return typeof key === "number" ? this.findNumber(key) : this.findObject(key);
  }

  findText(text: string): number {
    const { byText } = this;
    return byText === undefined ? this.scan(text) : byText.find(text, this.keys);
  }

  private scan(text: string): number {
    if (this.indices !== undefined) return this.findHashed(text, hashOf(text), hashRegister.high);
    const { keys } = this;
    if (++this.scans > (keys.length > MAX_SCANNED ? SCANS_PER_INDEX : SHORT_SCANS_PER_INDEX))
      return this.findIndexed(text);
    for (let entry = 0; entry < keys.length; entry++) {
      const key = keys[entry];
      if (typeof key === "string" && key === text) return entry;
    }
    return -1;
  }

  findNumber(key: number): number {
    const { indices, keys } = this;
    if (indices === undefined || this.hashes !== undefined || !isOwnHash(key)) return this.findObject(key);
    const mask = (1 << this.log2Size) - 1;
    let perturbLow = key;
    let perturbHigh = key >> 31;
    for (let slot = key & mask; ; slot = (Math.imul(slot, 5) + perturbLow + 1) & mask) {
      const entry = indices[slot];
      if (entry === EMPTY) return -1;
      if (entry >= 0 && keys[entry] === key) return entry;
      perturbLow = (perturbLow >>> 5) | (perturbHigh << 27);
      perturbHigh >>>= 5;
    }
  }

  private findIndexed(text: string): number {
    this.byText ??= new TextIndex(this.keys);
    return this.byText.find(text, this.keys);
  }

  findObject(key: Value): number {
    if (this.indices === undefined && isExactStr(key)) return this.findIndexed(textValue(key));
    return this.findHashed(key, hashOf(key), hashRegister.high);
  }

  /** `find` for a key whose hash is known. */
  findHashed(key: Value, low: number, high: number): number {
    const { indices, hashes, keys } = this;
    if (indices === undefined || hashes === undefined) return this.findWithoutHashes(key, low, high);
    const mask = (1 << this.log2Size) - 1;
    let perturbLow = low;
    let perturbHigh = high;
    for (let slot = low & mask; ; slot = (Math.imul(slot, 5) + perturbLow + 1) & mask) {
      const entry = indices[slot];
      if (entry === EMPTY) return missed(low, high);
      if (entry >= 0 && hashes[2 * entry] === low && hashes[2 * entry + 1] === high) {
        const candidate = keys[entry] as Value;
        const isEqual = hooks.equals(candidate, key);
        // `__eq__` may have changed the dict.
        if (this.indices !== indices || indices[slot] !== entry) return this.findHashed(key, low, high);
        if (isEqual) return entry;
      }
      perturbLow = (perturbLow >>> 5) | (perturbHigh << 27);
      perturbHigh >>>= 5;
    }
  }

  private findWithoutHashes(key: Value, low: number, high: number): number {
    if (this.indices === undefined) {
      missed(low, high);
      if (isExactStr(key)) return this.find(key);
      // Only an object can claim to equal a str, and only Python's hashes can tell which.
      if (this.size === 0 || typeof key !== "object") return -1;
      this.indices = indicesOf(this);
      this.byText = this.deletions = undefined;
    } else if (isOwnHash(key)) {
      missed(low, high);
      return this.findNumber(key);
    }
    this.storeHashes();
    return this.findHashed(key, low, high);
  }

  replace(entry: number, value: Value): void {
    this.values[entry] = value;
    if (this.cells !== undefined) this.updateCell(this.keys[entry] as Value, entry);
  }

  /** Adds the key that `find` has just missed. */
  insert(key: Value, value: Value): void {
    if (this.usable === 0 || (!this.general && typeof key !== "string")) this.makeRoom(key);
    const entry = this.keys.push(key) - 1;
    this.values.push(value);
    this.size++;
    this.usable--;
    if (this.indices !== undefined) this.index(this.indices, key, entry);
    else if (this.byText?.add(textValue(key as Str), entry) === false) this.byText = undefined;
    if (this.cells !== undefined) this.updateCell(key, entry);
  }

  private makeRoom(key: Value): void {
    const turnsGeneral = !this.general && !isExactStr(key);
    if (this.log2Size === 0 && !turnsGeneral) {
      this.log2Size = MIN_LOG2_SIZE;
      this.usable = usableEntries(MIN_LOG2_SIZE);
    } else if (turnsGeneral || this.usable === 0) {
      const log2Size = this.log2Size === 0 ? MIN_LOG2_SIZE : log2SizeFor(this.size * 3);
      this.resize(log2Size, this.general || turnsGeneral, key);
    }
  }

  private index(indices: Ints, key: Value, entry: number): void {
    const { hashes } = this;
    if (hashes === undefined) {
      indices[findSlot(indices, key as number, (key as number) >> 31, EMPTY)] = entry;
      return;
    }
    const { low, high } = lastHash;
    indices[findSlot(indices, low, high, EMPTY)] = entry;
    hashes[2 * entry] = low;
    hashes[2 * entry + 1] = high;
  }

  private lowAt(entry: number): number {
    return this.hashes === undefined ? (this.keys[entry] as number) : this.hashes[2 * entry];
  }

  private highAt(entry: number): number {
    return this.hashes === undefined ? (this.keys[entry] as number) >> 31 : this.hashes[2 * entry + 1];
  }

  /** Gives the entry's value. `popped` is for `popitem`, which removes the last entry outright. */
  removeEntry(entry: number, popped: boolean): Value {
    const { indices } = this;
    const key = this.keys[entry] as Value;
    const value = this.values[entry] as Value;
    if (indices !== undefined) {
      indices[findSlot(indices, this.lowAt(entry), this.highAt(entry), entry)] = DUMMY;
    } else {
      this.byText?.remove(textValue(key as Str));
      this.deletions ??= [];
      this.deletions.push({ entry, key, usable: this.usable, popped });
    }
    emptyCell(this.keys, entry);
    emptyCell(this.values, entry);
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
    if (this.deletions !== undefined || hadHoles) {
      this.byText = this.deletions = undefined;
      this.scans = 0;
    }
    if (general || this.indices !== undefined) this.reindex(coming);
    if (hadHoles) this.refreshCells();
  }

  private reindex(coming: Value | undefined): void {
    const hasStrs = this.indices === undefined && this.size > 0;
    if (hasStrs || this.hashes !== undefined || (coming !== undefined && !isOwnHash(coming)))
      this.storeHashes();
    const indices = newIndices(this.log2Size);
    for (let entry = 0; entry < this.size; entry++)
      indices[findSlot(indices, this.lowAt(entry), this.highAt(entry), EMPTY)] = entry;
    this.indices = indices;
    this.byText = undefined;
    if (coming !== undefined && isExactStr(coming)) this.find(coming);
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

  /** Makes `hashes` large enough for the table. */
  private storeHashes(): void {
    const { keys, hashes: known } = this;
    const hashes = newInts(2 * usableEntries(this.log2Size));
    for (let entry = 0; entry < keys.length; entry++) {
      hashes[2 * entry] = known === undefined ? hashOf(keys[entry] ?? 0) : known[2 * entry];
      hashes[2 * entry + 1] = known === undefined ? hashRegister.high : known[2 * entry + 1];
    }
    this.hashes = hashes;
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

function missed(low: number, high: number): -1 {
  lastHash.low = low;
  lastHash.high = high;
  return -1;
}

export const dictType = staticType("dict", PyDict, {
  flags: TypeFlag.BASETYPE | TypeFlag.HAVE_GC | TypeFlag.MAPPING | TypeFlag.MATCH_SELF,
  basicsize: 48,
});

/** A dict that takes over these distinct keys and their values, in a table of the given size. */
export function dictOfTexts(keys: string[], values: Value[], log2Size: number): PyDict {
  const dict = new PyDict(keys, values);
  dict.size = keys.length;
  dict.log2Size = log2Size;
  dict.usable = usableEntries(log2Size) - keys.length;
  return dict;
}

export function dictFrom(entries: Iterable<readonly [key: Value, value: Value]>): PyDict {
  const dict = new PyDict();
  for (const [key, value] of entries) dict.set(key, value);
  return dict;
}
