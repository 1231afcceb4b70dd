// The quickest ways that V8 has to make the arrays inside containers.

/** A small typed array is slow to make, and a large plain one is twice the size and slow to get memory for. */
export type Ints = number[] | Int32Array;

const MINUS_ONES = Array.from({ length: 256 }, () => -1);

/** So many 32-bit ints, each -1. */
export function newInts(length: number): Ints {
  return length <= MINUS_ONES.length ? MINUS_ONES.slice(0, length) : new Int32Array(length).fill(-1);
}

/** So many cells, each undefined. Past 2**25, V8 makes the array slow. */
export function newCells<T>(length: number): (T | undefined)[] {
  const cells = new Array<T | undefined>(length);
  // This tells V8 at once that they will not hold only numbers.
  cells[0] = undefined;
  return cells;
}

/** `concat` is a call into V8's runtime, which only long arrays repay. */
export function concatenated<T>(left: readonly T[], right: readonly T[]): T[] {
  if (left.length + right.length >= 64) return left.concat(right);
  const joined = new Array<T>(left.length + right.length);
  for (let i = 0; i < left.length; i++) joined[i] = left[i];
  for (let i = 0; i < right.length; i++) joined[left.length + i] = right[i];
  return joined;
}

/** An array to be filled from the start with so many items, which is twice as quick as pushing them. */
export function arrayFor<T>(count: number): T[] {
  return count < 2 ** 25 ? new Array<T>(count) : [];
}
