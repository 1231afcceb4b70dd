// Correctly rounded decimal digits of a double: the job of CPython's Python/dtoa.c.

import { decompose, TWO_TO_52 } from "./bits.ts";

/** The powers of ten that a double holds exactly. */
export const EXACT_POWERS_OF_TEN: readonly number[] = [
  1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
  1e20, 1e21, 1e22,
];

/** No double has a non-zero digit further than this from the point or from its first digit. */
const MAX_PLACES = 1074;

/** The number 0.DIGITS * 10**point. */
export interface Digits {
  readonly digits: string;
  readonly point: number;
}

/** The nearest integer, with ties to even. */
export function roundHalfEven(x: number): number {
  const nearest = Math.round(x);
  return nearest - x === 0.5 && nearest % 2 !== 0 ? nearest - 1 : nearest;
}

/** The quotient of two non-negative integers, with ties to even. */
export function divideHalfEven(dividend: bigint, divisor: bigint): bigint {
  const quotient = dividend / divisor;
  const twiceRest = (dividend - quotient * divisor) << 1n;
  const roundsUp = twiceRest > divisor || (twiceRest === divisor && (quotient & 1n) === 1n);
  return roundsUp ? quotient + 1n : quotient;
}

/** The integer nearest to the exact value of x * 10**places, for finite x >= 0. */
export function scaleToInteger(x: number, places: number): number | bigint {
  if (x === 0) return 0;
  if (Math.abs(places) < EXACT_POWERS_OF_TEN.length) {
    const scaled = places >= 0 ? x * EXACT_POWERS_OF_TEN[places] : x / EXACT_POWERS_OF_TEN[-places];
    // Halves are representable here and rounding is monotonic, so only a result that lands on a
    // half leaves doubt about which side the exact value is on.
    const nearest = Math.round(scaled);
    if (scaled < TWO_TO_52 && nearest - scaled !== 0.5) return nearest;
  }
  return scaleExactly(x, places);
}

function scaleExactly(x: number, places: number): bigint {
  const { odd, exponent } = decompose(x);
  const fives = 5n ** BigInt(Math.abs(places));
  const twos = exponent + places;
  const numerator = places > 0 ? BigInt(odd) * fives : BigInt(odd);
  const denominator = places > 0 ? 1n : fives;
  if (twos >= 0) return divideHalfEven(numerator << BigInt(twos), denominator);
  return divideHalfEven(numerator, denominator << BigInt(-twos));
}

/** The fewest digits that read back as `x`, which is finite and not negative. */
export function shortestDigits(x: number): Digits {
  const text = x.toExponential();
  const marker = text.indexOf("e");
  const digits = marker === 1 ? text.charAt(0) : text.charAt(0) + text.slice(2, marker);
  return { digits, point: Number(text.slice(marker + 1)) + 1 };
}

/** `x` rounded to `places` digits after the point. Zeros at the end may be left out. */
export function fixedDigits(x: number, places: number): Digits {
  const kept = Math.min(places, MAX_PLACES);
  const digits = `${scaleToInteger(x, kept)}`;
  return { digits, point: digits.length - kept };
}

/** `x` rounded to `count` significant digits. Zeros at the end may be left out. */
export function significantDigits(x: number, count: number): Digits {
  if (x === 0) return { digits: "0", point: 1 };
  const kept = Math.min(count, MAX_PLACES);
  // The estimate errs low, which shows as one digit too many, as does a carry into a new digit.
  for (let point = Math.floor(Math.log10(x) - 1e-12) + 1; ; point++) {
    const digits = `${scaleToInteger(x, kept - point)}`;
    if (digits.length <= kept) return { digits, point };
  }
}

/** `round(x, places)` for a finite `x`. The result is infinite when it overflows. */
export function roundToPlaces(x: number, places: number): number {
  if (places > 323 || x === 0) return x;
  if (places < -308) return 0 * x;
  const scaled = scaleToInteger(Math.abs(x), places);
  let magnitude: number;
  if (typeof scaled === "bigint") magnitude = Number(`${scaled}e${-places}`);
  else if (places >= 0) magnitude = scaled / EXACT_POWERS_OF_TEN[places];
  else magnitude = scaled * EXACT_POWERS_OF_TEN[-places];
  return x < 0 ? -magnitude : magnitude;
}
