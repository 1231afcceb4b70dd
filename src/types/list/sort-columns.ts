// Turns sort keys into columns of doubles that order them the same way, where that is possible and pays:
// the keys are numbers, or short tuples of one length with only numbers or only strs in each position.

import { PyDict } from "../../core/dict.ts";
import { PyFloat } from "../../core/float.ts";
import { MAX_ENTRIES } from "../../core/limits.ts";
import { isExact, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { PyTuple } from "../../core/tuple.ts";
import { lessThan } from "../../protocols/compare.ts";
import { timsort } from "./timsort.ts";

const FEWEST_ROWS = 256;
const MOST_COLUMNS = 5;
const SAMPLES = 32;

export function numericColumns(keys: Value[]): Float64Array[] | undefined {
  if (keys.length < FEWEST_ROWS || keys.length > MAX_ENTRIES || !looksShuffled(keys)) return undefined;
  const [first] = keys;
  const cells = isExact(first, PyTuple)
    ? transpose(keys, first.items.length)
    : isPlainNumber(first)
      ? [keys]
      : undefined;
  if (!cells?.every((column) => column.every(typeof column[0] === "string" ? isPlainStr : isPlainNumber)))
    return undefined;
  return cells.map((column) =>
    typeof column[0] === "string" ? ranksOf(column as string[]) : doublesOf(column),
  );
}

function transpose(keys: Value[], width: number): Value[][] | undefined {
  if (width === 0 || width > MOST_COLUMNS) return undefined;
  if (!keys.every((key) => isExact(key, PyTuple) && key.items.length === width)) return undefined;
  return Array.from({ length: width }, (_, position) => keys.map((key) => (key as PyTuple).items[position]));
}

function isPlainNumber(value: Value): boolean {
  return (
    typeof value === "number" ||
    typeof value === "boolean" ||
    (isExact(value, PyFloat) && !Number.isNaN(value.value))
  );
}

function isPlainStr(value: Value): boolean {
  return typeof value === "string";
}

/** Whether some neighbours rise and some fall. Timsort is quicker on keys that are nearly in order. */
function looksShuffled(keys: Value[]): boolean {
  const stride = Math.floor(keys.length / SAMPLES);
  let rises = 0;
  let falls = 0;
  for (let i = 1; i < keys.length; i += stride) {
    const [a, b] = [keys[i - 1], keys[i]].map((key) =>
      isExact(key, PyTuple) ? (key.items[0] ?? None) : key,
    );
    if (!(isPlainNumber(a) && isPlainNumber(b)) && !(isPlainStr(a) && isPlainStr(b))) return false;
    if (lessThan(a, b)) rises++;
    else if (lessThan(b, a)) falls++;
  }
  return rises > 1 && falls > 1;
}

function doublesOf(column: Value[]): Float64Array {
  const doubles = new Float64Array(column.length);
  for (let i = 0; i < column.length; i++) {
    const value = column[i];
    doubles[i] = typeof value === "object" ? (value as PyFloat).value : Number(value);
  }
  return doubles;
}

/** Each str's position among the distinct ones. */
function ranksOf(column: string[]): Float64Array {
  const distinct = new PyDict();
  const ranks = new Float64Array(column.length);
  for (let i = 0; i < column.length; i++) {
    const entry = distinct.find(column[i]);
    ranks[i] = entry < 0 ? distinct.size : entry;
    if (entry < 0) distinct.insert(column[i], 0);
  }
  const texts = distinct.keys as string[];
  const order = texts.map((_, entry) => entry);
  timsort(order, (a, b) => texts[a] < texts[b]);
  for (let rank = 0; rank < order.length; rank++) distinct.values[order[rank]] = rank;
  for (let i = 0; i < ranks.length; i++) ranks[i] = distinct.values[ranks[i]] as number;
  return ranks;
}
