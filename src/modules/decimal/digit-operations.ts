// Operations on a decimal's digits and exponent rather than on its value.

import { Condition, type PyContext } from "./context.ts";
import { fromInteger, infinity, Kind, PyDecimal, truncated } from "./number.ts";
import { finalize, propagateNaN } from "./rounding.ts";

/** The last `precision` digits. */
function digitsOf(x: PyDecimal, context: PyContext): string {
  return x.coefficient.toString().padStart(context.precision, "0").slice(-context.precision);
}

/** Reads the digits as bits, if they are all 0 or 1. */
function bitsOf(x: PyDecimal): bigint | undefined {
  const digits = x.coefficient.toString();
  return x.isFinite && !x.negative && x.exponent === 0 && !/[2-9]/.test(digits)
    ? BigInt(`0b${digits}`)
    : undefined;
}

export function logical(
  a: PyDecimal,
  b: PyDecimal,
  context: PyContext,
  combine: (a: bigint, b: bigint) => bigint,
): PyDecimal {
  const left = bitsOf(a);
  const right = bitsOf(b);
  if (left === undefined || right === undefined) return context.invalid();
  return new PyDecimal(false, BigInt(BigInt.asUintN(context.precision, combine(left, right)).toString(2)), 0);
}

/** The value of an operand that must be an integer with no exponent, of at most this size. */
function smallInteger(x: PyDecimal, limit: number): number | undefined {
  return x.isFinite && x.exponent === 0 && x.coefficient <= limit ? Number(truncated(x)) : undefined;
}

/** Moves the digits left, or right for a negative count. Those that fall off come back if `wraps`. */
export function shiftDigits(x: PyDecimal, count: PyDecimal, context: PyContext, wraps: boolean): PyDecimal {
  if (x.isNaN || count.isNaN) return propagateNaN(context, x, count);
  const { precision } = context;
  const places = smallInteger(count, precision);
  if (places === undefined) return context.invalid();
  if (x.isInfinite) return infinity(x.negative);
  const digits = digitsOf(x, context);
  const beside = wraps ? digits : "0".repeat(precision);
  const shifted = (beside + digits + beside).slice(precision + places, 2 * precision + places);
  return new PyDecimal(x.negative, BigInt(shifted), x.exponent);
}

export function scaleByPowerOfTen(x: PyDecimal, power: PyDecimal, context: PyContext): PyDecimal {
  if (x.isNaN || power.isNaN) return propagateNaN(context, x, power);
  const places = smallInteger(power, 2 * (context.maxExponent + context.precision));
  if (places === undefined) return context.invalid();
  if (x.isInfinite) return infinity(x.negative);
  return finalize(new PyDecimal(x.negative, x.magnitude, x.exponent + places), context);
}

export function adjustedExponent(x: PyDecimal, context: PyContext): PyDecimal {
  if (x.isNaN) return propagateNaN(context, x);
  if (x.isZero) context.pending |= Condition.DIVISION_BY_ZERO;
  return x.isZero || x.isInfinite ? infinity(x.isZero) : finalize(fromInteger(x.adjusted), context);
}

export function isSubnormal(x: PyDecimal, context: PyContext): boolean {
  return x.isFinite && !x.isZero && x.adjusted < context.minExponent;
}

export function isNormal(x: PyDecimal, context: PyContext): boolean {
  return x.isFinite && !x.isZero && x.adjusted >= context.minExponent;
}

export function numberClass(x: PyDecimal, context: PyContext): string {
  if (x.isNaN) return x.kind === Kind.QUIET_NAN ? "NaN" : "sNaN";
  const sign = x.negative ? "-" : "+";
  if (x.isInfinite) return `${sign}Infinity`;
  if (x.isZero) return `${sign}Zero`;
  return sign + (isSubnormal(x, context) ? "Subnormal" : "Normal");
}

export function haveSameQuantum(a: PyDecimal, b: PyDecimal): boolean {
  return a.isNaN || b.isNaN ? a.isNaN && b.isNaN : a.kind === b.kind && a.exponent === b.exponent;
}
