// What BigInt lacks: bit lengths, square roots, greatest common divisors and modular arithmetic.

import { exponentOf, TWO_TO_32 } from "../float/bits.ts";

/** Below this, a double holds a square root to well within a half. */
const NEARLY_TWO_DOUBLES = 1n << 100n;
/** Below this, Euclid's own steps soon reach safe integers. */
const SHORT_GCD_OPERAND = 1n << 70n;
const WITHIN_DOUBLE_RANGE = 1n << 1000n;

export function bigAbs(n: bigint): bigint {
  return n < 0n ? -n : n;
}

/** The number of bits in |n|, for a safe integer. */
export function safeBitLength(n: number): number {
  const magnitude = Math.abs(n);
  return magnitude < TWO_TO_32 ? 32 - Math.clz32(magnitude) : exponentOf(magnitude);
}

/** Where the top of the last long number began. The next one is usually about as long. */
let lastTop = 0;

/** The number of bits in |n|. */
export function bigBitLength(n: bigint): number {
  const magnitude = bigAbs(n);
  const rounded = Number(magnitude);
  if (rounded <= Number.MAX_SAFE_INTEGER) return safeBitLength(rounded);
  if (rounded !== Infinity) {
    const bits = exponentOf(rounded);
    // Only a power of two can be the result of rounding up into the next bit.
    return exponentOf(rounded * (1 - Number.EPSILON / 2)) < bits && magnitude < rounded ? bits - 1 : bits;
  }
  const guessed = magnitude >> BigInt(lastTop);
  if (guessed !== 0n && guessed < WITHIN_DOUBLE_RANGE) return lastTop + bigBitLength(guessed);
  // Truncating to at least the whole number, or shifting all of it out, costs nothing.
  let upper = 2048;
  while (BigInt.asUintN(upper, magnitude) !== magnitude) upper *= 2;
  let lower = upper / 2 - 1;
  let top = magnitude >> BigInt(lower);
  while (upper - lower > 1000) {
    const middle = (lower + upper) >>> 1;
    const rest = top >> BigInt(middle - lower);
    if (rest === 0n) upper = middle;
    else [top, lower] = [rest, middle];
  }
  const bits = lower + bigBitLength(top);
  lastTop = bits - 500;
  return bits;
}

/** The largest integer whose square is at most the safe integer `n`. */
export function safeSquareRoot(n: number): number {
  const root = Math.floor(Math.sqrt(n));
  return root * root > n ? root - 1 : root;
}

/** The largest integer whose square is at most `n`. */
export function bigSquareRoot(n: bigint): bigint {
  if (n < NEARLY_TWO_DOUBLES) {
    const nearest = BigInt(Math.round(Math.sqrt(Number(n))));
    return nearest * nearest > n ? nearest - 1n : nearest;
  }
  const root = nearSquareRoot(n, bigBitLength(n));
  return root * root > n ? root - 1n : root;
}

/** The integer square root or one more: a Newton step doubles the bits of the top half's root. */
function nearSquareRoot(n: bigint, bits: number): bigint {
  if (bits < 100) return bigSquareRoot(n);
  const dropped = (bits - 3) >> 2;
  const shift = BigInt(dropped);
  const top = nearSquareRoot(n >> (shift + shift), bits - 2 * dropped);
  return (top << (shift - 1n)) + (n >> (shift + 1n)) / top;
}

export function safeGcd(first: number, second: number): number {
  let a = Math.abs(first);
  let b = Math.abs(second);
  while (b > 0x7fffffff || (a > 0x7fffffff && b !== 0)) {
    const rest = a - Math.floor(a / b) * b;
    a = b;
    b = rest;
  }
  if (b === 0) return a;
  // A separate loop, so that V8 divides these as 32-bit integers.
  let x = a | 0;
  for (let y = b | 0; y !== 0;) {
    const rest = (x % y) | 0;
    x = y;
    y = rest;
  }
  return x;
}

/** Lehmer's algorithm: Euclid's steps are found on the leading 52 bits and applied in one go. */
export function bigGcd(first: bigint, second: bigint, poll: () => void): bigint {
  let a = bigAbs(first);
  let b = bigAbs(second);
  if (a < b) [a, b] = [b, a];
  /** At least the number of bits in `a`. */
  let bits = b < SHORT_GCD_OPERAND ? 0 : bigBitLength(a);
  while (b >= SHORT_GCD_OPERAND) {
    poll();
    const shift = bits - 52;
    let x = Number(a >> BigInt(shift));
    let y = Number(b >> BigInt(shift));
    let p = 1;
    let q = 0;
    let r = 0;
    let s = 1;
    while (y + r !== 0 && y + s !== 0) {
      const quotient = Math.floor((x + p) / (y + r));
      if (quotient !== Math.floor((x + q) / (y + s))) break;
      [p, q, r, s, x, y] = [r, s, p - quotient * r, q - quotient * s, y, x - quotient * y];
    }
    const next = q === 0 ? a % b : BigInt(r) * a + BigInt(s) * b;
    a = q === 0 ? b : BigInt(p) * a + BigInt(q) * b;
    b = next;
    bits = q === 0 ? bigBitLength(a) : shift + safeBitLength(x + Math.abs(p) + Math.abs(q));
  }
  while (b > 9007199254740991n) [a, b] = [b, a % b];
  return b === 0n ? a : BigInt(safeGcd(Number(b), Number(a % b)));
}

/** The inverse of `n` modulo a positive `modulus`, for 0 <= n < modulus, if there is one. */
export function bigModularInverse(n: bigint, modulus: bigint): bigint | undefined {
  let [a, b, x, y] = [n, modulus, 1n, 0n];
  while (b !== 0n) {
    const quotient = a / b;
    [a, b, x, y] = [b, a - quotient * b, y, x - quotient * y];
  }
  if (a !== 1n) return undefined;
  return x < 0n ? x + modulus : x;
}

/** base**exponent modulo a positive `modulus`, taking the exponent a hexadecimal digit at a time. */
export function bigModularPower(base: bigint, exponent: bigint, modulus: bigint, poll: () => void): bigint {
  const windowBits = exponent > 0xffffffffn ? 4 : 1;
  const radix = 1 << windowBits;
  const powers = [1n, base];
  while (powers.length < radix) powers.push((powers[powers.length - 1] * base) % modulus);
  const digits = exponent.toString(radix);
  let result = powers[Number.parseInt(digits[0], radix)] % modulus;
  for (let i = 1; i < digits.length; i++) {
    poll();
    for (let bit = 0; bit < windowBits; bit++) result = (result * result) % modulus;
    if (digits[i] !== "0") result = (result * powers[Number.parseInt(digits[i], radix)]) % modulus;
  }
  return result;
}

function wordBitCount(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The number of ones in `n`, which is not negative. */
export function bitCount(n: number | bigint): number {
  if (typeof n === "number") return wordBitCount(n | 0) + wordBitCount((n / TWO_TO_32) | 0);
  if (n < NEARLY_TWO_DOUBLES) return bitCount(Number(BigInt.asUintN(50, n))) + bitCount(Number(n >> 50n));
  let count = 0;
  const digits = n.toString(16);
  for (const byte of Buffer.from(digits.length % 2 === 0 ? digits : `0${digits}`, "hex"))
    count += wordBitCount(byte);
  return count;
}
