// Factorials, permutations and combinations, by multiplying numbers of like size.

import { memoryError, overflowError, valueError } from "../../core/errors.ts";
import { int } from "../../core/int.ts";
import type { Int } from "../../core/object.ts";
import { pollNow } from "../../core/thread.ts";
import { SSIZE_MAX } from "../../protocols/convert.ts";
import {
  intBitLength,
  intFloorDivide,
  intMultiply,
  intSubtract,
  MAX_INT_BITS,
} from "../../types/int/arithmetic.ts";

/** Ranges this short are multiplied in one pass. */
const SHORT_RANGE = 40;
const CACHED_FACTORIALS = 256;
const factorials: Int[] = [1];

/** top * (top - 1) * ..., with `count` factors. */
function fallingProduct(top: Int, count: number): Int {
  if (count === 0) return 1;
  if (count === 1) return top;
  if (count > SHORT_RANGE || typeof top === "bigint") {
    pollNow();
    const half = Math.floor(count / 2);
    return intMultiply(fallingProduct(top, half), fallingProduct(intSubtract(top, half), count - half));
  }
  let product: Int = 1;
  let run = 1;
  for (let factor = top; factor > top - count; factor--) {
    if (run * factor > Number.MAX_SAFE_INTEGER) {
      product = intMultiply(product, run);
      run = 1;
    }
    run *= factor;
  }
  return intMultiply(product, run);
}

/** The number of factors, if a product of that many can exist. `name` is how an error calls it. */
function factorCount(top: Int, count: Int, name: string): number {
  if (count > SSIZE_MAX) throw overflowError(`${name} not exceed ${SSIZE_MAX}`);
  if (Number(count) * (intBitLength(top) - 3) > MAX_INT_BITS) throw memoryError();
  return Number(count);
}

function checkNonNegative(n: Int, k: Int): void {
  if (n < 0 || k < 0) throw valueError(`${n < 0 ? "n" : "k"} must be a non-negative integer`);
}

export function factorial(n: Int): Int {
  if (n < 0) throw valueError("factorial() not defined for negative values");
  if (n >= CACHED_FACTORIALS) return fallingProduct(n, factorCount(n, n, "factorial() argument should"));
  while (factorials.length <= n)
    factorials.push(intMultiply(factorials[factorials.length - 1], factorials.length));
  return factorials[Number(n)];
}

export function permutations(n: Int, k: Int | undefined): Int {
  if (k === undefined) return factorial(n);
  checkNonNegative(n, k);
  return k > n ? 0 : fallingProduct(n, factorCount(n, k, "k must"));
}

export function combinations(n: Int, k: Int): Int {
  checkNonNegative(n, k);
  if (k > n) return 0;
  const rest = intSubtract(n, k);
  return choose(n, factorCount(n, rest < k ? rest : k, "min(n - k, k) must"));
}

function choose(n: Int, k: number): Int {
  if (typeof n === "number") {
    // Each step is itself a binomial coefficient, so every division is exact.
    let result = 1;
    let taken = 0;
    while (taken < k && result * (n - taken) <= Number.MAX_SAFE_INTEGER)
      result = (result * (n - taken)) / ++taken;
    if (taken === k) return result;
  }
  if (k < CACHED_FACTORIALS) return intFloorDivide(fallingProduct(n, k), factorial(k));
  // Splitting k keeps the operands near the size of the result.
  const half = Math.floor(k / 2);
  return int(
    BigInt(intMultiply(choose(n, half), choose(intSubtract(n, half), k - half))) / BigInt(choose(k, half)),
  );
}
