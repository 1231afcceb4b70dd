// Truth and rich comparison (Objects/object.c).

import { COMPARE_SYMBOLS } from "../compiler/opcodes.ts";
import { typeError } from "../core/errors.ts";
import { floatType, type PyFloat } from "../core/float.ts";
import { hooks } from "../core/hooks.ts";
import { type Int, isExact, type PyObject, type Value } from "../core/object.ts";
import { None, NotImplemented } from "../core/singletons.ts";
import { CompareOp } from "../core/slots.ts";
import { enterRecursion, leaveRecursion, poll } from "../core/thread.ts";
import { PyTuple, tupleType } from "../core/tuple.ts";
import { objectType, type PyType, TypeFlag } from "../core/type.ts";
import { typeOf } from "../core/type-of.ts";

/** `PyObject_IsTrue`. */
export function isTrue(value: Value): boolean {
  // JavaScript agrees with Python about false, 0, 0n and "".
  if (typeof value !== "object") return !!value;
  if (value === None) return false;
  const { type } = value;
  if (type.nb_bool !== undefined) return type.nb_bool(value);
  const length = type.mp_length ?? type.sq_length;
  return length === undefined || length(value) > 0;
}

/** `Py_RETURN_RICHCOMPARE`: JavaScript's own comparison of two numbers, or of two plain strs. */
export function compareWith<T extends Int | string>(left: T, right: T, op: CompareOp): boolean {
  switch (op) {
    case CompareOp.LT:
      return left < right;
    case CompareOp.LE:
      return left <= right;
    case CompareOp.EQ:
      return left === right;
    case CompareOp.NE:
      return left !== right;
    case CompareOp.GT:
      return left > right;
    case CompareOp.GE:
      return left >= right;
  }
}

const REFLECTED = [CompareOp.GT, CompareOp.GE, CompareOp.EQ, CompareOp.NE, CompareOp.LT, CompareOp.LE];

/** `PyObject_RichCompare`. Reading a type is slow where so many shapes pass, so each is read once. */
export function richCompare(left: Value, right: Value, op: CompareOp): Value {
  if (typeof left === "number" && typeof right === "number") return compareWith(left, right, op);
  if (typeof left === "string" && typeof right === "string") return compareWith(left, right, op);
  return compareByType(left, typeOf(left), right, typeOf(right), op);
}

/** The left operand goes first, unless the right one is of a subclass of its type. */
function compareByType(left: Value, leftType: PyType, right: Value, rightType: PyType, op: CompareOp): Value {
  if (leftType === tupleType && rightType === tupleType)
    return compareTuples(left as PyTuple, right as PyTuple, op);
  const slot = leftType.tp_richcompare;
  if (isEqualityTest(op) && slot === objectType.tp_richcompare && slot === rightType.tp_richcompare)
    return (left === right) === (op === CompareOp.EQ);
  enterRecursion(" in comparison");
  try {
    const isRightFirst = leftType !== rightType && rightType.isSubtypeOf(leftType);
    let result = isRightFirst ? compareThrough(right, left, REFLECTED[op]) : NotImplemented;
    if (result === NotImplemented) result = leftType.tp_richcompare?.(left, right, op) ?? NotImplemented;
    return result === NotImplemented ? reflectComparison(left, right, op, !isRightFirst) : result;
  } finally {
    leaveRecursion();
  }
}

/** What is left of a comparison once the left operand has declined. */
export function reflectComparison(left: Value, right: Value, op: CompareOp, asksRight: boolean): Value {
  const result = asksRight ? compareThrough(right, left, REFLECTED[op]) : NotImplemented;
  if (result !== NotImplemented) return result;
  if (op === CompareOp.EQ || op === CompareOp.NE) return (left === right) === (op === CompareOp.EQ);
  const operands = `'${typeOf(left).name}' and '${typeOf(right).name}'`;
  throw typeError(`'${COMPARE_SYMBOLS[op]}' not supported between instances of ${operands}`);
}

function compareThrough(self: Value, other: Value, op: CompareOp): Value {
  return typeOf(self).tp_richcompare?.(self, other, op) ?? NotImplemented;
}

/** Whether instances leave `==` to the other operand, and so to identity if that does too. */
export function hasDefaultEquality(type: PyType): boolean {
  if (type.tp_richcompare === objectType.tp_richcompare) return true;
  return type.hasFlag(TypeFlag.HEAPTYPE) && type.lookup("__eq__") === objectType.lookup("__eq__");
}

/** Identity or `==`, as containers compare their items. Each `===` sees one kind of value, which keeps it quick. */
export function equals(left: Value, right: Value): boolean {
  if (typeof left === "number" && typeof right === "number") return left === right;
  if (typeof left === "string" && typeof right === "string") return left === right;
  if (typeof left === "object" && typeof right === "object")
    return left === right || objectsEqual(left, right);
  return mixedEqual(left, right);
}
hooks.equals = equals;

function objectsEqual(left: PyObject, right: PyObject): boolean {
  return isPlainTuple(left) && isPlainTuple(right)
    ? firstDifference(left, right) === left.size && left.size === right.size
    : othersEqual(left, right);
}

/** The first test keeps other shapes from the second, which would otherwise meet them all. */
function isPlainTuple(value: Value): value is PyTuple {
  return value instanceof PyTuple && isExact(value, PyTuple);
}

function othersEqual(left: PyObject, right: PyObject): boolean {
  const leftType = left.type;
  const rightType = right.type;
  if (leftType === floatType && rightType === floatType)
    return (left as PyFloat).value === (right as PyFloat).value;
  if (hasDefaultEquality(leftType) && hasDefaultEquality(rightType)) return false;
  return isTrue(compareByType(left, leftType, right, rightType, CompareOp.EQ));
}

function mixedEqual(left: Value, right: Value): boolean {
  if (left === right) return true;
  if (typeof left === "object" ? left === None : typeof right === "object" && right === None) return false;
  const arePrimitive = typeof left !== "object" && typeof right !== "object";
  if (arePrimitive && typeof left !== "boolean" && typeof right !== "boolean") return false;
  return isTrue(richCompare(left, right, CompareOp.EQ));
}

export function lessThan(left: Value, right: Value): boolean {
  return typeof left === "number" && typeof right === "number" ? left < right : othersLess(left, right);
}

function othersLess(left: Value, right: Value): boolean {
  if (typeof left === "string" && typeof right === "string") return left < right;
  if (isPlainTuple(left) && isPlainTuple(right)) return tupleLessThan(left, right);
  const leftType = typeOf(left);
  const rightType = typeOf(right);
  if (comparesAsTuple(left, leftType) && comparesAsTuple(right, rightType)) return tupleLessThan(left, right);
  if (leftType === floatType && rightType === floatType)
    return (left as PyFloat).value < (right as PyFloat).value;
  return isTrue(compareByType(left, leftType, right, rightType, CompareOp.LT));
}

/** Whether it is a tuple of any class that leaves comparison alone, as a named tuple's does. */
function comparesAsTuple(_value: Value, type: PyType): _value is PyTuple {
  return type === tupleType || type.tp_richcompare === tupleType.tp_richcompare;
}

/** The first position at which two tuples differ, or the shorter one's length. */
function firstDifference(left: PyTuple, right: PyTuple): number {
  const length = Math.min(left.size, right.size);
  let i = 0;
  for (; i < length; i++) {
    const a = left.at(i);
    const b = right.at(i);
    if (typeof a === "number" && typeof b === "number" ? a !== b : !equalItems(a, b)) break;
  }
  return i;
}

/** Tuples that share their parts can be vast, so comparing them must be open to interruption. */
function equalItems(left: Value, right: Value): boolean {
  poll();
  return equals(left, right);
}

function tupleLessThan(left: PyTuple, right: PyTuple): boolean {
  const i = firstDifference(left, right);
  return i === left.size || i === right.size ? left.size < right.size : lessThan(left.at(i), right.at(i));
}

export function compareTuples(left: PyTuple, right: PyTuple, op: CompareOp): Value {
  const i = firstDifference(left, right);
  if (i === left.size || i === right.size) return compareWith(left.size, right.size, op);
  return isEqualityTest(op) ? op === CompareOp.NE : richCompare(left.at(i), right.at(i), op);
}

/** Compares two lists: the first items that differ decide. `__eq__` may change a list meanwhile. */
export function compareSequences(left: { items: Value[] }, right: { items: Value[] }, op: CompareOp): Value {
  let i = 0;
  for (; i < left.items.length && i < right.items.length; i++) {
    const a = left.items[i];
    const b = right.items[i];
    if (typeof a === "number" && typeof b === "number" ? a !== b : !equalItems(a, b)) break;
  }
  if (i >= left.items.length || i >= right.items.length)
    return compareWith(left.items.length, right.items.length, op);
  if (op === CompareOp.EQ || op === CompareOp.NE) return op === CompareOp.NE;
  return richCompare(left.items[i], right.items[i], op);
}

export function isEqualityTest(op: CompareOp): boolean {
  return op === CompareOp.EQ || op === CompareOp.NE;
}
