// Where an instance keeps its attributes.
//
// An instance of a heap type starts with them inline, as JS properties: `x` is `$x`. The names are
// the type's `sharedKeys`, as in CPython's key-sharing dicts. Asking for `__dict__`
// or running out of shared keys *spills* them for good into a real dict. A spilled instance
// has a prototype of its own, without the shortcuts that assume inline attributes.

import { PyDict } from "./dict.ts";
import { spilledPrototypeOf } from "./instantiate.ts";
import type { PyObject, Value } from "./object.ts";
import { retractShortcuts } from "./shortcuts.ts";
import { type Str, str, textValue } from "./str.ts";
import type { PyType } from "./type.ts";

/** CPython's SHARED_KEYS_MAX_SIZE. */
const MAX_SHARED_KEYS = 30;

/** An object seen as the JS properties that hold its attributes and `__slots__` members. */
export type Properties = PyObject & Record<string, Value | undefined>;

export function inlineProperty(name: string): string {
  return `$${name}`;
}

/** The JS property of the `index`th `__slots__` member, counting those of the bases. */
export function memberProperty(index: number): string {
  return `member${index}`;
}

export function getOwnAttribute(object: PyObject, name: string): Value | undefined {
  if (object.dict !== undefined) return object.dict.get(str(name));
  const property = object.type.sharedKeys?.get(name);
  return property === undefined ? undefined : (object as Properties)[property];
}

/** The object's type must have `hasDict`. */
export function setOwnAttribute(object: PyObject, name: string, value: Value): void {
  const property = object.dict === undefined ? shareKey(object.type, name) : undefined;
  if (property === undefined) {
    dictOf(object).set(str(name), value);
    return;
  }
  const properties = object as Properties;
  // An attribute that is set again after a deletion must come last.
  if (object.type.deletedKeys?.has(name) && properties[property] === undefined) delete properties[property];
  properties[property] = value;
}

/** Whether there was such an attribute. Its property is only emptied, since `delete` makes the whole object slow. */
export function deleteOwnAttribute(object: PyObject, name: string): boolean {
  if (object.dict !== undefined) return object.dict.delete(str(name)) !== undefined;
  if (getOwnAttribute(object, name) === undefined) return false;
  const { type } = object;
  (object as Properties)[type.sharedKeys?.get(name) as string] = undefined;
  type.deletedKeys ??= new Set();
  if (!type.deletedKeys.has(name)) retractShortcuts(type, name);
  type.deletedKeys.add(name);
  return true;
}

function shareKey(type: PyType, name: string): string | undefined {
  const keys = type.sharedKeys;
  if (keys === undefined) return undefined;
  let property = keys.get(name);
  if (property === undefined && keys.size < MAX_SHARED_KEYS) {
    property = inlineProperty(name);
    keys.set(name, property);
    // An instance may now hide the class's attribute of that name.
    retractShortcuts(type, name);
  }
  return property;
}

/** The attributes held inline, in the order they were first set. Looking does not spill them. */
export function inlineAttributes(object: PyObject): [name: string, value: Value][] {
  const attributes: [string, Value][] = [];
  const properties = Object.keys(object);
  for (let i = 0; i < properties.length; i++) {
    const property = properties[i];
    const value = property[0] === "$" ? (object as Properties)[property] : undefined;
    if (value !== undefined) attributes.push([property.slice(1), value]);
  }
  return attributes;
}

/** A new dict of the attributes held inline. */
export function copyAttributes(object: PyObject): PyDict {
  const dict = new PyDict();
  const attributes = inlineAttributes(object);
  for (let i = 0; i < attributes.length; i++) dict.set(str(attributes[i][0]), attributes[i][1]);
  return dict;
}

/** The object's `__dict__`, made now if it has none yet. */
export function dictOf(object: PyObject): PyDict {
  if (object.dict !== undefined) return object.dict;
  const { type } = object;
  const dict = type.sharedKeys === undefined ? new PyDict() : copyAttributes(object);
  // A property added after the change of prototype would give each object a JS shape of its own.
  object.dict = dict;
  if (type.sharedKeys !== undefined) {
    for (let i = 0; i < dict.size; i++)
      (object as Properties)[type.sharedKeys.get(textValue(dict.keys[i] as Str)) as string] = undefined;
    Object.setPrototypeOf(object, spilledPrototypeOf(type));
  }
  return dict;
}

/** `object.__dict__ = dict`. */
export function replaceDict(object: PyObject, dict: PyDict): void {
  dictOf(object);
  object.dict = dict;
}

/** `object.__class__ = type`, once the layouts are known to agree. */
export function changeType(object: PyObject, type: PyType): void {
  if (Object.hasOwn(object, "type")) {
    object.type = type;
    return;
  }
  if (object.type.hasDict) dictOf(object);
  Object.setPrototypeOf(object, spilledPrototypeOf(type));
}
