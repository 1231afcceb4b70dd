// Attribute access (Objects/object.c). A name is text: use `attributeName` on one that a user gave.

import { PyMethodDescriptor } from "../core/descriptors.ts";
import { attributeError, isError, typeError } from "../core/errors.ts";
import { Exc, type PyException } from "../core/exception.ts";
import { deleteOwnAttribute, getOwnAttribute, setOwnAttribute } from "../core/instance-attributes.ts";
import { isExact, type Keywords, type PyObject, type Value } from "../core/object.ts";
import { isStr, textValue } from "../core/str.ts";
import { type PyType, TypeFlag } from "../core/type.ts";
import { hasType, typeName, typeOf } from "../core/type-of.ts";
import { call, call1, call2, prepend } from "./call.ts";

export function attributeName(name: Value): string {
  if (isStr(name)) return textValue(name);
  throw typeError(`attribute name must be string, not '${typeName(name)}'`);
}

export function getAttr(object: Value, name: string): Value {
  return typeOf(object).tp_getattro(object, name);
}

/** `_PyObject_LookupAttr`: undefined in place of an AttributeError. */
export function tryGetAttr(object: Value, name: string): Value | undefined {
  const getattro = typeOf(object).tp_getattro;
  try {
    return (getattro.quiet ?? getattro)(object, name);
  } catch (thrown) {
    if (isError(thrown, Exc.AttributeError)) return undefined;
    throw thrown;
  }
}

/** A `value` of undefined deletes the attribute. */
export function setAttr(object: Value, name: string, value: Value | undefined): void {
  typeOf(object).tp_setattro(object, name, value);
}

export function noAttribute(object: Value, name: string): PyException {
  return attributeError(`'${typeName(object)}' object has no attribute '${name}'`, object, name);
}

/** What a class attribute gives when it is read through `instance`, or through the class if that is undefined. */
export function bindDescriptor(attribute: Value, instance: Value | undefined, owner: PyType): Value {
  const get = typeOf(attribute).tp_descr_get;
  return get === undefined ? attribute : get(attribute, instance, owner);
}

/** A data descriptor wins, then the instance's own attribute, then whatever else the class has. */
export function findAttribute(object: Value, name: string): Value | undefined {
  const type = typeOf(object);
  const inherited = type.lookup(name);
  if (inherited !== undefined) {
    const { tp_descr_get, tp_descr_set } = typeOf(inherited);
    if (tp_descr_get !== undefined && tp_descr_set !== undefined)
      return tp_descr_get(inherited, object, type);
  }
  const own = type.hasDict ? getOwnAttribute(object as PyObject, name) : undefined;
  return own ?? (inherited === undefined ? undefined : bindDescriptor(inherited, object, type));
}

export function PyObject_GenericGetAttr(object: Value, name: string): Value {
  const found = findAttribute(object, name);
  if (found === undefined) throw noAttribute(object, name);
  return found;
}
PyObject_GenericGetAttr.quiet = findAttribute;

export function PyObject_GenericSetAttr(object: Value, name: string, value: Value | undefined): void {
  const type = typeOf(object);
  const inherited = type.lookup(name);
  const set = inherited === undefined ? undefined : typeOf(inherited).tp_descr_set;
  if (set !== undefined) {
    set(inherited as Value, object, value);
  } else if (!type.hasDict) {
    if (inherited === undefined) throw noAttribute(object, name);
    throw attributeError(`'${type.name}' object attribute '${name}' is read-only`);
  } else if (value !== undefined) {
    setOwnAttribute(object as PyObject, name, value);
  } else if (!deleteOwnAttribute(object as PyObject, name)) {
    throw noAttribute(object, name);
  }
}

export function isMethodDescriptor(attribute: Value): boolean {
  return typeof attribute === "object" && (attribute.type.flags & TypeFlag.METHOD_DESCRIPTOR) !== 0;
}

/** `_PyObject_GetMethod`: the function that `object.name` would only bind `object` to, if it is such. */
export function findMethod(object: Value, name: string): Value | undefined {
  const type = typeOf(object);
  if (type.tp_getattro !== PyObject_GenericGetAttr) return undefined;
  const inherited = type.lookup(name);
  if (inherited === undefined || !isMethodDescriptor(inherited)) return undefined;
  return type.hasDict && getOwnAttribute(object as PyObject, name) !== undefined ? undefined : inherited;
}

/** `object.name(*args)`. */
export function callMethod(object: Value, name: string, args: Value[] = [], keywords?: Keywords): Value {
  const method = findMethod(object, name);
  if (method === undefined) return call(getAttr(object, name), args, keywords);
  if (keywords !== undefined || args.length > 1) return call(method, prepend(object, args), keywords);
  return args.length === 0 ? call1(method, object) : call2(method, object, args[0]);
}

/** `_PyObject_LookupSpecial`: a special method comes from the type alone, bound to the object. */
export function lookupSpecial(object: Value, name: string): Value | undefined {
  const type = typeOf(object);
  const attribute = type.lookup(name);
  return attribute === undefined ? undefined : bindDescriptor(attribute, object, type);
}

/** Calls a special method that `type.lookup` found, without making a bound method where none is needed. */
export function callOn(attribute: Value, self: Value, args: Value[], keywords?: Keywords): Value {
  if (isExact(attribute, PyMethodDescriptor) && hasType(self, attribute.owner))
    return attribute.native.call(self, args, 0, keywords);
  if (isMethodDescriptor(attribute)) return call(attribute, prepend(self, args), keywords);
  return call(bindDescriptor(attribute, self, typeOf(self)), args, keywords);
}

/** Calls a special method, or gives undefined if the type has none. */
export function callSpecial(object: Value, name: string, args: Value[] = []): Value | undefined {
  const attribute = typeOf(object).lookup(name);
  return attribute === undefined ? undefined : callOn(attribute, object, args);
}
