// Between an int's magnitude and marshal's digits of 15 bits, each in two bytes, least first.

import type { Int } from "../../core/object.ts";
import { intBitLength } from "../../types/int/arithmetic.ts";
import { intFromBytes, intToBytes } from "../../types/int/bytes.ts";

export const DIGIT_BITS = 15;

export function digitsOf(magnitude: Int): Uint8Array {
  const count = Math.ceil(intBitLength(magnitude) / DIGIT_BITS);
  const bytes = intToBytes(magnitude, Math.ceil((count * DIGIT_BITS) / 8), true);
  const digits = new Uint8Array(2 * count);
  for (let at = 0, read = 0, pending = 0, bits = 0; at < digits.length; at += 2, bits -= DIGIT_BITS) {
    for (; bits < DIGIT_BITS; bits += 8) pending |= bytes[read++] << bits;
    digits[at] = pending;
    digits[at + 1] = (pending >> 8) & 0x7f;
    pending >>= DIGIT_BITS;
  }
  return digits;
}

/** Each digit must be in range. */
export function magnitudeOf(source: Uint8Array, start: number, count: number): Int {
  const bytes = new Uint8Array(Math.ceil((count * DIGIT_BITS) / 8));
  let written = 0;
  let pending = 0;
  for (let at = start, bits = 0; at < start + 2 * count; at += 2) {
    pending |= (source[at] | (source[at + 1] << 8)) << bits;
    for (bits += DIGIT_BITS; bits >= 8; bits -= 8) {
      bytes[written++] = pending;
      pending >>= 8;
    }
  }
  if (written < bytes.length) bytes[written] = pending;
  return intFromBytes(bytes, true, false);
}
