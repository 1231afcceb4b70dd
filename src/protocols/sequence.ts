// Length, subscripts and membership (Objects/abstract.c).

import { arrayFor } from "../core/arrays.ts";
import { PyDict } from "../core/dict.ts";
import { ignoring, typeError, valueError } from "../core/errors.ts";
import { Exc } from "../core/exception.ts";
import { generatedFunction } from "../core/generated.ts";
import { hooks } from "../core/hooks.ts";
import { reserveItems } from "../core/limits.ts";
import { type Int, isExact, type PyObject, type Value } from "../core/object.ts";
import { PyRange } from "../core/range.ts";
import { None } from "../core/singletons.ts";
import { poll } from "../core/thread.ts";
import { PyType, TypeFlag, typeType } from "../core/type.ts";
import { typeName, typeOf } from "../core/type-of.ts";
import { tryGetAttr } from "./attribute.ts";
import { call1 } from "./call.ts";
import { equals, hasDefaultEquality } from "./compare.ts";
import { hasIndex, SSIZE_MAX, toSsize } from "./convert.ts";
import { getIter } from "./iteration.ts";

/** `PySequence_Check`. */
export function isSequence(value: Value): boolean {
  return typeOf(value).sq_item !== undefined && !(value instanceof PyDict);
}

/** `PyMapping_Check`. */
export function isMapping(value: Value): boolean {
  return typeOf(value).mp_subscript !== undefined;
}

/** `len(value)`. */
export function length(value: Value): number {
  if (typeof value === "string") return value.length;
  const type = typeOf(value);
  const slot = type.sq_length ?? type.mp_length;
  if (slot === undefined) throw typeError(`object of type '${type.name}' has no len()`);
  return slot(value);
}

/** What a length slot gave, as an int. The slot rounds what a double cannot hold. */
export function lengthAsInt(owner: Value, size: number): Int {
  if (size <= Number.MAX_SAFE_INTEGER) return size;
  return owner instanceof PyRange ? owner.length : size >= 2 ** 63 ? SSIZE_MAX : BigInt(size);
}

/** The index that `sq_item` and `sq_ass_item` are given for a key. */
export function sequenceIndex(owner: Value, key: Value): number {
  if (!hasIndex(key)) throw typeError(`sequence index must be integer, not '${typeName(key)}'`);
  const index = toSsize(key, Exc.IndexError);
  return index < 0 ? index + (typeOf(owner).sq_length?.(owner) ?? 0) : index;
}

/** `owner[key]`. */
export function getItem(owner: Value, key: Value): Value {
  const type = typeOf(owner);
  if (type.mp_subscript !== undefined) return type.mp_subscript(owner, key);
  if (type.sq_item !== undefined) return type.sq_item(owner, sequenceIndex(owner, key));
  if (owner instanceof PyType) return subscribeClass(owner, key);
  throw typeError(`'${type.name}' object is not subscriptable`);
}

function subscribeClass(type: PyType, key: Value): Value {
  if (type === typeType) return hooks.genericAlias(type, key);
  const method = tryGetAttr(type, "__class_getitem__");
  if (method === undefined || method === None) throw typeError(`type '${type.name}' is not subscriptable`);
  return call1(method, key);
}

/** `mapping[key]`, with undefined in place of a KeyError. */
export function tryGetItem(mapping: Value, key: Value): Value | undefined {
  if (isExact(mapping, PyDict)) return mapping.get(key);
  return ignoring(Exc.KeyError, () => getItem(mapping, key));
}

/** `owner[key] = value`, or `del owner[key]` when `value` is undefined. */
export function setItem(owner: Value, key: Value, value: Value | undefined): void {
  const type = typeOf(owner);
  if (type.mp_ass_subscript !== undefined) {
    type.mp_ass_subscript(owner, key, value);
  } else if (type.sq_ass_item !== undefined) {
    type.sq_ass_item(owner, sequenceIndex(owner, key), value);
  } else if (value !== undefined) {
    throw typeError(`'${type.name}' object does not support item assignment`);
  } else {
    const isIndexed =
      hasIndex(key) && (type.sq_length ?? type.sq_contains ?? type.hasFlag(TypeFlag.HEAPTYPE));
    throw typeError(`'${type.name}' object ${isIndexed ? "doesn't" : "does not"} support item deletion`);
  }
}

/** `item in container`. */
export function contains(container: Value, item: Value): boolean {
  const slot = typeOf(container).sq_contains;
  return slot === undefined ? searchByIterating(container, item) : slot(container, item);
}

function searchIterator(container: Value): PyObject {
  const iterator = ignoring(Exc.TypeError, () => getIter(container));
  if (iterator === undefined) throw typeError(`argument of type '${typeName(container)}' is not iterable`);
  return iterator;
}

/** Advances past the next item that equals `item`, and gives how many came before it; -1 if none does. */
function skipPast(iterator: PyObject, item: Value): number {
  for (let skipped = 0, next = iterator.next(); next !== undefined; skipped++, next = iterator.next()) {
    if (equals(next, item)) return skipped;
    poll();
  }
  return -1;
}

export function searchByIterating(container: Value, item: Value): boolean {
  return skipPast(searchIterator(container), item) >= 0;
}

/** `PySequence_Index`. */
export function indexByIterating(container: Value, item: Value): number {
  const index = skipPast(searchIterator(container), item);
  if (index < 0) throw valueError("sequence.index(x): x not in sequence");
  return index;
}

/** `PySequence_Count`. */
export function countByIterating(container: Value, item: Value): number {
  const iterator = searchIterator(container);
  let count = 0;
  for (; skipPast(iterator, item) >= 0; count++) poll();
  return count;
}

/** The position of the first item of a list or tuple that equals `item`, or -1. */
export function indexOfItem(sequence: { items: Value[] }, item: Value, start = 0, stop = Infinity): number {
  for (let i = skipUnequal(sequence.items, item, start); i < stop && i < sequence.items.length;) {
    if (equals(sequence.items[i], item)) return i;
    poll();
    i = skipUnequal(sequence.items, item, i + 1);
  }
  return -1;
}

/** Passes the items that are of the same kind as `item` and plainly another value. */
function skipUnequal(items: Value[], item: Value, start: number): number {
  let i = start;
  if (typeof item === "number") {
    while (i < items.length && typeof items[i] === "number" && items[i] !== item) i++;
  } else if (typeof item === "string") {
    while (i < items.length && typeof items[i] === "string" && items[i] !== item) i++;
  } else if (typeof item === "object" && items.length - i > 8 && hasDefaultEquality(item.type)) {
    i = instanceSkipper(item.type)(items, item, i);
  }
  return i;
}

type Skipper = (items: Value[], item: PyObject, start: number) => number;

const skippers = new WeakMap<PyType, Skipper>();

/** Each type has its own copy of the loop, in which V8 meets only that type's shape. */
function instanceSkipper(type: PyType): Skipper {
  let skipper = skippers.get(type);
  if (skipper === undefined) {
    const loop = "while (i < items.length && items[i].type === item.type && items[i] !== item) i++;";
    skipper = generatedFunction(["items", "item", "i"], `${loop} return i;`) as Skipper;
    skippers.set(type, skipper);
  }
  return skipper;
}

export function countItem(sequence: { items: Value[] }, item: Value): number {
  let count = 0;
  for (let i = indexOfItem(sequence, item); i >= 0; i = indexOfItem(sequence, item, i + 1)) count++;
  return count;
}

/** A new array of the items, `count` times over. */
export function repeatItems(items: readonly Value[], count: number): Value[] {
  const total = items.length * Math.max(count, 0);
  reserveItems(total);
  if (total === 0) return [];
  // `concat` copies much faster than a loop, once the run is long enough to repay calling it.
  const run = total <= 256 ? total : items.length * Math.ceil(Math.max(128, Math.sqrt(total)) / items.length);
  const start = arrayFor<Value>(run);
  for (let i = 0, from = 0; i < run; i++, from = from + 1 === items.length ? 0 : from + 1)
    start[i] = items[from];
  if (run === total) return start;
  const copies = Array<Value[]>(Math.floor(total / run) - 1).fill(start);
  return start.concat(...copies, start.slice(0, total % run));
}
