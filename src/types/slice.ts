// The slice type (Objects/sliceobject.c).

import { typeError, valueError } from "../core/errors.ts";
import { int } from "../core/int.ts";
import type { Int, Value } from "../core/object.ts";
import { None, NotImplemented } from "../core/singletons.ts";
import { PySlice, sliceType } from "../core/slice.ts";
import type { CompareOp } from "../core/slots.ts";
import { str } from "../core/str.ts";
import { PyTuple } from "../core/tuple.ts";
import { PyObject_GenericGetAttr } from "../protocols/attribute.ts";
import { compareTuples } from "../protocols/compare.ts";
import { hasIndex, toIndex } from "../protocols/convert.ts";
import { joinReprs } from "../protocols/text.ts";
import { defineType } from "./define/type.ts";
import { reduction } from "./reduce-iterator.ts";
import { hashItems } from "./tuple/hash.ts";

defineType(sliceType, (t) => {
  t.doc("The positions that a subscript such as a[start:stop:step] picks.");
  t.slots({
    tp_repr: slice_repr,
    tp_hash: slicehash,
    tp_getattro: PyObject_GenericGetAttr,
    tp_richcompare: slice_richcompare,
  });

  t.onNew("slice(start, stop=?, step=None, /)", (_type, start, stop, step) =>
    stop === undefined ? new PySlice(None, start, None) : new PySlice(start, stop, step),
  );

  t.method(
    "indices(length: index, /)",
    "The start, stop and step for a sequence of this length.",
    (self, size) => {
      if (size < 0) throw valueError("length should not be negative");
      return new PyTuple(exactIndices(self, size));
    },
  );

  t.method("__reduce__()", "The state, for pickling.", (self) => reduction(sliceType, partsOf(self).items));
  for (const name of ["start", "stop", "step"] as const) t.member(name, (self) => self[name]);
});

function partsOf({ start, stop, step }: PySlice): PyTuple {
  return new PyTuple([start, stop, step]);
}

function slice_repr(self: PySlice): Value {
  return str(`slice(${joinReprs(partsOf(self))})`);
}

function slicehash(self: PySlice): number {
  return hashItems(partsOf(self), false);
}

function slice_richcompare(self: PySlice, other: Value, op: CompareOp): Value {
  return other instanceof PySlice ? compareTuples(partsOf(self), partsOf(other), op) : NotImplemented;
}

function exactBound(value: Value): Int | undefined {
  if (value === None) return undefined;
  if (!hasIndex(value)) throw typeError("slice indices must be integers or None or have an __index__ method");
  return toIndex(value);
}

/** `_PySlice_GetLongIndices`: `sliceSpan` for lengths and steps of any size. */
export function exactIndices(slice: PySlice, size: Int): [start: Int, stop: Int, step: Int] {
  const step = exactBound(slice.step) ?? 1;
  if (step === 0) throw valueError("slice step cannot be zero");
  const [least, most] = step > 0 ? [0, size] : [-1, int(BigInt(size) - 1n)];
  const adjust = (bound: Int | undefined, fallback: Int): Int => {
    if (bound === undefined) return fallback;
    const index = bound < 0 ? int(BigInt(bound) + BigInt(size)) : bound;
    if (index < least) return least;
    if (index > most) return most;
    return index;
  };
  const start = adjust(exactBound(slice.start), step > 0 ? least : most);
  return [start, adjust(exactBound(slice.stop), step > 0 ? most : least), step];
}
