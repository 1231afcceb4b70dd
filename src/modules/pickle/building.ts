// What the unpickler's opcodes do to make and fill objects.

import { PyGetSet } from "../../core/descriptors.ts";
import { PyDict } from "../../core/dict.ts";
import { dictOf, setOwnAttribute } from "../../core/instance-attributes.ts";
import { PyList } from "../../core/list.ts";
import type { PyObject } from "../../core/object.ts";
import { isExact, type Value } from "../../core/object.ts";
import { PyFrozenSet, PySet } from "../../core/set.ts";
import { None } from "../../core/singletons.ts";
import { PyTuple, tuple } from "../../core/tuple.ts";
import { PyType } from "../../core/type.ts";
import { typeName, typeOf } from "../../core/type-of.ts";
import {
  attributeName,
  callMethod,
  getAttr,
  PyObject_GenericGetAttr,
  setAttr,
  tryGetAttr,
} from "../../protocols/attribute.ts";
import { call, call1, flattenKeywords } from "../../protocols/call.ts";
import { setItem } from "../../protocols/sequence.ts";
import { DICT_ACCESSORS } from "../../types/define/type.ts";
import { updateSet } from "../../types/set/algebra.ts";
import { unpicklingError } from "./format.ts";

/** INST and OBJ. A class given no arguments is not initialised, unless it asks to be. */
export function makeOldStyle(type: Value, args: Value[]): Value {
  const skipsInit =
    args.length === 0 && type instanceof PyType && tryGetAttr(type, "__getinitargs__") === undefined;
  return skipsInit ? callMethod(type, "__new__", [type]) : call(type, args);
}

/** NEWOBJ, or NEWOBJ_EX when there are `keywords`. */
export function makeNew(type: Value, args: Value, keywords: Value | undefined): Value {
  const opcode = keywords === undefined ? "NEWOBJ" : "NEWOBJ_EX";
  if (!(type instanceof PyType))
    throw unpicklingError(`${opcode} class argument must be a type, not ${typeName(type)}`);
  if (type.tp_new === undefined)
    throw unpicklingError(`${opcode} class argument '${type.name}' doesn't have __new__`);
  if (!(args instanceof PyTuple))
    throw unpicklingError(`${opcode} args argument must be a tuple, not ${typeName(args)}`);
  if (keywords !== undefined && !(keywords instanceof PyDict)) {
    throw unpicklingError(`${opcode} kwargs argument must be a dict, not ${typeName(keywords)}`);
  }
  return type.tp_new(type, ...flattenKeywords(args.items, keywords));
}

export function appendAll(target: Value, items: Value[]): void {
  if (items.length === 0) return;
  if (isExact(target, PyList)) {
    target.reserve(target.items.length + items.length);
    for (const item of items) target.items.push(item);
    return;
  }
  const extend = tryGetAttr(target, "extend");
  if (extend !== undefined) call1(extend, new PyList(items));
  else for (const item of items) callMethod(target, "append", [item]);
}

export function assignAll(target: Value, keysAndValues: Value[], opcode: string): Value {
  if (keysAndValues.length & 1) throw unpicklingError(`odd number of items for ${opcode}`);
  for (let i = 0; i < keysAndValues.length; i += 2) {
    if (isExact(target, PyDict)) target.set(keysAndValues[i], keysAndValues[i + 1]);
    else setItem(target, keysAndValues[i], keysAndValues[i + 1]);
  }
  return target;
}

export function addAll(target: Value, keys: Value[]): void {
  if (target instanceof PySet && !(target instanceof PyFrozenSet)) updateSet(target, tuple(keys));
  else for (const key of keys) callMethod(target, "add", [key]);
}

/** BUILD. Without `__setstate__`, the state is a `__dict__`, or that and the values of `__slots__`. */
export function restoreState(instance: Value, state: Value): void {
  const setter = tryGetAttr(instance, "__setstate__");
  if (setter !== undefined) {
    call1(setter, state);
    return;
  }
  const [attributes, slots] =
    state instanceof PyTuple && state.items.length === 2 ? state.items : [state, undefined];
  if (attributes !== None) {
    if (!(attributes instanceof PyDict)) throw unpicklingError("state is not a dictionary");
    fillAttributes(instance, attributes);
  }
  if (slots === undefined) return;
  if (!(slots instanceof PyDict)) throw unpicklingError("slot state is not a dictionary");
  for (const [name, value] of slots.entries()) setAttr(instance, attributeName(name), value);
}

/** `instance.__dict__.update(attributes)`. Asking for the `__dict__` would slow the instance down for good. */
function fillAttributes(instance: Value, attributes: PyDict): void {
  const type = typeOf(instance);
  const descriptor = type.lookup("__dict__");
  const isUsual =
    type.sharedKeys !== undefined &&
    type.tp_getattro === PyObject_GenericGetAttr &&
    descriptor instanceof PyGetSet &&
    descriptor.accessors.get === DICT_ACCESSORS.get &&
    type.isSubtypeOf(descriptor.owner);
  const dict = isUsual ? undefined : getAttr(instance, "__dict__");
  for (let entry = 0; entry < attributes.keys.length; entry++) {
    const [name, value] = [attributes.keys[entry], attributes.values[entry] as Value];
    if (name === undefined) continue;
    if (dict === undefined && typeof name === "string") setOwnAttribute(instance as PyObject, name, value);
    else setItem(dict ?? dictOf(instance as PyObject), name, value);
  }
}
