// property (Objects/descrobject.c).

import { PyProperty, propertyType } from "../../core/descriptors.ts";
import { attributeError, isError, typeError } from "../../core/errors.ts";
import { Exc, type PyException } from "../../core/exception.ts";
import { instantiate } from "../../core/instantiate.ts";
import type { Value } from "../../core/object.ts";
import { typeModified } from "../../core/shortcuts.ts";
import { None, unlessNone } from "../../core/singletons.ts";
import { str } from "../../core/str.ts";
import { objectType } from "../../core/type.ts";
import { typeOf } from "../../core/type-of.ts";
import { setAttr, tryGetAttr } from "../../protocols/attribute.ts";
import { call, call1, call2 } from "../../protocols/call.ts";
import { reprText } from "../../protocols/text.ts";
import { defineType } from "../define/type.ts";
import { isAbstract } from "./decorators.ts";

const ROLES = { fget: "getter", fset: "setter", fdel: "deleter" } as const;
type Part = keyof typeof ROLES;

function lacks({ name }: PyProperty, instance: Value, part: Part): PyException {
  const named = name === undefined ? "" : ` ${reprText(name)}`;
  return attributeError(
    `property${named} of ${reprText(str(typeOf(instance).qualname))} object has no ${ROLES[part]}`,
  );
}

function property_descr_get(self: PyProperty, instance: Value | undefined): Value {
  if (instance === undefined || instance === None) return self;
  if (self.fget === undefined) throw lacks(self, instance, "fget");
  return call1(self.fget, instance);
}

function property_descr_set(self: PyProperty, instance: Value, value: Value | undefined): void {
  const part = value === undefined ? "fdel" : "fset";
  const func = self[part];
  if (func === undefined) throw lacks(self, instance, part);
  if (value === undefined) call1(func, instance);
  else call2(func, instance, value);
}

function property_init(self: PyProperty, fget: Value, fset: Value, fdel: Value, given: Value): void {
  // Some class may have published the old getter as a shortcut.
  if (self.fget !== undefined) typeModified(objectType);
  self.fget = unlessNone(fget);
  self.fset = unlessNone(fset);
  self.fdel = unlessNone(fdel);
  self.name = self.doc = undefined;
  const inherited = given === None && fget !== None ? unlessNone(tryGetAttr(fget, "__doc__")) : undefined;
  self.docIsGetters = inherited !== undefined;
  const doc = inherited ?? given;
  if (self.type === propertyType) {
    self.doc = doc;
    return;
  }
  // A subclass's own `__doc__` would hide the member, so the instance gets an attribute.
  try {
    setAttr(self, "__doc__", doc);
  } catch (thrown) {
    if (self.docIsGetters || !isError(thrown, Exc.AttributeError)) throw thrown;
  }
}

function copyWith(self: PyProperty, part: Part, func: Value): Value {
  const parts = (Object.keys(ROLES) as Part[]).map(
    (each) => (each === part ? unlessNone(func) : undefined) ?? self[each] ?? None,
  );
  const doc = self.docIsGetters && parts[0] !== None ? None : (self.doc ?? None);
  const copy = call(self.type, [...parts, doc]);
  if (copy instanceof PyProperty) copy.name = self.name;
  return copy;
}

defineType(propertyType, (t) => {
  t.doc("An attribute that is read, assigned and deleted by calling functions.");
  t.slots({
    tp_new: (type) => instantiate(type, PyProperty),
    tp_descr_get: property_descr_get,
    tp_descr_set: property_descr_set,
  });
  t.onInit("property(fget=None, fset=None, fdel=None, doc=None)", property_init);
  for (const part of Object.keys(ROLES) as Part[]) {
    t.member(part, (self) => self[part] ?? None);
    t.method(`${ROLES[part]}(function, /)`, `A copy with another ${ROLES[part]}.`, (self, func) =>
      copyWith(self, part, func),
    );
  }
  t.member(
    "__doc__",
    (self) => self.doc ?? None,
    (self, doc) => {
      self.doc = doc;
    },
  );
  t.getset("__isabstractmethod__", ({ fget, fset, fdel }) => [fget, fset, fdel].some(isAbstract));
  t.method("__set_name__(*args)", "Learn the attribute's name, for error messages.", (self, args) => {
    if (args.length !== 2)
      throw typeError(`__set_name__() takes 2 positional arguments but ${args.length} were given`);
    self.name = args[1];
  });
});
