// The quickest ways that V8 has to make the arrays inside containers.

/** A small typed array is slow to make, and a large plain one is twice the size and slow to get memory for. */
export type Ints = number[] | Int32Array;

const MINUS_ONES = Array.from({ length: 256 }, () => -1);

/** So many 32-bit ints, each -1. */
export function newInts(length: number): Ints {
  return length <= MINUS_ONES.length ? MINUS_ONES.slice(0, length) : new Int32Array(length).fill(-1);
}

/**
 * Makes a cell undefined. In an array of ints, V8 would make room for that by turning them all into doubles,
 * which are slow to use as ints. Storing null first has it turn them into values of any kind.
 */
export function emptyCell(cells: unknown[], index: number): void {
  cells[index] = null;
  cells[index] = undefined;
}

/** So many cells, each undefined. Past 2**25, V8 makes the array slow. */
export function newCells<T>(length: number): (T | undefined)[] {
  const cells = new Array<T | undefined>(length);
  if (length > 0) emptyCell(cells, 0);
  return cells;
}

/** For the same reason, a literal of cells ends in a null, which this takes off. */
export function literalCells<T>(cells: (T | null)[]): T[] {
  cells.pop();
  return cells as T[];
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
