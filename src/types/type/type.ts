// `type`: calling a class, and reading and writing its attributes (Objects/typeobject.c).

import { PyDict } from "../../core/dict.ts";
import { attributeError, typeError } from "../../core/errors.ts";
import type { PyException } from "../../core/exception.ts";
import { PyList } from "../../core/list.ts";
import type { Keywords, Value } from "../../core/object.ts";
import { isDunder, subclassesOf, typeModified } from "../../core/shortcuts.ts";
import { str } from "../../core/str.ts";
import { type PyType, TypeFlag, typeType } from "../../core/type.ts";
import { typeOf } from "../../core/type-of.ts";
import { bindDescriptor } from "../../protocols/attribute.ts";
import { positionalCount } from "../../protocols/call.ts";
import { isInstanceByDefault, isSubclassByDefault } from "../../protocols/instance-check.ts";
import { defineType } from "../define/type.ts";
import { classNames } from "../object/dir.ts";
import { _Py_union_type_or } from "../typing/union.ts";
import { checkMutable, defineTypeAttributes } from "./attributes.ts";
import { type_new } from "./create.ts";
import { update_slot } from "./fixup.ts";
import { mro_implementation } from "./mro.ts";
import { fullName } from "./names.ts";

/** `sizeof(PyTypeObject)`. A heap type has more after it. */
const STATIC_TYPE_SIZE = 416;
/** The keys object that a class keeps for its instances to share. */
const SHARED_KEYS_SIZE = 768;

defineType(typeType, (t) => {
  t.doc("type(object) is the object's type. type(name, bases, dict, **kwds) is a new type.");
  t.slots({
    tp_new: type_new,
    tp_init: type_init,
    tp_call: type_call,
    tp_repr: type_repr,
    tp_getattro: _Py_type_getattro,
    tp_setattro: type_setattro,
    nb_or: _Py_union_type_or,
  });

  t.method(
    "mro()",
    "The order in which classes are searched.",
    (self) => new PyList(mro_implementation(self)),
  );
  t.method("__subclasses__()", "The direct subclasses.", (self) => new PyList(subclassesOf(self)));
  t.classMethod("__prepare__(*args, **kwargs)", "The namespace for a class body.", () => new PyDict());
  t.method("__instancecheck__(instance, /)", "Whether the object is an instance.", (self, instance) =>
    isInstanceByDefault(instance, self),
  );
  t.method("__subclasscheck__(subclass, /)", "Whether the class is a subclass.", (self, subclass) =>
    isSubclassByDefault(subclass, self),
  );
  t.method("__dir__()", "The names in the class and its bases.", classNames);
  t.method("__sizeof__()", "The size in memory, in bytes.", (self) =>
    self.hasFlag(TypeFlag.HEAPTYPE)
      ? typeType.basicsize + (self.hasFlag(TypeFlag.MANAGED_DICT) ? SHARED_KEYS_SIZE : 0)
      : STATIC_TYPE_SIZE,
  );
  defineTypeAttributes(t);
});

/** `Foo(123)`: `tp_new` makes the object, and `tp_init` sets it up if it is a `Foo`. */
export function type_call(type: PyType, args: Value[], keywords: Keywords): Value {
  if (type === typeType) {
    const count = positionalCount(args, keywords);
    if (count === 1 && keywords !== undefined) throw typeError("type() takes no keyword arguments");
    if (count === 1) return typeOf(args[0]);
    if (count !== 3) throw typeError("type() takes 1 or 3 arguments");
  }
  if (type.tp_new === undefined) throw typeError(`cannot create '${type.name}' instances`);
  const object = type.tp_new(type, args, keywords);
  initializeInstance(type, object, args, keywords);
  return object;
}

export function initializeInstance(type: PyType, object: Value, args: Value[], keywords: Keywords): void {
  const made = typeOf(object);
  if (made === type || made.isSubtypeOf(type)) made.tp_init?.(object, args, keywords);
}

function type_init(_: PyType, args: Value[], keywords: Keywords): void {
  const count = positionalCount(args, keywords);
  if (count === 1 && keywords !== undefined) throw typeError("type.__init__() takes no keyword arguments");
  if (count !== 1 && count !== 3) throw typeError("type.__init__() takes 1 or 3 arguments");
}

function type_repr(self: PyType): Value {
  return str(`<class '${fullName(self)}'>`);
}

/** A data descriptor of the metaclass wins, then the class's own MRO, then whatever else the metaclass has. */
function findClassAttribute(self: PyType, name: string): Value | undefined {
  const metatype = self.type;
  const fromMetatype = metatype.lookup(name);
  if (fromMetatype !== undefined) {
    const { tp_descr_get, tp_descr_set } = typeOf(fromMetatype);
    if (tp_descr_get !== undefined && tp_descr_set !== undefined)
      return tp_descr_get(fromMetatype, self, metatype);
  }
  const own = self.lookup(name);
  if (own !== undefined) return bindDescriptor(own, undefined, self);
  return fromMetatype === undefined ? undefined : bindDescriptor(fromMetatype, self, metatype);
}

function noClassAttribute(self: PyType, name: string): PyException {
  return attributeError(`type object '${self.name}' has no attribute '${name}'`, self, name);
}

export function _Py_type_getattro(self: PyType, name: string): Value {
  const found = findClassAttribute(self, name);
  if (found === undefined) throw noClassAttribute(self, name);
  return found;
}
_Py_type_getattro.quiet = findClassAttribute;

function type_setattro(self: PyType, name: string, value: Value | undefined): void {
  checkMutable(self, name);
  const descriptor = self.type.lookup(name);
  const set = descriptor === undefined ? undefined : typeOf(descriptor).tp_descr_set;
  if (set !== undefined) set(descriptor as Value, self, value);
  else if (value !== undefined) self.dict.set(str(name), value);
  else if (self.dict.delete(str(name)) === undefined) throw noClassAttribute(self, name);
  if (isDunder(name)) update_slot(self, name);
  typeModified(self, name);
}
