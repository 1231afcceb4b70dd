// exp and ln in binary fixed point: a BigInt n with `bits` bits after the point means n / 2**bits.
// Each result is within a few units of its last place.

import { pollNow } from "../../core/thread.ts";
import { ldexp } from "../../types/float/bits.ts";
import { bigBitLength } from "../../types/int/big.ts";
import { type PyDecimal, powerOfTen } from "./number.ts";

const GUARD_BITS = 32;

export function bitsForDigits(digits: number): number {
  return Math.ceil(digits * Math.log2(10)) + GUARD_BITS;
}

/** |x| * 10**`scale`. */
export function toFixedPoint(x: PyDecimal, bits: number, scale = 0): bigint {
  const exponent = x.exponent + scale;
  const shifted = x.coefficient << BigInt(bits);
  return exponent >= 0 ? shifted * powerOfTen(exponent) : shifted / powerOfTen(-exponent);
}

/** e**x for |x| < 3: the series of a small fraction of x, then squared back up. */
export function fixedExp(x: bigint, bits: number): bigint {
  const halvings = Math.ceil(Math.sqrt(bits));
  const extra = BigInt(halvings + GUARD_BITS);
  const scale = BigInt(bits) + extra;
  const fraction = x << BigInt(GUARD_BITS);
  let sum = 1n << scale;
  for (let term = fraction, k = 2n; term !== 0n; term = ((term * fraction) >> scale) / k++) {
    pollNow();
    sum += term;
  }
  for (let i = 0; i < halvings; i++) sum = (sum * sum) >> scale;
  return sum >> extra;
}

/** ln x for 0.1 <= x <= 10: a double's estimate y, plus ln(x / e**y) by the series of atanh. */
function fixedLog(x: bigint, bits: number): bigint {
  const scale = BigInt(bits + GUARD_BITS);
  const dropped = Math.max(bigBitLength(x) - 60, 0);
  const estimate = Math.log(ldexp(Number(x >> BigInt(dropped)), dropped - bits));
  const y = BigInt(Math.round(ldexp(estimate, 52))) << (scale - 52n);
  const power = fixedExp(y, bits + GUARD_BITS);
  const widened = x << BigInt(GUARD_BITS);
  const ratio = ((widened - power) << scale) / (widened + power);
  const square = (ratio * ratio) >> scale;
  let sum = 0n;
  for (let term = ratio, k = 1n; term > 1n || term < -1n; term = (term * square) >> scale, k += 2n) {
    pollNow();
    sum += term / k;
  }
  return (y + 2n * sum) >> BigInt(GUARD_BITS);
}

let logOfTen = { bits: 0, value: 0n };

export function fixedLogOfTen(bits: number): bigint {
  if (bits > logOfTen.bits) logOfTen = { bits, value: fixedLog(10n << BigInt(bits), bits) };
  return logOfTen.value >> BigInt(logOfTen.bits - bits);
}

/** ln |x| for any finite x other than zero. */
export function logOfDecimal(x: PyDecimal, bits: number): bigint {
  const { adjusted } = x;
  const ofSignificand = fixedLog(toFixedPoint(x, bits, -adjusted), bits);
  return ofSignificand + ((BigInt(adjusted) * fixedLogOfTen(bits + 64)) >> 64n);
}
