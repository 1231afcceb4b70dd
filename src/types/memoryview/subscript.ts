// Indexing and slicing a memoryview.

import { PyBytes } from "../../core/bytes.ts";
import { indexError, notImplementedError, typeError, valueError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { isExact, type Value } from "../../core/object.ts";
import { Ellipsis } from "../../core/singletons.ts";
import { PySlice } from "../../core/slice.ts";
import { PyTuple } from "../../core/tuple.ts";
import { hasIndex, toSsize } from "../../protocols/convert.ts";
import { sliceSpan } from "../../protocols/slices.ts";
import { writeContent } from "../bytes/raw.ts";
import { formatCode, haveSameShape, readItem, requireStorage, writeItem } from "./items.ts";
import { type Geometry, newMemoryView, type PyMemoryView } from "./view.ts";

function stepAlong({ shape, strides }: Geometry, axis: number, key: Value): number {
  const index = toSsize(key, Exc.IndexError);
  if (index < -shape[axis] || index >= shape[axis])
    throw indexError(`index out of bounds on dimension ${axis + 1}`);
  return (index < 0 ? index + shape[axis] : index) * strides[axis];
}

function offsetOfItem(geometry: Geometry, keys: Value[]): number {
  const dimensions = geometry.shape.length;
  if (keys.length < dimensions) throw notImplementedError("sub-views are not implemented");
  if (keys.length > dimensions)
    throw typeError(`cannot index ${dimensions}-dimension view with ${keys.length}-element tuple`);
  return keys.reduce<number>((offset, key, axis) => offset + stepAlong(geometry, axis, key), geometry.offset);
}

function withFirst(numbers: readonly number[], first: number): number[] {
  return numbers.length === 1 ? [first] : numbers.with(0, first);
}

function sliceView(self: PyMemoryView, slice: PySlice): PyMemoryView {
  // The new view holds the memory even if a bound's `__index__` releases this one.
  const holder = self.derive({});
  try {
    const { offset, shape, strides } = holder.geometry;
    const { start, step, count } = sliceSpan(slice, shape[0]);
    return holder.derive({
      offset: count === 0 ? offset : offset + start * strides[0],
      shape: withFirst(shape, count),
      strides: withFirst(strides, strides[0] * step),
    });
  } finally {
    holder.release();
  }
}

function isSlices(key: Value): boolean {
  return key instanceof PyTuple && key.items.every((item) => item instanceof PySlice);
}

function checkScalarKey(key: Value): void {
  if (key === Ellipsis || (key instanceof PyTuple && key.items.length === 0)) return;
  throw typeError("invalid indexing of 0-dim memory");
}

export function memory_item(self: PyMemoryView, key: Value): Value {
  const { geometry } = self;
  if (geometry.shape.length === 0) throw typeError("invalid indexing of 0-dim memory");
  if (geometry.shape.length > 1) throw notImplementedError("multi-dimensional sub-views are not implemented");
  return readItem(self, geometry.offset + stepAlong(geometry, 0, key));
}

export function memory_subscript(self: PyMemoryView, key: Value): Value {
  const { geometry } = self;
  if (geometry.shape.length === 0) {
    checkScalarKey(key);
    return key === Ellipsis ? self : readItem(self, geometry.offset);
  }
  if (hasIndex(key)) return memory_item(self, key);
  if (key instanceof PySlice) return sliceView(self, key);
  if (key instanceof PyTuple && key.items.every(hasIndex))
    return readItem(self, offsetOfItem(geometry, key.items));
  if (isSlices(key)) throw notImplementedError("multi-dimensional slicing is not implemented");
  throw typeError("memoryview: invalid slice key");
}

function copyItems(target: PyMemoryView, source: PyMemoryView): void {
  const { format, itemsize, shape } = target.geometry;
  const from = source.geometry;
  if (
    formatCode(format) !== formatCode(from.format) ||
    itemsize !== from.itemsize ||
    !haveSameShape(shape, from.shape)
  ) {
    throw valueError("memoryview assignment: lvalue and rvalue have different structures");
  }
  if (target.isContiguous("C")) {
    target.gather().set(source.gather());
    return;
  }
  const copied = source.gather().slice();
  const memory = target.loan.buffer.bytes;
  let used = 0;
  target.forEachItem("C", (offset) => {
    for (let i = 0; i < itemsize; i++) memory[offset + i] = copied[used++];
  });
}

function assignSlice(self: PyMemoryView, slice: PySlice, value: Value): void {
  const { format, strides, shape, offset } = self.geometry;
  if (isExact(value, PyBytes) && format === "B" && strides[0] === 1) {
    const { start, step, count } = sliceSpan(slice, shape[0]);
    if (step === 1 && count === value.length) {
      writeContent(self.loan.buffer.bytes, offset + start, value.text ?? value.bytes);
      return;
    }
  }
  const source = newMemoryView(value);
  let target: PyMemoryView | undefined;
  try {
    target = sliceView(self, slice);
    self.checkHeld();
    copyItems(target, source);
  } finally {
    target?.release();
    source.release();
  }
}

export function memory_ass_sub(self: PyMemoryView, key: Value, value: Value | undefined): void {
  const { geometry } = self;
  const dimensions = geometry.shape.length;
  if (formatCode(geometry.format).length !== 1) requireStorage(geometry.format);
  if (geometry.readonly) throw typeError("cannot modify read-only memory");
  if (value === undefined) throw typeError("cannot delete memory");
  if (dimensions === 0) {
    checkScalarKey(key);
    writeItem(self, geometry.offset, value);
  } else if (hasIndex(key)) {
    writeItem(self, offsetOfItem(geometry, [key]), value);
  } else if (key instanceof PySlice && dimensions === 1) {
    assignSlice(self, key, value);
  } else if (key instanceof PyTuple && key.items.every(hasIndex)) {
    writeItem(self, offsetOfItem(geometry, key.items), value);
  } else if (key instanceof PySlice || isSlices(key)) {
    throw notImplementedError("memoryview slice assignments are currently restricted to ndim = 1");
  } else {
    throw typeError("memoryview: invalid slice key");
  }
}
