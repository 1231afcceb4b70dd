// The functions of `math` on doubles that JavaScript lacks or defines differently.

import { overflowError, valueError } from "../../core/errors.ts";
import { intValue, isInt } from "../../core/int.ts";
import type { Int, Value } from "../../core/object.ts";
import { toDouble } from "../../protocols/convert.ts";
import { copySign, exponentOf, hasSignBit, isInfinite, ldexp } from "../../types/float/bits.ts";
import { pow } from "../../types/float/exponential.ts";
import { bigBitLength } from "../../types/int/big.ts";
import { scaleToDouble } from "../../types/int/to-double.ts";

export const domainError = () => valueError("math domain error");
export const rangeError = () => overflowError("math range error");

/** C's error rules: a NaN from a number is a domain error, and an infinity from a finite one an overflow. */
export function checked(result: number, x: number): number {
  if (Number.isFinite(result)) return result;
  if (Number.isNaN(result) && !Number.isNaN(x)) throw domainError();
  if (Number.isFinite(x)) throw rangeError();
  return result;
}

/** The same, for a function whose only infinities are poles. */
export function checkedForPoles(result: number, x: number): number {
  if (isInfinite(result) && Number.isFinite(x)) throw domainError();
  return checked(result, x);
}

/** A logarithm of any real number, even of an int that is too large for a double. */
export function logarithmOf(value: Value, logarithm: (x: number) => number): number {
  if (typeof value !== "number" && isInt(value)) {
    const n = intValue(value);
    if (n <= 0) throw domainError();
    if (typeof n === "bigint" && Number(n) === Infinity) {
      const bits = bigBitLength(n);
      const significand = scaleToDouble(n, -bits);
      return significand === 1
        ? logarithm(0.5) + logarithm(2) * (bits + 1)
        : logarithm(significand) + logarithm(2) * bits;
    }
  }
  const x = toDouble(value);
  return checkedForPoles(logarithm(x), x);
}

export function checkedPow(x: number, y: number): number {
  const result = pow(x, y);
  if (Number.isFinite(result) || !Number.isFinite(x) || !Number.isFinite(y)) return result;
  throw Number.isNaN(result) || x === 0 ? domainError() : rangeError();
}

export function fmod(x: number, y: number): number {
  const rest = x % y;
  if (Number.isNaN(rest) && !Number.isNaN(x) && !Number.isNaN(y)) throw domainError();
  return rest;
}

/** x - n * y for the integer n nearest to x / y, which is even in a tie. */
export function ieeeRemainder(x: number, y: number): number {
  const size = Math.abs(y);
  const below = fmod(Math.abs(x), size);
  const above = size - below;
  const goesUp = below === above ? Math.abs(x) % (2 * size) > size : above < below;
  return copySign(1, x) * (goesUp ? -above : below);
}

export function frexp(x: number): [significand: number, exponent: number] {
  const exponent = x === 0 || !Number.isFinite(x) ? 0 : exponentOf(x);
  return [ldexp(x, -exponent), exponent];
}

const double = new Float64Array(1);
const doubleBits = new BigInt64Array(double.buffer);

/** A double's place among all doubles, in which both zeros are 0. */
function rankOf(x: number): bigint {
  double[0] = Math.abs(x);
  return x < 0 ? -doubleBits[0] : doubleBits[0];
}

export function nextAfter(x: number, y: number, steps: Int): number {
  if (steps < 0) throw valueError("steps must be a non-negative integer");
  if (steps === 0 || Number.isNaN(x)) return x;
  if (Number.isNaN(y) || x === y) return y;
  const rank = x < y ? rankOf(x) + BigInt(steps) : rankOf(x) - BigInt(steps);
  if (x < y ? rank >= rankOf(y) : rank <= rankOf(y)) return y === 0 && steps === 1 ? copySign(0, x) : y;
  doubleBits[0] = rank < 0n ? -rank : rank;
  return rank < 0n || (rank === 0n && hasSignBit(x)) ? -double[0] : double[0];
}

/** The value of the last bit of `x`. */
export function ulp(x: number): number {
  if (!Number.isFinite(x)) return Math.abs(x);
  return x === 0 ? Number.MIN_VALUE : Math.max(ldexp(1, exponentOf(x) - 53), Number.MIN_VALUE);
}

/** `distance` is between two finite numbers, of which the larger has this `size`. */
export function isWithinTolerance(
  distance: number,
  size: number,
  relative: number,
  absolute: number,
): boolean {
  if (relative < 0 || absolute < 0) throw valueError("tolerances must be non-negative");
  return distance <= relative * size || distance <= absolute;
}

type Special = (x: number) => number;
let errorFunctions: { erf: Special; erfc: Special } | undefined;

/** Loaded on first use, as few programs need them. */
export function errorFunction(name: "erf" | "erfc"): Special {
  errorFunctions ??= {
    erf: require("@stdlib/math-base-special-erf"),
    erfc: require("@stdlib/math-base-special-erfc"),
  };
  return errorFunctions[name];
}
