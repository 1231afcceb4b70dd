// Correctly rounded doubles from integers of any size (long_true_divide in Objects/longobject.c).

import { ldexp } from "../float/bits.ts";
import { bigAbs, bigBitLength } from "./big.ts";

/** n * 2**exponent for n >= 0, rounded once. The result is infinite when it overflows. */
export function scaleToDouble(n: bigint, exponent: number): number {
  const rounded = Number(n);
  if (rounded !== Infinity && exponent >= -1022) return ldexp(rounded, exponent);
  const bits = bigBitLength(n);
  if (n === 0n || bits + exponent < -1074) return 0;
  // A subnormal result has room for fewer than 53 bits.
  const excess = Math.max(bits - 53, -1074 - exponent);
  if (excess <= 0) return ldexp(rounded, exponent);
  const halves = n >> BigInt(excess - 1);
  const roundsUp = (halves & 1n) === 1n && ((halves & 2n) === 2n || BigInt.asUintN(excess - 1, n) !== 0n);
  return ldexp(Number(halves >> 1n) + (roundsUp ? 1 : 0), exponent + excess);
}

/** dividend / divisor, rounded once. The result is infinite when it overflows. */
export function divideToDouble(dividend: bigint, divisor: bigint): number {
  let numerator = bigAbs(dividend);
  let denominator = bigAbs(divisor);
  // The quotient gets at least 55 bits, and then one more that records whether anything was left.
  const shift = bigBitLength(numerator) - bigBitLength(denominator) - 55;
  if (shift < 0) numerator <<= BigInt(-shift);
  else denominator <<= BigInt(shift);
  const quotient = numerator / denominator;
  const inexact = quotient * denominator === numerator ? 0n : 1n;
  const magnitude = scaleToDouble((quotient << 1n) | inexact, shift - 1);
  return dividend < 0n !== divisor < 0n ? -magnitude : magnitude;
}
