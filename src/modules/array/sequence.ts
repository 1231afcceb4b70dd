// An array as a sequence: its slots and its iterator.

import { indexError, typeError, valueError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { NotImplemented } from "../../core/singletons.ts";
import { PySlice } from "../../core/slice.ts";
import { type BufferView, CompareOp } from "../../core/slots.ts";
import { emptyTuple } from "../../core/tuple.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import { typeName } from "../../core/type-of.ts";
import { equals, richCompare } from "../../protocols/compare.ts";
import { hasIndex, toSsize } from "../../protocols/convert.ts";
import { type Span, sliceSpan } from "../../protocols/slices.ts";
import { compareBytes } from "../../types/bytes/raw.ts";
import { PyObject_HashNotImplemented } from "../../types/define/inherit.ts";
import { defineType } from "../../types/define/type.ts";
import { reduceIterator } from "../../types/reduce-iterator.ts";
import { CHARACTERS } from "./item-kinds.ts";
import { arrayType, PyArray } from "./storage.ts";

defineType(arrayType, (t) => {
  t.slots({
    tp_hash: PyObject_HashNotImplemented,
    tp_richcompare: array_richcompare,
    tp_iter: array_iter,
    mp_length: array_length,
    mp_subscript: array_subscr,
    mp_ass_subscript: array_ass_subscr,
    sq_length: array_length,
    sq_item: array_item,
    sq_ass_item: array_ass_item,
    sq_contains: array_contains,
    sq_concat: array_concat,
    sq_repeat: array_repeat,
    sq_inplace_concat: array_inplace_concat,
    sq_inplace_repeat: array_inplace_repeat,
    bf_getbuffer: array_buffer_getbuf,
  });
});

class PyArrayIterator extends PyObject {
  index = 0;

  constructor(public array: PyArray | undefined) {
    super();
  }

  override next(): Value | undefined {
    const { array } = this;
    if (array !== undefined && this.index < array.length) return array.get(this.index++);
    this.array = undefined;
    return undefined;
  }

  override takeRest(): Value[] | undefined {
    const items = this.index === 0 ? this.array?.toItems() : undefined;
    if (items !== undefined) this.array = undefined;
    return items;
  }
}

defineType(
  staticType("array.arrayiterator", PyArrayIterator, { flags: TypeFlag.HAVE_GC, basicsize: 40 }),
  (t) => {
    t.iterator();
    t.method("__reduce__()", "The state, for pickling.", (self) =>
      reduceIterator("iter", () => (self.array ? [self.array, self.index] : [emptyTuple])),
    );
    t.method("__setstate__(index: ssize, /)", "Restore the position.", (self, index) => {
      if (self.array) self.index = Math.max(0, Math.min(index, self.array.length));
    });
  },
);

/** The position of the first item that equals `value`, or -1. */
export function findItem(self: PyArray, value: Value, start = 0, stop = Infinity): number {
  for (let i = start; i < stop && i < self.length; i++) if (equals(self.get(i), value)) return i;
  return -1;
}

export function extendWithArray(self: PyArray, other: PyArray): void {
  if (other.kind !== self.kind) throw typeError("can only extend with array of same kind");
  self.appendBytes(other.bytes);
}

function array_richcompare(self: PyArray, other: Value, op: CompareOp): Value {
  if (!(other instanceof PyArray)) return NotImplemented;
  const isEquality = op === CompareOp.EQ || op === CompareOp.NE;
  if (isEquality && self.length !== other.length) return op === CompareOp.NE;
  if (isEquality && self.kind === other.kind && self.kind.box === undefined) {
    return (compareBytes(self.bytes, other.bytes) === 0) === (op === CompareOp.EQ);
  }
  for (let i = 0; i < self.length && i < other.length; i++) {
    if (!equals(self.get(i), other.get(i))) return richCompare(self.get(i), other.get(i), op);
  }
  return richCompare(self.length, other.length, op);
}

function array_iter(self: PyArray): Value {
  return new PyArrayIterator(self);
}

function array_length(self: PyArray): number {
  return self.length;
}

function array_contains(self: PyArray, item: Value): boolean {
  return findItem(self, item) >= 0;
}

function array_item(self: PyArray, index: number): Value {
  if (index < 0 || index >= self.length) throw indexError("array index out of range");
  return self.get(index);
}

function array_ass_item(self: PyArray, index: number, value: Value | undefined): void {
  const stored =
    value !== undefined && index >= 0 && index < self.length ? self.kind.unbox(value) : undefined;
  if (index < 0 || index >= self.length) throw indexError("array assignment index out of range");
  if (stored === undefined) self.splice(index, 1, 0);
  else self.set(index, stored);
}

function positionOf(self: PyArray, key: Value): number {
  if (!hasIndex(key)) throw typeError("array indices must be integers");
  const index = toSsize(key, Exc.IndexError);
  return index < 0 ? index + self.length : index;
}

function spanOf(self: PyArray, slice: PySlice): Span {
  return sliceSpan(slice, () => self.length);
}

function array_subscr(self: PyArray, key: Value): Value {
  return typeof key !== "number" && key instanceof PySlice
    ? self.slice(spanOf(self, key))
    : array_item(self, positionOf(self, key));
}

function array_ass_subscr(self: PyArray, key: Value, value: Value | undefined): void {
  if (typeof key === "number" || !(key instanceof PySlice))
    array_ass_item(self, positionOf(self, key), value);
  else if (value === undefined) deleteSpan(self, spanOf(self, key));
  else assignSpan(self, spanOf(self, key), value);
}

function deleteSpan(self: PyArray, { start, step, count }: Span): void {
  if (count === 0) return;
  self.checkResizable();
  const stride = Math.abs(step);
  const first = step > 0 ? start : start + step * (count - 1);
  // The survivors between the deleted items close up, leaving one gap.
  let kept = first;
  for (let i = first; i < first + stride * (count - 1) && stride > 1; i++) {
    if ((i - first) % stride !== 0) self.copyItems(kept++, self, i);
  }
  self.splice(kept, count, 0);
}

function assignSpan(self: PyArray, span: Span, value: Value): void {
  if (!(value instanceof PyArray))
    throw typeError(`can only assign array (not "${typeName(value)}") to array slice`);
  if (value.kind !== self.kind) throw typeError("bad argument type for built-in operation");
  const source = value === self ? self.copy() : value;
  const { start, step, count } = span;
  if (step === 1) {
    self.splice(start, count, source.length);
    self.bytes.set(source.bytes, start * self.itemsize);
  } else if (source.length === 0) deleteSpan(self, span);
  else if (source.length === count)
    for (let i = 0; i < count; i++) self.copyItems(start + i * step, source, i);
  else
    throw valueError(`attempt to assign array of size ${source.length} to extended slice of size ${count}`);
}

function array_concat(self: PyArray, other: Value): Value {
  if (!(other instanceof PyArray))
    throw typeError(`can only append array (not "${typeName(other)}") to array`);
  if (other.kind !== self.kind) throw typeError("bad argument type for built-in operation");
  const result = new PyArray(self.kind, self.length + other.length);
  result.copyItems(0, self, 0, self.length);
  result.copyItems(self.length, other, 0, other.length);
  return result;
}

function array_repeat(self: PyArray, count: number): Value {
  const result = new PyArray(self.kind, self.length * Math.max(count, 0));
  if (count > 0) result.copyItems(0, self, 0, self.length);
  result.tile(self.length);
  return result;
}

function array_inplace_concat(self: PyArray, other: Value): Value {
  if (!(other instanceof PyArray))
    throw typeError(`can only extend array with array (not "${typeName(other)}")`);
  extendWithArray(self, other);
  return self;
}

function array_inplace_repeat(self: PyArray, count: number): Value {
  const { length } = self;
  self.resize(length * Math.max(count, 0));
  self.tile(length);
  return self;
}

function array_buffer_getbuf(self: PyArray): BufferView {
  return {
    bytes: self.bytes,
    readonly: false,
    format: self.kind === CHARACTERS ? "w" : self.kind.code,
    itemsize: self.itemsize,
  };
}
