// Fitting an exact result to a context (mpd_qfinalize), and the operations that only round.

import type { Int } from "../../core/object.ts";
import { EXACT_POWERS_OF_TEN } from "../../types/float/digits.ts";
import { intAdd, intAnd, intModulo } from "../../types/int/arithmetic.ts";
import { Condition, type PyContext, type Rounding, SAFE_DIGITS } from "./context.ts";
import { digitCount, infinity, Kind, PyDecimal, powerOfTen, shiftLeft, stripZeros } from "./number.ts";

const INEXACT_AND_ROUNDED = Condition.INEXACT | Condition.ROUNDED;

/** Whether to add one to `kept`, when what is dropped after it is not zero. */
function roundsAway(rounding: Rounding, negative: boolean, kept: Int, rest: Int, half: Int): boolean {
  switch (rounding) {
    case "ROUND_HALF_EVEN":
      return rest > half || (rest === half && intAnd(kept, 1) === 1);
    case "ROUND_HALF_UP":
      return rest >= half;
    case "ROUND_HALF_DOWN":
      return rest > half;
    case "ROUND_UP":
      return true;
    case "ROUND_DOWN":
      return false;
    case "ROUND_CEILING":
      return !negative;
    case "ROUND_FLOOR":
      return negative;
    case "ROUND_05UP":
      return intModulo(kept, 5) === 0;
  }
}

/** The finite `x` with the given exponent. Reports Inexact and Rounded to `context`, if there is one. */
export function rescale(x: PyDecimal, exponent: number, rounding: Rounding, context?: PyContext): PyDecimal {
  const { negative, magnitude } = x;
  let dropped = exponent - x.exponent;
  if (dropped === 0) return x.withSign(negative);
  if (typeof magnitude === "number" && dropped > 0 && dropped <= SAFE_DIGITS && magnitude !== 0) {
    const unit = EXACT_POWERS_OF_TEN[dropped];
    const kept = Math.floor(magnitude / unit);
    return roundOff(negative, kept, magnitude - kept * unit, unit / 2, exponent, rounding, context);
  }
  const { coefficient } = x;
  if (dropped < 0 || coefficient === 0n)
    return new PyDecimal(negative, shiftLeft(coefficient, -dropped), exponent);
  if (dropped > 100) dropped = Math.min(dropped, digitCount(coefficient) + 1);
  const unit = powerOfTen(dropped);
  const kept = coefficient / unit;
  // One word divides as quickly as it multiplies.
  const rest = dropped <= SAFE_DIGITS ? Number(coefficient % unit) : coefficient - kept * unit;
  const half = dropped <= SAFE_DIGITS ? EXACT_POWERS_OF_TEN[dropped] / 2 : unit >> 1n;
  return roundOff(negative, kept, rest, half, exponent, rounding, context);
}

/** The number made of the digits `kept`, rounded by the `rest` that was dropped. `half` is on its scale. */
export function roundOff(
  negative: boolean,
  kept: Int,
  rest: Int,
  half: Int,
  exponent: number,
  rounding: Rounding,
  context: PyContext | undefined,
): PyDecimal {
  const isExact = rest === 0 || rest === 0n;
  if (context) context.pending |= isExact ? Condition.ROUNDED : INEXACT_AND_ROUNDED;
  const away = !isExact && roundsAway(rounding, negative, kept, rest, half);
  return new PyDecimal(
    negative,
    !away ? kept : typeof kept === "bigint" ? kept + 1n : intAdd(kept, 1),
    exponent,
  );
}

/** `x`, rounded to the context's precision and brought into its range. */
export function finalize(x: PyDecimal, context: PyContext, rounding = context.rounding): PyDecimal {
  if (x.kind !== Kind.FINITE) return x.isNaN ? limitPayload(x, context) : x;
  const { exponent } = x;
  if (context.holds(x.magnitude) && exponent >= context.minExponent && exponent <= context.topExponent)
    return x;

  const highest = context.clamp ? context.topExponent : context.maxExponent;
  if (x.isZero) {
    const clamped = Math.min(Math.max(exponent, context.tinyExponent), highest);
    if (clamped !== exponent) context.pending |= Condition.CLAMPED;
    return new PyDecimal(x.negative, 0n, clamped);
  }
  const { adjusted } = x;
  if (adjusted > context.maxExponent) return overflow(x.negative, context, rounding);
  if (adjusted < context.minExponent) return roundSubnormal(x, context, rounding);
  let result = x;
  const fullExponent = adjusted - context.precision + 1;
  if (exponent < fullExponent) {
    result = rescale(x, fullExponent, rounding, context);
    if (!context.holds(result.magnitude)) {
      if (adjusted === context.maxExponent) return overflow(x.negative, context, rounding);
      result = new PyDecimal(x.negative, result.coefficient / 10n, fullExponent + 1);
    }
  }
  if (result.exponent <= highest) return result;
  context.pending |= Condition.CLAMPED;
  return rescale(result, highest, rounding);
}

function roundSubnormal(x: PyDecimal, context: PyContext, rounding: Rounding): PyDecimal {
  context.pending |= Condition.SUBNORMAL;
  if (x.exponent >= context.tinyExponent) {
    if (!context.clamp || x.exponent <= context.topExponent) return x;
    context.pending |= Condition.CLAMPED;
    return rescale(x, context.topExponent, rounding);
  }
  const result = rescale(x, context.tinyExponent, rounding, context);
  if (context.pending & Condition.INEXACT) context.pending |= Condition.UNDERFLOW;
  if (result.isZero) context.pending |= Condition.CLAMPED;
  return result;
}

export function largestFinite(negative: boolean, context: PyContext): PyDecimal {
  return new PyDecimal(negative, powerOfTen(context.precision) - 1n, context.topExponent);
}

function overflow(negative: boolean, context: PyContext, rounding: Rounding): PyDecimal {
  context.pending |= Condition.OVERFLOW | INEXACT_AND_ROUNDED;
  return roundsAway(rounding, negative, 9, 9, 5) ? infinity(negative) : largestFinite(negative, context);
}

function limitPayload(nan: PyDecimal, context: PyContext): PyDecimal {
  const room = context.precision - context.clamp;
  if (digitCount(nan.coefficient) <= room) return nan;
  return new PyDecimal(nan.negative, nan.coefficient % powerOfTen(room), 0, nan.kind);
}

/** The result when an operand is a NaN: the first signalling one made quiet, or else the first. */
export function propagateNaN(context: PyContext, ...operands: PyDecimal[]): PyDecimal {
  const signaling = operands.find((x) => x.kind === Kind.SIGNALING_NAN);
  if (signaling) context.pending |= Condition.INVALID_OPERATION;
  const { negative, coefficient } = signaling ?? operands.find((x) => x.isNaN) ?? operands[0];
  return limitPayload(new PyDecimal(negative, coefficient, 0, Kind.QUIET_NAN), context);
}

export function quantize(
  x: PyDecimal,
  pattern: PyDecimal,
  context: PyContext,
  rounding = context.rounding,
): PyDecimal {
  if (x.isNaN || pattern.isNaN) return propagateNaN(context, x, pattern);
  if (x.isInfinite || pattern.isInfinite)
    return x.kind === pattern.kind ? infinity(x.negative) : context.invalid();
  const { exponent } = pattern;
  if (exponent < context.tinyExponent || exponent > context.maxExponent) return context.invalid();
  if (x.isZero) return finalize(new PyDecimal(x.negative, 0n, exponent), context);
  if (x.exponent - exponent > context.precision) return context.invalid();
  const result = rescale(x, exponent, rounding, context);
  if (
    !context.holds(result.magnitude) ||
    (exponent > context.topExponent && result.adjusted > context.maxExponent)
  ) {
    context.pending = 0;
    return context.invalid();
  }
  return finalize(result, context);
}

/** Only the exact form reports that digits were lost. */
export function toIntegral(x: PyDecimal, context: PyContext, rounding: Rounding, exact: boolean): PyDecimal {
  if (x.isNaN) return propagateNaN(context, x);
  return x.isInfinite || x.exponent >= 0
    ? x.withSign(x.negative)
    : rescale(x, 0, rounding, exact ? context : undefined);
}

export function normalize(x: PyDecimal, context: PyContext): PyDecimal {
  if (x.isNaN) return propagateNaN(context, x);
  const rounded = finalize(x, context);
  if (!rounded.isFinite) return infinity(x.negative);
  if (rounded.isZero) return new PyDecimal(x.negative, 0n, 0);
  return stripZeros(rounded, (context.clamp ? context.topExponent : context.maxExponent) - rounded.exponent);
}
