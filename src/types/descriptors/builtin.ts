// builtin_function_or_method (Objects/methodobject.c).

import { builtinType, type Native, PyBuiltin } from "../../core/descriptors.ts";
import { xorHash } from "../../core/hash.ts";
import { hooks } from "../../core/hooks.ts";
import { hashIdentity, hexId } from "../../core/identity.ts";
import { PyModule } from "../../core/module.ts";
import type { Keywords, Value } from "../../core/object.ts";
import { None, NotImplemented } from "../../core/singletons.ts";
import { CompareOp } from "../../core/slots.ts";
import { str } from "../../core/str.ts";
import { PyType } from "../../core/type.ts";
import { typeName, typeOf } from "../../core/type-of.ts";
import { getAttr } from "../../protocols/attribute.ts";
import { isEqualityTest } from "../../protocols/compare.ts";
import { strText } from "../../protocols/text.ts";
import { NativeFunction } from "../define/native.ts";
import { defineType, type TypeBuilder } from "../define/type.ts";
import { reduction } from "../reduce-iterator.ts";

/** How a named thing is pickled: as `getattr(owner, name)`. */
export function reduceToAttribute(owner: Value, name: Value): Value {
  return reduction(hooks.builtins.get("getattr") ?? None, [owner, name]);
}

export function defineNativeDocs<Self extends { native: Native }>(t: TypeBuilder<Self>): void {
  t.getset("__doc__", ({ native }) => (native.doc === undefined ? None : str(native.doc)));
  t.getset("__text_signature__", ({ native }) => str(native.textSignature));
}

function receiverOf({ self }: PyBuiltin): Value | undefined {
  return self instanceof PyModule ? undefined : self;
}

function cfunction_call(self: PyBuiltin, args: Value[], keywords: Keywords): Value {
  return self.native.call(self.self, args, 0, keywords);
}

function meth_repr(self: PyBuiltin): Value {
  const receiver = receiverOf(self);
  if (receiver === undefined) return `<built-in function ${self.native.name}>`;
  return str(`<built-in method ${self.native.name} of ${typeName(receiver)} object at ${hexId(receiver)}>`);
}

function meth_richcompare(self: PyBuiltin, other: Value, op: CompareOp): Value {
  if (!(other instanceof PyBuiltin) || !isEqualityTest(op)) return NotImplemented;
  return (self.native === other.native && self.self === other.self) === (op === CompareOp.EQ);
}

function meth_hash(self: PyBuiltin): number {
  return xorHash(hashIdentity(self.self ?? None), self.native.name);
}

defineType(builtinType, (t) => {
  t.slots({
    tp_call: cfunction_call,
    tp_repr: meth_repr,
    tp_richcompare: meth_richcompare,
    tp_hash: meth_hash,
  });
  defineNativeDocs(t);
  t.getset("__name__", (self) => self.native.name);
  t.getset("__self__", ({ self, native }) => {
    const isStaticMethod = self instanceof PyType && native instanceof NativeFunction && !native.takesSelf;
    return isStaticMethod ? None : (self ?? None);
  });
  t.getset("__qualname__", (self) => {
    const receiver = receiverOf(self);
    if (receiver === undefined) return self.native.name;
    return str(
      `${strText(getAttr(receiver instanceof PyType ? receiver : typeOf(receiver), "__qualname__"))}.${self.native.name}`,
    );
  });
  t.member(
    "__module__",
    (self) => self.module ?? None,
    (self, module) => {
      self.module = module;
    },
  );
  t.method("__reduce__()", "The state, for pickling.", (self) => {
    const receiver = receiverOf(self);
    return receiver === undefined ? self.native.name : reduceToAttribute(receiver, self.native.name);
  });
});
