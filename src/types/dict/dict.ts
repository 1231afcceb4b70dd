// The dict type (Objects/dictobject.c). Its table is in core/dict.ts.

import { dictType, PyDict } from "../../core/dict.ts";
import { usableEntries } from "../../core/dict-table.ts";
import { keyError } from "../../core/errors.ts";
import { instantiate } from "../../core/instantiate.ts";
import type { Value } from "../../core/object.ts";
import { NotImplemented } from "../../core/singletons.ts";
import { CompareOp } from "../../core/slots.ts";
import { poll } from "../../core/thread.ts";
import { PyTuple } from "../../core/tuple.ts";
import type { PyType } from "../../core/type.ts";
import { callSpecial, PyObject_GenericGetAttr } from "../../protocols/attribute.ts";
import { equals, isEqualityTest } from "../../protocols/compare.ts";
import { guardedRepr, reprText } from "../../protocols/text.ts";
import { PyObject_HashNotImplemented } from "../define/inherit.ts";
import { defineType } from "../define/type.ts";
import { PyDictKeyIterator, reversedKeys } from "./iterators.ts";
import { copyDict, findKeyOf, fromKeys, updateDict } from "./merge.ts";
import { PyDictItems, PyDictKeys, PyDictValues } from "./views.ts";

defineType(dictType, (t) => {
  t.doc(
    "A mapping that keeps its keys in order of insertion, made from a mapping, from pairs or from keywords.",
  );

  t.slots({
    tp_new: dict_new,
    tp_repr: dict_repr,
    tp_hash: PyObject_HashNotImplemented,
    tp_getattro: PyObject_GenericGetAttr,
    tp_richcompare: dict_richcompare,
    tp_iter: dict_iter,
    nb_or: dict_or,
    nb_inplace_or: dict_ior,
    mp_length: dict_length,
    mp_subscript: dict_subscript,
    mp_ass_subscript: dict_ass_sub,
    sq_contains: PyDict_Contains,
  });

  t.onInit("dict(iterable=?, /, **kwargs)", function dict_init(self, iterable, keywords) {
    updateDict(self, iterable, keywords);
  });

  t.method("__contains__(key, /)", "Whether the dict has the key.", PyDict_Contains);
  t.method("__getitem__(key, /)", "The key's value.", dict_subscript);
  t.method(
    "get(key, default=None, /)",
    "The key's value, or the default.",
    (self, key, fallback) => self.get(key) ?? fallback,
  );
  t.method(
    "setdefault(key, default=None, /)",
    "The key's value, which is set to the default if it has none.",
    setDefault,
  );

  t.method("pop(key, default=?, /)", "Remove a key and return its value, or else the default.", popKey);

  t.method("popitem()", "Remove the newest item and return it.", (self) => {
    if (self.size === 0) throw keyError("popitem(): dictionary is empty");
    let entry = self.keys.length - 1;
    while (self.keys[entry] === undefined) entry--;
    return new PyTuple([self.keys[entry] as Value, self.removeEntry(entry, true)]);
  });

  t.method("keys()", "A live, set-like view of the keys.", (self) => new PyDictKeys(self));
  t.method("items()", "A live, set-like view of the items.", (self) => new PyDictItems(self));
  t.method("values()", "A live view of the values.", (self) => new PyDictValues(self));
  t.method(
    "update(other=?, /, **kwargs)",
    "Set items from a mapping or from pairs, then from the keywords.",
    updateDict,
  );
  t.classMethod(
    "fromkeys(iterable, value=None, /)",
    "A new dict in which each key has the same value.",
    fromKeys,
  );
  t.method("clear()", "Remove every item.", (self) => self.clear());
  t.method("copy()", "A new dict of the same items.", copyDict);
  t.method("__reversed__()", "An iterator from the newest key to the oldest.", reversedKeys);
  t.method("__sizeof__()", "The size in memory, in bytes.", dictSizeOf);
  t.generic();
});

export function popKey(self: PyDict, key: Value, fallback: Value | undefined): Value {
  const value = (self.size === 0 ? undefined : self.delete(key)) ?? fallback;
  if (value === undefined) throw keyError(key);
  return value;
}

export function setDefault(self: PyDict, key: Value, fallback: Value): Value {
  const entry = self.find(key);
  if (entry >= 0) return self.values[entry] as Value;
  self.insert(key, fallback);
  return fallback;
}

/** The bytes in each of `dk_indices`. */
export function indexSize(log2Size: number): number {
  return log2Size < 8 ? 1 : log2Size < 16 ? 2 : 4;
}

export function dictSizeOf({ type, log2Size, general }: PyDict): number {
  if (log2Size === 0) return type.basicsize;
  return (
    type.basicsize + 32 + indexSize(log2Size) * 2 ** log2Size + usableEntries(log2Size) * (general ? 24 : 16)
  );
}

function dict_new(type: PyType): Value {
  return instantiate(type, PyDict);
}

function dict_repr(self: PyDict): Value {
  return guardedRepr(self, "{...}", () => {
    const parts: string[] = [];
    for (let entry = 0; entry < self.keys.length; entry++) {
      const key = self.keys[entry];
      const value = self.values[entry] as Value;
      if (key !== undefined) parts.push(`${reprText(key)}: ${reprText(value)}`);
    }
    return `{${parts.join(", ")}}`;
  });
}

export function dictsEqual(left: PyDict, right: PyDict): boolean {
  if (left.size !== right.size) return false;
  for (let entry = 0; entry < left.keys.length; entry++) {
    const value = left.values[entry];
    if (value === undefined) continue;
    const found = findKeyOf(right, left, entry);
    if (found < 0 || !equals(value, right.values[found] as Value)) return false;
    poll();
  }
  return true;
}

function dict_richcompare(self: PyDict, other: Value, op: CompareOp): Value {
  if (!(other instanceof PyDict) || !isEqualityTest(op)) return NotImplemented;
  return dictsEqual(self, other) === (op === CompareOp.EQ);
}

function dict_iter(self: PyDict): Value {
  return new PyDictKeyIterator(self);
}

function dict_or(left: Value, right: Value): Value {
  return left instanceof PyDict && right instanceof PyDict ? dict_ior(copyDict(left), right) : NotImplemented;
}

function dict_ior(self: PyDict, other: Value): Value {
  updateDict(self, other);
  return self;
}

function dict_length(self: PyDict): number {
  return self.size;
}

function dict_subscript(self: PyDict, key: Value): Value {
  return self.get(key) ?? missingValue(self, key);
}

/** What a subscript comes to when the dict lacks the key. */
export function missingValue(self: PyDict, key: Value): Value {
  const value = self.type === dictType ? undefined : callSpecial(self, "__missing__", [key]);
  if (value === undefined) throw keyError(key);
  return value;
}

function dict_ass_sub(self: PyDict, key: Value, value: Value | undefined): void {
  if (value !== undefined) self.set(key, value);
  else if (self.delete(key) === undefined) throw keyError(key);
}

function PyDict_Contains(self: PyDict, key: Value): boolean {
  return self.has(key);
}
