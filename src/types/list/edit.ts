// The operations that change a list's length. Each keeps `allocated` as CPython's would be.

import { typeError, valueError } from "../../core/errors.ts";
import { reserveItems } from "../../core/limits.ts";
import { PyList } from "../../core/list.ts";
import { isExact, type Value } from "../../core/object.ts";
import type { PySlice } from "../../core/slice.ts";

import { PyTuple } from "../../core/tuple.ts";
import { feed, getIter, isIterable, lengthHint, toArray } from "../../protocols/iteration.ts";
import { sliceSpan } from "../../protocols/slices.ts";

export function clearList(list: PyList): void {
  list.items = [];
  list.allocated = 0;
}

export function insertAt(list: PyList, index: number, item: Value): void {
  list.reserve(list.items.length + 1);
  list.items.splice(index, 0, item);
}

export function removeAt(list: PyList, index: number): Value {
  const { items } = list;
  list.reserve(items.length - 1);
  if (index === items.length - 1) return items.pop() as Value;
  return index === 0 ? (items.shift() as Value) : items.splice(index, 1)[0];
}

/** Makes room for `count` more items. A list with no storage yet gets just enough, rounded up to even. */
function expect(list: PyList, count: number): void {
  reserveItems(count);
  if (list.allocated === 0) list.allocated = (count + 1) & ~1;
  else list.reserve(list.items.length + count);
}

export function extendList(list: PyList, iterable: Value): void {
  if (isExact(iterable, PyList) || isExact(iterable, PyTuple) || iterable === list) {
    const source = (iterable as PyList).items;
    const count = source.length;
    if (count === 0) return;
    expect(list, count);
    if (list.items.length === 0) list.items = source.slice();
    else for (let i = 0; i < count; i++) list.items.push(source[i]);
    return;
  }
  const iterator = getIter(iterable);
  const hint = lengthHint(iterable, 8);
  // A hint too large to be added to the length may be a lie, and CPython ignores it.
  if (hint < 2 ** 63 || list.items.length === 0) expect(list, hint);
  if (list.items.length === 0) list.items = iterator.takeRest() ?? list.items;
  feed(iterator, list);
  list.reserve(list.items.length);
}

/** `list(iterable)`. */
export function listFrom(iterable: Value): PyList {
  const list = new PyList([]);
  extendList(list, iterable);
  return list;
}

/** `list[start:start + count] = replacement`. */
function splice(list: PyList, start: number, count: number, replacement: readonly Value[]): void {
  const { items } = list;
  const size = items.length - count + replacement.length;
  if (size !== items.length || size === 0) list.reserve(size);
  if (count === replacement.length) for (let i = 0; i < count; i++) items[start + i] = replacement[i];
  else if (replacement.length < 1000) items.splice(start, count, ...replacement);
  else list.items = items.slice(0, start).concat(replacement, items.slice(start + count));
}

export function deleteSpan(list: PyList, slice: PySlice): void {
  const { start, step, count } = sliceSpan(slice, () => list.items.length);
  if (step === 1) splice(list, start, count, []);
  if (step === 1 || count === 0) return;
  const isDeleted = (index: number) =>
    (index - start) % step === 0 && (index - start) / step >= 0 && (index - start) / step < count;
  list.reserve(list.items.length - count);
  list.items = list.items.filter((_, index) => !isDeleted(index));
}

export function assignSpan(list: PyList, slice: PySlice, iterable: Value): void {
  // Iterating may change the list, so the span is worked out afterwards.
  const replacement = isIterable(iterable) ? toArray(iterable) : undefined;
  const { start, step, count } = sliceSpan(slice, () => list.items.length);
  if (replacement === undefined) {
    throw typeError(step === 1 ? "can only assign an iterable" : "must assign iterable to extended slice");
  }
  if (step === 1) {
    splice(list, start, count, replacement);
    return;
  }
  if (replacement.length !== count) {
    throw valueError(
      `attempt to assign sequence of size ${replacement.length} to extended slice of size ${count}`,
    );
  }
  for (let i = 0; i < count; i++) list.items[start + i * step] = replacement[i];
}
