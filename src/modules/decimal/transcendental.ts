// exp, ln, log10 and power for decimals. A result that cannot be exact is approximated with more and
// more digits until it is clear which way it rounds (Ziv's strategy).

import { poll } from "../../core/thread.ts";
import { bigAbs, bigModularPower } from "../../types/int/big.ts";
import { divide } from "./arithmetic.ts";
import { Condition, MAX_EXPONENT, type PyContext, type Rounding } from "./context.ts";
import { bitsForDigits, fixedExp, fixedLogOfTen, logOfDecimal, toFixedPoint } from "./fixed-point.ts";
import {
  digitCount,
  fromInteger,
  infinity,
  isIntegral,
  PyDecimal,
  powerOfTen,
  shiftLeft,
  stripZeros,
  truncated,
} from "./number.ts";
import { compareValues } from "./ordering.ts";
import { finalize, propagateNaN, rescale } from "./rounding.ts";

/** e**x is out of every context's range once x has this adjusted exponent. */
const HUGE_ARGUMENT = 16;
/** A power up to this is always worked out in full. */
const SMALL_POWER = 32n;
/** An approximation may be this many units off in its last place. */
const TOLERANCE = 3n;

/** Given a number of digits, an approximation with at least that many. */
type Approximator = (digits: number) => PyDecimal;

/** After `maxExtra` further digits that settle nothing, the result is taken to be exact. */
function roundCorrectly(
  approximate: Approximator,
  context: PyContext,
  rounding: Rounding,
  maxExtra = Infinity,
): PyDecimal {
  for (let extra = 8; ; extra *= 2) {
    const x = approximate(context.precision + extra);
    const doubtful = digitCount(x.coefficient) - context.precision - 1;
    const rest = (x.coefficient + TOLERANCE) % powerOfTen(doubtful);
    const isClear = rest > 2n * TOLERANCE;
    if (!isClear && extra <= maxExtra) continue;
    context.pending |= Condition.INEXACT | Condition.ROUNDED;
    return finalize(isClear ? x : rescale(x, x.exponent + doubtful, "ROUND_HALF_EVEN"), context, rounding);
  }
}

/** A number that rounds like any other just above 1, or just below it. */
function almostOne(negative: boolean, below: boolean, context: PyContext): PyDecimal {
  const places = context.precision + 2;
  return new PyDecimal(negative, powerOfTen(places) + (below ? -1n : 1n), -places);
}

/** A number that overflows in every context, or underflows. */
function outOfRange(negative: boolean, tiny: boolean): PyDecimal {
  return new PyDecimal(negative, 1n, (tiny ? -4 : 4) * MAX_EXPONENT);
}

/** The exponential of a fixed-point number, with `digits` digits or more. */
function approximateExp(negative: boolean, x: bigint, bits: number, digits: number): PyDecimal {
  const logOfTen = fixedLogOfTen(bits + 64);
  const tens = (x << 64n) / logOfTen;
  const significand = fixedExp(x - ((tens * logOfTen) >> 64n), bits);
  const exponent = Math.min(Math.max(Number(tens), -4 * MAX_EXPONENT), 4 * MAX_EXPONENT);
  return new PyDecimal(
    negative,
    (significand * powerOfTen(digits + 1)) >> BigInt(bits),
    exponent - digits - 1,
  );
}

export function exponential(x: PyDecimal, context: PyContext): PyDecimal {
  if (x.isNaN) return propagateNaN(context, x);
  if (x.isInfinite) return x.negative ? fromInteger(0) : infinity(false);
  if (x.isZero) return fromInteger(1);
  const rounding = "ROUND_HALF_EVEN";
  if (x.adjusted >= HUGE_ARGUMENT) return finalize(outOfRange(false, x.negative), context, rounding);
  if (x.adjusted < -context.precision - 2)
    return finalize(almostOne(false, x.negative, context), context, rounding);
  const approximate: Approximator = (digits) => {
    const bits = bitsForDigits(digits);
    const magnitude = toFixedPoint(x, bits);
    return approximateExp(false, x.negative ? -magnitude : magnitude, bits, digits);
  };
  return roundCorrectly(approximate, context, rounding);
}

/** An upper bound on how many zeros follow the point in ln |x|. It is large only when |x| is near 1. */
function leadingZerosOfLog(x: PyDecimal): number {
  if (x.adjusted > 0 || x.adjusted < -1) return 0;
  return -x.exponent - digitCount(bigAbs(x.coefficient - powerOfTen(-x.exponent))) + 2;
}

export function logarithm(x: PyDecimal, context: PyContext, baseTen: boolean): PyDecimal {
  if (x.isNaN) return propagateNaN(context, x);
  if (x.isZero) return infinity(true);
  if (x.negative) return context.invalid();
  if (x.isInfinite) return infinity(false);
  const rounding = "ROUND_HALF_EVEN";
  const reduced = stripZeros(x);
  if (reduced.coefficient === 1n && baseTen)
    return finalize(fromInteger(reduced.exponent), context, rounding);
  if (reduced.coefficient === 1n && reduced.exponent === 0) return fromInteger(0);
  const approximate: Approximator = (digits) => {
    const places = digits + leadingZerosOfLog(reduced) + 1;
    const bits = bitsForDigits(places);
    const natural = logOfDecimal(reduced, bits);
    const value = baseTen ? (natural << BigInt(bits + 64)) / fixedLogOfTen(bits + 64) : natural;
    return new PyDecimal(value < 0n, (bigAbs(value) * powerOfTen(places)) >> BigInt(bits), -places);
  };
  return roundCorrectly(approximate, context, rounding);
}

function isOdd(integer: PyDecimal): boolean {
  return integer.exponent <= 0 && (truncated(integer) & 1n) === 1n;
}

export function power(x: PyDecimal, y: PyDecimal, context: PyContext): PyDecimal {
  if (x.isNaN || y.isNaN) return propagateNaN(context, x, y);
  if (y.isZero) return x.isZero ? context.invalid() : fromInteger(1);
  if (
    y.isFinite &&
    y.exponent === 0 &&
    !y.negative &&
    y.magnitude <= SMALL_POWER &&
    x.isFinite &&
    x.magnitude > 1
  ) {
    const count = Number(y.magnitude);
    return finalize(
      new PyDecimal(x.negative && count % 2 === 1, x.coefficient ** y.coefficient, x.exponent * count),
      context,
    );
  }
  const isInteger = isIntegral(y);
  const negative = x.negative && isInteger && isOdd(y);
  if (x.negative && !x.isZero && !isInteger) return context.invalid();
  const size = compareValues(x.withSign(false), fromInteger(1));
  if (size === 0) return powerOfOne(x, y, negative, context);
  const shrinks = size < 0 !== y.negative;
  if (x.isZero || x.isInfinite || y.isInfinite)
    return shrinks ? new PyDecimal(negative, 0n, 0) : infinity(negative);

  const reduced = stripZeros(x);
  const zeros = leadingZerosOfLog(reduced);
  if (y.adjusted - zeros >= HUGE_ARGUMENT + 1) return finalize(outOfRange(negative, shrinks), context);
  const exact = isInteger ? exactPower(x, reduced, y, negative, context) : undefined;
  if (exact !== undefined) return exact;
  if (y.adjusted - zeros + HUGE_ARGUMENT + 4 < -context.precision) {
    return finalize(almostOne(negative, shrinks, context), context);
  }
  const approximate: Approximator = (digits) => {
    const bits = bitsForDigits(digits + Math.max(y.adjusted + 1, 0) + 1);
    const product = (logOfDecimal(reduced, bits) * toFixedPoint(y, bits + 64)) >> BigInt(bits + 64);
    return approximateExp(negative, y.negative ? -product : product, bits, digits);
  };
  return roundCorrectly(
    approximate,
    context,
    context.rounding,
    isInteger ? Infinity : 2 * HUGE_ARGUMENT + zeros,
  );
}

/** |x| is 1, perhaps written with zeros after the point. The result has as many of those as fit. */
function powerOfOne(x: PyDecimal, y: PyDecimal, negative: boolean, context: PyContext): PyDecimal {
  let zeros = context.precision - 1;
  if (!isIntegral(y)) context.pending |= Condition.INEXACT | Condition.ROUNDED;
  else if (y.negative || x.exponent === 0) zeros = 0;
  else {
    const wanted = y.adjusted > HUGE_ARGUMENT ? Infinity : -x.exponent * Number(truncated(y));
    if (wanted > zeros) context.pending |= Condition.ROUNDED;
    else zeros = wanted;
  }
  return new PyDecimal(negative, powerOfTen(zeros), 0 - zeros);
}

/** An integer power, unless it has so many digits that it can be neither exact nor a tie. */
function exactPower(
  x: PyDecimal,
  reduced: PyDecimal,
  y: PyDecimal,
  negative: boolean,
  context: PyContext,
): PyDecimal | undefined {
  const count = bigAbs(truncated(y));
  const digitsEach = reduced.coefficient === 1n ? 0 : Math.max(digitCount(reduced.coefficient) - 1, 0.3);
  if (digitsEach * Number(count) > 3 * context.precision + 200) return undefined;
  const exponent = reduced.exponent * Number(count);
  if (Math.abs(exponent) > 4 * MAX_EXPONENT)
    return finalize(outOfRange(negative, exponent < 0 !== y.negative), context);
  const coefficient = reduced.coefficient ** count;
  if (y.negative) return divide(fromInteger(1), new PyDecimal(negative, coefficient, exponent), context);
  // The zeros that were stripped belong to the result, as far as the precision can show them.
  const zeros = Math.min((reduced.exponent - x.exponent) * Number(count), context.precision);
  return finalize(new PyDecimal(negative, shiftLeft(coefficient, zeros), exponent - zeros), context);
}

export function modularPower(x: PyDecimal, y: PyDecimal, modulus: PyDecimal, context: PyContext): PyDecimal {
  if (x.isNaN || y.isNaN || modulus.isNaN) return propagateNaN(context, x, y, modulus);
  if (![x, y, modulus].every(isIntegral) || modulus.isZero || modulus.adjusted >= context.precision) {
    return context.invalid();
  }
  if (y.isZero ? x.isZero : y.negative) return context.invalid();
  const divisor = bigAbs(truncated(modulus));
  const base =
    x.exponent < 0
      ? bigAbs(truncated(x))
      : x.coefficient * bigModularPower(10n, BigInt(x.exponent), divisor, poll);
  const result = bigModularPower(base % divisor, truncated(y), divisor, poll);
  return new PyDecimal(x.negative && isOdd(y), result, 0);
}
