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

  constructor(keys: readonly (Value | undefined)[]) {
    this.pairs = newInts(8 << (31 - Math.clz32(keys.length | 4)));
    for (let entry = 0; entry < keys.length; entry++) {
      if (keys[entry] !== undefined) this.add(entry, quickHash(textValue(keys[entry] as Str)));
    }
  }

  find(text: string, keys: readonly (Value | undefined)[]): number {
    const { pairs } = this;
    const hash = quickHash(text);
    const mask = pairs.length - 2;
    for (let at = hash & mask; pairs[at] >= 0; at = (at + 2) & mask) {
      const key = pairs[at + 1] === hash ? (keys[pairs[at]] as Str | undefined) : undefined;
      if (key !== undefined && textValue(key) === text) return pairs[at];
    }
    this.missedHash = hash;
    return -1;
  }

  /** By default, for the text that `find` has just missed. */
  add(entry: number, hash = this.missedHash): void {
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
