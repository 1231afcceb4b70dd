// The list type (Objects/listobject.c). `sort` is defined beside its algorithm.

import { concatenated } from "../../core/arrays.ts";
import { indexError, typeError, valueError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { instantiate } from "../../core/instantiate.ts";
import { reserveItems } from "../../core/limits.ts";
import { listType, PyList } from "../../core/list.ts";
import type { Value } from "../../core/object.ts";
import { NotImplemented } from "../../core/singletons.ts";
import { PySlice } from "../../core/slice.ts";
import { CompareOp } from "../../core/slots.ts";
import type { PyType } from "../../core/type.ts";
import { typeName } from "../../core/type-of.ts";
import { PyObject_GenericGetAttr } from "../../protocols/attribute.ts";
import { compareSequences } from "../../protocols/compare.ts";
import { hasIndex, toSsize } from "../../protocols/convert.ts";
import { countItem, indexOfItem, repeatItems } from "../../protocols/sequence.ts";
import { clampIndex, pickSpan, sliceSpan } from "../../protocols/slices.ts";
import { guardedRepr, joinReprs, reprText } from "../../protocols/text.ts";
import { PyObject_HashNotImplemented } from "../define/inherit.ts";
import { defineType } from "../define/type.ts";
import { assignSpan, clearList, deleteSpan, extendList, insertAt, removeAt } from "./edit.ts";
import { PyListIterator, PyListReverseIterator } from "./iterators.ts";

defineType(listType, (t) => {
  t.doc("A mutable sequence, empty or holding the items of an iterable.");

  t.slots({
    tp_new: PyType_GenericNew,
    tp_repr: list_repr,
    tp_hash: PyObject_HashNotImplemented,
    tp_getattro: PyObject_GenericGetAttr,
    tp_richcompare: list_richcompare,
    tp_iter: list_iter,
    mp_length: list_length,
    mp_subscript: list_subscript,
    mp_ass_subscript: list_ass_subscript,
    sq_length: list_length,
    sq_item: list_item,
    sq_ass_item: list_ass_item,
    sq_contains: list_contains,
    sq_concat: list_concat,
    sq_repeat: list_repeat,
    sq_inplace_concat: list_inplace_concat,
    sq_inplace_repeat: list_inplace_repeat,
  });

  t.onInit("list(iterable=(), /)", function list___init__(self, iterable) {
    if (self.allocated > 0) clearList(self);
    extendList(self, iterable);
  });

  t.method("append(object, /)", "Add an item at the end.", (self, object) => self.append(object));
  t.method("extend(iterable, /)", "Add the iterable's items at the end.", extendList);
  t.method("clear()", "Remove every item.", clearList);
  t.method("copy()", "A new list of the same items.", (self) => new PyList(self.items.slice()));
  t.method("count(value, /)", "How many items equal the value.", countItem);
  t.method("reverse()", "Reverse the order in place.", (self) => void self.items.reverse());

  t.method("insert(index: ssize, object, /)", "Insert before a position.", (self, index, object) => {
    insertAt(self, clampIndex(index, self.items.length), object);
  });

  t.method("pop(index: ssize = -1, /)", "Remove the item at a position and return it.", (self, index) => {
    const { length } = self.items;
    if (length === 0) throw indexError("pop from empty list");
    if (index < -length || index >= length) throw indexError("pop index out of range");
    return removeAt(self, index < 0 ? index + length : index);
  });

  t.method("remove(value, /)", "Remove the first item that equals the value.", (self, value) => {
    const index = indexOfItem(self, value);
    if (index < 0) throw valueError("list.remove(x): x not in list");
    if (index < self.items.length) removeAt(self, index);
  });

  t.method(
    "index(value, start: position = 0, stop: position = sys.maxsize, /)",
    "The position of the first item that equals the value.",
    (self, value, start, stop) => {
      const { length } = self.items;
      const index = indexOfItem(self, value, clampIndex(start, length), stop < 0 ? stop + length : stop);
      if (index < 0) throw valueError(`${reprText(value)} is not in list`);
      return index;
    },
  );

  t.method(
    "__reversed__()",
    "An iterator from the last item to the first.",
    (self) => new PyListReverseIterator(self),
  );
  t.method(
    "__sizeof__()",
    "The size in memory, in bytes.",
    (self) => self.type.basicsize + 8 * self.allocated,
  );
  t.generic();
});

function PyType_GenericNew(type: PyType): Value {
  return instantiate(type, PyList, []);
}

function list_repr(self: PyList): Value {
  return guardedRepr(self, "[...]", () => `[${joinReprs(self)}]`);
}

function list_richcompare(self: PyList, other: Value, op: CompareOp): Value {
  if (!(other instanceof PyList)) return NotImplemented;
  const isEquality = op === CompareOp.EQ || op === CompareOp.NE;
  if (isEquality && self.items.length !== other.items.length) return op === CompareOp.NE;
  return compareSequences(self, other, op);
}

function list_iter(self: PyList): Value {
  return new PyListIterator(self);
}

function list_length(self: PyList): number {
  return self.items.length;
}

function list_contains(self: PyList, item: Value): boolean {
  return indexOfItem(self, item) >= 0;
}

function list_item(self: PyList, index: number): Value {
  if (index < 0 || index >= self.items.length) throw indexError("list index out of range");
  return self.items[index];
}

function list_ass_item(self: PyList, index: number, value: Value | undefined): void {
  if (index < 0 || index >= self.items.length) throw indexError("list assignment index out of range");
  if (value === undefined) removeAt(self, index);
  else self.items[index] = value;
}

function positionOf(self: PyList, key: Value): number {
  if (!hasIndex(key)) throw typeError(`list indices must be integers or slices, not ${typeName(key)}`);
  const index = toSsize(key, Exc.IndexError);
  return index < 0 ? index + self.items.length : index;
}

function list_subscript(self: PyList, key: Value): Value {
  if (!(key instanceof PySlice)) return list_item(self, positionOf(self, key));
  const span = sliceSpan(key, () => self.items.length);
  return new PyList(pickSpan(self.items, span));
}

function list_ass_subscript(self: PyList, key: Value, value: Value | undefined): void {
  if (!(key instanceof PySlice)) list_ass_item(self, positionOf(self, key), value);
  else if (value === undefined) deleteSpan(self, key);
  else assignSpan(self, key, value);
}

function list_concat(self: PyList, other: Value): Value {
  if (!(other instanceof PyList))
    throw typeError(`can only concatenate list (not "${typeName(other)}") to list`);
  reserveItems(self.items.length + other.items.length);
  return new PyList(concatenated(self.items, other.items));
}

function list_repeat(self: PyList, count: number): Value {
  return new PyList(repeatItems(self.items, count));
}

function list_inplace_concat(self: PyList, other: Value): Value {
  extendList(self, other);
  return self;
}

function list_inplace_repeat(self: PyList, count: number): Value {
  const repeated = repeatItems(self.items, count);
  self.reserve(repeated.length);
  self.items = repeated;
  return self;
}
