// The set and frozenset types and their iterator (Objects/setobject.c).

import { keyError, runtimeError, typeError } from "../../core/errors.ts";
import { instantiate } from "../../core/instantiate.ts";
import { isExact, PyObject, type Value } from "../../core/object.ts";
import { frozensetType, PyFrozenSet, PySet, setType } from "../../core/set.ts";
import { NotImplemented } from "../../core/singletons.ts";
import { CompareOp } from "../../core/slots.ts";
import { type PyType, staticType, TypeFlag } from "../../core/type.ts";
import { callMethod, PyObject_GenericGetAttr } from "../../protocols/attribute.ts";
import { compareWith, isEqualityTest } from "../../protocols/compare.ts";
import { toArray } from "../../protocols/iteration.ts";
import { guardedRepr, joinReprs } from "../../protocols/text.ts";
import { PyObject_HashNotImplemented } from "../define/inherit.ts";
import { defineType, type TypeBuilder } from "../define/type.ts";
import { listFrom } from "../list/edit.ts";
import { reduceToRemainder, reduction } from "../reduce-iterator.ts";
import {
  copyLike,
  difference,
  intersection,
  isDisjoint,
  isSubset,
  isSuperset,
  replaceContents,
  subtract,
  symmetricDifference,
  toggle,
  union,
  updateSet,
} from "./algebra.ts";
import { frozenset_hash } from "./hash.ts";

function fillShared(t: TypeBuilder<PySet>): void {
  t.slots({
    tp_repr: set_repr,
    tp_getattro: PyObject_GenericGetAttr,
    tp_richcompare: set_richcompare,
    tp_iter: set_iter,
    nb_subtract: set_sub,
    nb_and: set_and,
    nb_xor: set_xor,
    nb_or: set_or,
    sq_length: set_len,
    sq_contains: set_contains,
  });

  t.method("__contains__(key, /)", "Whether the key is in the set.", set_contains);
  t.method("union(*others)", "A new set of the keys that are in any.", union);
  t.method("intersection(*others)", "A new set of the keys that are in all.", intersectAll);
  t.method(
    "symmetric_difference(other, /)",
    "A new set of the keys that are in just one.",
    symmetricDifference,
  );
  t.method("isdisjoint(other, /)", "Whether the two have no key in common.", isDisjoint);
  t.method("issubset(other, /)", "Whether the other has every key of this.", isSubset);
  t.method("issuperset(other, /)", "Whether this has every key of the other.", isSuperset);

  t.method("difference(*others)", "A new set of the keys that are in no other.", (self, others) =>
    others.length === 0 ? copyLike(self) : others.slice(1).reduce(subtract, difference(self, others[0])),
  );

  t.method("__reduce__()", "The state, for pickling.", (self) =>
    reduction(self.type, [listFrom(self)], callMethod(self, "__getstate__")),
  );

  t.method(
    "__sizeof__()",
    "The size in memory, in bytes.",
    ({ type, mask }) => type.basicsize + (mask > 7 ? 16 * (mask + 1) : 0),
  );
  t.generic();
}

defineType(frozensetType, (t) => {
  t.doc("An immutable, unordered collection of distinct hashable objects.");
  fillShared(t);
  t.slots({ tp_hash: frozenset_hash });

  t.onNew("frozenset(iterable=(), /)", (type, iterable) =>
    type === frozensetType && isExact(iterable, PyFrozenSet)
      ? iterable
      : updateSet(instantiate(type, PyFrozenSet), iterable),
  );

  t.method("copy()", "A frozenset of the same keys.", (self) =>
    self.type === frozensetType ? self : copyLike(self),
  );
});

defineType(setType, (t) => {
  t.doc("A mutable, unordered collection of distinct hashable objects.");
  fillShared(t);

  t.slots({
    tp_new: set_new,
    tp_hash: PyObject_HashNotImplemented,
    nb_inplace_subtract: set_isub,
    nb_inplace_and: set_iand,
    nb_inplace_xor: set_ixor,
    nb_inplace_or: set_ior,
  });

  t.onInit("set(iterable=?, /, **kwargs)", function set_init(self, iterable, keywords) {
    if (keywords !== undefined) throw typeError("set() takes no keyword arguments");
    if (self.fill > 0) self.clear();
    if (iterable !== undefined) updateSet(self, iterable);
  });

  t.method("add(object, /)", "Add a key, unless it is there.", (self, key) => self.add(key));
  t.method("clear()", "Remove every key.", (self) => self.clear());
  t.method("copy()", "A new set of the same keys.", (self) => copyLike(self));
  t.method(
    "discard(object, /)",
    "Remove a key, if it is there.",
    (self, key) => void self.discard(searchable(key)),
  );

  t.method("remove(object, /)", "Remove a key, which must be there.", (self, key) => {
    if (!self.discard(searchable(key))) throw keyError(key);
  });

  t.method("pop()", "Remove some key and return it.", (self) => {
    if (self.size === 0) throw keyError("pop from an empty set");
    const ahead = self.nextSlot(self.finger & self.mask);
    const slot = ahead < 0 ? self.nextSlot(0) : ahead;
    const key = self.keyAt(slot);
    self.removeAt(slot);
    self.finger = slot + 1;
    return key;
  });

  t.method(
    "update(*others)",
    "Add the keys of the others.",
    (self, others) => void others.reduce(updateSet, self),
  );
  t.method(
    "difference_update(*others)",
    "Remove the keys of the others.",
    (self, others) => void others.reduce(subtract, self),
  );
  t.method(
    "symmetric_difference_update(other, /)",
    "Keep the keys that are in just one.",
    (self, other) => void toggle(self, other),
  );

  t.method("intersection_update(*others)", "Keep the keys that are in all.", (self, others) => {
    replaceContents(self, intersectAll(self, others));
  });
});

function intersectAll(self: PySet, others: Value[]): PySet {
  return others.length === 0 ? copyLike(self) : others.reduce(intersection, self);
}

/** A set cannot be a key, but it can be looked for: as the frozenset that it equals. */
function searchable(key: Value): Value {
  const isUnhashableSet = key instanceof PySet && key.type.tp_hash === PyObject_HashNotImplemented;
  return isUnhashableSet ? updateSet(new PyFrozenSet(), key) : key;
}

function set_new(type: PyType): Value {
  return instantiate(type, PySet);
}

function set_repr(self: PySet): Value {
  const { name } = self.type;
  return guardedRepr(self, `${name}(...)`, () => {
    if (self.size === 0) return `${name}()`;
    const listed = `{${joinReprs({ items: toArray(self) })}}`;
    return self.type === setType ? listed : `${name}(${listed})`;
  });
}

function set_richcompare(self: PySet, other: Value, op: CompareOp): Value {
  if (!(other instanceof PySet)) return NotImplemented;
  if (isEqualityTest(op))
    return (self.size === other.size && isSubset(self, other)) === (op === CompareOp.EQ);
  if (!compareWith(self.size, other.size, op)) return false;
  return op === CompareOp.LT || op === CompareOp.LE ? isSubset(self, other) : isSubset(other, self);
}

function set_iter(self: PySet): Value {
  return new PySetIterator(self);
}

function set_len(self: PySet): number {
  return self.size;
}

function set_contains(self: PySet, key: Value): boolean {
  return self.has(searchable(key));
}

function set_sub(left: Value, right: Value): Value {
  return left instanceof PySet && right instanceof PySet ? difference(left, right) : NotImplemented;
}

function set_and(left: Value, right: Value): Value {
  return left instanceof PySet && right instanceof PySet ? intersection(left, right) : NotImplemented;
}

function set_xor(left: Value, right: Value): Value {
  return left instanceof PySet && right instanceof PySet ? symmetricDifference(left, right) : NotImplemented;
}

function set_or(left: Value, right: Value): Value {
  return left instanceof PySet && right instanceof PySet ? union(left, [right]) : NotImplemented;
}

function set_isub(self: PySet, other: Value): Value {
  return other instanceof PySet ? subtract(self, other) : NotImplemented;
}

function set_iand(self: PySet, other: Value): Value {
  if (!(other instanceof PySet)) return NotImplemented;
  replaceContents(self, intersection(self, other));
  return self;
}

function set_ixor(self: PySet, other: Value): Value {
  return other instanceof PySet ? toggle(self, other) : NotImplemented;
}

function set_ior(self: PySet, other: Value): Value {
  return other instanceof PySet ? updateSet(self, other) : NotImplemented;
}

export class PySetIterator extends PyObject {
  set: PySet | undefined;
  position = 0;
  /** The size that the set must keep; -1 once it has not. */
  expectedSize: number;
  remaining: number;

  constructor(set: PySet) {
    super();
    this.set = set;
    this.expectedSize = this.remaining = set.size;
  }

  override next(): Value | undefined {
    const { set } = this;
    if (set === undefined) return undefined;
    if (set.size !== this.expectedSize) {
      this.expectedSize = -1;
      throw runtimeError("Set changed size during iteration");
    }
    const slot = set.nextSlot(this.position);
    if (slot < 0) {
      this.set = undefined;
      return undefined;
    }
    this.position = slot + 1;
    this.remaining--;
    return set.keyAt(slot);
  }

  override takeRest(): Value[] | undefined {
    const { set } = this;
    if (set?.size !== this.expectedSize || this.position > 0) return undefined;
    this.set = undefined;
    return set.keys();
  }
}

defineType(staticType("set_iterator", PySetIterator, { flags: TypeFlag.HAVE_GC, basicsize: 48 }), (t) => {
  t.iterator();
  t.method("__length_hint__()", "How many items are left.", (self) =>
    self.set?.size === self.expectedSize ? self.remaining : 0,
  );
  t.method("__reduce__()", "The state, for pickling.", reduceToRemainder);
});
