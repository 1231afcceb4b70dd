// The tuple type and its iterator (Objects/tupleobject.c).

import { concatenated } from "../../core/arrays.ts";
import { indexError, typeError, valueError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { hashRegister, hashResult } from "../../core/hash.ts";
import { instantiate } from "../../core/instantiate.ts";
import { reserveItems } from "../../core/limits.ts";
import { isExact, PyObject, type Value } from "../../core/object.ts";
import { NotImplemented } from "../../core/singletons.ts";
import { pour, type Sink } from "../../core/sink.ts";
import { PySlice } from "../../core/slice.ts";
import type { CompareOp } from "../../core/slots.ts";
import { emptyTuple, PyTuple, tuple, tupleType } from "../../core/tuple.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import { typeName } from "../../core/type-of.ts";
import { PyObject_GenericGetAttr } from "../../protocols/attribute.ts";
import { compareSequences } from "../../protocols/compare.ts";
import { hasIndex, toSsize } from "../../protocols/convert.ts";
import { toArray } from "../../protocols/iteration.ts";
import { countItem, indexOfItem, repeatItems } from "../../protocols/sequence.ts";
import { clampIndex, pickSpan, sliceSpan } from "../../protocols/slices.ts";
import { guardedRepr, joinReprs } from "../../protocols/text.ts";
import { defineType } from "../define/type.ts";
import { definePositionIterator } from "../position-iterator.ts";
import { hashItems } from "./hash.ts";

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
      const size = self.items.length;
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
  if (self.items.length === 0) return "()";
  return guardedRepr(self, "(...)", () => `(${joinReprs(self)}${self.items.length === 1 ? "," : ""})`);
}

/** Code tends to look one key up several times in a row. Only a tuple of primitives is kept, which no one can miss. */
const latest = { tuple: emptyTuple, low: 0, high: 0 };

function tuplehash(self: PyTuple): number {
  const { items } = self;
  if (self === latest.tuple && items.length > 0) return hashResult(latest.high, latest.low);
  const low = hashItems(items, true);
  for (let i = 0; i < items.length; i++) if (typeof items[i] === "object") return low;
  if (!isExact(self, PyTuple)) return low;
  latest.tuple = self;
  latest.low = low;
  latest.high = hashRegister.high;
  return low;
}

function tuplerichcompare(self: PyTuple, other: Value, op: CompareOp): Value {
  return other instanceof PyTuple ? compareSequences(self, other, op) : NotImplemented;
}

function tuple_iter(self: PyTuple): Value {
  return new PyTupleIterator(self);
}

function tuplelength(self: PyTuple): number {
  return self.items.length;
}

function tupleitem(self: PyTuple, index: number): Value {
  if (index < 0 || index >= self.items.length) throw indexError("tuple index out of range");
  return self.items[index];
}

function tuplecontains(self: PyTuple, item: Value): boolean {
  return indexOfItem(self, item) >= 0;
}

/** An exact tuple with all of this one's items. */
function whole(self: PyTuple): PyTuple {
  return self.type === tupleType ? self : tuple(self.items);
}

function tuplesubscript(self: PyTuple, key: Value): Value {
  const { items } = self;
  if (hasIndex(key)) {
    const index = toSsize(key, Exc.IndexError);
    return tupleitem(self, index < 0 ? index + items.length : index);
  }
  if (!(key instanceof PySlice))
    throw typeError(`tuple indices must be integers or slices, not ${typeName(key)}`);
  const span = sliceSpan(key, items.length);
  return span.step === 1 && span.count === items.length ? whole(self) : tuple(pickSpan(items, span));
}

function tupleconcat(self: PyTuple, other: Value): Value {
  if (!(other instanceof PyTuple))
    throw typeError(`can only concatenate tuple (not "${typeName(other)}") to tuple`);
  if (self.items.length === 0) return whole(other);
  if (other.items.length === 0) return whole(self);
  reserveItems(self.items.length + other.items.length);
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
    if (source !== undefined && this.index < source.items.length) return source.items[this.index++];
    this.source = undefined;
    return undefined;
  }

  override nextAfter(sink: Sink): Value | undefined {
    if (this.source !== undefined) this.index = pour(this.source.items, this.index, sink);
    return this.next();
  }
}

defineType(staticType("tuple_iterator", PyTupleIterator, { flags: TypeFlag.HAVE_GC, basicsize: 32 }), (t) => {
  definePositionIterator(t, tuplelength, emptyTuple);
});
