// The iterators of things that have none of their own: sequences, both ways, and callables
// (Objects/iterobject.c and Objects/enumobject.c).

import { isError, typeError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { instantiate } from "../../core/instantiate.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { sequenceIteratorType } from "../../core/sequence-iterator.ts";
import { None, NotImplemented } from "../../core/singletons.ts";
import { emptyTuple } from "../../core/tuple.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import { typeName, typeOf } from "../../core/type-of.ts";
import { callOn } from "../../protocols/attribute.ts";
import { call0 } from "../../protocols/call.ts";
import { equals } from "../../protocols/compare.ts";
import { isSequence, length } from "../../protocols/sequence.ts";
import { defineType } from "../define/type.ts";
import { reduceIterator, reduction } from "../reduce-iterator.ts";

defineType(sequenceIteratorType, (t) => {
  t.iterator();
  t.method("__length_hint__()", "How many items are left.", ({ sequence, index }) => {
    if (sequence === undefined) return 0;
    const type = typeOf(sequence);
    return (type.sq_length ?? type.mp_length) ? Math.max(length(sequence) - index, 0) : NotImplemented;
  });
  t.method("__reduce__()", "The state, for pickling.", (self) =>
    reduceIterator("iter", () => (self.sequence === undefined ? [emptyTuple] : [self.sequence, self.index])),
  );
  t.method("__setstate__(index: ssize, /)", "Restore the position.", (self, index) => {
    self.index = Math.max(index, 0);
  });
});

export class PyReversed extends PyObject {
  /** `sequence` is dropped at the end. */
  constructor(
    public sequence: Value | undefined,
    public index: number,
  ) {
    super();
  }

  override next(): Value | undefined {
    const { sequence } = this;
    if (sequence === undefined) return undefined;
    if (typeof sequence === "string" && this.index >= 0) return sequence[this.index--];
    try {
      if (this.index >= 0) return typeOf(sequence).sq_item?.(sequence, this.index--);
    } catch (thrown) {
      this.sequence = undefined;
      if (!isError(thrown, Exc.IndexError) && !isError(thrown, Exc.StopIteration)) throw thrown;
    }
    this.sequence = undefined;
    return undefined;
  }
}

export const reversedType = staticType("reversed", PyReversed, {
  flags: TypeFlag.BASETYPE | TypeFlag.HAVE_GC,
  basicsize: 32,
});

defineType(reversedType, (t) => {
  t.doc("The items of a sequence, from the last to the first.");
  t.iterator();

  t.onNew("reversed(sequence, /)", (type, sequence) => {
    const method = typeOf(sequence).lookup("__reversed__");
    if (method !== undefined && method !== None) return callOn(method, sequence, []);
    if (method === None || !isSequence(sequence))
      throw typeError(`'${typeName(sequence)}' object is not reversible`);
    return instantiate(type, PyReversed, sequence, length(sequence) - 1);
  });

  t.method("__length_hint__()", "How many items are left.", ({ sequence, index }) =>
    sequence !== undefined && index < length(sequence) ? index + 1 : 0,
  );
  t.method("__reduce__()", "The state, for pickling.", ({ type, sequence, index }) =>
    sequence === undefined ? reduction(type, [emptyTuple]) : reduction(type, [sequence], index),
  );
  t.method("__setstate__(index: ssize, /)", "Restore the position.", (self, index) => {
    if (self.sequence !== undefined) self.index = Math.max(-1, Math.min(index, length(self.sequence) - 1));
  });
});

/** `iter(callable, sentinel)`. */
export class PyCallableIterator extends PyObject {
  /** `callable` is dropped at the end. */
  constructor(
    public callable: Value | undefined,
    readonly sentinel: Value,
  ) {
    super();
  }

  override next(): Value | undefined {
    if (this.callable === undefined) return undefined;
    try {
      const item = call0(this.callable);
      // The call may itself have exhausted this iterator.
      if (this.callable !== undefined && !equals(this.sentinel, item)) return item;
    } catch (thrown) {
      if (!isError(thrown, Exc.StopIteration)) throw thrown;
    }
    this.callable = undefined;
    return undefined;
  }
}

export const callableIteratorType = staticType("callable_iterator", PyCallableIterator, {
  flags: TypeFlag.HAVE_GC,
  basicsize: 32,
});

defineType(callableIteratorType, (t) => {
  t.iterator();
  t.method("__reduce__()", "The state, for pickling.", (self) => {
    const [iter] = reduceIterator("iter", () => [None]).items;
    return reduction(iter, self.callable === undefined ? [emptyTuple] : [self.callable, self.sentinel]);
  });
});
