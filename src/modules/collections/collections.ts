// `_collections`, with the helpers of `namedtuple` and `Counter` (Modules/_collectionsmodule.c).

import { BinaryOp } from "../../compiler/opcodes.ts";
import { PyTupleGetter } from "../../core/descriptors.ts";
import { dictType, PyDict } from "../../core/dict.ts";
import { attributeError, indexError, typeError } from "../../core/errors.ts";
import type { Value } from "../../core/object.ts";
import { classChanges } from "../../core/shortcuts.ts";
import { None } from "../../core/singletons.ts";
import { str } from "../../core/str.ts";
import { poll } from "../../core/thread.ts";
import { PyTuple } from "../../core/tuple.ts";
import type { PyType } from "../../core/type.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import { typeName, typeOf } from "../../core/type-of.ts";
import { getAttr } from "../../protocols/attribute.ts";
import { call2 } from "../../protocols/call.ts";
import { forEach, getIter } from "../../protocols/iteration.ts";
import { binaryOp } from "../../protocols/number.ts";
import { setItem } from "../../protocols/sequence.ts";
import { reprText } from "../../protocols/text.ts";
import { defineModule } from "../../types/define/module.ts";
import { defineType } from "../../types/define/type.ts";
import { successor } from "../../types/iterators/adapters.ts";
import { reduction } from "../../types/reduce-iterator.ts";
import { defaultDictType } from "./default-dict.ts";
import { dequeIteratorType, dequeReverseIteratorType } from "./deque.ts";
import { orderedDictType } from "./linked-dict.ts";
import { dequeType } from "./ring.ts";
import "./ordered-dict.ts";

defineModule("_collections", "Containers behind the collections module.", (m) => {
  m.types(
    dequeType,
    defaultDictType,
    orderedDictType,
    dequeIteratorType,
    dequeReverseIteratorType,
    tupleGetterType,
  );
  m.function(
    "_count_elements(mapping, iterable, /)",
    "Add one to the mapping's count of each item.",
    countElements,
  );
});

function increment(count: Value): Value {
  return typeof count === "number" ? successor(count) : binaryOp(count, 1, BinaryOp.ADD);
}

let plainAsOf = { type: dictType as PyType, changes: -1 };

/** Whether a subclass leaves `get` and `__setitem__` to dict. The latest such answer is remembered. */
function isPlainMapping(type: PyType): boolean {
  if (type === plainAsOf.type && plainAsOf.changes === classChanges.count) return true;
  if (["get", "__setitem__"].some((name) => type.lookup(name) !== dictType.lookup(name))) return false;
  plainAsOf = { type, changes: classChanges.count };
  return true;
}

function countElements(mapping: Value, iterable: Value): void {
  const type = typeOf(mapping);

  if (!(mapping instanceof PyDict && isPlainMapping(type))) {
    const get = getAttr(mapping, "get");
    forEach(iterable, (key) => setItem(mapping, key, increment(call2(get, key, 0))));
    return;
  }
  const iterator = getIter(iterable);
  for (let key = iterator.next(); key !== undefined; key = iterator.next()) {
    const entry = mapping.find(key);
    const count = entry < 0 ? undefined : mapping.values[entry];
    if (count === undefined) mapping.insert(key, 1);
    else if (typeof count === "number") mapping.replace(entry, successor(count));
    else mapping.set(key, increment(count));
    poll();
  }
}

const tupleGetterType = staticType("collections._tuplegetter", PyTupleGetter, {
  flags: TypeFlag.HAVE_GC,
  basicsize: 32,
});

defineType(tupleGetterType, (t) => {
  t.slots({
    tp_repr: (self) => str(`${self.type.qualname}(${self.index}, ${reprText(self.doc)})`),
    tp_descr_get: tuplegetter_descr_get,
    tp_descr_set(_self, _instance, value) {
      throw attributeError(value === undefined ? "can't delete attribute" : "can't set attribute");
    },
  });
  t.onNew("_tuplegetter(index: ssize, doc, /)", (_type, index, doc) => new PyTupleGetter(index, doc));
  t.method("__reduce__()", "The state, for pickling.", (self) =>
    reduction(self.type, [self.index, self.doc]),
  );
  t.member(
    "__doc__",
    (self) => self.doc,
    (self, doc) => {
      self.doc = doc ?? None;
    },
  );
});

function tuplegetter_descr_get(self: PyTupleGetter, instance: Value | undefined): Value {
  if (instance instanceof PyTuple) {
    if (self.index < 0 || self.index >= instance.size) throw indexError("tuple index out of range");
    return instance.at(self.index);
  }
  if (instance === undefined || instance === None) return self;
  throw typeError(
    `descriptor for index '${self.index}' for tuple subclasses doesn't apply to '${typeName(instance)}' object`,
  );
}
