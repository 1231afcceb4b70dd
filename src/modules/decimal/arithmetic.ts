// The four operations, remainders and the square root, as the General Decimal Arithmetic
// Specification defines them: the exact result, rounded once.

import { PyTuple } from "../../core/tuple.ts";
import { intMultiply } from "../../types/int/arithmetic.ts";
import { bigSquareRoot } from "../../types/int/big.ts";
import { Condition, type PyContext } from "./context.ts";
import {
  digitCount,
  infinity,
  Kind,
  PyDecimal,
  powerOfTen,
  safeMultiple,
  shiftLeft,
  stripZeros,
} from "./number.ts";
import { finalize, propagateNaN, roundOff } from "./rounding.ts";

/** Exponents this close are aligned without asking whether the smaller operand matters. */
const NEARBY = 100;

export function plus(x: PyDecimal, context: PyContext, negative = x.negative): PyDecimal {
  if (x.isNaN) return propagateNaN(context, x);
  return finalize(x.withSign(negative && (!x.isZero || context.rounding === "ROUND_FLOOR")), context);
}

export function minus(x: PyDecimal, context: PyContext): PyDecimal {
  return plus(x, context, !x.negative);
}

export function absolute(x: PyDecimal, context: PyContext): PyDecimal {
  return plus(x, context, false);
}

export function add(a: PyDecimal, b: PyDecimal, context: PyContext): PyDecimal {
  return addSigned(a, b, b.negative, context);
}

export function subtract(a: PyDecimal, b: PyDecimal, context: PyContext): PyDecimal {
  return addSigned(a, b, !b.negative, context);
}

function addSigned(a: PyDecimal, b: PyDecimal, bNegative: boolean, context: PyContext): PyDecimal {
  const lowest = Math.min(a.exponent, b.exponent);
  const sum = safeMultiple(a, lowest) + (bNegative === b.negative ? 1 : -1) * safeMultiple(b, lowest);
  if (sum !== 0 && Math.abs(sum) <= Number.MAX_SAFE_INTEGER)
    return finalize(new PyDecimal(sum < 0, Math.abs(sum), lowest), context);
  if (a.kind !== Kind.FINITE || b.kind !== Kind.FINITE) {
    if (a.isNaN || b.isNaN) return propagateNaN(context, a, b);
    if (a.kind === b.kind && a.negative !== bNegative) return context.invalid();
    return infinity(a.isInfinite ? a.negative : bNegative);
  }
  const first = b.exponent - a.exponent > NEARBY ? standIn(a, b, context) : a;
  const second = a.exponent - b.exponent > NEARBY ? standIn(b, a, context) : b;
  const exponent = Math.min(first.exponent, second.exponent);
  const left = shiftLeft(first.coefficient, first.exponent - exponent);
  const right = shiftLeft(second.coefficient, second.exponent - exponent);
  if (a.negative === bNegative) return finalize(new PyDecimal(bNegative, left + right, exponent), context);
  if (left > right) return finalize(new PyDecimal(a.negative, left - right, exponent), context);
  const negative = left === right ? context.rounding === "ROUND_FLOOR" : bNegative;
  return finalize(new PyDecimal(negative, right - left, exponent), context);
}

/** An addend far below the last digit of the sum counts only as "something", so a nearer one will do. */
function standIn(small: PyDecimal, large: PyDecimal, context: PyContext): PyDecimal {
  const below = Math.min(large.exponent, large.adjusted - context.precision) - 2;
  if (large.isZero || small.adjusted >= below) return small;
  return new PyDecimal(small.negative, small.isZero ? 0n : 1n, below);
}

function exactProduct(a: PyDecimal, b: PyDecimal, context: PyContext): PyDecimal {
  const negative = a.negative !== b.negative;
  if (a.isFinite && b.isFinite)
    return new PyDecimal(negative, intMultiply(a.magnitude, b.magnitude), a.exponent + b.exponent);
  if (a.isNaN || b.isNaN) return propagateNaN(context, a, b);
  return a.isZero || b.isZero ? context.invalid() : infinity(negative);
}

export function multiply(a: PyDecimal, b: PyDecimal, context: PyContext): PyDecimal {
  return finalize(exactProduct(a, b, context), context);
}

export function fusedMultiplyAdd(a: PyDecimal, b: PyDecimal, c: PyDecimal, context: PyContext): PyDecimal {
  const product = exactProduct(a, b, context);
  return context.pending & Condition.INVALID_OPERATION ? product : add(product, c, context);
}

function divideByZero(dividend: PyDecimal, negative: boolean, context: PyContext): PyDecimal {
  if (dividend.isZero) return context.invalid(Condition.DIVISION_UNDEFINED);
  context.pending |= Condition.DIVISION_BY_ZERO;
  return infinity(negative);
}

export function divide(a: PyDecimal, b: PyDecimal, context: PyContext): PyDecimal {
  const negative = a.negative !== b.negative;
  if (a.isNaN || b.isNaN) return propagateNaN(context, a, b);
  if (a.isInfinite) return b.isInfinite ? context.invalid() : infinity(negative);
  if (b.isInfinite) {
    context.pending |= Condition.CLAMPED;
    return new PyDecimal(negative, 0n, context.tinyExponent);
  }
  if (b.isZero) return divideByZero(a, negative, context);
  const ideal = a.exponent - b.exponent;
  if (a.isZero) return finalize(new PyDecimal(negative, 0n, ideal), context);

  const divisorDigits = digitCount(b.magnitude);
  const gap = divisorDigits - digitCount(a.magnitude);
  const rounded = roundedQuotient(a, b, gap, context);
  if (rounded !== undefined) return finalize(rounded, context);

  let shift = Math.max(context.precision + 1 + gap, 0);
  // A quotient that ends at all does so within four places for each digit of the divisor.
  const enough = 4 * divisorDigits;
  if (enough + NEARBY < shift && shiftLeft(a.coefficient, enough) % b.coefficient === 0n) shift = enough;
  const dividend = shiftLeft(a.coefficient, shift);
  const quotient = dividend / b.coefficient;
  const isExact = quotient * b.coefficient === dividend;
  return finalize(withIdealExponent(negative, quotient, ideal - shift, isExact ? shift : undefined), context);
}

/** The common case, in one division: a quotient of modest precision that is well inside the range. */
function roundedQuotient(a: PyDecimal, b: PyDecimal, gap: number, context: PyContext): PyDecimal | undefined {
  if (gap > NEARBY || context.precision > NEARBY || context.precision + gap < 1) return undefined;
  const { coefficient } = a;
  const divisor = b.coefficient;

  const shift = context.precision + gap - (hasLargerDigits(a, b, gap) ? 1 : 0);
  const exponent = a.exponent - b.exponent - shift;
  if (exponent < context.minExponent || exponent >= context.topExponent) return undefined;
  const negative = a.negative !== b.negative;
  const dividend = shiftLeft(coefficient, shift);
  const quotient = dividend / divisor;
  const rest = dividend % divisor;
  if (rest === 0n) return withIdealExponent(negative, quotient, exponent, shift);
  if (typeof b.magnitude === "number")
    return roundOff(negative, quotient, Number(rest), b.magnitude / 2, exponent, context.rounding, context);
  return roundOff(negative, quotient, rest + rest, divisor, exponent, context.rounding, context);
}

/** Whether `a`'s coefficient is at least `b`'s, once the one that is `gap` digits shorter is filled out with zeros. */
function hasLargerDigits(a: PyDecimal, b: PyDecimal, gap: number): boolean {
  const left = Math.abs(safeMultiple(a, a.exponent - Math.max(gap, 0)));
  const right = Math.abs(safeMultiple(b, b.exponent - Math.max(-gap, 0)));
  if (!Number.isNaN(left + right)) return left >= right;
  return shiftLeft(a.coefficient, Math.max(gap, 0)) >= shiftLeft(b.coefficient, Math.max(-gap, 0));
}

/** An exact result sheds up to `spareZeros`. An inexact one has more digits than will be kept, and its last must not look like a tie or like nothing. */
function withIdealExponent(
  negative: boolean,
  digits: bigint,
  exponent: number,
  spareZeros?: number,
): PyDecimal {
  if (spareZeros === undefined)
    return new PyDecimal(negative, digits % 5n === 0n ? digits + 1n : digits, exponent);
  return stripZeros(new PyDecimal(negative, digits, exponent), spareZeros);
}

interface IntegerDivision {
  quotient: bigint;
  rest: bigint;
  /** The divisor on the scale of `rest`. Undefined when it is too large to matter. */
  divisor: bigint | undefined;
  exponent: number;
}

/** Divides the magnitudes of finite operands. Undefined when the quotient does not fit the precision. */
function divideWhole(a: PyDecimal, b: PyDecimal, context: PyContext): IntegerDivision | undefined {
  const exponent = Math.min(a.exponent, b.exponent);
  if (Math.abs(a.exponent - b.exponent) > NEARBY) {
    const gap = a.adjusted - b.adjusted;
    if (a.isZero || gap < -1) {
      return {
        quotient: 0n,
        rest: shiftLeft(a.coefficient, a.exponent - exponent),
        divisor: undefined,
        exponent,
      };
    }
    if (gap > context.precision) return undefined;
  }
  const dividend = shiftLeft(a.coefficient, a.exponent - exponent);
  const divisor = shiftLeft(b.coefficient, b.exponent - exponent);
  const quotient = dividend / divisor;
  return context.holds(quotient)
    ? { quotient, rest: dividend - quotient * divisor, divisor, exponent }
    : undefined;
}

export function divideInteger(a: PyDecimal, b: PyDecimal, context: PyContext): PyDecimal {
  const negative = a.negative !== b.negative;
  if (a.isNaN || b.isNaN) return propagateNaN(context, a, b);
  if (a.isInfinite) return b.isInfinite ? context.invalid() : infinity(negative);
  if (b.isInfinite) return new PyDecimal(negative, 0n, 0);
  if (b.isZero) return divideByZero(a, negative, context);
  const division = divideWhole(a, b, context);
  if (division === undefined) return context.invalid(Condition.DIVISION_IMPOSSIBLE);
  return finalize(new PyDecimal(negative, division.quotient, 0), context);
}

/** What is left after taking out the truncated quotient, or the `nearest` one. */
export function remainder(a: PyDecimal, b: PyDecimal, context: PyContext, nearest = false): PyDecimal {
  if (a.isNaN || b.isNaN) return propagateNaN(context, a, b);
  if (a.isInfinite) return context.invalid();
  if (b.isInfinite) return finalize(a.withSign(a.negative), context);
  if (b.isZero) return context.invalid(a.isZero ? Condition.DIVISION_UNDEFINED : Condition.INVALID_OPERATION);
  const division = divideWhole(a, b, context);
  if (division === undefined) return context.invalid(Condition.DIVISION_IMPOSSIBLE);
  const { quotient, rest, divisor, exponent } = division;
  if (nearest && divisor !== undefined && 2n * rest + (quotient & 1n) > divisor) {
    if (!context.holds(quotient + 1n)) return context.invalid(Condition.DIVISION_IMPOSSIBLE);
    return finalize(new PyDecimal(!a.negative, divisor - rest, exponent), context);
  }
  return finalize(new PyDecimal(a.negative, rest, exponent), context);
}

export function squareRoot(x: PyDecimal, context: PyContext): PyDecimal {
  if (x.isNaN) return propagateNaN(context, x);
  const ideal = Math.floor(x.exponent / 2);
  if (x.isZero) return finalize(new PyDecimal(x.negative, 0n, ideal), context);
  if (x.negative) return context.invalid();
  if (x.isInfinite) return infinity(false);
  const radicand = shiftLeft(x.coefficient, x.exponent - 2 * ideal);
  const isSquare = bigSquareRoot(radicand) ** 2n === radicand;
  const shift = isSquare ? 0 : Math.max(context.precision + 1 - (digitCount(radicand) >> 1), 0);
  const root = bigSquareRoot(radicand * powerOfTen(2 * shift));
  return finalize(
    withIdealExponent(false, root, ideal - shift, isSquare ? 0 : undefined),
    context,
    "ROUND_HALF_EVEN",
  );
}

export function divideWithRemainder(a: PyDecimal, b: PyDecimal, context: PyContext): PyTuple {
  return new PyTuple([divideInteger(a, b, context), remainder(a, b, context)]);
}
