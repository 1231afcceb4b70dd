// The hash of a tuple: CPython's variant of xxHash, with each 64-bit word in two halves.

import { hashOf, hashRegister, hashResult, isOwnHash } from "../../core/hash.ts";
import { isExact, type Value } from "../../core/object.ts";
import { poll } from "../../core/thread.ts";
import { PyTuple } from "../../core/tuple.ts";

const PRIME_1_HIGH = 0x9e3779b1 | 0;
const PRIME_1_LOW = 0x85ebca87 | 0;
const PRIME_2_HIGH = 0xc2b2ae3d | 0;
const PRIME_2_LOW = 0x27d4eb4f;
const PRIME_5_HIGH = 0x27d4eb2f;
const PRIME_5_LOW = 0x165667c5;

/** Bits 32 to 63 of an unsigned product, from its 16-bit parts. */
export function productHigh(a: number, b: number): number {
  const first = (Math.imul(a >>> 16, b & 0xffff) + (Math.imul(a & 0xffff, b & 0xffff) >>> 16)) | 0;
  const second = (Math.imul(a & 0xffff, b >>> 16) + (first & 0xffff)) | 0;
  return (Math.imul(a >>> 16, b >>> 16) + (first >>> 16) + (second >>> 16)) | 0;
}

/** The carry out of an unsigned addition of `addend` that gave `sum`. */
export function carryOf(sum: number, addend: number): number {
  return +(sum >>> 0 < addend >>> 0);
}

/** Tuples that share their parts can be vast, so hashing one must be open to interruption. */
function hashPart(item: Value): number {
  poll();
  return hashOf(item);
}

/** A slice's hash is that of its three parts, without the length. */
export function hashItems(items: PyTuple, withLength: boolean): number {
  let low = PRIME_5_LOW;
  let high = PRIME_5_HIGH;
  for (let i = 0; i < items.size; i++) {
    const item = items.at(i);
    const isSmall = isOwnHash(item);
    const laneLow = isSmall ? item : hashPart(item);
    const laneHigh = isSmall ? item >> 31 : hashRegister.high;
    const crossed = (Math.imul(laneLow, PRIME_2_HIGH) + Math.imul(laneHigh, PRIME_2_LOW)) | 0;
    const sumLow = (low + Math.imul(laneLow, PRIME_2_LOW)) | 0;
    const sumHigh = (high + crossed + productHigh(laneLow, PRIME_2_LOW) + carryOf(sumLow, low)) | 0;
    const rotatedLow = (sumLow << 31) | (sumHigh >>> 1);
    const rotatedHigh = (sumHigh << 31) | (sumLow >>> 1);
    low = Math.imul(rotatedLow, PRIME_1_LOW);
    high =
      (Math.imul(rotatedLow, PRIME_1_HIGH) +
        Math.imul(rotatedHigh, PRIME_1_LOW) +
        productHigh(rotatedLow, PRIME_1_LOW)) |
      0;
  }
  if (withLength) {
    const addend = items.size ^ PRIME_5_LOW ^ 3527539;
    low = (low + addend) | 0;
    high = (high + PRIME_5_HIGH + carryOf(low, addend)) | 0;
  }
  return (low & high) === -1 ? hashResult(0, 1546275796) : hashResult(high, low);
}

/** Code tends to look one key up several times in a row. A flat tuple is kept, which no one can miss. */
const latest = { tuple: undefined as PyTuple | undefined, low: 0, high: 0 };

export function hashTuple(self: PyTuple): number {
  if (self === latest.tuple) return hashResult(latest.high, latest.low);
  const low = hashItems(self, true);
  if (!self.isFlat || !isExact(self, PyTuple)) return low;
  latest.tuple = self;
  latest.low = low;
  latest.high = hashRegister.high;
  return low;
}
