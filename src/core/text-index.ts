// Finds the entries of a dict whose keys are all exact strs.
//
// Python's own hash is slow to compute and a JS string cannot keep it, so this table has a cheap one.
// A dict that is read far more than it grows moves on to a name table.

import { unitAt, unitCount } from "../unicode/text.ts";
import { type Ints, newInts } from "./arrays.ts";
import { hashOf } from "./hash.ts";
import { fitsNameTable, mayNoteMiss, type NameTable, newNameTable, repaysNameTable } from "./name-table.ts";
import type { Value } from "./object.ts";
import { type Str, str, textValue } from "./str.ts";

/** Python's hashes of texts this long are remembered, so they cost no more than a short one's. */
const LONG_TEXT = 48;
const NO_PAIRS: Ints = [-1];
const NEVER = -(2 ** 30);
const SEED = (Math.random() * 2 ** 32) | 0;

function quickHash(text: string): number {
  const length = unitCount(text);
  if (length >= LONG_TEXT) return hashOf(str(text));
  let hash = SEED;
  for (let i = 0; i < length; i++) hash = Math.imul(hash ^ unitAt(text, i), 0x9e3779b1);
  return hash ^ (hash >>> 15);
}

/** Linear probing over pairs of an entry and its hash, at most half full. Deleted entries stay, and match nothing. */
export class TextIndex {
  private pairs: Ints = NO_PAIRS;
  private mask = 0;
  /** How many pairs there are; with `byName`, how many misses it has noted. */
  private count = 0;
  /** The hash of the text that `find` last failed to find. */
  private missedHash = 0;
  /** A deleted entry's pair with that hash, or -1. Reusing it keeps a key that comes and goes from piling up. */
  private deletedAt = -1;
  /** The entry after the one found last, and whether that one came in order too. */
  private following = 0;
  private isInOrder = false;
  private searches = 0;
  /** Once there is one, `pairs` is no longer kept. */
  private byName: NameTable<number> | undefined = undefined;

  constructor(keys: readonly (Value | undefined)[]) {
    this.hashAll(keys);
  }

  private hashAll(keys: readonly (Value | undefined)[]): void {
    this.byName = undefined;
    this.count = 0;
    this.allocate(8 << (31 - Math.clz32(keys.length | 4)));
    for (let entry = 0; entry < keys.length; entry++) {
      if (keys[entry] === undefined) continue;
      this.place(entry, quickHash(textValue(keys[entry] as Str)));
      this.count++;
    }
  }

  private allocate(length: number): void {
    this.pairs = newInts(length);
    this.mask = length - 2;
  }

  find(text: string, keys: readonly (Value | undefined)[]): number {
    const { byName } = this;
    return byName === undefined
      ? this.findByHash(text, keys)
      : (byName[text] ?? this.missName(byName, text, keys));
  }

  private missName(byName: NameTable<number>, text: string, keys: readonly (Value | undefined)[]): number {
    if (mayNoteMiss(text, ++this.count, keys.length)) byName[text] = -1;
    else {
      this.hashAll(keys);
      this.probe(text, keys);
    }
    return -1;
  }

  /** Keys are often asked for in their own order, as in `for key in d: d[key]`, which needs no hash. */
  private findByHash(text: string, keys: readonly (Value | undefined)[]): number {
    const { following } = this;
    const isNext = this.isInOrder && following < keys.length && keys[following] === text;
    const entry = isNext ? following : this.probe(text, keys);
    this.isInOrder = entry === following;
    this.following = entry + 1;
    if (repaysNameTable(++this.searches, keys.length)) this.moveToNames(keys);
    return entry;
  }

  private moveToNames(keys: readonly (Value | undefined)[]): void {
    this.searches = NEVER;
    const byName = newNameTable<number>();
    for (let entry = 0; entry < keys.length; entry++) {
      if (keys[entry] === undefined) continue;
      const text = textValue(keys[entry] as Str);
      if (!fitsNameTable(text, entry)) return;
      byName[text] = entry;
    }
    this.byName = byName;
    this.pairs = NO_PAIRS;
    this.count = 0;
  }

  private probe(text: string, keys: readonly (Value | undefined)[]): number {
    const { pairs, mask } = this;
    const hash = quickHash(text);
    let deletedAt = -1;
    for (let at = hash & mask; pairs[at] >= 0; at = (at + 2) & mask) {
      if (pairs[at + 1] !== hash) continue;
      const key = keys[pairs[at]] as Str | undefined;
      if (key === undefined) deletedAt = at;
      else if (textValue(key) === text) return pairs[at];
    }
    this.deletedAt = deletedAt;
    this.missedHash = hash;
    return -1;
  }

  /** For the text that `find` has just missed. If this gives false, the index is of no more use. */
  add(text: string, entry: number): boolean {
    const { byName, deletedAt } = this;
    if (byName !== undefined) {
      if (!fitsNameTable(text, entry)) return false;
      byName[text] = entry;
    } else if (deletedAt >= 0) this.pairs[deletedAt] = entry;
    else {
      if (++this.count * 4 > this.mask) this.grow();
      this.place(entry, this.missedHash);
    }
    return true;
  }

  remove(text: string): void {
    if (this.byName !== undefined) this.byName[text] = -1;
  }

  copy(): TextIndex | undefined {
    if (this.byName !== undefined) return undefined;
    const copy = new TextIndex([]);
    copy.pairs = this.pairs.slice();
    copy.mask = this.mask;
    copy.count = this.count;
    return copy;
  }

  private grow(): void {
    const { pairs } = this;
    const length = this.mask + 2;
    this.allocate(length * (length < 1 << 14 ? 4 : 2));
    for (let at = 0; at < length; at += 2) if (pairs[at] >= 0) this.place(pairs[at], pairs[at + 1]);
  }

  private place(entry: number, hash: number): void {
    const { pairs, mask } = this;
    let at = hash & mask;
    while (pairs[at] >= 0) at = (at + 2) & mask;
    pairs[at] = entry;
    pairs[at + 1] = hash;
  }
}
