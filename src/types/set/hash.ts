// The hash of a frozenset, which does not depend on the order of its keys. Each 64-bit word is in two halves.

import { hashResult } from "../../core/hash.ts";
import type { PySet } from "../../core/set.ts";
import { carryOf, productHigh } from "../tuple/hash.ts";

export function frozenset_hash(self: PySet): number {
  self.hash ??= computeHash(self);
  return hashResult(self.hash.high, self.hash.low);
}

const SHUFFLE_MASK = 89869747;
const SHUFFLE_FACTOR = 3644798167 | 0;
const SIZE_FACTOR = 1927868237;
const FINAL_FACTOR = 69069;
const FINAL_ADDEND = 907133923;

function computeHash(set: PySet): { low: number; high: number } {
  let low = Math.imul(set.size + 1, SIZE_FACTOR);
  let high = productHigh(set.size + 1, SIZE_FACTOR);
  for (let slot = set.nextSlot(0); slot >= 0; slot = set.nextSlot(slot + 1)) {
    // Nearby hashes would cancel, so each is scattered first.
    const keyLow = set.lowAt(slot);
    const keyHigh = set.highAt(slot);
    const mixedLow = keyLow ^ SHUFFLE_MASK ^ (keyLow << 16);
    const mixedHigh = keyHigh ^ ((keyHigh << 16) | (keyLow >>> 16));
    low ^= Math.imul(mixedLow, SHUFFLE_FACTOR);
    high ^= Math.imul(mixedHigh, SHUFFLE_FACTOR) + productHigh(mixedLow, SHUFFLE_FACTOR);
  }
  const spreadLow = low ^ ((low >>> 11) | (high << 21)) ^ ((low >>> 25) | (high << 7));
  const spreadHigh = high ^ (high >>> 11) ^ (high >>> 25);
  low = (Math.imul(spreadLow, FINAL_FACTOR) + FINAL_ADDEND) | 0;
  high =
    (Math.imul(spreadHigh, FINAL_FACTOR) +
      productHigh(spreadLow, FINAL_FACTOR) +
      carryOf(low, FINAL_ADDEND)) |
    0;
  return (low & high) === -1 ? { low: 590923713, high: 0 } : { low, high };
}
