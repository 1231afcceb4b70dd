// Finds the entries of a dict whose keys are all exact strs.
//
// Python's own hash is slow to compute and a JS string cannot keep it, so this table has a cheap one.
// A JS Map would need none, but it looks at the text of every key that it passes, and is twice the size.

import { unitAt, unitCount } from "../unicode/text.ts";
import { type Ints, newInts } from "./arrays.ts";
import { hashOf } from "./hash.ts";
import type { Value } from "./object.ts";
import { type Str, str, textValue } from "./str.ts";

/** Python's hashes of texts this long are remembered, so they cost no more than a short one's. */
const LONG_TEXT = 48;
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
  private pairs: Ints;
  private count = 0;
  /** The hash of the text that `find` last failed to find. */
  private missedHash = 0;
  /** A deleted entry's pair with that hash, or -1. Reusing it keeps a key that comes and goes from piling up. */
  private deletedAt = -1;
  /** The entry after the one found last, and whether that one came in order too. */
  private following = 0;
  private isInOrder = false;

  constructor(keys: readonly (Value | undefined)[]) {
    this.pairs = newInts(8 << (31 - Math.clz32(keys.length | 4)));
    for (let entry = 0; entry < keys.length; entry++) {
      if (keys[entry] !== undefined) this.add(entry, quickHash(textValue(keys[entry] as Str)));
    }
  }

  /** Keys are often asked for in their own order, as in `for key in d: d[key]`, which needs no hash. */
  find(text: string, keys: readonly (Value | undefined)[]): number {
    const { following } = this;
    const isNext = this.isInOrder && following < keys.length && keys[following] === text;
    const entry = isNext ? following : this.probe(text, keys);
    this.isInOrder = entry === following;
    this.following = entry + 1;
    return entry;
  }

  private probe(text: string, keys: readonly (Value | undefined)[]): number {
    const { pairs } = this;
    const hash = quickHash(text);
    const mask = pairs.length - 2;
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

  /** By default, for the text that `find` has just missed. */
  add(entry: number, hash = this.missedHash): void {
    const { deletedAt } = this;
    this.deletedAt = -1;
    if (deletedAt >= 0 && hash === this.missedHash) {
      this.pairs[deletedAt] = entry;
      return;
    }
    if (++this.count * 4 > this.pairs.length) this.grow();
    place(this.pairs, entry, hash);
  }

  copy(): TextIndex {
    const copy = new TextIndex([]);
    copy.pairs = this.pairs.slice();
    copy.count = this.count;
    return copy;
  }

  private grow(): void {
    const { pairs } = this;
    this.pairs = newInts(pairs.length * (pairs.length < 1 << 14 ? 4 : 2));
    for (let at = 0; at < pairs.length; at += 2)
      if (pairs[at] >= 0) place(this.pairs, pairs[at], pairs[at + 1]);
  }
}

function place(pairs: Ints, entry: number, hash: number): void {
  const mask = pairs.length - 2;
  let at = hash & mask;
  while (pairs[at] >= 0) at = (at + 2) & mask;
  pairs[at] = entry;
  pairs[at + 1] = hash;
}
