// How `copy` and `pickle` take apart an object whose class does not say (`object.__reduce_ex__`).

import { PyBuiltin, type PyMethodDescriptor } from "../../core/descriptors.ts";
import { PyDict } from "../../core/dict.ts";
import { typeError, valueError } from "../../core/errors.ts";
import { hooks } from "../../core/hooks.ts";
import { copyAttributes } from "../../core/instance-attributes.ts";
import { PyList } from "../../core/list.ts";
import type { PyObject, Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { emptyTuple, PyTuple, tuple } from "../../core/tuple.ts";
import { objectType, type PyType } from "../../core/type.ts";
import { typeName, typeOf } from "../../core/type-of.ts";
import {
  attributeName,
  callMethod,
  callSpecial,
  findMethod,
  getAttr,
  tryGetAttr,
} from "../../protocols/attribute.ts";
import { call0, prepend } from "../../protocols/call.ts";
import { getIter } from "../../protocols/iteration.ts";

const copyreg = () => hooks.importModule("copyreg");

/** Whether `self.name` is sure to be `object`'s method, which then need not be bound. */
export function inheritsMethod(self: Value, name: string): boolean {
  return findMethod(self, name) === objectType.lookup(name);
}

export function reduceEx(self: Value, protocol: number): Value {
  if (inheritsMethod(self, "__reduce__")) return reduceDefault(self, protocol);
  const reduce = tryGetAttr(self, "__reduce__");
  const isOverridden =
    reduce !== undefined && getAttr(typeOf(self), "__reduce__") !== objectType.lookup("__reduce__");
  return isOverridden ? call0(reduce) : reduceDefault(self, protocol);
}

export function reduceDefault(self: Value, protocol: number): Value {
  if (protocol < 2) return callMethod(copyreg(), "_reduce_ex", [self, protocol]);
  const type = typeOf(self);
  if (type.tp_new === undefined) throw typeError(`cannot pickle '${type.name}' object`);
  const { args, kwargs } = newArguments(self);
  const byKeyword = kwargs !== undefined && kwargs.size > 0;
  const isList = self instanceof PyList;
  const isDict = self instanceof PyDict;
  return new PyTuple([
    getAttr(copyreg(), byKeyword ? "__newobj_ex__" : "__newobj__"),
    new PyTuple(byKeyword ? [type, args ?? emptyTuple, kwargs] : prepend(type, args?.items ?? [])),
    getState(self, args === undefined && !isList && !isDict),
    isList ? getIter(self) : None,
    isDict ? getIter(callMethod(self, "items")) : None,
  ]);
}

/** What `__getnewargs_ex__` or `__getnewargs__` wants passed to `__new__`. */
function newArguments(self: Value): { args: PyTuple | undefined; kwargs: PyDict | undefined } {
  const both = callSpecial(self, "__getnewargs_ex__");
  if (both === undefined) {
    const args = callSpecial(self, "__getnewargs__");
    if (args === undefined || args instanceof PyTuple) return { args, kwargs: undefined };
    throw typeError(`__getnewargs__ should return a tuple, not '${typeName(args)}'`);
  }
  if (!(both instanceof PyTuple))
    throw typeError(`__getnewargs_ex__ should return a tuple, not '${typeName(both)}'`);
  if (both.items.length !== 2)
    throw valueError(`__getnewargs_ex__ should return a tuple of len 2, not ${both.items.length}`);
  const [args, kwargs] = both.items;
  const wrong = (which: string, expected: string, item: Value) =>
    typeError(
      `${which} item of the tuple returned by __getnewargs_ex__ must be a ${expected}, not '${typeName(item)}'`,
    );
  if (!(args instanceof PyTuple)) throw wrong("first", "tuple", args);
  if (!(kwargs instanceof PyDict)) throw wrong("second", "dict", kwargs);
  return { args, kwargs };
}

/** `_PyObject_GetState`. With `mustBeWhole`, an object with native fields that the state would miss is refused. */
export function getState(self: Value, mustBeWhole = false): Value {
  if (inheritsMethod(self, "__getstate__")) return defaultState(self, mustBeWhole);
  const method = getAttr(self, "__getstate__");
  const isDefault =
    method instanceof PyBuiltin &&
    method.self === self &&
    method.native === (objectType.lookup("__getstate__") as PyMethodDescriptor).native;
  return isDefault ? defaultState(self, mustBeWhole) : call0(method);
}

export function defaultState(self: Value, mustBeWhole: boolean): Value {
  const type = typeOf(self);
  const names = slotNames(type);
  const hasHiddenFields = type.itemsize !== 0 || type.basicsize > objectType.basicsize + 8 * names.length;
  if (mustBeWhole && (hasHiddenFields || type.layout !== objectType.layout))
    throw typeError(`cannot pickle '${type.name}' object`);
  const dict = type.hasDict ? ((self as PyObject).dict ?? copyAttributes(self as PyObject)) : undefined;
  const state = dict === undefined || dict.size === 0 ? None : dict;
  if (names.length === 0) return state;
  const slots = new PyDict();
  for (const name of names) {
    const value = tryGetAttr(self, attributeName(name));
    if (value !== undefined) slots.set(name, value);
  }
  return slots.size === 0 ? state : tuple([state, slots]);
}

function slotNames(type: PyType): Value[] {
  const known = type.dict.get("__slotnames__");
  const names = known ?? callMethod(copyreg(), "_slotnames", [type]);
  if (names === None) return [];
  if (names instanceof PyList) return names.items;
  if (known === undefined) throw typeError("copyreg._slotnames didn't return a list or None");
  throw typeError(`${type.name}.__slotnames__ should be a list or None, not ${typeName(known)}`);
}
