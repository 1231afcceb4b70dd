// The slot functions of classes written in Python. Each finds a special method and calls it
// (the `slot_*` functions of Objects/typeobject.c).

import { PySlotWrapper } from "../../core/descriptors.ts";
import { asException, attributeError, ignoring, isError, typeError, valueError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { hashOf, hashResult } from "../../core/hash.ts";
import { hooks } from "../../core/hooks.ts";
import { intValue, isInt } from "../../core/int.ts";
import { isExact, type Keywords, type Value } from "../../core/object.ts";
import { None, NotImplemented } from "../../core/singletons.ts";
import type { BufferView, CompareOp, GetAttr, SlotName, Slots } from "../../core/slots.ts";
import { str } from "../../core/str.ts";
import { enterRecursion, leaveRecursion, orThrow, takeRaised, thread } from "../../core/thread.ts";
import type { PyType } from "../../core/type.ts";
import { hasType, typeName, typeOf } from "../../core/type-of.ts";
import { bindDescriptor, callOn, getAttr, isMethodDescriptor } from "../../protocols/attribute.ts";
import { getBuffer } from "../../protocols/buffer.ts";
import { call, prepend, takesExactly } from "../../protocols/call.ts";
import { isTrue } from "../../protocols/compare.ts";
import { toIndex, toSsize } from "../../protocols/convert.ts";
import { PyObject_HashNotImplemented } from "../define/inherit.ts";
import { COMPARISON_NAMES } from "../define/slot-wrappers.ts";
import { PyMemoryView, releaseLentView } from "../memoryview/view.ts";

/** A special method, not yet bound. It comes from the type: the instance's own attributes have no say. */
export function lookup_method(self: Value, name: string): Value {
  const method = typeOf(self).lookup(name);
  if (method === undefined) throw attributeError(name);
  return method;
}

export function invoke0(method: Value, self: Value): Value {
  return takesExactly(method, 1) ? orThrow(method.routine.entry(method, self)) : callOn(method, self, []);
}

export function invoke1(method: Value, self: Value, a: Value): Value {
  return takesExactly(method, 2) ? orThrow(method.routine.entry(method, self, a)) : callOn(method, self, [a]);
}

/** Assigns through `setter`, or deletes through `deleter` when there is no value. */
function store(self: Value, key: Value, value: Value | undefined, setter: string, deleter: string): void {
  const method = lookup_method(self, value === undefined ? deleter : setter);
  if (value === undefined) invoke1(method, self, key);
  else if (takesExactly(method, 3)) orThrow(method.routine.entry(method, self, key, value));
  else if (wrapsSlot(method, setter, "mp_ass_subscript", self))
    (method.wrapped as Slots["mp_ass_subscript"])(self, key, value);
  else callOn(method, self, [key, value]);
}

/** Whether calling the special method would only call a native base's slot, as with a Counter's `__setitem__`. */
function wrapsSlot(method: Value, name: string, slot: SlotName, self: Value): method is PySlotWrapper {
  return (
    isExact(method, PySlotWrapper) &&
    method.name === name &&
    method.definition.slot === slot &&
    hasType(self, method.owner)
  );
}

export function slot_tp_new(type: PyType, args: Value[], keywords: Keywords): Value {
  return call(getAttr(type, "__new__"), prepend(type, args), keywords);
}

export function slot_tp_init(self: Value, args: Value[], keywords: Keywords): void {
  const result = callOn(lookup_method(self, "__init__"), self, args, keywords);
  if (result !== None) throw typeError(`__init__() should return None, not '${typeName(result)}'`);
}

export function slot_tp_call(self: Value, args: Value[], keywords: Keywords): Value {
  enterRecursion(" while calling a Python object");
  try {
    return callOn(lookup_method(self, "__call__"), self, args, keywords);
  } finally {
    leaveRecursion();
  }
}

export function slot_tp_finalize(self: Value): void {
  const method = typeOf(self).lookup("__del__");
  try {
    if (method !== undefined) invoke0(method, self);
  } catch (thrown) {
    hooks.unraisable(asException(thrown), method);
  }
}

/** A result that fits a hash is kept as it is, so that `return hash(other)` gives the other's hash. */
export function slot_tp_hash(self: Value): number {
  const method = lookup_method(self, "__hash__");
  if (method === None) PyObject_HashNotImplemented(self);
  const result = invoke0(method, self);
  if (!isInt(result)) throw typeError("__hash__ method should return an integer");
  const value = intValue(result);
  if (typeof value === "number" || BigInt.asIntN(64, value) !== value) return hashOf(value);
  return hashResult(Number(value >> 32n), Number(BigInt.asIntN(32, value)));
}

export function slot_tp_richcompare(self: Value, other: Value, op: CompareOp): Value {
  const method = typeOf(self).lookup(COMPARISON_NAMES[op]);
  if (method === undefined) return NotImplemented;
  if (takesExactly(method, 2) || isMethodDescriptor(method)) return invoke1(method, self, other);
  const bound = ignoring(Exc.Exception, () => bindDescriptor(method, self, typeOf(self)));
  return bound === undefined ? NotImplemented : call(bound, [other]);
}

/** `__getattribute__`. A native one is asked quietly, since a miss is about to be forgiven. */
function tryGetAttribute(self: Value, name: string): Value | undefined {
  const method = lookup_method(self, "__getattribute__");
  const isNative = method instanceof PySlotWrapper && method.definition.slot === "tp_getattro";
  const quiet = isNative && typeOf(self).isSubtypeOf(method.owner) && (method.wrapped as GetAttr).quiet;
  try {
    return quiet ? quiet(self, name) : invoke1(method, self, str(name));
  } catch (thrown) {
    if (isError(thrown, Exc.AttributeError)) return undefined;
    throw thrown;
  }
}

export function slot_tp_getattr_hook(self: Value, name: string): Value {
  const fallback = typeOf(self).lookup("__getattr__");
  try {
    if (fallback === undefined) return invoke1(lookup_method(self, "__getattribute__"), self, str(name));
    return tryGetAttribute(self, name) ?? invoke1(fallback, self, str(name));
  } catch (thrown) {
    // What `PyObject_GetAttr` adds, so that a traceback can suggest another name.
    if (isError(thrown, Exc.AttributeError) && (thrown.fields?.name ?? thrown.fields?.obj) === undefined)
      thrown.fields = { ...thrown.fields, name: str(name), obj: self };
    throw thrown;
  }
}

export function slot_tp_setattro(self: Value, name: string, value: Value | undefined): void {
  store(self, str(name), value, "__setattr__", "__delattr__");
}

export function slot_tp_descr_get(self: Value, instance: Value | undefined, owner: Value | undefined): Value {
  const method = typeOf(self).lookup("__get__");
  if (method === undefined) return self;
  if (takesExactly(method, 3))
    return orThrow(method.routine.entry(method, self, instance ?? None, owner ?? None));
  return call(method, [self, instance ?? None, owner ?? None]);
}

export function slot_tp_descr_set(self: Value, instance: Value, value: Value | undefined): void {
  store(self, instance, value, "__set__", "__delete__");
}

export function slot_tp_iter(self: Value): Value {
  const method = lookup_method(self, "__iter__");
  if (method === None) throw typeError(`'${typeName(self)}' object is not iterable`);
  return invoke0(method, self);
}

export function slot_tp_iternext(self: Value): Value | undefined {
  const method = lookup_method(self, "__next__");
  let raised: unknown;
  try {
    const item = takesExactly(method, 1) ? method.routine.entry(method, self) : callOn(method, self, []);
    if (item !== undefined) return item;
    raised = takeRaised();
  } catch (thrown) {
    raised = thrown;
  }
  if (!isError(raised, Exc.StopIteration)) throw raised;
  thread.stop = raised;
  return undefined;
}

export function slot_nb_bool(self: Value): boolean {
  const result = invoke0(lookup_method(self, "__bool__"), self);
  if (typeof result === "boolean") return result;
  throw typeError(`__bool__ should return bool, returned ${typeName(result)}`);
}

export function slot_sq_length(self: Value): number {
  const length = toIndex(invoke0(lookup_method(self, "__len__"), self));
  if (length < 0) throw valueError("__len__() should return >= 0");
  return toSsize(length);
}

export function slot_sq_contains(self: Value, item: Value): boolean {
  const method = lookup_method(self, "__contains__");
  if (method === None) throw typeError(`'${typeName(self)}' object is not a container`);
  return isTrue(invoke1(method, self, item));
}

export function slot_mp_subscript(self: Value, key: Value): Value {
  return invoke1(lookup_method(self, "__getitem__"), self, key);
}

export function slot_sq_item(self: Value, index: number): Value {
  return slot_mp_subscript(self, index);
}

export function slot_mp_ass_subscript(self: Value, key: Value, value: Value | undefined): void {
  store(self, key, value, "__setitem__", "__delitem__");
}

export const slot_sq_ass_item: Slots["sq_ass_item"] = (self, index, value) =>
  slot_mp_ass_subscript(self, index, value);

/** `PyBUF_FULL_RO`. */
const FULL_BUFFER_REQUEST = 0x11c;

export function slot_bf_getbuffer(self: Value): BufferView {
  const view = invoke1(lookup_method(self, "__buffer__"), self, FULL_BUFFER_REQUEST);
  if (!(view instanceof PyMemoryView)) throw typeError("__buffer__ returned non-memoryview object");
  return { ...getBuffer(view), release: () => releaseLentView(self, view) };
}
