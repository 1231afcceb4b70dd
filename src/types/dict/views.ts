// What `keys()`, `values()` and `items()` give: live views of a dict. Keys and items behave as sets.

import { PyDict } from "../../core/dict.ts";
import { isExact, PyObject, type Value } from "../../core/object.ts";
import { PySet } from "../../core/set.ts";
import { NotImplemented } from "../../core/singletons.ts";
import { CompareOp } from "../../core/slots.ts";
import { poll } from "../../core/thread.ts";
import { PyTuple } from "../../core/tuple.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import { PyObject_GenericGetAttr } from "../../protocols/attribute.ts";
import { compareWith, equals } from "../../protocols/compare.ts";
import { forEach, getIter } from "../../protocols/iteration.ts";
import { contains, length } from "../../protocols/sequence.ts";
import { guardedRepr, reprText } from "../../protocols/text.ts";
import { defineType, type TypeBuilder } from "../define/type.ts";
import { listFrom } from "../list/edit.ts";
import { intersection, setFrom, subtract, toggle, updateSet } from "../set/algebra.ts";
import {
  PyDictItemIterator,
  PyDictKeyIterator,
  PyDictValueIterator,
  reversedItems,
  reversedKeys,
  reversedValues,
} from "./iterators.ts";
import { PyMappingProxy } from "./mapping-proxy.ts";
import { copyDict } from "./merge.ts";

export abstract class PyDictView extends PyObject {
  constructor(readonly dictionary: PyDict) {
    super();
  }
}

export class PyDictKeys extends PyDictView {}
export class PyDictValues extends PyDictView {}
export class PyDictItems extends PyDictView {}

const options = { flags: TypeFlag.HAVE_GC, basicsize: 24 };
export const dictKeysType = staticType("dict_keys", PyDictKeys, options);
export const dictValuesType = staticType("dict_values", PyDictValues, options);
export const dictItemsType = staticType("dict_items", PyDictItems, options);

function fillView(t: TypeBuilder<PyDictView>, reversed: (dict: PyDict) => Value): void {
  t.slots({ tp_repr: dictview_repr, tp_getattro: PyObject_GenericGetAttr, sq_length: dictview_len });
  t.method("__reversed__()", "An iterator from the newest entry to the oldest.", (self) =>
    reversed(self.dictionary),
  );
  t.getset("mapping", (self) => new PyMappingProxy(self.dictionary));
}

function fillSetLike(t: TypeBuilder<PyDictView>): void {
  t.slots({
    tp_richcompare: dictview_richcompare,
    nb_subtract: dictviews_sub,
    nb_and: _PyDictView_Intersect,
    nb_xor: dictviews_xor,
    nb_or: dictviews_or,
  });

  t.method("isdisjoint(other, /)", "Whether the two have nothing in common.", (self, other) => {
    if (self === other) return self.dictionary.size === 0;
    const isOtherLarger = isSetLike(other) && length(other) > self.dictionary.size;
    return isOtherLarger ? everyMembershipIs(false, self, other) : everyMembershipIs(false, other, self);
  });
}

defineType(dictKeysType, (t) => {
  fillView(t, reversedKeys);
  fillSetLike(t);
  t.slots({ tp_iter: dictkeys_iter, sq_contains: dictkeys_contains });
});

defineType(dictValuesType, (t) => {
  fillView(t, reversedValues);
  t.slots({ tp_iter: dictvalues_iter });
});

defineType(dictItemsType, (t) => {
  fillView(t, reversedItems);
  fillSetLike(t);
  t.slots({ tp_iter: dictitems_iter, sq_contains: dictitems_contains });
});

function dictkeys_iter(self: PyDictView): Value {
  return new PyDictKeyIterator(self.dictionary);
}

function dictvalues_iter(self: PyDictView): Value {
  return new PyDictValueIterator(self.dictionary);
}

function dictitems_iter(self: PyDictView): Value {
  return new PyDictItemIterator(self.dictionary);
}

function dictkeys_contains(self: PyDictView, key: Value): boolean {
  return self.dictionary.has(key);
}

function dictitems_contains(self: PyDictView, item: Value): boolean {
  if (!(item instanceof PyTuple) || item.items.length !== 2) return false;
  const value = self.dictionary.get(item.items[0]);
  return value !== undefined && equals(value, item.items[1]);
}

function dictview_len(self: PyDictView): number {
  return self.dictionary.size;
}

function dictview_repr(self: PyDictView): Value {
  return guardedRepr(self, "...", () => `${self.type.name}(${reprText(listFrom(self))})`);
}

function isSetLike(value: Value): boolean {
  return value instanceof PySet || value instanceof PyDictKeys || value instanceof PyDictItems;
}

/** Whether `item in container` gives `expected` for each of the items. */
function everyMembershipIs(expected: boolean, items: Value, container: Value): boolean {
  const iterator = getIter(items);
  for (let item = iterator.next(); item !== undefined; item = iterator.next()) {
    if (contains(container, item) !== expected) return false;
    poll();
  }
  return true;
}

function dictview_richcompare(self: PyDictView, other: Value, op: CompareOp): Value {
  if (!isSetLike(other)) return NotImplemented;
  if (op === CompareOp.NE) return !dictview_richcompare(self, other, CompareOp.EQ);
  if (!compareWith(self.dictionary.size, length(other), op)) return false;
  const isSuperset = op === CompareOp.GT || op === CompareOp.GE;
  return isSuperset ? everyMembershipIs(true, other, self) : everyMembershipIs(true, self, other);
}

function toSet(operand: Value): PySet {
  return setFrom(
    operand instanceof PyDictKeys && isExact(operand.dictionary, PyDict) ? operand.dictionary : operand,
  );
}

function dictviews_sub(left: Value, right: Value): Value {
  return subtract(toSet(left), right);
}

function dictviews_or(left: Value, right: Value): Value {
  return updateSet(toSet(left), right);
}

function _PyDictView_Intersect(left: Value, right: Value): Value {
  const isView = (operand: Value): operand is PyDictView =>
    operand instanceof PyDictView && isSetLike(operand);
  const [view, other] = isView(left) ? [left, right] : [right as PyDictView, left];
  const { size } = view.dictionary;
  if (isExact(other, PySet) && size <= other.size) return intersection(other, view);
  const [searched, visited] = isView(other) && other.dictionary.size > size ? [other, view] : [view, other];
  const result = new PySet();
  forEach(visited, (item) => {
    if (contains(searched, item)) result.add(item);
  });
  return result;
}

function dictviews_xor(left: Value, right: Value): Value {
  if (!(left instanceof PyDictItems && right instanceof PyDictItems)) return toggle(toSet(left), right);
  // Items that the two share are never hashed, so their values need not be hashable.
  const unmatched = copyDict(left.dictionary);
  const result = new PySet();
  for (const [key, value] of right.dictionary.entries()) {
    const own = unmatched.get(key);
    if (own !== undefined && equals(own, value)) unmatched.delete(key);
    else result.add(new PyTuple([key, value]));
  }
  return updateSet(result, new PyDictItems(unmatched));
}
