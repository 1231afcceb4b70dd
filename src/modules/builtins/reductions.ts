// `all`, `any`, `min`, `max` and `sum`. Each has a sink for the usual items, and a loop for the rest.

import { BinaryOp } from "../../compiler/opcodes.ts";
import { PyByteArray, PyBytes } from "../../core/bytes.ts";
import { typeError, valueError } from "../../core/errors.ts";
import { PyFloat } from "../../core/float.ts";
import { intValue, isExactInt, isInt } from "../../core/int.ts";
import { type Int, isExact, type PyObject, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import type { Sink } from "../../core/sink.ts";
import { CompareOp } from "../../core/slots.ts";
import { isStr } from "../../core/str.ts";
import { poll } from "../../core/thread.ts";
import { PyTuple } from "../../core/tuple.ts";
import { call1 } from "../../protocols/call.ts";
import { compareTuples, isTrue, richCompare } from "../../protocols/compare.ts";
import { feed, getIter } from "../../protocols/iteration.ts";
import { binaryOp } from "../../protocols/number.ts";
import { INT64, isInRange } from "../../types/c-numbers.ts";

/** Takes the bools, ints and strs whose truth is not the one looked for. */
class Search implements Sink {
  constructor(readonly truth: boolean) {}

  take(item: Value): boolean {
    return typeof item !== "object" && !!item !== this.truth;
  }
}

export function finds(iterable: Value, truth: boolean): boolean {
  const iterator = getIter(iterable);
  const search = new Search(truth);
  for (let item = feed(iterator, search); item !== undefined; item = feed(iterator, search)) {
    if (isTrue(item) === truth) return true;
    poll();
  }
  return false;
}

/** The least or the greatest so far. */
class Contest implements Sink {
  best: Value | undefined = undefined;

  constructor(readonly isMax: boolean) {}

  take(item: Value): boolean {
    const { best } = this;
    const wins = best === undefined || plainlyBeats(item, best, this.isMax);
    if (wins) this.best = item;
    return wins !== undefined;
  }
}

/** Undefined unless both are small ints, floats or plain strs. */
function plainlyBeats(item: Value, best: Value, isMax: boolean): boolean | undefined {
  if (typeof item === "number" && typeof best === "number") return isMax ? item > best : item < best;
  if (typeof item === "string" && typeof best === "string") return isMax ? item > best : item < best;
  if (!(item instanceof PyFloat) || !isExact(item, PyFloat) || !isExact(best, PyFloat)) return undefined;
  return isMax ? item.value > best.value : item.value < best.value;
}

function beats(item: Value, best: Value, isMax: boolean): boolean {
  const isPlainly = plainlyBeats(item, best, isMax);
  if (isPlainly !== undefined) return isPlainly;
  const op = isMax ? CompareOp.GT : CompareOp.LT;
  return isTrue(
    isExact(item, PyTuple) && isExact(best, PyTuple)
      ? compareTuples(item, best, op)
      : richCompare(item, best, op),
  );
}

export function extreme(name: "min" | "max", args: Value[], fallback: Value | undefined, key: Value): Value {
  if (args.length === 0) throw typeError(`${name} expected at least 1 argument, got 0`);
  if (args.length > 1 && fallback !== undefined) {
    throw typeError(`Cannot specify a default for ${name}() with multiple positional arguments`);
  }
  const iterable = args.length === 1 ? args[0] : new PyTuple(args);
  const isMax = name === "max";
  const best = (key === None ? bestItem(iterable, isMax) : bestByKey(iterable, key, isMax)) ?? fallback;
  if (best === undefined) throw valueError(`${name}() iterable argument is empty`);
  return best;
}

function bestItem(iterable: Value, isMax: boolean): Value | undefined {
  const iterator = getIter(iterable);
  const contest = new Contest(isMax);
  for (let item = feed(iterator, contest); item !== undefined; item = feed(iterator, contest)) {
    if (beats(item, contest.best as Value, isMax)) contest.best = item;
    poll();
  }
  return contest.best;
}

function bestByKey(iterable: Value, key: Value, isMax: boolean): Value | undefined {
  const iterator = getIter(iterable);
  let best: Value | undefined;
  let bestKey: Value | undefined;
  for (let item = iterator.next(); item !== undefined; item = iterator.next()) {
    const itemKey = call1(key, item);
    if (bestKey === undefined || beats(itemKey, bestKey, isMax)) {
      best = item;
      bestKey = itemKey;
    }
    poll();
  }
  return best;
}

/** Adds ints and bools while the total is a safe integer. */
class IntSum implements Sink {
  constructor(public total: number) {}

  take(item: Value): boolean {
    if (typeof item !== "number" && typeof item !== "boolean") return false;
    const total = this.total + (typeof item === "number" ? item : item ? 1 : 0);
    if (total > Number.MAX_SAFE_INTEGER || total < Number.MIN_SAFE_INTEGER) return false;
    this.total = total;
    return true;
  }
}

/** Whether it is an int that fits C's `long`. */
function isLong(value: Value): value is Int {
  return isExactInt(value) && isInRange(value, INT64);
}

/** Neumaier's compensated sum of floats, with ints that fit a `long` added plainly. */
class FloatSum implements Sink {
  lost = 0;

  constructor(public total: number) {}

  take(item: Value): boolean {
    const { total } = this;
    if (typeof item === "number") this.total = total + item;
    else if (isExact(item, PyFloat)) {
      const { value } = item;
      const next = total + value;
      this.lost += Math.abs(total) >= Math.abs(value) ? total - next + value : value - next + total;
      this.total = next;
    } else if (isInt(item) && isLong(intValue(item))) this.total = total + Number(intValue(item));
    else return false;
    return true;
  }

  get result(): PyFloat {
    const { total, lost } = this;
    return new PyFloat(lost !== 0 && Number.isFinite(lost) ? total + lost : total);
  }
}

/** CPython's three stages: ints, floats, and anything. It never goes back to one, which shows in the rounding. */
export function sum(iterable: Value, start: Value): Value {
  const iterator = getIter(iterable);
  if (typeof start !== "number") checkStart(start);
  let total = start;
  for (let areInts = isLong(total); areInts; poll()) {
    let item: Value | undefined;
    if (typeof total === "number") {
      const ints: IntSum = new IntSum(total);
      item = feed(iterator, ints);
      total = (ints.total | 0) === ints.total ? ints.total | 0 : ints.total;
      if (item instanceof PyFloat && isExact(item, PyFloat)) return sumFloats(iterator, total + item.value);
    } else item = iterator.next();
    if (item === undefined) return total;
    total = binaryOp(total, item, BinaryOp.ADD);
    areInts = (isLong(item) || typeof item === "boolean") && isLong(total);
  }
  return isExact(total, PyFloat) ? sumFloats(iterator, total.value) : sumAnything(iterator, total);
}

function sumFloats(iterator: PyObject, start: number): Value {
  const floats = new FloatSum(start);
  const item = feed(iterator, floats);
  return item === undefined
    ? floats.result
    : sumAnything(iterator, binaryOp(floats.result, item, BinaryOp.ADD));
}

function sumAnything(iterator: PyObject, start: Value): Value {
  let total = start;
  for (let item = iterator.next(); item !== undefined; item = iterator.next()) {
    total = binaryOp(total, item, BinaryOp.ADD);
    poll();
  }
  return total;
}

function checkStart(start: Value): void {
  if (isStr(start)) throw typeError("sum() can't sum strings [use ''.join(seq) instead]");
  if (start instanceof PyBytes) throw typeError("sum() can't sum bytes [use b''.join(seq) instead]");
  if (start instanceof PyByteArray) throw typeError("sum() can't sum bytearray [use b''.join(seq) instead]");
}
