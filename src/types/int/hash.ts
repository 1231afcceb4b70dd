// Numeric hashes (Python/pyhash.c). Every number hashes to its value modulo the prime 2**61 - 1, with
// its own sign, so that equal numbers of different types hash alike.

import { hashResult, hashSafeInteger } from "../../core/hash.ts";
import type { Int } from "../../core/object.ts";
import { exponentOf, ldexp, powerOfTwo, TWO_TO_32 } from "../float/bits.ts";

const MODULUS_BITS = 61;
export const HASH_MODULUS = 0x1fff_ffff_ffff_ffffn;
export const HASH_OF_INFINITY = 314159;

const whole = new BigInt64Array(1);
const halves = new Int32Array(whole.buffer);

export function hashInt(n: Int): number {
  if (typeof n === "number") return hashSafeInteger(n);
  whole[0] = n % HASH_MODULUS;
  return hashResult(halves[1], halves[0]);
}

/** `x` is not a NaN: those hash by identity. */
export function hashDouble(x: number): number {
  if (Number.isSafeInteger(x)) return hashSafeInteger(x);
  if (!Number.isFinite(x)) return hashSafeInteger(Math.sign(x) * HASH_OF_INFINITY);
  const exponent = exponentOf(x) - 53;
  const significand = ldexp(Math.abs(x), -exponent);
  // Multiplying by a power of two, modulo this prime, rotates the 61 bits.
  const rotation = ((exponent % MODULUS_BITS) + MODULUS_BITS) % MODULUS_BITS;
  const boundary = powerOfTwo(MODULUS_BITS - rotation);
  const wrapped = Math.floor(significand / boundary);
  const raised = (significand - wrapped * boundary) * powerOfTwo(rotation);
  const high = (raised / TWO_TO_32) | (wrapped / TWO_TO_32);
  const low = raised | wrapped;
  return x > 0 ? hashResult(high, low) : hashResult(low === 0 ? -high : ~high, -low);
}
