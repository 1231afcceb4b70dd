// The binary form of a double: sign, exponent and significand (C's frexp, ldexp and copysign).

const double = new Float64Array(1);
const words = new Uint32Array(double.buffer);
/** Where the sign and the exponent lie on a little-endian machine. */
const HIGH = 1;
/** Filled as they are needed. Assembling one from its words each time would stall the processor. */
const powersOfTwo = new Float64Array(2047);

export const MIN_NORMAL = 2.2250738585072014e-308;
export const TWO_TO_32 = 4294967296;
export const TWO_TO_52 = 4503599627370496;
const TWO_TO_64 = TWO_TO_32 * TWO_TO_32;

/** True for every negative number, for -0.0 and for a NaN whose sign is set. */
export function hasSignBit(x: number): boolean {
  double[0] = x;
  return words[HIGH] >>> 31 === 1;
}

export function copySign(magnitude: number, sign: number): number {
  const negative = hasSignBit(sign);
  double[0] = magnitude;
  words[HIGH] = negative ? words[HIGH] | 0x80000000 : words[HIGH] & 0x7fffffff;
  return double[0];
}

export function isInfinite(x: number): boolean {
  return Math.abs(x) === Infinity;
}

/** 2**exponent, for -1022 <= exponent <= 1023. */
export function powerOfTwo(exponent: number): number {
  return powersOfTwo[exponent + 1023] || storePowerOfTwo(exponent + 1023);
}

function storePowerOfTwo(biased: number): number {
  double[0] = 0;
  words[HIGH] = biased << 20;
  powersOfTwo[biased] = double[0];
  return double[0];
}

/** The e for which 2**(e-1) <= |x| < 2**e, as frexp gives it. `x` is finite and not zero. */
export function exponentOf(x: number): number {
  double[0] = x;
  const biased = (words[HIGH] >>> 20) & 0x7ff;
  return biased === 0 ? exponentOf(x * TWO_TO_64) - 64 : biased - 1022;
}

/** x * 2**exponent, rounded once. */
export function ldexp(x: number, exponent: number): number {
  if (exponent >= -1022 && exponent <= 1023) return x * powerOfTwo(exponent);
  if (x === 0 || !Number.isFinite(x)) return x;
  if (exponent > 0) return ldexp(x * powerOfTwo(1023), Math.min(exponent, 2200) - 1023);
  // Stopping 53 bits above the subnormals leaves the only rounding to the last step.
  return ldexp(x * powerOfTwo(-969), Math.max(exponent, -2200) + 969);
}

/** The odd integer and the exponent for which x = odd * 2**exponent. `x` is finite and not zero. */
export function decompose(x: number): { odd: number; exponent: number } {
  const exponent = exponentOf(x) - 53;
  const significand = ldexp(x, -exponent);
  const lowWord = significand | 0;
  const word = lowWord === 0 ? (significand / TWO_TO_32) | 0 : lowWord;
  const zeros = (lowWord === 0 ? 63 : 31) - Math.clz32(word & -word);
  return { odd: significand / powerOfTwo(zeros), exponent: exponent + zeros };
}
