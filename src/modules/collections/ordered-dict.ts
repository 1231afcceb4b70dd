// The OrderedDict type, its views and its iterator (Objects/odictobject.c).

import { PyDict } from "../../core/dict.ts";
import { keyError, runtimeError, valueError } from "../../core/errors.ts";
import { instantiate } from "../../core/instantiate.ts";
import { isExact, type Layout, PyObject, type Value } from "../../core/object.ts";
import { None, NotImplemented } from "../../core/singletons.ts";
import { CompareOp } from "../../core/slots.ts";
import { emptyTuple, PyTuple } from "../../core/tuple.ts";
import { type PyType, staticType, TypeFlag } from "../../core/type.ts";
import { shortTypeName } from "../../core/type-of.ts";
import { callMethod, tryGetAttr } from "../../protocols/attribute.ts";
import { call0, call1 } from "../../protocols/call.ts";
import { equals, isEqualityTest } from "../../protocols/compare.ts";
import { drain, forEach, getIter } from "../../protocols/iteration.ts";
import { contains, getItem, length, setItem } from "../../protocols/sequence.ts";
import { guardedRepr, reprText } from "../../protocols/text.ts";
import { defineType } from "../../types/define/type.ts";
import { dictSizeOf, dictsEqual, popKey, setDefault } from "../../types/dict/dict.ts";
import { type EntryReader, itemAt, keyAt, valueAt } from "../../types/dict/iterators.ts";
import { copyDict, fromKeys } from "../../types/dict/merge.ts";
import {
  dictItemsType,
  dictKeysType,
  dictValuesType,
  PyDictItems,
  PyDictKeys,
  PyDictValues,
  type PyDictView,
} from "../../types/dict/views.ts";
import { reduceToRemainder } from "../../types/reduce-iterator.ts";
import { iteratesAsTuple } from "../../types/tuple/tuple.ts";
import { type Link, orderedDictType, PyOrderedDict } from "./linked-dict.ts";

defineType(orderedDictType, (t) => {
  t.doc("A dict whose order counts in comparisons, and can be changed.");

  t.slots({
    tp_new: (type) => instantiate(type, PyOrderedDict),
    tp_repr: odict_repr,
    tp_richcompare: odict_richcompare,
    tp_iter: (self) => new PyOrderedDictIterator(self, keyAt, false),
    nb_or: odict_or,
    nb_inplace_or: (self, other) => update(self, other),
  });

  t.onInit("OrderedDict(other=?, /, **kwargs)", update);
  t.method(
    "update(other=?, /, **kwargs)",
    "Set items from a mapping or from pairs, then from the keywords.",
    (self, other, keywords) => {
      update(self, other, keywords);
    },
  );
  t.classMethod(
    "fromkeys(iterable, value=None)",
    "A new one in which each key has the same value.",
    fromKeys,
  );

  t.method(
    "setdefault(key, default=None)",
    "The key's value, which is set to the default if it has none.",
    (self, key, fallback) => {
      if (self.type === orderedDictType) return setDefault(self, key, fallback);
      if (contains(self, key)) return getItem(self, key);
      setItem(self, key, fallback);
      return fallback;
    },
  );

  t.method("pop(key, default=?)", "Remove a key and return its value, or else the default.", popKey);

  t.method("popitem(last: bool = True)", "Remove the last or the first item and return it.", (self, last) => {
    if (self.size === 0) throw keyError("dictionary is empty");
    const { entry } = last ? self.root.previous : self.root.next;
    return new PyTuple([self.keys[entry] as Value, self.removeEntry(entry, false)]);
  });

  t.method(
    "move_to_end(key, last: bool = True)",
    "Move an item to the end or to the beginning.",
    (self, key, last) => {
      const entry = self.find(key);
      if (entry < 0) throw keyError(key);
      self.moveToEnd(entry, last);
    },
  );

  t.method("copy()", "A new one of the same items.", (self) => {
    if (self.type === orderedDictType) return self.copy();
    const copy = call0(self.type);
    for (const key of drain(new PyOrderedDictIterator(self, keyAt, false)))
      setItem(copy, key, getItem(self, key));
    return copy;
  });

  t.method("keys()", "A live, set-like view of the keys.", (self) => instantiate(keysType, PyDictKeys, self));
  t.method("values()", "A live view of the values.", (self) => instantiate(valuesType, PyDictValues, self));
  t.method("items()", "A live, set-like view of the items.", (self) =>
    instantiate(itemsType, PyDictItems, self),
  );
  t.method(
    "__reversed__()",
    "An iterator from the last key to the first.",
    (self) => new PyOrderedDictIterator(self, keyAt, true),
  );

  t.method(
    "__reduce__()",
    "The state, for pickling.",
    (self) =>
      new PyTuple([
        self.type,
        emptyTuple,
        callMethod(self, "__getstate__"),
        None,
        getIter(callMethod(self, "items")),
      ]),
  );

  t.method(
    "__sizeof__()",
    "The size in memory, in bytes.",
    (self) => dictSizeOf(self) + (self.log2Size === 0 ? 0 : 8 * 2 ** self.log2Size) + 32 * self.size,
  );
  t.instanceDict();
});

/** Unlike `dict.update`, this goes through a subclass's `__setitem__`. */
function update(self: Value, other: Value | undefined, keywords?: PyDict): Value {
  if (isExact(other ?? None, PyDict)) {
    for (const [key, value] of (other as PyDict).entries()) setItem(self, key, value);
  } else if (other !== undefined) {
    const keys = tryGetAttr(other, "keys");
    const items = keys === undefined ? tryGetAttr(other, "items") : undefined;
    if (keys !== undefined) forEach(call0(keys), (key) => setItem(self, key, getItem(other, key)));
    else forEach(items === undefined ? other : call0(items), (pair) => setPair(self, pair));
  }
  return keywords === undefined ? self : update(self, keywords);
}

function setPair(self: Value, pair: Value): void {
  if (iteratesAsTuple(pair) && pair.items.length === 2) {
    setItem(self, pair.items[0], pair.items[1]);
    return;
  }
  const iterator = getIter(pair);
  const key = iterator.next();
  if (key === undefined) throw valueError("need more than 0 values to unpack");
  const value = iterator.next();
  if (value === undefined) throw valueError("need more than 1 value to unpack");
  if (iterator.next() !== undefined) throw valueError("too many values to unpack (expected 2)");
  setItem(self, key, value);
}

function odict_or(left: Value, right: Value): Value {
  if (!(left instanceof PyDict && right instanceof PyDict)) return NotImplemented;
  return update(call1(left instanceof PyOrderedDict ? left.type : right.type, left), right);
}

function odict_repr(self: PyOrderedDict): Value {
  return guardedRepr(
    self,
    "...",
    () => `${shortTypeName(self)}(${length(self) === 0 ? "" : reprText(copyDict(self))})`,
  );
}

function odict_richcompare(self: PyOrderedDict, other: Value, op: CompareOp): Value {
  if (!(other instanceof PyDict) || !isEqualityTest(op)) return NotImplemented;
  const isEqual =
    dictsEqual(self, other) && (!(other instanceof PyOrderedDict) || haveSameOrder(self, other));
  return isEqual === (op === CompareOp.EQ);
}

function haveSameOrder(left: PyOrderedDict, right: PyOrderedDict): boolean {
  const [own, theirs] = [left, right].map((dict) => new PyOrderedDictIterator(dict, keyAt, false));
  for (;;) {
    const a = own.next();
    const b = theirs.next();
    if (a === undefined || b === undefined) return a === b;
    if (!equals(a, b)) return false;
  }
}

class PyOrderedDictIterator extends PyObject {
  /** Dropped at the end. */
  dictionary: PyOrderedDict | undefined;
  link: Link;
  readonly state: number;

  constructor(
    dictionary: PyOrderedDict,
    readonly read: EntryReader,
    readonly backwards: boolean,
  ) {
    super();
    this.link = backwards ? dictionary.root.previous : dictionary.root.next;
    this.dictionary = dictionary;
    this.state = dictionary.state;
  }

  override next(): Value | undefined {
    const { dictionary, link } = this;
    if (dictionary === undefined || link.entry < 0) {
      this.dictionary = undefined;
      return undefined;
    }
    if (dictionary.state !== this.state) {
      this.dictionary = undefined;
      throw runtimeError("OrderedDict mutated during iteration");
    }
    this.link = this.backwards ? link.previous : link.next;
    return this.read(dictionary, link.entry);
  }
}

defineType(
  staticType("odict_iterator", PyOrderedDictIterator, { flags: TypeFlag.HAVE_GC, basicsize: 64 }),
  (t) => {
    t.iterator();
    t.method("__reduce__()", "The state, for pickling.", reduceToRemainder);
  },
);

function defineView(name: string, base: PyType, read: EntryReader): PyType {
  const type = staticType(name, base.layout as Layout<PyDictView>, { base });
  const iterate = (view: PyDictView, backwards: boolean) =>
    new PyOrderedDictIterator(view.dictionary as PyOrderedDict, read, backwards);
  defineType(type, (t) => {
    t.slots({ tp_iter: (self) => iterate(self, false) });
    t.method("__reversed__()", "An iterator from the last to the first.", (self) => iterate(self, true));
  });
  return type;
}

const keysType = defineView("odict_keys", dictKeysType, keyAt);
const valuesType = defineView("odict_values", dictValuesType, valueAt);
const itemsType = defineView("odict_items", dictItemsType, itemAt);
