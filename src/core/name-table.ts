// A JS object as a table of texts. V8 hashes a string once and then knows it by its address, so
// a search takes half as long as with a hash of ours. Adding a text takes twice as long.

import { unitAt, unitCount } from "../unicode/text.ts";

export type NameTable<T> = Record<string, T | undefined>;

/** V8 is slow with more, and hashes very long strings by their length alone. */
const MAX_NAMES = 1 << 20;
const MAX_LENGTH = 1000;

export function newNameTable<T>(): NameTable<T> {
  return Object.create(null);
}

/** Whether a table of so many may have this text. V8 would take digits for an array's index. */
export function fitsNameTable(text: string, count: number): boolean {
  const length = unitCount(text);
  return count < MAX_NAMES && length < MAX_LENGTH && (length === 0 || (unitAt(text, 0) ^ 0x30) > 9);
}

/** Whether so many searches of so many texts would have repaid a table. */
export function repaysNameTable(searches: number, count: number): boolean {
  return searches > 64 + 8 * count;
}

/** V8 is slow to miss a text that it has never met. A table notes some misses, and is given up after too many. */
export function mayNoteMiss(text: string, misses: number, count: number): boolean {
  return misses < 64 + count && fitsNameTable(text, count + misses);
}
