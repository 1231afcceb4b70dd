// The deque type and its iterators (Modules/_collectionsmodule.c).

import { indexError, runtimeError, typeError, valueError } from "../../core/errors.ts";
import { instantiate } from "../../core/instantiate.ts";
import { int, isInt } from "../../core/int.ts";
import { PyList } from "../../core/list.ts";
import { isExact, PyObject, type Value } from "../../core/object.ts";
import { None, NotImplemented } from "../../core/singletons.ts";
import { CompareOp } from "../../core/slots.ts";
import { poll } from "../../core/thread.ts";
import { emptyTuple, PyTuple } from "../../core/tuple.ts";
import { type PyType, staticType, TypeFlag } from "../../core/type.ts";
import { shortTypeName, typeName } from "../../core/type-of.ts";
import { callMethod, PyObject_GenericGetAttr } from "../../protocols/attribute.ts";
import { call } from "../../protocols/call.ts";
import { compareWith, equals, isEqualityTest, isTrue, richCompare } from "../../protocols/compare.ts";
import { getIter } from "../../protocols/iteration.ts";
import { repeatItems } from "../../protocols/sequence.ts";
import { clampIndex } from "../../protocols/slices.ts";
import { guardedRepr, reprText } from "../../protocols/text.ts";
import { badArgument, CONVERTERS } from "../../types/define/converters.ts";
import { PyObject_HashNotImplemented } from "../../types/define/inherit.ts";
import { defineType } from "../../types/define/type.ts";
import { listFrom } from "../../types/list/edit.ts";
import { reduction } from "../../types/reduce-iterator.ts";
import { BLOCK_LENGTH, dequeType, PyDeque } from "./ring.ts";

defineType(dequeType, (t) => {
  t.doc("A sequence that grows and shrinks quickly at both ends.");

  t.slots({
    tp_new: (type) => instantiate(type, PyDeque),
    tp_repr: deque_repr,
    tp_hash: PyObject_HashNotImplemented,
    tp_getattro: PyObject_GenericGetAttr,
    tp_richcompare: deque_richcompare,
    tp_iter: (self) => new PyDequeIterator(self),
    sq_length: (self) => self.size,
    sq_item: (self, index) => self.at(checkIndex(self, index)),
    sq_ass_item: deque_ass_item,
    sq_contains: (self, item) => search(self, item, 0, self.size, runtimeError) >= 0,
    sq_concat: deque_concat,
    sq_repeat: (self, count) => deque_inplace_repeat(copyDeque(self), count),
    sq_inplace_concat: (self, other) => extend(self, other, false),
    sq_inplace_repeat: deque_inplace_repeat,
  });

  t.onInit("deque(iterable=?, maxlen=None)", (self, iterable, maxlen) => {
    if (maxlen !== None && !isInt(maxlen)) throw typeError("an integer is required");
    const limit = maxlen === None ? undefined : CONVERTERS.ssize(maxlen, "maxlen");
    if (limit !== undefined && limit < 0) throw valueError("maxlen must be non-negative");
    self.maxLength = limit ?? -1;
    self.clear();
    if (iterable !== undefined) extend(self, iterable, false);
  });

  t.method("append(item, /)", "Add an item on the right.", (self, item) => self.append(item));
  t.method("appendleft(item, /)", "Add an item on the left.", (self, item) => self.appendLeft(item));
  t.method("pop()", "Remove the rightmost item and return it.", (self) => self.pop());
  t.method("popleft()", "Remove the leftmost item and return it.", (self) => self.popLeft());
  t.method(
    "extend(iterable, /)",
    "Add each item on the right.",
    (self, items) => void extend(self, items, false),
  );
  t.method(
    "extendleft(iterable, /)",
    "Add each item on the left.",
    (self, items) => void extend(self, items, true),
  );
  t.method("rotate(n: ssize = 1, /)", "Move n items from the right end to the left.", (self, n) =>
    self.rotate(n),
  );
  t.method("clear()", "Remove every item.", (self) => self.clear());
  t.method("copy()", "A new deque of the same items.", copyDeque);
  t.method("__copy__()", "A new deque of the same items.", copyDeque);

  t.method("count(value, /)", "How many items equal the value.", (self, value) => {
    let count = 0;
    for (let i = -1; ; count++) {
      i = search(self, value, i + 1, self.size, runtimeError);
      if (i < 0) return count;
    }
  });

  t.method(
    "index(value, start: position = 0, stop: position = sys.maxsize, /)",
    "The position of the first item that equals the value.",
    (self, value, start, stop) => {
      const index = search(
        self,
        value,
        clampIndex(start, self.size),
        clampIndex(stop, self.size),
        runtimeError,
      );
      if (index < 0) throw valueError(`${reprText(value)} is not in deque`);
      return index;
    },
  );

  t.method("remove(value, /)", "Remove the first item that equals the value.", (self, value) => {
    const index = search(self, value, 0, self.size, indexError);
    if (index < 0) throw valueError(`${reprText(value)} is not in deque`);
    deque_ass_item(self, index, undefined);
  });

  t.method("insert(index: ssize, item, /)", "Insert before a position.", (self, index, item) => {
    if (self.size === self.maxLength) throw indexError("deque already at its maximum size");
    const turns = Math.abs(index) < self.size ? index : 0;
    const goesRight = index >= self.size || turns < 0;
    if (turns !== 0) self.rotate(-turns);
    if (goesRight) self.append(item);
    else self.appendLeft(item);
    if (turns !== 0) self.rotate(turns);
  });

  t.method("reverse()", "Reverse the order in place.", (self) => {
    const items = self.toArray();
    for (let i = 0; i < items.length; i++) self.setAt(items.length - 1 - i, items[i]);
    self.state = (self.state + 1) | 0;
  });

  t.method("__reduce__()", "The state, for pickling.", (self) => {
    const args = self.maxLength < 0 ? emptyTuple : new PyTuple([emptyTuple, self.maxLength]);
    return new PyTuple([self.type, args, callMethod(self, "__getstate__"), getIter(self)]);
  });

  t.method("__reversed__()", "An iterator from right to left.", (self) => new PyDequeReverseIterator(self));
  t.method(
    "__sizeof__()",
    "The size in memory, in bytes.",
    (self) => self.type.basicsize + self.blockCount * 8 * (BLOCK_LENGTH + 2),
  );
  t.getset("maxlen", (self) => (self.maxLength < 0 ? None : int(BigInt(self.maxLength))));
  t.generic();
});

const MUTATED = "deque mutated during iteration";

function extend(self: PyDeque, iterable: Value, onLeft: boolean): PyDeque {
  const iterator = getIter(iterable === self ? new PyList(self.toArray()) : iterable);
  const keepsItems = self.maxLength !== 0;
  // CPython starts at the near edge of the block, to need fewer blocks.
  if (self.size === 0 && keepsItems) self.leftIndex = onLeft ? BLOCK_LENGTH - 1 : 1;
  if (!onLeft && self.maxLength < 0) {
    const isSequence = isExact(iterable, PyList) || isExact(iterable, PyTuple);
    self.appendAll(isSequence ? iterable.items : (iterator.takeRest() ?? []));
    if (isSequence) return self;
  }
  for (let item = iterator.next(); item !== undefined; item = iterator.next()) {
    if (keepsItems && onLeft) self.appendLeft(item);
    else if (keepsItems) self.append(item);
    poll();
  }
  return self;
}

function copyDeque(self: PyDeque): PyDeque {
  if (self.type === dequeType) {
    const copy = new PyDeque();
    copy.maxLength = self.maxLength;
    if (self.size !== 1) return extend(copy, self, false);
    copy.append(self.at(0));
    return copy;
  }
  const copy = call(self.type, self.maxLength < 0 ? [self] : [self, self.maxLength]);
  if (copy instanceof PyDeque) return copy;
  throw typeError(`${self.type.name}() must return a deque, not ${typeName(copy)}`);
}

/** The first position in `start..stop` whose item equals `value`, or -1. */
function search(
  self: PyDeque,
  value: Value,
  start: number,
  stop: number,
  error: typeof runtimeError,
): number {
  const { state } = self;
  for (let i = start; i < stop; i++) {
    const isEqual = equals(self.at(i), value);
    if (self.state !== state) throw error(MUTATED);
    if (isEqual) return i;
    poll();
  }
  return -1;
}

function checkIndex(self: PyDeque, index: number): number {
  if (index < 0 || index >= self.size) throw indexError("deque index out of range");
  return index;
}

function deque_ass_item(self: PyDeque, index: number, value: Value | undefined): void {
  self.setAt(checkIndex(self, index), value);
  if (value !== undefined) return;
  self.rotate(-index);
  self.popLeft();
  self.rotate(index);
}

function deque_concat(self: PyDeque, other: Value): Value {
  if (!(other instanceof PyDeque))
    throw typeError(`can only concatenate deque (not "${typeName(other)}") to deque`);
  return extend(copyDeque(self), other, false);
}

function deque_inplace_repeat(self: PyDeque, count: number): Value {
  if (count < 1) self.clear();
  if (self.size === 0) return self;
  const needed = self.maxLength < 0 ? count : Math.min(count, Math.ceil(self.maxLength / self.size));
  for (const item of repeatItems(self.toArray(), needed - 1)) self.append(item);
  return self;
}

function deque_repr(self: PyDeque): Value {
  const limit = self.maxLength < 0 ? "" : `, maxlen=${self.maxLength}`;
  return guardedRepr(self, "[...]", () => `${shortTypeName(self)}(${reprText(listFrom(self))}${limit})`);
}

function deque_richcompare(self: PyDeque, other: Value, op: CompareOp): Value {
  if (!(other instanceof PyDeque)) return NotImplemented;
  if (isEqualityTest(op) && (self === other || self.size !== other.size))
    return (self === other) === (op === CompareOp.EQ);
  const [left, right] = [getIter(self), getIter(other)];
  for (;;) {
    const a = left.next();
    const b = right.next();
    if (a === undefined || b === undefined) return compareWith(+(a !== undefined), +(b !== undefined), op);
    if (!equals(a, b)) return isTrue(richCompare(a, b, op));
    poll();
  }
}

export class PyDequeIterator extends PyObject {
  readonly state: number;
  remaining: number;

  constructor(readonly deque: PyDeque) {
    super();
    this.state = deque.state;
    this.remaining = deque.size;
  }

  override next(): Value | undefined {
    this.checkUnchanged();
    return this.remaining === 0 ? undefined : this.deque.at(this.deque.size - this.remaining--);
  }

  override takeRest(): Value[] | undefined {
    if (this.constructor !== PyDequeIterator || this.remaining !== this.deque.size) return undefined;
    this.checkUnchanged();
    this.remaining = 0;
    return this.deque.toArray();
  }

  checkUnchanged(): void {
    if (this.deque.state === this.state) return;
    this.remaining = 0;
    throw runtimeError(MUTATED);
  }
}

class PyDequeReverseIterator extends PyDequeIterator {
  override next(): Value | undefined {
    if (this.remaining === 0) return undefined;
    this.checkUnchanged();
    return this.deque.at(--this.remaining);
  }
}

function defineIterator(name: string, layout: typeof PyDequeIterator): PyType {
  const type = staticType(`collections.${name}`, layout, { flags: TypeFlag.HAVE_GC, basicsize: 56 });
  defineType(type, (t) => {
    t.iterator();
    t.onNew("iterator(deque, index: ssize = 0, /)", (_type, deque, index) => {
      if (!(deque instanceof PyDeque)) throw badArgument("argument 1", dequeType.name, deque);
      const iterator = new layout(deque);
      iterator.remaining -= Math.max(0, Math.min(index, deque.size));
      return iterator;
    });
    t.method("__length_hint__()", "How many items are left.", (self) => self.remaining);
    t.method("__reduce__()", "The state, for pickling.", ({ deque, remaining }) =>
      reduction(type, [deque, deque.size - remaining]),
    );
  });
  return type;
}

export const dequeIteratorType = defineIterator("_deque_iterator", PyDequeIterator);
export const dequeReverseIteratorType = defineIterator("_deque_reverse_iterator", PyDequeReverseIterator);
