// A decimal number: a sign, a BigInt coefficient and a power of ten (libmpdec's mpd_t).

import { memoryError } from "../../core/errors.ts";
import { toBig } from "../../core/int.ts";
import { type Int, PyObject } from "../../core/object.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import { exponentOf } from "../../types/float/bits.ts";
import { EXACT_POWERS_OF_TEN } from "../../types/float/digits.ts";
import { intBitLength } from "../../types/int/arithmetic.ts";

export enum Kind {
  FINITE,
  INFINITE,
  QUIET_NAN,
  SIGNALING_NAN,
}

export class PyDecimal extends PyObject {
  /**
   * The coefficient, or a NaN's payload, and never negative. It may be a safe integer, which lets the
   * commonest operations on sums of money do without BigInt. It starts as a BigInt so that V8 does not
   * take it for a small integer, and convert every decimal when the first large one comes.
   */
  readonly magnitude: Int = 0n;

  constructor(
    readonly negative: boolean,
    magnitude: Int,
    readonly exponent: number,
    readonly kind: Kind = Kind.FINITE,
  ) {
    super();
    this.magnitude = magnitude;
  }

  get coefficient(): bigint {
    return toBig(this.magnitude);
  }

  get isFinite(): boolean {
    return this.kind === Kind.FINITE;
  }

  get isInfinite(): boolean {
    return this.kind === Kind.INFINITE;
  }

  get isNaN(): boolean {
    return this.kind >= Kind.QUIET_NAN;
  }

  get isZero(): boolean {
    return this.kind === Kind.FINITE && (this.magnitude === 0 || this.magnitude === 0n);
  }

  /** The exponent in scientific notation. */
  get adjusted(): number {
    return this.exponent + digitCount(this.magnitude) - 1;
  }

  withSign(negative: boolean): PyDecimal {
    return new PyDecimal(negative, this.magnitude, this.exponent, this.kind);
  }
}

export const decimalType = staticType("decimal.Decimal", PyDecimal, {
  flags: TypeFlag.BASETYPE,
  basicsize: 104,
});

export function infinity(negative: boolean): PyDecimal {
  return new PyDecimal(negative, 0n, 0, Kind.INFINITE);
}

export function fromInteger(n: Int): PyDecimal {
  return new PyDecimal(n < 0, n < 0 ? -n : n, 0);
}

/** About the most digits that fit in a BigInt. */
const MAX_DIGITS = 300_000_000;
const SMALL_POWERS = 400;
const smallPowers: bigint[] = [1n];
/** High-precision work asks for the same few large powers, or for their neighbours, again and again. */
const largePowers = new Map<number, bigint>();

export function powerOfTen(n: number): bigint {
  if (n < smallPowers.length) return smallPowers[n];
  if (n < SMALL_POWERS) {
    while (smallPowers.length <= n) smallPowers.push(smallPowers[smallPowers.length - 1] * 10n);
    return smallPowers[n];
  }
  if (n > MAX_DIGITS) throw memoryError();
  let power = largePowers.get(n);
  if (power === undefined) {
    const rest = n % SMALL_POWERS;
    power = rest === 0 ? (5n ** BigInt(n)) << BigInt(n) : powerOfTen(n - rest) * powerOfTen(rest);
    if (largePowers.size >= 32) largePowers.clear();
    largePowers.set(n, power);
  }
  return power;
}

const LOG10_OF_2 = Math.LN2 / Math.LN10;
let roundedPowers: number[] | undefined;

/** How many digits a coefficient has. Zero has one. */
export function digitCount(n: Int): number {
  const rounded = Number(n);
  if (rounded <= Number.MAX_SAFE_INTEGER) {
    let count = 1;
    while (rounded >= EXACT_POWERS_OF_TEN[count]) count++;
    return count;
  }
  if (rounded < 1e300) {
    roundedPowers ??= Array.from({ length: 302 }, (_, i) => Number(`1e${i}`));
    // The count is this or one more. Rounding keeps order, so only a tie needs the exact power.
    const least = Math.floor((exponentOf(rounded) - 1) * LOG10_OF_2) + 1;
    const power = roundedPowers[least];
    return rounded > power || (rounded === power && n >= powerOfTen(least)) ? least + 1 : least;
  }
  const logarithm = rounded === Infinity ? (intBitLength(n) - 0.5) * LOG10_OF_2 : Math.log10(rounded);
  const nearest = Math.round(logarithm);
  if (Math.abs(logarithm - nearest) > (rounded === Infinity ? 0.2 : 1e-9)) return Math.floor(logarithm) + 1;
  return n >= powerOfTen(nearest) ? nearest + 1 : nearest;
}

/** n * 10**places. Zero stays cheap however far it is shifted. */
export function shiftLeft(n: bigint, places: number): bigint {
  return places === 0 || n === 0n ? n : n * powerOfTen(places);
}

/** The signed value of a finite `x` in units of 10**exponent, if that is a safe integer, or else NaN. */
export function safeMultiple(x: PyDecimal, exponent: number): number {
  const places = x.exponent - exponent;
  if (typeof x.magnitude !== "number" || x.kind !== Kind.FINITE || places >= EXACT_POWERS_OF_TEN.length)
    return Number.NaN;
  const scaled = x.magnitude * EXACT_POWERS_OF_TEN[places];
  if (scaled > Number.MAX_SAFE_INTEGER) return Number.NaN;
  return x.negative ? -scaled : scaled;
}

/** The same non-zero finite number, with up to `limit` zeros moved from its coefficient to its exponent. */
export function stripZeros(x: PyDecimal, limit = Infinity): PyDecimal {
  let { coefficient } = x;
  let stripped = 0;
  // Each zero takes a factor of two, which bounds their number. The search starts from there.
  let most = Math.min(limit, intBitLength(coefficient & -coefficient) - 1);
  for (let stride = most; most > 0; stride = (most + 1) >> 1) {
    const quotient = coefficient / powerOfTen(stride);
    if (quotient * powerOfTen(stride) === coefficient) {
      coefficient = quotient;
      stripped += stride;
      most -= stride;
    } else most = stride - 1;
  }
  return new PyDecimal(x.negative, coefficient, x.exponent + stripped);
}

export function isIntegral(x: PyDecimal): boolean {
  if (!x.isFinite) return false;
  if (x.exponent >= 0 || x.isZero) return true;
  return x.adjusted >= 0 && x.coefficient % powerOfTen(-x.exponent) === 0n;
}

/** The integer part of a finite number. */
export function truncated(x: PyDecimal): bigint {
  if (x.exponent < 0 && x.adjusted < 0) return 0n;
  const magnitude =
    x.exponent >= 0 ? shiftLeft(x.coefficient, x.exponent) : x.coefficient / powerOfTen(-x.exponent);
  return x.negative ? -magnitude : magnitude;
}
