// The descriptors in a static type's dict (Objects/descrobject.c).

import {
  classMethodDescriptorType,
  getSetType,
  memberType,
  methodDescriptorType,
  methodWrapperType,
  PyBuiltin,
  type PyClassMethodDescriptor,
  type PyDescriptor,
  type PyGetSet,
  PyMember,
  type PyMethodDescriptor,
  PyMethodWrapper,
  type PySlotWrapper,
  slotWrapperType,
} from "../../core/descriptors.ts";
import { attributeError, typeError } from "../../core/errors.ts";
import { xorHash } from "../../core/hash.ts";
import { hashIdentity, hexId, isSame } from "../../core/identity.ts";
import type { Keywords, Value } from "../../core/object.ts";
import { None, NotImplemented } from "../../core/singletons.ts";
import { CompareOp } from "../../core/slots.ts";
import { str } from "../../core/str.ts";
import { PyType, typeType } from "../../core/type.ts";
import { hasType, typeName, typeOf } from "../../core/type-of.ts";
import { dropFirst, positionalCount } from "../../protocols/call.ts";
import { isEqualityTest } from "../../protocols/compare.ts";
import { textSignature } from "../define/signature.ts";
import { defineType, type TypeBuilder } from "../define/type.ts";
import { defineNativeDocs, reduceToAttribute } from "./builtin.ts";

/** `descr_check`. Implementations rely on it: they never look at the type of `self`. */
function checked({ owner, name }: PyDescriptor, instance: Value): Value {
  if (hasType(instance, owner)) return instance;
  throw typeError(
    `descriptor '${name}' for '${owner.name}' objects doesn't apply to a '${typeName(instance)}' object`,
  );
}

function defineNames<Self>(t: TypeBuilder<Self>, descriptorOf: (self: Self) => PyDescriptor): void {
  t.member("__objclass__", (self) => descriptorOf(self).owner);
  t.member("__name__", (self) => str(descriptorOf(self).name));
  t.getset("__qualname__", (self) => str(`${descriptorOf(self).owner.qualname}.${descriptorOf(self).name}`));
}

function defineDescriptor<Self extends PyDescriptor>(t: TypeBuilder<Self>, noun: string): void {
  defineNames(t, (self) => self);
  t.slots({ tp_repr: ({ name, owner }) => str(`<${noun} '${name}' of '${owner.name}' objects>`) });
  if (t.type === classMethodDescriptorType) return;
  t.method("__reduce__()", "The state, for pickling.", ({ owner, name }) =>
    reduceToAttribute(owner, str(name)),
  );
}

function method_get(self: PyMethodDescriptor, instance: Value | undefined): Value {
  return instance === undefined ? self : new PyBuiltin(self.native, checked(self, instance), undefined);
}

function method_vectorcall(self: PyMethodDescriptor, args: Value[], keywords: Keywords): Value {
  if (positionalCount(args, keywords) === 0)
    throw typeError(`unbound method ${self.owner.qualname}.${self.name}() needs an argument`);
  return self.native.call(checked(self, args[0]), args, 1, keywords);
}

defineType(methodDescriptorType, (t) => {
  defineDescriptor(t, "method");
  defineNativeDocs(t);
  t.slots({ tp_descr_get: method_get, tp_call: method_vectorcall });
});

function classmethod_get(
  { name, owner, native }: PyClassMethodDescriptor,
  instance: Value | undefined,
  given: Value | undefined,
): PyBuiltin {
  const type = given ?? typeOf(instance as Value);
  if (!(type instanceof PyType)) {
    throw typeError(
      `descriptor '${name}' for type '${owner.name}' needs a type, not a '${typeName(type)}' as arg 2`,
    );
  }
  if (!type.isSubtypeOf(owner))
    throw typeError(`descriptor '${name}' requires a subtype of '${owner.name}' but received '${type.name}'`);
  return new PyBuiltin(native, type, undefined);
}

function firstArgument({ name, owner }: PyDescriptor, args: Value[], keywords: Keywords): Value {
  if (positionalCount(args, keywords) === 0)
    throw typeError(`descriptor '${name}' of '${owner.name}' object needs an argument`);
  return args[0];
}

function classmethoddescr_call(self: PyClassMethodDescriptor, args: Value[], keywords: Keywords): Value {
  return self.native.call(
    classmethod_get(self, undefined, firstArgument(self, args, keywords)).self,
    args,
    1,
    keywords,
  );
}

defineType(classMethodDescriptorType, (t) => {
  defineDescriptor(t, "method");
  defineNativeDocs(t);
  t.slots({ tp_descr_get: classmethod_get, tp_call: classmethoddescr_call });
});

function getset_get(self: PyGetSet, instance: Value | undefined): Value {
  return instance === undefined ? self : self.accessors.get(checked(self, instance));
}

function getset_set(self: PyGetSet, instance: Value, value: Value | undefined): void {
  checked(self, instance);
  if (self.accessors.set !== undefined) self.accessors.set(instance, value);
  else if (self instanceof PyMember) throw attributeError("readonly attribute");
  else throw attributeError(`attribute '${self.name}' of '${self.owner.name}' objects is not writable`);
}

for (const [type, noun] of [
  [getSetType, "attribute"],
  [memberType, "member"],
] as const) {
  defineType<PyGetSet>(type, (t) => {
    defineDescriptor(t, noun);
    t.slots({ tp_descr_get: getset_get, tp_descr_set: getset_set });
    t.getset("__doc__", ({ accessors }) => (accessors.doc === undefined ? None : str(accessors.doc)));
  });
}

function wrapperdescr_get(self: PySlotWrapper, instance: Value | undefined): Value {
  return instance === undefined ? self : new PyMethodWrapper(self, checked(self, instance));
}

function wrapperdescr_raw_call(
  wrapper: PySlotWrapper,
  self: Value,
  args: Value[],
  keywords: Keywords,
): Value {
  const { definition, wrapped } = wrapper;
  // `object.__setattr__(str, ...)` would get round `type`'s own, which guards a class and updates its slots.
  if (definition.slot === "tp_setattro" && self instanceof PyType && wrapped !== typeType.tp_setattro)
    throw typeError(`can't apply this ${definition.name} to ${self.type.name} object`);
  return definition.wrap(wrapped as never, self, args, keywords);
}

function wrapperdescr_call(self: PySlotWrapper, args: Value[], keywords: Keywords): Value {
  const instance = firstArgument(self, args, keywords);
  if (!hasType(instance, self.owner)) {
    throw typeError(
      `descriptor '${self.name}' requires a '${self.owner.name}' object but received a '${typeName(instance)}'`,
    );
  }
  return wrapperdescr_raw_call(self, instance, dropFirst(args, 1), keywords);
}

function defineWrapperDocs<Self>(t: TypeBuilder<Self>, wrapperOf: (self: Self) => PySlotWrapper): void {
  t.getset("__doc__", (self) => `The slot ${wrapperOf(self).definition.slot}, as a method.`);
  t.getset("__text_signature__", (self) =>
    textSignature(`(${wrapperOf(self).definition.parameters})`, "$self"),
  );
}

defineType(slotWrapperType, (t) => {
  defineDescriptor(t, "slot wrapper");
  defineWrapperDocs(t, (self) => self);
  t.slots({ tp_descr_get: wrapperdescr_get, tp_call: wrapperdescr_call });
});

function wrapper_call({ wrapper, self }: PyMethodWrapper, args: Value[], keywords: Keywords): Value {
  return wrapperdescr_raw_call(wrapper, self, args, keywords);
}

function wrapper_richcompare(self: PyMethodWrapper, other: Value, op: CompareOp): Value {
  if (!(other instanceof PyMethodWrapper) || !isEqualityTest(op)) return NotImplemented;
  return (self.wrapper === other.wrapper && isSame(self.self, other.self)) === (op === CompareOp.EQ);
}

defineType(methodWrapperType, (t) => {
  defineNames(t, (self) => self.wrapper);
  defineWrapperDocs(t, (self) => self.wrapper);
  t.slots({
    tp_call: wrapper_call,
    tp_richcompare: wrapper_richcompare,
    tp_hash: ({ wrapper, self }) => xorHash(hashIdentity(self), wrapper),
    tp_repr: ({ wrapper, self }) =>
      str(`<method-wrapper '${wrapper.name}' of ${typeName(self)} object at ${hexId(self)}>`),
  });
  t.member("__self__", ({ self }) => self);
  t.method("__reduce__()", "The state, for pickling.", ({ wrapper, self }) =>
    reduceToAttribute(self, wrapper.name),
  );
});
