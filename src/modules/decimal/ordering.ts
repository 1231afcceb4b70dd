// Comparing decimals, choosing between them, and stepping to the next one.

import { add } from "./arithmetic.ts";
import { Condition, type PyContext } from "./context.ts";
import { fromInteger, infinity, Kind, PyDecimal, safeMultiple, shiftLeft } from "./number.ts";
import { finalize, largestFinite, propagateNaN } from "./rounding.ts";

function order(a: number | bigint, b: number | bigint): number {
  if (a === b) return 0;
  return a < b ? -1 : 1;
}

function signOf(x: PyDecimal): number {
  if (x.isZero) return 0;
  return x.negative ? -1 : 1;
}

function compareMagnitudes(a: PyDecimal, b: PyDecimal): number {
  if (a.isInfinite || b.isInfinite) return order(a.kind, b.kind);
  const gap = a.exponent - b.exponent;
  if (gap === 0 || a.isZero || b.isZero) return order(a.coefficient, b.coefficient);
  if (Math.abs(gap) > 30 && a.adjusted !== b.adjusted) return order(a.adjusted, b.adjusted);
  return order(shiftLeft(a.coefficient, Math.max(gap, 0)), shiftLeft(b.coefficient, Math.max(-gap, 0)));
}

/** -1, 0 or 1, for operands that are not NaNs. */
export function compareValues(a: PyDecimal, b: PyDecimal): number {
  const lowest = Math.min(a.exponent, b.exponent);
  const difference = safeMultiple(a, lowest) - safeMultiple(b, lowest);
  if (!Number.isNaN(difference)) return order(difference, 0);
  if (a.negative !== b.negative) return order(signOf(a), signOf(b));
  return a.negative ? compareMagnitudes(b, a) : compareMagnitudes(a, b);
}

/** An order on representations: it tells 1.0 from 1.00 and -0 from 0, and has a place for NaNs. */
export function compareTotal(a: PyDecimal, b: PyDecimal): number {
  if (a.negative !== b.negative) return a.negative ? -1 : 1;
  return a.negative ? compareTotalMagnitudes(b, a) : compareTotalMagnitudes(a, b);
}

export function compareTotalMagnitudes(a: PyDecimal, b: PyDecimal): number {
  if (a.isNaN && b.isNaN) return order(b.kind, a.kind) || order(a.coefficient, b.coefficient);
  if (a.isNaN || b.isNaN) return a.isNaN ? 1 : -1;
  return compareMagnitudes(a, b) || order(a.exponent, b.exponent);
}

export function compare(a: PyDecimal, b: PyDecimal, context: PyContext): PyDecimal {
  return a.isNaN || b.isNaN ? propagateNaN(context, a, b) : fromInteger(compareValues(a, b));
}

export function compareSignal(a: PyDecimal, b: PyDecimal, context: PyContext): PyDecimal {
  if (a.isNaN || b.isNaN) context.pending |= Condition.INVALID_OPERATION;
  return compare(a, b, context);
}

/** The larger operand if `direction` is 1, the smaller if it is -1. A quiet NaN loses to any number. */
export function extreme(
  a: PyDecimal,
  b: PyDecimal,
  context: PyContext,
  direction: 1 | -1,
  byMagnitude: boolean,
): PyDecimal {
  let chosen: PyDecimal;
  if (a.kind === Kind.QUIET_NAN && !b.isNaN) chosen = b;
  else if (b.kind === Kind.QUIET_NAN && !a.isNaN) chosen = a;
  else if (a.isNaN || b.isNaN) return propagateNaN(context, a, b);
  else chosen = ((byMagnitude && compareMagnitudes(a, b)) || compareTotal(a, b)) === direction ? a : b;
  return finalize(chosen.withSign(chosen.negative), context);
}

/** The closest representable number above `x`, or below it if `downward`. */
export function neighbour(x: PyDecimal, context: PyContext, downward: boolean): PyDecimal {
  if (x.isNaN) return propagateNaN(context, x);
  if (x.isInfinite) return x.negative === downward ? infinity(downward) : largestFinite(x.negative, context);
  const directed = context.withRounding(downward ? "ROUND_FLOOR" : "ROUND_CEILING");
  const rounded = finalize(x, directed);
  if (directed.pending & Condition.INEXACT) return rounded;
  return add(x, new PyDecimal(downward, 1n, context.tinyExponent - 1), directed);
}

export function nextToward(x: PyDecimal, target: PyDecimal, context: PyContext): PyDecimal {
  if (x.isNaN || target.isNaN) return propagateNaN(context, x, target);
  const comparison = compareValues(x, target);
  if (comparison === 0) return x.withSign(target.negative);
  const result = neighbour(x, context, comparison > 0);
  const inexact = Condition.INEXACT | Condition.ROUNDED;
  if (result.isInfinite) context.pending |= Condition.OVERFLOW | inexact;
  else if (result.adjusted < context.minExponent) {
    context.pending |=
      Condition.UNDERFLOW | Condition.SUBNORMAL | inexact | (result.isZero ? Condition.CLAMPED : 0);
  }
  return result;
}
