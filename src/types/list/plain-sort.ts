// Sorting by plain keys without comparing them. No program can tell, since such keys run no Python code.
//
// Keys are plain if they are all finite numbers, all strs, or tuples of one length whose positions are so.
// Each key gets a number, its rank. The rows are dealt into buckets by where their ranks fall between the
// least and the greatest, and rows of equal rank are then ranked by what comes next in their keys.

import { PyFloat } from "../../core/float.ts";
import { reserveMemory } from "../../core/memory.ts";
import { isExact, type Value } from "../../core/object.ts";
import { poll } from "../../core/thread.ts";
import { PyTuple } from "../../core/tuple.ts";
import { lessThan } from "../../protocols/compare.ts";
import { unitAt, unitCount } from "../../unicode/text.ts";
import { timsort } from "./timsort.ts";

/** Fewer rows than this are put in order by insertion. */
const FEWEST_DEALT = 28;
const MOST_BUCKETS = 4096;
/** How many of a str's units fit in one rank. */
const UNITS_PER_RANK = 3;
/** Ranks this large could overflow when subtracted. */
const LARGEST_RANK = 1e300;

/** `width` is the tuples' length, or 0 if the keys are no tuples. */
function cellOf(key: Value, width: number, column: number): Value {
  return width === 0 ? key : (key as PyTuple).at(column);
}

/** NaN for what is no plain number. */
function numberOf(cell: Value): number {
  if (typeof cell === "number") return cell;
  if (typeof cell === "boolean") return +cell;
  return isExact(cell, PyFloat) && Math.abs(cell.value) < LARGEST_RANK ? cell.value : NaN;
}

/** The width of plain keys, or -1. */
export function plainWidth(keys: Value[]): number {
  const [first] = keys;
  const width = isExact(first, PyTuple) ? first.size : 0;
  for (let i = 1; width > 0 && i < keys.length; i++) {
    const key = keys[i];
    if (!isExact(key, PyTuple) || key.size !== width) return -1;
  }
  for (let column = 0; column < Math.max(width, 1); column++) {
    const isText = typeof cellOf(first, width, column) === "string";
    for (let i = 0; i < keys.length; i++) {
      const cell = cellOf(keys[i], width, column);
      if (isText ? typeof cell !== "string" : Number.isNaN(numberOf(cell))) return -1;
    }
  }
  return width;
}

class Sorter {
  keys: Value[] = [];
  width = 0;
  /** The rows as sorted so far, and beside them their ranks. */
  readonly rows: Int32Array;
  private readonly ranks: Float64Array;
  private readonly dealtRows: Int32Array;
  private readonly dealtRanks: Float64Array;
  private readonly starts = new Int32Array(MOST_BUCKETS + 1);

  constructor(capacity: number) {
    reserveMemory(24 * capacity);
    this.rows = new Int32Array(capacity);
    this.ranks = new Float64Array(capacity);
    this.dealtRows = new Int32Array(capacity);
    this.dealtRanks = new Float64Array(capacity);
  }

  /** Sorts rows that agree before `column`, and in that column's first `known` units. */
  sort(start: number, end: number, column: number, known: number): void {
    const { keys, width, rows, ranks } = this;
    let next = -1;
    if (typeof cellOf(keys[0], width, column) === "string") next = this.rankTexts(start, end, column, known);
    else for (let i = start; i < end; i++) ranks[i] = numberOf(cellOf(keys[rows[i]], width, column));
    this.order(start, end);
    if (next < 0 && column + 1 >= width) return;
    for (let first = start, last = start + 1; first < end; first = last++) {
      while (last < end && ranks[last] === ranks[first]) last++;
      if (last - first === 1) continue;
      if (next < 0) this.sort(first, last, column + 1, 0);
      else if (last - first < 0.9 * (end - start)) this.sort(first, last, column, next);
      else this.compare(first, last);
    }
  }

  /** For strs that a few more units hardly tell apart. */
  private compare(start: number, end: number): void {
    const { keys } = this;
    const rows = Array.from(this.rows.subarray(start, end));
    timsort(rows, (a, b) => {
      poll();
      return lessThan(keys[a], keys[b]);
    });
    this.rows.set(rows, start);
  }

  /** Ranks by the first units that are not common to all. Gives how many are then known, or -1 if none remain. */
  private rankTexts(start: number, end: number, column: number, known: number): number {
    const { keys, width, rows, ranks } = this;
    const first = cellOf(keys[rows[start]], width, column) as string;
    let common = unitCount(first);
    for (let i = start + 1; i < end && common > known; i++) {
      const text = cellOf(keys[rows[i]], width, column) as string;
      const limit = Math.min(common, unitCount(text));
      for (common = known; common < limit && unitAt(text, common) === unitAt(first, common);) common++;
    }
    const next = common + UNITS_PER_RANK;
    let longest = 0;
    for (let i = start; i < end; i++) {
      const text = cellOf(keys[rows[i]], width, column) as string;
      const length = unitCount(text);
      let rank = 0;
      for (let at = common; at < next; at++) rank = rank * 0x10001 + (at < length ? unitAt(text, at) + 1 : 0);
      ranks[i] = rank;
      longest = Math.max(longest, length);
    }
    return longest > next ? next : -1;
  }

  /** Puts the rows in order of rank, keeping those of equal rank as they are. */
  private order(start: number, end: number): void {
    if (end - start < FEWEST_DEALT) {
      this.insert(start, end);
      return;
    }
    poll();
    const { ranks } = this;
    let least = ranks[start];
    let greatest = least;
    for (let i = start; i < end; i++) {
      if (ranks[i] < least) least = ranks[i];
      if (ranks[i] > greatest) greatest = ranks[i];
    }
    if (least === greatest) return;
    const last = Math.min(end - start, MOST_BUCKETS) - 1;
    const spread = greatest - least;
    if (this.deal(start, end, least, spread, last) < FEWEST_DEALT) {
      this.insert(start, end);
      return;
    }
    for (let first = start, after = start + 1; first < end; first = after++) {
      const bucket = bucketOf(ranks[first], least, spread, last);
      while (after < end && bucketOf(ranks[after], least, spread, last) === bucket) after++;
      if (after - first > 1) this.order(first, after);
    }
  }

  /** Gives the size of the fullest bucket. */
  private deal(start: number, end: number, least: number, spread: number, last: number): number {
    const { rows, ranks, dealtRows, dealtRanks, starts } = this;
    for (let bucket = 0; bucket <= last; bucket++) starts[bucket] = 0;
    for (let i = start; i < end; i++) starts[bucketOf(ranks[i], least, spread, last)]++;
    let fullest = 0;
    for (let bucket = 0, position = start; bucket <= last; bucket++) {
      const count = starts[bucket];
      fullest = Math.max(fullest, count);
      starts[bucket] = position;
      position += count;
    }
    for (let i = start; i < end; i++) {
      const position = starts[bucketOf(ranks[i], least, spread, last)]++;
      dealtRows[position] = rows[i];
      dealtRanks[position] = ranks[i];
    }
    for (let i = start; i < end; i++) {
      rows[i] = dealtRows[i];
      ranks[i] = dealtRanks[i];
    }
    return fullest;
  }

  private insert(start: number, end: number): void {
    const { rows, ranks } = this;
    for (let next = start + 1; next < end; next++) {
      const row = rows[next];
      const rank = ranks[next];
      let at = next;
      for (; at > start && ranks[at - 1] > rank; at--) {
        rows[at] = rows[at - 1];
        ranks[at] = ranks[at - 1];
      }
      rows[at] = row;
      ranks[at] = rank;
    }
  }
}

function bucketOf(rank: number, least: number, spread: number, last: number): number {
  return (((rank - least) / spread) * last) | 0;
}

/** Typed arrays are slow to make, so one sorter is kept. It is out while in use: a signal's handler may sort too. */
let spare: Sorter | undefined;
const SPARE_CAPACITY = 1 << 14;

/** The positions of the keys in stable ascending order. Read them before sorting again. */
export function plainOrder(keys: Value[], width: number): Int32Array {
  const isSmall = keys.length <= SPARE_CAPACITY;
  const sorter = isSmall ? (spare ?? new Sorter(SPARE_CAPACITY)) : new Sorter(keys.length);
  if (isSmall) spare = undefined;
  sorter.keys = keys;
  sorter.width = width;
  for (let i = 0; i < keys.length; i++) sorter.rows[i] = i;
  sorter.sort(0, keys.length, 0, 0);
  sorter.keys = [];
  if (isSmall) spare = sorter;
  return sorter.rows;
}
