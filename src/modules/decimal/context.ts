// The precision, range and rounding that a decimal operation works to, and the conditions it reports.

import { type Int, PyObject } from "../../core/object.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import { digitCount, Kind, PyDecimal, powerOfTen } from "./number.ts";

/** CPython's limits have 18 nines. With 15, sums of exponents stay exact in a double. */
export const MAX_PRECISION = 999_999_999_999_999;
export const MAX_EXPONENT = MAX_PRECISION;
export const MIN_TINY_EXPONENT = -MAX_EXPONENT - MAX_PRECISION + 1;

const MAX_LIMIT_DIGITS = 100_000;
/** A safe integer has one more digit than this at most. */
export const SAFE_DIGITS = 15;

export const ROUNDINGS = [
  "ROUND_UP",
  "ROUND_DOWN",
  "ROUND_CEILING",
  "ROUND_FLOOR",
  "ROUND_HALF_UP",
  "ROUND_HALF_DOWN",
  "ROUND_HALF_EVEN",
  "ROUND_05UP",
] as const;

export type Rounding = (typeof ROUNDINGS)[number];

export enum Condition {
  CLAMPED = 1 << 0,
  CONVERSION_SYNTAX = 1 << 1,
  DIVISION_BY_ZERO = 1 << 2,
  DIVISION_IMPOSSIBLE = 1 << 3,
  DIVISION_UNDEFINED = 1 << 4,
  INEXACT = 1 << 6,
  INVALID_CONTEXT = 1 << 7,
  INVALID_OPERATION = 1 << 8,
  FLOAT_OPERATION = 1 << 10,
  OVERFLOW = 1 << 11,
  ROUNDED = 1 << 12,
  SUBNORMAL = 1 << 13,
  UNDERFLOW = 1 << 14,
  /** All the conditions that signal InvalidOperation. */
  ANY_INVALID = CONVERSION_SYNTAX |
    DIVISION_IMPOSSIBLE |
    DIVISION_UNDEFINED |
    INVALID_CONTEXT |
    INVALID_OPERATION,
}

export class PyContext extends PyObject {
  precision = 28;
  /** A coefficient below this is sure to fit the precision. */
  private coefficientLimit = powerOfTen(28);
  rounding: Rounding = "ROUND_HALF_EVEN";
  maxExponent = 999_999;
  minExponent = -999_999;
  capitals = 1;
  clamp = 0;
  traps: number = Condition.ANY_INVALID | Condition.DIVISION_BY_ZERO | Condition.OVERFLOW;
  flags = 0;
  /** The conditions of the operation under way, until they are moved to `flags` and checked for traps. */
  pending = 0;
  /** The mappings through which Python sees `flags` and `traps`, once it has asked for them. */
  readonly views: { flags?: PyObject; traps?: PyObject } = {};

  /** The smallest exponent of a subnormal number. */
  get tinyExponent(): number {
    return this.minExponent - this.precision + 1;
  }

  /** The largest exponent of a number that has all its digits. */
  get topExponent(): number {
    return this.maxExponent - this.precision + 1;
  }

  /** Whether a coefficient has no more digits than the precision. */
  holds(magnitude: Int): boolean {
    if (typeof magnitude === "number")
      return this.precision > SAFE_DIGITS || digitCount(magnitude) <= this.precision;
    return (
      magnitude < this.coefficientLimit ||
      (this.precision > MAX_LIMIT_DIGITS && digitCount(magnitude) <= this.precision)
    );
  }

  setPrecision(precision: number): void {
    this.precision = precision;
    this.coefficientLimit = powerOfTen(Math.min(precision, MAX_LIMIT_DIGITS));
  }

  copyFrom(other: PyContext): this {
    this.precision = other.precision;
    this.coefficientLimit = other.coefficientLimit;
    this.rounding = other.rounding;
    this.maxExponent = other.maxExponent;
    this.minExponent = other.minExponent;
    this.capitals = other.capitals;
    this.clamp = other.clamp;
    this.traps = other.traps;
    this.flags = other.flags;
    return this;
  }

  /** A scratch copy that rounds another way. */
  withRounding(rounding: Rounding): PyContext {
    const copy = new PyContext().copyFrom(this);
    copy.rounding = rounding;
    return copy;
  }

  /** Reports an operation that has no result, and gives the NaN that stands in for one. */
  invalid(condition = Condition.INVALID_OPERATION): PyDecimal {
    this.pending |= condition;
    return new PyDecimal(false, 0n, 0, Kind.QUIET_NAN);
  }
}

export const contextType = staticType("decimal.Context", PyContext, {
  flags: TypeFlag.BASETYPE,
  basicsize: 96,
});
