// The functions of `math` that reduce sequences to one number.

import { BinaryOp } from "../../compiler/opcodes.ts";
import { valueError } from "../../core/errors.ts";
import { PyFloat } from "../../core/float.ts";
import { int, isExactInt } from "../../core/int.ts";
import { type Int, isExact, type Value } from "../../core/object.ts";
import { poll, pollNow } from "../../core/thread.ts";
import { toDouble, toIndex } from "../../protocols/convert.ts";
import { getIter, itemsOf } from "../../protocols/iteration.ts";
import { binaryOp } from "../../protocols/number.ts";
import { TWO_TO_32 } from "../../types/float/bits.ts";
import { productError, sumError } from "../../types/float/extended.ts";
import { norm } from "../../types/float/norm.ts";
import { intAbsolute, intAdd, intFloorDivide, intMultiply } from "../../types/int/arithmetic.ts";
import { bigGcd, safeGcd } from "../../types/int/big.ts";
import { ExactSum } from "./exact-sum.ts";

function gcdOfTwo(a: Int, b: Int): Int {
  return typeof a === "number" && typeof b === "number"
    ? safeGcd(a, b)
    : int(bigGcd(BigInt(a), BigInt(b), pollNow));
}

export function gcd(integers: Value[]): Int {
  let result: Int = 0;
  for (const value of integers)
    result = result === 0 ? intAbsolute(toIndex(value)) : gcdOfTwo(result, toIndex(value));
  return result;
}

export function lcm(integers: Value[]): Int {
  let result: Int = 1;
  for (const value of integers) {
    const n = intAbsolute(toIndex(value));
    result = n === 0 ? 0 : intMultiply(intFloorDivide(result, gcdOfTwo(result, n)), n);
  }
  return result;
}

export function fsum(iterable: Value): number {
  const sum = new ExactSum();
  const iterator = getIter(iterable);
  for (let item = iterator.next(); item !== undefined; item = iterator.next()) {
    poll();
    sum.add(item instanceof PyFloat ? item.value : toDouble(item));
  }
  return sum.total();
}

function multiply(a: Value, b: Value): Value {
  if (isExactInt(a) && isExactInt(b)) return intMultiply(a, b);
  return isExact(a, PyFloat) && isExact(b, PyFloat)
    ? new PyFloat(a.value * b.value)
    : binaryOp(a, b, BinaryOp.MULTIPLY);
}

export function product(iterable: Value, start: Value): Value {
  let result = start;
  const iterator = getIter(iterable);
  for (let item = iterator.next(); item !== undefined; item = iterator.next()) {
    poll();
    result = multiply(result, item);
  }
  return result;
}

export function distance(p: Value, q: Value): number {
  const from = itemsOf(p);
  const to = itemsOf(q);
  if (from.length !== to.length) throw valueError("both points must have the same number of dimensions");
  const differences: number[] = [];
  for (let i = 0; i < from.length && i < to.length; i++) differences[i] = toDouble(from[i]) - toDouble(to[i]);
  return norm(differences);
}

/** A sum of products of doubles, kept as three doubles (the SumK of Ogita, Rump and Oishi). */
class DotProduct {
  private head = 0;
  private middle = 0;
  private tail = 0;

  /** Declines a term that is not finite or would overflow. */
  add(a: number, b: number): boolean {
    const term = a * b;
    const head = this.head + term;
    if (!Number.isFinite(head)) return false;
    const termError = wideProductError(a, b, term);
    const headError = sumError(this.head, term, head);
    const partial = this.middle + termError;
    const middle = partial + headError;
    this.tail = this.tail + sumError(this.middle, termError, partial) + sumError(partial, headError, middle);
    this.head = head;
    this.middle = middle;
    return true;
  }

  total(): PyFloat {
    const sum = this.middle + this.head;
    return new PyFloat(this.tail + sumError(this.middle, this.head, sum) + sum);
  }
}

/** `productError` for factors of any size. */
function wideProductError(a: number, b: number, term: number): number {
  const error = productError(a, b, term);
  if (Number.isFinite(error)) return error;
  const [larger, smaller] = Math.abs(a) > Math.abs(b) ? [a, b] : [b, a];
  return productError(larger / TWO_TO_32, smaller, term / TWO_TO_32) * TWO_TO_32;
}

/** The double of an exact float, int or bool, if it has one. */
function plainDouble(value: Value): number | undefined {
  if (typeof value === "object") return value.constructor === PyFloat ? (value as PyFloat).value : undefined;
  return typeof value === "string" ? undefined : Number(value);
}

/** Ints come first and are exact; floats then get extra precision; from any other term on, `+` and `*` do. */
export function sumOfProducts(p: Value, q: Value): Value {
  const left = getIter(p);
  const right = getIter(q);
  let total: Value = 0;
  let floats: DotProduct | undefined;
  let isPlain = true;
  for (;;) {
    poll();
    const a = left.next();
    const b = right.next();
    if ((a === undefined) !== (b === undefined)) throw valueError("Inputs are not the same length");
    if (a !== undefined && b !== undefined && isPlain) {
      if (floats === undefined && isExactInt(total) && isExactInt(a) && isExactInt(b)) {
        total = intAdd(total, intMultiply(a, b));
        continue;
      }
      const x = plainDouble(a);
      const y = plainDouble(b);
      if (x !== undefined && y !== undefined && (typeof a === "object" || typeof b === "object")) {
        floats ??= new DotProduct();
        if (floats.add(x, y)) continue;
      }
    }
    if (floats !== undefined) total = binaryOp(total, floats.total(), BinaryOp.ADD);
    if (a === undefined || b === undefined) return total;
    floats = undefined;
    isPlain = false;
    total = binaryOp(total, multiply(a, b), BinaryOp.ADD);
  }
}
