// The range type and its iterators (Objects/rangeobject.c).

import { indexError, typeError, valueError } from "../../core/errors.ts";
import { hashOf } from "../../core/hash.ts";
import { int, intValue, isExactInt } from "../../core/int.ts";
import { type Int, PyObject, type Value } from "../../core/object.ts";
import { PyRange, PyRangeIterator, rangeIteratorType, rangeType } from "../../core/range.ts";
import { None, NotImplemented } from "../../core/singletons.ts";
import { PySlice } from "../../core/slice.ts";
import { CompareOp } from "../../core/slots.ts";
import { PyTuple } from "../../core/tuple.ts";
import { staticType } from "../../core/type.ts";
import { typeName } from "../../core/type-of.ts";
import { PyObject_GenericGetAttr } from "../../protocols/attribute.ts";
import { isEqualityTest } from "../../protocols/compare.ts";
import { hasIndex, toIndex } from "../../protocols/convert.ts";
import { countByIterating, indexByIterating, searchByIterating } from "../../protocols/sequence.ts";
import { reprText } from "../../protocols/text.ts";
import { CONVERTERS } from "../define/converters.ts";
import { defineType, type TypeBuilder } from "../define/type.ts";
import { reduceIterator, reduction } from "../reduce-iterator.ts";
import { exactIndices } from "../slice.ts";

defineType(rangeType, (t) => {
  t.doc("The ints from start up to, but not including, stop, a step apart.");

  t.slots({
    tp_repr: range_repr,
    tp_hash: range_hash,
    tp_getattro: PyObject_GenericGetAttr,
    tp_richcompare: range_richcompare,
    tp_iter: range_iter,
    nb_bool: range_bool,
    mp_length: range_length,
    mp_subscript: range_subscript,
    sq_length: range_length,
    sq_item: itemAt,
    sq_contains: range_contains,
  });

  t.onNew("range(start: index, stop: index = ?, step: index = 1, /)", (_type, start, stop, step) => {
    if (step === 0) throw valueError("range() arg 3 must not be zero");
    return stop === undefined ? new PyRange(0, start, 1) : new PyRange(start, stop, step);
  });

  t.method("__reversed__()", "An iterator from the last item to the first.", range_reverse);
  t.method("__reduce__()", "The state, for pickling.", (self) =>
    reduction(rangeType, [self.start, self.stop, self.step]),
  );

  t.method("count(value, /)", "How many items equal the value.", (self, value) => {
    if (isPlainInt(value)) return +(positionOf(self, intValue(value)) !== undefined);
    return countByIterating(self, value);
  });

  t.method("index(value, /)", "The position of the item that equals the value.", (self, value) => {
    if (!isPlainInt(value)) return indexByIterating(self, value);
    const position = positionOf(self, intValue(value));
    if (position === undefined) throw valueError(`${reprText(value)} is not in range`);
    return position;
  });

  for (const name of ["start", "stop", "step"] as const) t.member(name, (self) => self[name]);
});

function isPlainInt(value: Value): value is Int | boolean {
  return isExactInt(value) || typeof value === "boolean";
}

/** The value `index` steps from the start, inside the range or not. */
function valueAt(self: { start: Int; step: Int }, index: Int): Int {
  return int(BigInt(self.start) + BigInt(index) * BigInt(self.step));
}

function positionOf(self: PyRange, value: Int): Int | undefined {
  if (self.step > 0 ? value < self.start || value >= self.stop : value > self.start || value <= self.stop)
    return undefined;
  if (self.isSmall()) {
    const offset = (value as number) - self.start;
    return offset % self.step === 0 ? Math.abs(offset / self.step) : undefined;
  }
  const offset = BigInt(value) - BigInt(self.start);
  return offset % BigInt(self.step) === 0n ? int(offset / BigInt(self.step)) : undefined;
}

function itemAt(self: PyRange, index: Int): Int {
  if (index >= self.length || index < -self.length) throw indexError("range object index out of range");
  if (!self.isSmall()) return valueAt(self, index < 0 ? BigInt(index) + BigInt(self.length) : index);
  return self.start + (Number(index) + (index < 0 ? self.length : 0)) * self.step;
}

function range_repr({ start, stop, step }: PyRange): Value {
  return `range(${reprText(start)}, ${reprText(stop)}${step === 1 ? "" : `, ${reprText(step)}`})`;
}

/** Ranges with the same items have the same essence. */
function essence({ length, start, step }: PyRange): Value[] {
  return [length, length > 0 ? start : None, length > 1 ? step : None];
}

function range_hash(self: PyRange): number {
  return hashOf(new PyTuple(essence(self)));
}

function range_richcompare(self: PyRange, other: Value, op: CompareOp): Value {
  if (!(other instanceof PyRange) || !isEqualityTest(op)) return NotImplemented;
  const theirs = essence(other);
  return essence(self).every((part, i) => part === theirs[i]) === (op === CompareOp.EQ);
}

function range_bool(self: PyRange): boolean {
  return self.length > 0;
}

function range_length(self: PyRange): number {
  return CONVERTERS.ssize(self.length, "");
}

function range_contains(self: PyRange, item: Value): boolean {
  return isPlainInt(item) ? positionOf(self, intValue(item)) !== undefined : searchByIterating(self, item);
}

function range_subscript(self: PyRange, key: Value): Value {
  if (hasIndex(key)) return itemAt(self, toIndex(key));
  if (!(key instanceof PySlice))
    throw typeError(`range indices must be integers or slices, not ${typeName(key)}`);
  const [start, stop, step] = exactIndices(key, self.length);
  return new PyRange(valueAt(self, start), valueAt(self, stop), valueAt({ start: 0, step: self.step }, step));
}

function range_iter(self: PyRange): Value {
  if (self.isSmall()) return new PyRangeIterator(self.start, self.step, self.length);
  return new PyLongRangeIterator(self.start, self.step, self.length);
}

function range_reverse(self: PyRange): Value {
  if (self.isSmall())
    return new PyRangeIterator(self.start + (self.length - 1) * self.step, -self.step, self.length);
  return new PyLongRangeIterator(valueAt(self, BigInt(self.length) - 1n), -self.step, self.length);
}

class PyLongRangeIterator extends PyObject {
  constructor(
    public value: Int,
    readonly step: Int,
    public remaining: Int,
  ) {
    super();
  }

  override next(): Int | undefined {
    if (this.remaining <= 0) return undefined;
    const { value } = this;
    skip(this, 1);
    return value;
  }
}

function valueAfter({ value, step }: PyLongRangeIterator, steps: Int): Int {
  return valueAt({ start: value, step }, steps);
}

function skip(iterator: PyLongRangeIterator, steps: Int): void {
  iterator.value = valueAfter(iterator, steps);
  iterator.remaining = int(BigInt(iterator.remaining) - BigInt(steps));
}

function fillIterator(t: TypeBuilder<PyLongRangeIterator>): void {
  t.iterator();
  t.method("__length_hint__()", "How many items are left.", (self) => self.remaining);
  t.method("__reduce__()", "The state, for pickling.", (self) =>
    reduceIterator("iter", () => [
      new PyRange(self.value, valueAfter(self, self.remaining), self.step),
      None,
    ]),
  );
  t.method("__setstate__(index: index, /)", "Skip some items.", (self, index) => {
    if (index > self.remaining) skip(self, self.remaining);
    else if (index > 0) skip(self, index);
  });
}

defineType<PyLongRangeIterator>(rangeIteratorType, fillIterator);
defineType(staticType("longrange_iterator", PyLongRangeIterator, { basicsize: 40 }), fillIterator);
