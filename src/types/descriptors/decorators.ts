// staticmethod and classmethod (Objects/funcobject.c).

import { classMethodType, PyClassMethod, PyStaticMethod, staticMethodType } from "../../core/descriptors.ts";
import { runtimeError } from "../../core/errors.ts";
import { PyFunction, PyMethod } from "../../core/function.ts";
import { instantiate } from "../../core/instantiate.ts";
import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { str } from "../../core/str.ts";
import { typeOf } from "../../core/type-of.ts";
import { setAttr, tryGetAttr } from "../../protocols/attribute.ts";
import { call } from "../../protocols/call.ts";
import { isTrue } from "../../protocols/compare.ts";
import { reprText } from "../../protocols/text.ts";
import { defineType, type TypeBuilder } from "../define/type.ts";

type Decorator = PyStaticMethod | PyClassMethod;

export function isAbstract(value: Value | undefined): boolean {
  return value !== undefined && isTrue(tryGetAttr(value, "__isabstractmethod__") ?? false);
}

function wrappedBy(self: Decorator): Value {
  if (self.callable === undefined) throw runtimeError(`uninitialized ${self.type.name} object`);
  return self.callable;
}

function defineDecorator(t: TypeBuilder<Decorator>, layout: typeof PyStaticMethod): void {
  const { name } = t.type;
  t.slots({
    tp_new: (type) => instantiate(type, layout, undefined),
    tp_repr: ({ callable }) => str(`<${name}(${callable === undefined ? "<NULL>" : reprText(callable)})>`),
  });
  t.onInit(`${name as "decorator"}(function, /)`, (self, callable) => {
    self.callable = callable;
    for (const copied of ["__module__", "__name__", "__qualname__", "__doc__", "__annotations__"]) {
      const value = tryGetAttr(callable, copied);
      if (value !== undefined) setAttr(self, copied, value);
    }
  });
  for (const alias of ["__func__", "__wrapped__"]) t.member(alias, (self) => self.callable ?? None);
  t.getset("__isabstractmethod__", (self) => isAbstract(self.callable));
  t.instanceDict();
}

function sm_descr_get(self: Decorator): Value {
  return wrappedBy(self);
}

defineType(staticMethodType, (t) => {
  t.doc("A function in a class that is given neither the instance nor the class.");
  defineDecorator(t, PyStaticMethod);
  t.slots({
    tp_descr_get: sm_descr_get,
    tp_call: (self, args, keywords) => call(wrappedBy(self), args, keywords),
  });
});

function cm_descr_get(self: Decorator, instance: Value | undefined, owner: Value | undefined): Value {
  const callable = wrappedBy(self);
  const cls = owner ?? typeOf(instance as Value);
  const get = callable instanceof PyFunction ? undefined : typeOf(callable).tp_descr_get;
  return get === undefined ? new PyMethod(callable, cls) : get(callable, cls, cls);
}

defineType(classMethodType, (t) => {
  t.doc("A function in a class that is given the class as its first argument.");
  defineDecorator(t, PyClassMethod);
  t.slots({ tp_descr_get: cm_descr_get });
});
