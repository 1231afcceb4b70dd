// The defaultdict type (Modules/_collectionsmodule.c).

import { delegating } from "../../core/delegation.ts";
import { dictType, PyDict } from "../../core/dict.ts";
import { keyError, typeError } from "../../core/errors.ts";
import { instantiate } from "../../core/instantiate.ts";
import type { Value } from "../../core/object.ts";
import { None, NotImplemented } from "../../core/singletons.ts";
import { type Str, str, textValue } from "../../core/str.ts";
import { PyTuple, tuple } from "../../core/tuple.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import { shortTypeName, typeName } from "../../core/type-of.ts";
import { callMethod } from "../../protocols/attribute.ts";
import { call0, call2, isCallable } from "../../protocols/call.ts";
import { getIter } from "../../protocols/iteration.ts";
import { setItem } from "../../protocols/sequence.ts";
import { guardedRepr, reprText } from "../../protocols/text.ts";
import { defineType } from "../../types/define/type.ts";
import { mergeMapping, updateDict } from "../../types/dict/merge.ts";

export class PyDefaultDict extends delegating(PyDict) {
  factory: Value = None;
}

export const defaultDictType = staticType("collections.defaultdict", PyDefaultDict, {
  base: dictType,
  flags: TypeFlag.BASETYPE | TypeFlag.HAVE_GC,
  basicsize: 56,
});

defineType(defaultDictType, (t) => {
  t.doc("A dict that calls a factory to make the value of a missing key.");
  t.slots({ tp_new: (type) => instantiate(type, PyDefaultDict), tp_repr: defdict_repr, nb_or: defdict_or });

  t.onInit("defaultdict(default_factory=None, other=?, /, **kwargs)", (self, factory, other, keywords) => {
    if (factory !== None && !isCallable(factory)) throw typeError("first argument must be callable or None");
    self.factory = factory;
    updateDict(self, other, keywords);
  });

  t.method("__missing__(key, /)", "Store a new value for the key and return it.", (self, key) => {
    if (self.factory === None) throw keyError(key);
    const value = call0(self.factory);
    setItem(self, key, value);
    return value;
  });

  for (const name of ["copy", "__copy__"] as const) {
    t.method(`${name}()`, "A new one with the same factory and items.", (self) =>
      call2(self.type, self.factory, self),
    );
  }

  t.method("__reduce__()", "The state, for pickling.", (self) => {
    const args = tuple(self.factory === None ? [] : [self.factory]);
    return new PyTuple([self.type, args, None, None, getIter(callMethod(self, "items"))]);
  });

  t.member(
    "default_factory",
    (self) => self.factory,
    (self, factory) => {
      self.factory = factory ?? None;
    },
  );
  t.generic();
});

function defdict_repr(self: PyDefaultDict): Value {
  const items = textValue(dictType.tp_repr(self) as Str);
  // A bound method's repr shows its object, which may be this dict.
  const factory = guardedRepr(self.factory, "...", () => reprText(self.factory));
  return str(`${shortTypeName(self)}(${textValue(factory)}, ${items})`);
}

function defdict_or(left: Value, right: Value): Value {
  if (!(left instanceof PyDict && right instanceof PyDict)) return NotImplemented;
  const { type, factory } = left instanceof PyDefaultDict ? left : (right as PyDefaultDict);
  const result = call2(type, factory, left);
  if (!(result instanceof PyDict))
    throw typeError(`${type.name}() must return a dict, not ${typeName(result)}`);
  mergeMapping(result, right);
  return result;
}
