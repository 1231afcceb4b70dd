// Arithmetic with more than a double's 53 bits, for functions that must round correctly.
//
// At run time a number is a head and a much smaller tail, both doubles. The tables that such
// functions start from are worked out on first use in fixed point: a BigInt with FIXED_BITS bits
// after the point.

import { ldexp } from "./bits.ts";

export const FIXED_BITS = 160n;
export const FIXED_ONE = 1n << FIXED_BITS;

/** Multiplying by this splits a double into halves whose products are exact (Veltkamp). */
const SPLITTER = 134217729;

/** What rounding took from `sum`, which is a + b. */
export function sumError(a: number, b: number, sum: number): number {
  const fromB = sum - a;
  return a - (sum - fromB) + (b - fromB);
}

/** What rounding took from `product`, which is a * b. Both are well below the largest double. */
export function productError(a: number, b: number, product: number): number {
  const aHead = a * SPLITTER - (a * SPLITTER - a);
  const bHead = b * SPLITTER - (b * SPLITTER - b);
  const aTail = a - aHead;
  const bTail = b - bHead;
  return aHead * bHead - product + aHead * bTail + aTail * bHead + aTail * bTail;
}

/** Stores a fixed-point number as a head with `headBits` bits after the point, then its tail. */
export function storeSplit(table: Float64Array, index: number, fixed: bigint, headBits: number): void {
  const tailBits = FIXED_BITS - BigInt(headBits);
  const head = (fixed + (1n << (tailBits - 1n))) >> tailBits;
  table[index] = ldexp(Number(head), -headBits);
  table[index + 1] = ldexp(Number(fixed - (head << tailBits)), -Number(FIXED_BITS));
}

/** atan(1/n), or atanh(1/n) if `hyperbolic`, as a multiple of 1/`one`. */
export function inverseTangent(n: bigint, hyperbolic: boolean, one = FIXED_ONE): bigint {
  const ratio = hyperbolic ? n * n : -n * n;
  let sum = 0n;
  for (let power = one / n, k = 1n; power !== 0n; power /= ratio, k += 2n) sum += power / k;
  return sum;
}

/** The terms x**k / k! of the exponential series, in fixed point, as far as they matter. */
export function exponentialTerms(x: bigint): bigint[] {
  const terms: bigint[] = [];
  for (let term = FIXED_ONE; term !== 0n; term = ((term * x) >> FIXED_BITS) / BigInt(terms.length)) {
    terms.push(term);
  }
  return terms;
}
