// What only translated code calls, beside the templates' helpers in runtime.ts.

import { BinaryOp } from "../../compiler/opcodes.ts";
import { type PyClassMethod, PyStaticMethod } from "../../core/descriptors.ts";
import { PyDict } from "../../core/dict.ts";
import { indexError, stopIteration, typeError } from "../../core/errors.ts";
import type { PyException } from "../../core/exception.ts";
import { PyFloat } from "../../core/float.ts";
import { FINISHED, type FrameSlots, frameAt, PyFrame } from "../../core/frame.ts";
import { PyFunction, PyMethod } from "../../core/function.ts";
import { addressOf } from "../../core/identity.ts";
import { int } from "../../core/int.ts";
import { type Int, isExact, type PyObject, type Value } from "../../core/object.ts";
import { publishShortcut } from "../../core/shortcuts.ts";
import { None, NotImplemented } from "../../core/singletons.ts";
import { activations, offsets, thread } from "../../core/thread.ts";
import { emptyTuple, PyTuple, SHORT_TUPLE, shortTuple } from "../../core/tuple.ts";
import type { PyType } from "../../core/type.ts";
import { typeName, typeOf } from "../../core/type-of.ts";
import {
  bindDescriptor,
  callSpecial,
  findAttribute,
  getAttr,
  noAttribute,
  PyObject_GenericGetAttr,
  setAttr,
} from "../../protocols/attribute.ts";
import { call } from "../../protocols/call.ts";
import { isTrue } from "../../protocols/compare.ts";
import { isInstance, reportsOwnClass } from "../../protocols/instance-check.ts";
import { isIterator, notAnIterator, takeStop } from "../../protocols/iteration.ts";
import { OPERATOR_SLOTS, sequenceOrUnsupported } from "../../protocols/number.ts";
import { clampIndex } from "../../protocols/slices.ts";
import { type Resumable, takeReturned } from "../generators/layout.ts";
import { addTraceback, caught } from "../interpreter/support.ts";
import { loadRoute, publishSettable, storeRoute, takesShortcuts } from "./routes.ts";

export { literalCells } from "../../core/arrays.ts";
export { PyBuiltin } from "../../core/descriptors.ts";
export { dictOfTexts } from "../../core/dict.ts";
export { keyError } from "../../core/errors.ts";
export { PyFloat } from "../../core/float.ts";
export { PyFunction, PyMethod, routineFor } from "../../core/function.ts";
export { hashRegister } from "../../core/hash.ts";
export { hooks } from "../../core/hooks.ts";
export { int, isWord, toBig } from "../../core/int.ts";
export { NotImplemented } from "../../core/singletons.ts";
export { PyStr, str } from "../../core/str.ts";
export { activations, offsets, thread } from "../../core/thread.ts";
export { hasType, typeOf } from "../../core/type-of.ts";
export { tryCall } from "../../protocols/call.ts";
export { compareTuples, reflectComparison } from "../../protocols/compare.ts";
export { missingValue } from "../../types/dict/dict.ts";
export { floatFloorDivide, floatModulo, floatPower } from "../../types/float/arithmetic.ts";
export { floatOrError } from "../../types/float/float.ts";
export * from "../../types/int/arithmetic.ts";
export { intOrError } from "../../types/int/convert.ts";
export { hashTuple } from "../../types/tuple/hash.ts";
export { initializeInstance } from "../../types/type/type.ts";
export { caught, interruption } from "../interpreter/support.ts";

// Frames

/** Adds the running frame to the traceback, with a copy of its variables. Gives the offset that raised. */
export function traceAt(depth: number, error: PyException, slots: FrameSlots): number {
  thread.depth = depth;
  const frame = frameAt(depth);
  frame.slots = slots;
  addTraceback(frame, error);
  return offsets[depth];
}

export function failFrame(frame: PyFrame, error: PyException): undefined {
  frame.pc = FINISHED;
  thread.raised = error;
  return undefined;
}

export function failCall(depth: number, error: PyException): undefined {
  const frame = frameAt(depth);
  frame.lastOffset = offsets[depth];
  frame.depth = 0;
  activations[depth] = undefined;
  thread.depth = depth - 1;
  return failFrame(frame, error);
}

/** A new generator's frame, stopped at its RETURN_GENERATOR. */
export function suspendedFrame(func: PyFunction, slots: FrameSlots, offset: number): PyFrame {
  const frame = new PyFrame(func.routine, func, slots);
  frame.lastOffset = offset;
  frame.pc = offset + 2;
  return frame;
}

// Numbers

/** A float local is null while only its double exists, and undefined while it is unbound. */
export function boxIfPending(local: null | undefined, double: number): PyFloat | undefined {
  return local === null ? new PyFloat(double) : undefined;
}

/** `a % b` for a positive `b`, both small. */
export function floorModulo(a: number, b: number): number {
  if (a >= 0) return a % b;
  const rest = (0 - a) % b;
  return rest === 0 ? 0 : b - rest;
}

/** `a % b` for a positive `b`, both safe integers. */
export function wideModulo(a: number, b: number): number {
  const rest = a - Math.trunc(a / b) * b;
  return rest < 0 ? rest + b : rest;
}

/** The same number, as a small integer if it is one. */
export function narrowed(whole: number): number {
  return (whole | 0) === whole ? whole | 0 : whole;
}

export function lowBits(value: Int): number {
  return typeof value === "number" ? value | 0 : (int(BigInt.asIntN(32, value)) as number);
}

// Objects

export function itemOrNothing(source: PyTuple, index: number): Value | undefined {
  return index >= 0 && index < source.size ? source.at(index) : undefined;
}

export function sliceTuple(whole: PyTuple, start: number, stop: number): PyTuple {
  const from = clampIndex(start, whole.size);
  const count = clampIndex(stop, whole.size) - from;
  if (count === whole.size) return whole;
  if (count > SHORT_TUPLE) return new PyTuple(whole.items.slice(from, from + count));
  return count > 0 ? shortTuple(count, whole, from, emptyTuple) : emptyTuple;
}

/** The default of the parameter `fromEnd` places from the end, counting from 1. */
export function defaultOf({ defaults }: PyFunction, fromEnd: number): Value | undefined {
  return defaults && itemOrNothing(defaults, defaults.size - fromEnd);
}

/** `**kwargs` from names and values by turns. Unlike a display, it grows as it is filled. */
export function keywordArguments(items: Value[]): PyDict {
  const dict = new PyDict();
  for (let i = 0; i < items.length; i += 2) dict.set(items[i], items[i + 1]);
  return dict;
}

export function initReturned(result: Value): PyException {
  return typeError(`__init__() should return None, not '${typeName(result)}'`);
}

/** `getAttr` after a shortcut has missed. The next object of this class will find one. */
export function loadAttribute(owner: Value, name: string): Value {
  loadRoute(owner, name);
  return getAttr(owner, name);
}

/** `getAttr`, leaving the AttributeError of a plain miss raised, as a Python callee does, to save the throw. */
export function attributeOrRaised(owner: Value, name: string): Value | undefined {
  if (typeOf(owner).tp_getattro !== PyObject_GenericGetAttr) return getAttr(owner, name);
  return findAttribute(owner, name) ?? leaveRaised(noAttribute(owner, name));
}

function leaveRaised(error: PyException): undefined {
  thread.raised = caught(error);
  return undefined;
}

export function outOfRange(sequence: Value): PyException {
  return caught(
    indexError(`${typeof sequence === "string" ? "string" : typeName(sequence)} index out of range`),
  );
}

/** `generator.send(value)`, likewise with its StopIteration. */
export function sendOrRaised(generator: Resumable, value: Value): Value | undefined {
  return generator.resume(value, undefined) ?? leaveRaised(stopIteration(takeReturned()));
}

export function storeAttribute(owner: Value, name: string, value: Value): void {
  setAttr(owner, name, value);
  storeRoute(owner, name);
}

/** `object.__setattr__(owner, name, value)` after its shortcut has missed. */
export function setThrough(wrapper: Value, owner: Value, name: string, value: Value): void {
  call(wrapper, [owner, name, value]);
  publishSettable(owner, name);
}

/** What a method's shortcut gives when it is read but not called; undefined if there is no shortcut. */
export function bindMethod(method: Value | undefined, owner: PyObject): Value | undefined {
  if (method === undefined) return undefined;
  return isExact(method, PyFunction)
    ? new PyMethod(method, owner)
    : bindDescriptor(method, owner, owner.type);
}

/** What a static method or a class method gives, if it plainly wraps a function. */
export function unwrapMethod(
  wrapper: PyStaticMethod | PyClassMethod | undefined,
  owner: PyObject,
): Value | undefined {
  if (wrapper === undefined || isExact(wrapper, PyStaticMethod)) return wrapper?.callable;
  const { callable } = wrapper as PyClassMethod;
  return callable instanceof PyFunction ? new PyMethod(callable, owner.type) : undefined;
}

/** The Python function behind a special method: None if the class has none, false if it is something else. */
export function specialMethod(object: Value, name: string): Value {
  const found = typeOf(object).lookup(name);
  const method = found === undefined ? None : found instanceof PyFunction && found;
  if (takesShortcuts(object)) publishShortcut(object.type, name, `special$${name}`, method);
  return method;
}

/** Whether an operator tries the left operand's method first. */
export function goesFirst(left: PyObject, right: Value): boolean {
  return typeof right !== "object" || right.type === left.type || !right.type.isSubtypeOf(left.type);
}

/** What is left of `binaryOp` once the left operand's method has declined. */
export function reflectOperator(left: Value, right: Value, op: BinaryOp, reflected: string): Value {
  const result =
    typeOf(left) === typeOf(right) ? NotImplemented : reflectedResult(left, right, op, reflected);
  return result === NotImplemented ? sequenceOrUnsupported(left, right, op) : result;
}

function reflectedResult(left: Value, right: Value, op: BinaryOp, reflected: string): Value {
  const slot = OPERATOR_SLOTS[op >= BinaryOp.INPLACE ? op - BinaryOp.INPLACE : op];
  return (typeOf(right)[slot] && callSpecial(right, reflected, [left])) ?? NotImplemented;
}

/** `isTrue`, leaving a shortcut on a class whose instances are all true. */
export function truthOf(value: Value): boolean {
  const { nb_bool, mp_length, sq_length } = typeOf(value);
  if ((nb_bool ?? mp_length ?? sq_length) === undefined && takesShortcuts(value)) {
    publishShortcut(value.type, "__bool__", "isAlwaysTrue", true);
  }
  return isTrue(value);
}

/** `isinstance` for a class whose metaclass is `type`, leaving the answer as a shortcut where it is sure to last. */
export function checkInstance(value: Value, cls: PyType): boolean {
  const answer = isInstance(value, cls);
  if (takesShortcuts(value) && reportsOwnClass(value.type)) {
    publishShortcut(value.type, "__class__", `instanceOf${addressOf(cls)}`, answer);
  }
  return answer;
}

/** `next(iterator)`, which leaves its StopIteration raised, as a Python callee does, and saves the throw. */
export function nextOrRaised(iterator: Value): Value | undefined {
  if (!isIterator(iterator)) throw notAnIterator(iterator);
  thread.stop = undefined;
  return iterator.next() ?? leaveRaised(takeStop());
}
