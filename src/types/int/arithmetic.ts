// Arithmetic on exact ints (Objects/longobject.c). Each operation first tries JS numbers, which are
// exact as long as the result is a safe integer, and goes to BigInt only beyond that.
//
// Adding 0 to a result turns JavaScript's -0, which no int may be, into 0.

import { memoryError, overflowError, valueError, zeroDivisionError } from "../../core/errors.ts";
import { int, toBig } from "../../core/int.ts";
import type { Int, Value } from "../../core/object.ts";
import { pollNow } from "../../core/thread.ts";
import { intToDouble } from "../../protocols/convert.ts";
import { floatPower } from "../float/arithmetic.ts";
import { powerOfTwo, TWO_TO_32 } from "../float/bits.ts";
import { productError } from "../float/extended.ts";
import { bigBitLength, bigModularInverse, bigModularPower, safeBitLength } from "./big.ts";
import { divideToDouble } from "./to-double.ts";

const MAX_SAFE = Number.MAX_SAFE_INTEGER;
/** The most bits that V8 lets a BigInt have. */
export const MAX_INT_BITS = 1 << 30;
/** A shift beyond this would overflow CPython's count of digits, not merely its memory. */
const MAX_SHIFT = 30n << 61n;
/** The largest modulus that `multiplyModulo` takes. */
export const MAX_SAFE_MODULUS = 1e15;

/** The int equal to a double that has no fraction. */
function intFromIntegral(x: number): Int {
  return Math.abs(x) <= MAX_SAFE ? x + 0 : BigInt(x);
}

export function intBitLength(a: Int): number {
  return typeof a === "number" ? safeBitLength(a) : bigBitLength(a);
}

export function intAdd(a: Int, b: Int): Int {
  if (typeof a === "number" && typeof b === "number") {
    const sum = a + b;
    if (Math.abs(sum) <= MAX_SAFE) return sum;
  }
  return int(toBig(a) + toBig(b));
}

export function intSubtract(a: Int, b: Int): Int {
  if (typeof a === "number" && typeof b === "number") {
    const difference = a - b;
    if (Math.abs(difference) <= MAX_SAFE) return difference;
  }
  return int(toBig(a) - toBig(b));
}

export function intMultiply(a: Int, b: Int): Int {
  if (typeof a === "number" && typeof b === "number") {
    const product = a * b;
    if (Math.abs(product) <= MAX_SAFE) return product + 0;
  }
  return a === 0 || b === 0 ? 0 : toBig(a) * toBig(b);
}

export function intFloorDivide(a: Int, b: Int): Int {
  if (b === 0) throw zeroDivisionError("integer division or modulo by zero");
  // A quotient of safe integers is never so near a whole number that it rounds to one.
  if (typeof a === "number" && typeof b === "number") return Math.floor(a / b) + 0;
  const dividend = toBig(a);
  const divisor = toBig(b);
  if (dividend < 0n) return int(divisor < 0n ? dividend / divisor : (dividend + 1n) / divisor - 1n);
  return int(divisor > 0n || a === 0 ? dividend / divisor : (dividend - 1n) / divisor - 1n);
}

export function intModulo(a: Int, b: Int): Int {
  if (b === 0) throw zeroDivisionError("integer modulo by zero");
  if (typeof a === "number" && typeof b === "number") {
    // `%` on doubles is a slow library call.
    const rest = (a | 0) === a && (b | 0) === b ? ((a | 0) % (b | 0)) | 0 : a - Math.trunc(a / b) * b;
    return rest !== 0 && rest < 0 !== b < 0 ? rest + b : rest;
  }
  const divisor = toBig(b);
  const rest = toBig(a) % divisor;
  return int(rest < 0n !== divisor < 0n && rest !== 0n ? rest + divisor : rest);
}

export function intDivmod(a: Int, b: Int): [Int, Int] {
  const quotient = intFloorDivide(a, b);
  return [quotient, typeof a === "number" ? intModulo(a, b) : intSubtract(a, intMultiply(quotient, b))];
}

export function intTrueDivide(a: Int, b: Int): number {
  if (b === 0) throw zeroDivisionError("division by zero");
  if (typeof a === "number" && typeof b === "number") return a / b;
  const quotient = divideToDouble(toBig(a), toBig(b));
  if (!Number.isFinite(quotient)) throw overflowError("integer division result too large for a float");
  return quotient;
}

/** A float when the exponent is negative. */
export function intPower(base: Int, exponent: Int): Value {
  return exponent < 0 ? floatPower(intToDouble(base), intToDouble(exponent)) : naturalPower(base, exponent);
}

function naturalPower(base: Int, exponent: Int): Int {
  if (typeof base === "number" && typeof exponent === "number" && exponent <= 53) {
    let result = 1;
    for (let square = base, rest = exponent | 0; rest !== 0; rest >>= 1, square *= square) {
      if (rest & 1) result *= square;
    }
    if (Math.abs(result) <= MAX_SAFE) return result;
  }
  if (base === 0 || base === 1) return base;
  if (base === -1) return intAnd(exponent, 1) === 1 ? -1 : 1;
  const bitsEach = typeof base === "number" ? Math.log2(Math.abs(base)) : bigBitLength(base) - 1;
  if (bitsEach * Number(exponent) >= MAX_INT_BITS) throw memoryError();
  if (typeof base === "bigint" || exponent < 200) return int(BigInt(base) ** BigInt(exponent));
  // Factors of two cost only a shift.
  const twos = 31 - Math.clz32((base & -base) | (base | 0 ? 0 : 1));
  return (BigInt(base / powerOfTwo(twos)) ** BigInt(exponent)) << (BigInt(twos) * BigInt(exponent));
}

/** a * b % modulus without BigInt, for 0 <= a, b < modulus <= MAX_SAFE_MODULUS. */
export function multiplyModulo(a: number, b: number, modulus: number): number {
  const product = a * b;
  const quotient = Math.floor(product / modulus);
  const multiple = quotient * modulus;
  if (product <= MAX_SAFE) return product - multiple;
  const rest = product - multiple + (productError(a, b, product) - productError(quotient, modulus, multiple));
  if (rest < 0) return rest + modulus;
  return rest < modulus ? rest : rest - modulus;
}

/** `pow(base, exponent, modulus)`. */
export function intModularPower(base: Int, exponent: Int, modulus: Int): Int {
  if (modulus === 0) throw valueError("pow() 3rd argument cannot be 0");
  if (modulus < 0) return intModulo(intModularPower(base, exponent, intNegate(modulus)), modulus);
  const reduced = intModulo(base, modulus);
  if (exponent < 0) {
    const inverse = bigModularInverse(BigInt(reduced), BigInt(modulus));
    if (inverse === undefined) throw valueError("base is not invertible for the given modulus");
    return intModularPower(int(inverse), intNegate(exponent), modulus);
  }
  if (typeof exponent === "bigint" || typeof modulus === "bigint" || modulus > MAX_SAFE_MODULUS) {
    return int(bigModularPower(BigInt(reduced), BigInt(exponent), BigInt(modulus), pollNow));
  }
  let result = modulus === 1 ? 0 : 1;
  for (let square = Number(reduced), rest = exponent; rest > 0; rest = Math.floor(rest / 2)) {
    if (rest & 1) result = multiplyModulo(result, square, modulus);
    square = multiplyModulo(square, square, modulus);
  }
  return result;
}

export function intLeftShift(a: Int, count: Int): Int {
  if (count < 0) throw valueError("negative shift count");
  if (typeof a === "number" && typeof count === "number" && count < 1024) {
    const shifted = a * powerOfTwo(count);
    if (Math.abs(shifted) <= MAX_SAFE) return shifted;
  }
  if (a === 0) return 0;
  if (count >= MAX_INT_BITS)
    throw count >= MAX_SHIFT ? overflowError("too many digits in integer") : memoryError();
  return toBig(a) << toBig(count);
}

export function intRightShift(a: Int, count: Int): Int {
  if (count < 0) throw valueError("negative shift count");
  if (typeof a === "bigint") return int(a >> toBig(count));
  if (typeof count === "bigint" || count > 53) return a < 0 ? -1 : 0;
  return (a | 0) === a && count < 32 ? a >> count : Math.floor(a / powerOfTwo(count));
}

// JavaScript's bitwise operators see the low 32 bits of a number, so wider ones go in two halves.

function highHalf(a: number): number {
  return Math.floor(a / TWO_TO_32);
}

function fromHalves(high: number, low: number): Int {
  return high === low >> 31 ? low : intFromIntegral(high * TWO_TO_32 + (low >>> 0));
}

export function intAnd(a: Int, b: Int): Int {
  if (typeof a !== "number" || typeof b !== "number") return int(toBig(a) & toBig(b));
  return (a | 0) === a && (b | 0) === b ? a & b : fromHalves(highHalf(a) & highHalf(b), a & b);
}

export function intOr(a: Int, b: Int): Int {
  if (typeof a !== "number" || typeof b !== "number") return int(toBig(a) | toBig(b));
  return (a | 0) === a && (b | 0) === b ? a | b : fromHalves(highHalf(a) | highHalf(b), a | b);
}

export function intXor(a: Int, b: Int): Int {
  if (typeof a !== "number" || typeof b !== "number") return int(toBig(a) ^ toBig(b));
  return (a | 0) === a && (b | 0) === b ? a ^ b : fromHalves(highHalf(a) ^ highHalf(b), a ^ b);
}

export function intNegate(a: Int): Int {
  return typeof a === "number" ? 0 - a : -a;
}

export function intAbsolute(a: Int): Int {
  return a < 0 ? intNegate(a) : a;
}

export function intInvert(a: Int): Int {
  return typeof a === "number" ? intFromIntegral(-1 - a) : int(~a);
}
