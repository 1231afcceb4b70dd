// `object`: what every value can do unless its type says otherwise (Objects/typeobject.c).

import { typeError } from "../../core/errors.ts";
import type { PyException } from "../../core/exception.ts";
import { hashIdentity, hexId } from "../../core/identity.ts";
import { changeType } from "../../core/instance-attributes.ts";
import { instantiate } from "../../core/instantiate.ts";
import { moduleType } from "../../core/module.ts";
import { type Keywords, PyObject, type Value } from "../../core/object.ts";
import { NotImplemented } from "../../core/singletons.ts";
import { CompareOp } from "../../core/slots.ts";
import { str } from "../../core/str.ts";
import { objectType, PyType, TypeFlag } from "../../core/type.ts";
import { typeName, typeOf } from "../../core/type-of.ts";
import { watch } from "../../core/watched.ts";
import { getAttr, PyObject_GenericGetAttr, PyObject_GenericSetAttr } from "../../protocols/attribute.ts";
import { isTrue } from "../../protocols/compare.ts";
import { toArray } from "../../protocols/iteration.ts";
import { strText, toStr } from "../../protocols/text.ts";
import { compareText } from "../../unicode/text.ts";
import { defineType } from "../define/type.ts";
import { compatible_for_assignment, staticBase } from "../type/instance-layout.ts";
import { fullName } from "../type/names.ts";
import { instanceNames } from "./dir.ts";
import { defaultState, reduceDefault, reduceEx } from "./pickling.ts";

defineType(objectType, (t) => {
  t.doc("The base of all classes. Its own instances have no attributes and cannot be given any.");
  t.slots({
    tp_new: object_new,
    tp_init: object_init,
    tp_repr: object_repr,
    tp_str: object_str,
    tp_hash: _Py_HashPointer,
    tp_getattro: PyObject_GenericGetAttr,
    tp_setattro: PyObject_GenericSetAttr,
    tp_richcompare: object_richcompare,
  });

  t.method("__reduce_ex__(protocol: int, /)", "How to rebuild the object, for pickling.", reduceEx);
  t.method("__reduce__()", "How to rebuild the object, for pickling.", (self) => reduceDefault(self, 0));
  t.method("__getstate__()", "The attributes, for pickling.", (self) => defaultState(self, false));
  t.classMethod(
    "__subclasshook__(*args)",
    "Lets an abstract class decide `issubclass`.",
    () => NotImplemented,
  );
  t.classMethod(
    "__init_subclass__(*args, **kwargs)",
    "Called when the class is subclassed.",
    (type, args, kwargs) => {
      const name = `${type.qualname}.__init_subclass__()`;
      if (kwargs !== undefined) throw typeError(`${name} takes no keyword arguments`);
      if (args.length > 0) throw typeError(`${name} takes no arguments (${args.length} given)`);
    },
  );
  t.method("__format__(format_spec: str, /)", "str(self), given an empty format.", (self, spec) => {
    if (spec !== "") throw typeError(`unsupported format string passed to ${typeName(self)}.__format__`);
    return toStr(self);
  });
  t.method("__sizeof__()", "The size in memory, in bytes.", object_sizeof);
  t.method("__dir__()", "The names in the instance and its class.", instanceNames);
  t.getset("__class__", typeOf, object_set_class);
});

/** Extra arguments are an error unless the class overrides just one of `__new__` and `__init__` to take them. */
export function object_new(type: PyType, args: Value[], _keywords: Keywords): Value {
  if (args.length > 0) {
    if (type.tp_new !== object_new)
      throw typeError("object.__new__() takes exactly one argument (the type to instantiate)");
    if (type.tp_init === object_init) throw typeError(`${type.name}() takes no arguments`);
  }
  if (type.hasFlag(TypeFlag.IS_ABSTRACT)) throw abstractError(type);
  return instantiate(type, PyObject);
}

export function object_init(self: Value, args: Value[], _keywords: Keywords): void {
  if (args.length === 0) return;
  const type = typeOf(self);
  const name = type.tp_init !== object_init ? "object" : type.tp_new === object_new ? type.name : undefined;
  if (name !== undefined)
    throw typeError(`${name}.__init__() takes exactly one argument (the instance to initialize)`);
}

function abstractError(type: PyType): PyException {
  const names = toArray(getAttr(type, "__abstractmethods__")).map(strText).sort(compareText);
  const methods = `method${names.length > 1 ? "s" : ""} '${names.join("', '")}'`;
  return typeError(
    `Can't instantiate abstract class ${type.name} without an implementation for abstract ${methods}`,
  );
}

export function object_repr(self: Value): Value {
  return str(`<${fullName(typeOf(self))} object at ${hexId(self)}>`);
}

function object_str(self: Value): Value {
  return typeOf(self).tp_repr(self);
}

function _Py_HashPointer(self: Value): number {
  return hashIdentity(self);
}

/** `==` is identity, and `!=` is the opposite of whatever `==` has become. */
export function object_richcompare(self: Value, other: Value, op: CompareOp): Value {
  if (op === CompareOp.EQ) return self === other || NotImplemented;
  if (op !== CompareOp.NE) return NotImplemented;
  const equal = typeOf(self).tp_richcompare?.(self, other, CompareOp.EQ) ?? NotImplemented;
  return equal === NotImplemented ? equal : !isTrue(equal);
}

function object_sizeof(self: Value): number {
  const type = typeOf(self);
  const count = type.itemsize === 0 ? 0 : (staticBase(type).sq_length?.(self) ?? 0);
  return type.basicsize + count * type.itemsize;
}

function object_set_class(self: Value, type: Value | undefined): void {
  if (type === undefined) throw typeError("can't delete __class__ attribute");
  if (!(type instanceof PyType))
    throw typeError(`__class__ must be set to a class, not '${typeName(type)}' object`);
  const old = typeOf(self);
  const areModules = old.isSubtypeOf(moduleType) && type.isSubtypeOf(moduleType);
  if (!areModules && (old.flags | type.flags) & TypeFlag.IMMUTABLETYPE)
    throw typeError("__class__ assignment only supported for mutable types or ModuleType subclasses");
  compatible_for_assignment(old, type, "__class__");
  changeType(self as PyObject, type);
  if (old.tp_finalize === undefined && type.tp_finalize !== undefined) watch("finalizable", self as PyObject);
}
