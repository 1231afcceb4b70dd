// The bound method (Objects/classobject.c).

import { typeError } from "../core/errors.ts";
import { methodType, PyMethod } from "../core/function.ts";
import { xorHash } from "../core/hash.ts";
import { hashIdentity, isSame } from "../core/identity.ts";
import type { Keywords, Value } from "../core/object.ts";
import { None, NotImplemented } from "../core/singletons.ts";
import { CompareOp } from "../core/slots.ts";
import { isStr, str, textValue } from "../core/str.ts";
import { findAttribute, getAttr, tryGetAttr } from "../protocols/attribute.ts";
import { call, isCallable } from "../protocols/call.ts";
import { equals, isEqualityTest } from "../protocols/compare.ts";
import { reprText } from "../protocols/text.ts";
import { defineType } from "./define/type.ts";
import { reduceToAttribute } from "./descriptors/builtin.ts";

function method_vectorcall(self: PyMethod, args: Value[], keywords: Keywords): Value {
  return call(self, args, keywords);
}

/** What the method lacks comes from its function. */
function method_getattro(self: PyMethod, name: string): Value {
  return findAttribute(self, name) ?? getAttr(self.func, name);
}
method_getattro.quiet = (self: PyMethod, name: string) =>
  findAttribute(self, name) ?? tryGetAttr(self.func, name);

function method_richcompare(self: PyMethod, other: Value, op: CompareOp): Value {
  if (!(other instanceof PyMethod) || !isEqualityTest(op)) return NotImplemented;
  return (equals(self.func, other.func) && isSame(self.self, other.self)) === (op === CompareOp.EQ);
}

function method_hash({ func, self }: PyMethod): number {
  return xorHash(hashIdentity(self), func);
}

function method_repr({ func, self }: PyMethod): Value {
  const name = tryGetAttr(func, "__qualname__") ?? tryGetAttr(func, "__name__");
  return str(`<bound method ${isStr(name) ? textValue(name) : "?"} of ${reprText(self)}>`);
}

defineType(methodType, (t) => {
  t.doc("A callable together with its first argument.");
  t.slots({
    tp_call: method_vectorcall,
    tp_getattro: method_getattro,
    tp_richcompare: method_richcompare,
    tp_hash: method_hash,
    tp_repr: method_repr,
  });
  t.onNew("method(function, instance, /)", (_, func, self) => {
    if (!isCallable(func)) throw typeError("first argument must be callable");
    if (self === None) throw typeError("instance must not be None");
    return new PyMethod(func, self);
  });
  t.member("__func__", ({ func }) => func);
  t.member("__self__", ({ self }) => self);
  t.getset("__doc__", ({ func }) => getAttr(func, "__doc__"));
  t.method("__reduce__()", "The state, for pickling.", ({ func, self }) =>
    reduceToAttribute(self, getAttr(func, "__name__")),
  );
});
