// The tuple type and its iterator (Objects/tupleobject.c).

import { concatenated } from "../../core/arrays.ts";
import { indexError, typeError, valueError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { instantiate } from "../../core/instantiate.ts";
import { reserveItems } from "../../core/limits.ts";
import { isExact, PyObject, type Value } from "../../core/object.ts";
import { NotImplemented } from "../../core/singletons.ts";
import { pour, type Sink } from "../../core/sink.ts";
import { PySlice } from "../../core/slice.ts";
import type { CompareOp } from "../../core/slots.ts";
import { emptyTuple, PyTuple, SHORT_TUPLE, shortTuple, tuple, tupleType } from "../../core/tuple.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import { typeName } from "../../core/type-of.ts";
import { PyObject_GenericGetAttr } from "../../protocols/attribute.ts";
import { compareTuples } from "../../protocols/compare.ts";
import { hasIndex, toSsize } from "../../protocols/convert.ts";
import { toArray } from "../../protocols/iteration.ts";
import { countItem, indexOfItem, repeatItems } from "../../protocols/sequence.ts";
import { clampIndex, pickSpan, sliceSpan } from "../../protocols/slices.ts";
import { guardedRepr, joinReprs } from "../../protocols/text.ts";
import { defineType } from "../define/type.ts";
import { definePositionIterator } from "../position-iterator.ts";
import { hashTuple } from "./hash.ts";

defineType(tupleType, (t) => {
  t.doc("An immutable sequence, empty or holding the items of an iterable.");

  t.slots({
    tp_repr: tuplerepr,
    tp_hash: tuplehash,
    tp_getattro: PyObject_GenericGetAttr,
    tp_richcompare: tuplerichcompare,
    tp_iter: tuple_iter,
    mp_length: tuplelength,
    mp_subscript: tuplesubscript,
    sq_length: tuplelength,
    sq_item: tupleitem,
    sq_contains: tuplecontains,
    sq_concat: tupleconcat,
    sq_repeat: tuplerepeat,
  });

  t.onNew("tuple(iterable=(), /)", function tuple_new(type, iterable) {
    const exact = tupleFrom(iterable);
    return type === tupleType ? exact : instantiate(type, PyTuple, exact.items);
  });

  t.method("count(value, /)", "How many items equal the value.", countItem);

  t.method(
    "index(value, start: position = 0, stop: position = sys.maxsize, /)",
    "The position of the first item that equals the value.",
    (self, value, start, stop) => {
      const size = self.size;
      const index = indexOfItem(self, value, clampIndex(start, size), clampIndex(stop, size));
      if (index < 0) throw valueError("tuple.index(x): x not in tuple");
      return index;
    },
  );

  t.method("__getnewargs__()", "The arguments that make a copy.", (self) => new PyTuple([tuple(self.items)]));
  t.generic();
});

/** `tuple(iterable)`. */
export function tupleFrom(iterable: Value): PyTuple {
  return isExact(iterable, PyTuple) ? iterable : tuple(toArray(iterable));
}

/** Whether it is a tuple of any class that has no `__iter__` of its own. */
export function iteratesAsTuple(value: Value): value is PyTuple {
  return value instanceof PyTuple && value.type.tp_iter === tuple_iter;
}

function tuplerepr(self: PyTuple): Value {
  if (self.size === 0) return "()";
  return guardedRepr(self, "(...)", () => `(${joinReprs(self)}${self.size === 1 ? "," : ""})`);
}

function tuplehash(self: PyTuple): number {
  return hashTuple(self);
}

function tuplerichcompare(self: PyTuple, other: Value, op: CompareOp): Value {
  return other instanceof PyTuple ? compareTuples(self, other, op) : NotImplemented;
}

function tuple_iter(self: PyTuple): Value {
  return new PyTupleIterator(self);
}

function tuplelength(self: PyTuple): number {
  return self.size;
}

function tupleitem(self: PyTuple, index: number): Value {
  if (index < 0 || index >= self.size) throw indexError("tuple index out of range");
  return self.at(index);
}

function tuplecontains(self: PyTuple, item: Value): boolean {
  return indexOfItem(self, item) >= 0;
}

/** An exact tuple with all of this one's items. */
function whole(self: PyTuple): PyTuple {
  return self.type === tupleType ? self : tuple(self.items);
}

function tuplesubscript(self: PyTuple, key: Value): Value {
  if (hasIndex(key)) {
    const index = toSsize(key, Exc.IndexError);
    return tupleitem(self, index < 0 ? index + self.size : index);
  }
  if (!(key instanceof PySlice))
    throw typeError(`tuple indices must be integers or slices, not ${typeName(key)}`);
  const span = sliceSpan(key, self.size);
  return span.step === 1 && span.count === self.size ? whole(self) : tuple(pickSpan(self.items, span));
}

function tupleconcat(self: PyTuple, other: Value): Value {
  if (!(other instanceof PyTuple))
    throw typeError(`can only concatenate tuple (not "${typeName(other)}") to tuple`);
  if (self.size === 0) return whole(other);
  if (other.size === 0) return whole(self);
  const size = self.size + other.size;
  if (size <= SHORT_TUPLE) return shortTuple(size, self, 0, other);
  reserveItems(size);
  return new PyTuple(concatenated(self.items, other.items));
}

function tuplerepeat(self: PyTuple, count: number): Value {
  return count === 1 ? whole(self) : tuple(repeatItems(self.items, count));
}

export class PyTupleIterator extends PyObject {
  index = 0;

  /** `source` is dropped at the end. */
  constructor(public source: PyTuple | undefined) {
    super();
  }

  override next(): Value | undefined {
    const { source } = this;
    if (source !== undefined && this.index < source.size) return source.at(this.index++);
    this.source = undefined;
    return undefined;
  }

  override nextAfter(sink: Sink): Value | undefined {
    const { source } = this;
    if (source !== undefined && source.size > SHORT_TUPLE) this.index = pour(source.items, this.index, sink);
    return this.next();
  }
}

defineType(staticType("tuple_iterator", PyTupleIterator, { flags: TypeFlag.HAVE_GC, basicsize: 32 }), (t) => {
  definePositionIterator(t, tuplelength, emptyTuple);
});
