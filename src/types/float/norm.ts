// The Euclidean norm, correctly rounded in nearly all cases and free of early overflow
// (vector_norm in Modules/mathmodule.c).

import { exponentOf, isInfinite, ldexp } from "./bits.ts";
import { productError, sumError } from "./extended.ts";

/** Squares and their rounding errors stay normal between these. */
const SMALL = 1e-100;
const LARGE = 1e100;

/** The square root of head + tail: a double's answer, improved by one step of Newton's method. */
function extendedRoot(head: number, tail: number): number {
  const root = Math.sqrt(head);
  const square = root * root;
  return root + (head - square - productError(root, root, square) + tail) / (2 * root);
}

export function norm(coordinates: readonly number[]): number {
  let largest = 0;
  for (const x of coordinates) {
    if (isInfinite(x)) return Infinity;
    largest = Math.max(largest, Math.abs(x));
  }
  if (!(largest > 0)) return largest;
  const scale = largest > SMALL && largest < LARGE ? 0 : exponentOf(largest);
  let head = 0;
  let tail = 0;
  for (const coordinate of coordinates) {
    const x = ldexp(coordinate, -scale);
    const square = x * x;
    const sum = head + square;
    tail += sumError(head, square, sum) + productError(x, x, square);
    head = sum;
  }
  return ldexp(extendedRoot(head, tail), scale);
}

export function hypot(x: number, y: number): number {
  const a = x * x;
  const b = y * y;
  const sum = a + b;
  if (!(sum > SMALL && sum < LARGE)) return norm([x, y]);
  return extendedRoot(sum, sumError(a, b, sum) + productError(x, x, a) + productError(y, y, b));
}
