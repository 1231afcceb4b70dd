// From any value to the int or the double that it stands for (`__index__` and `__float__`).

import { newError, overflowError, typeError } from "../core/errors.ts";
import { Exc } from "../core/exception.ts";
import { PyComplex, PyFloat } from "../core/float.ts";
import { hooks } from "../core/hooks.ts";
import { intValue, isExactInt, isInt } from "../core/int.ts";
import { type Int, isExact, type Value } from "../core/object.ts";
import { None } from "../core/singletons.ts";
import type { PyType } from "../core/type.ts";
import { typeName, typeOf } from "../core/type-of.ts";

export const SSIZE_MAX = 2n ** 63n - 1n;

export function hasIndex(value: Value): boolean {
  return typeof value === "number" || typeOf(value).nb_index !== undefined;
}

/** `PyNumber_Check`. */
export function isNumber(value: Value): boolean {
  const type = typeOf(value);
  return (type.nb_index ?? type.nb_int ?? type.nb_float) !== undefined || value instanceof PyComplex;
}

/** `PyNumber_Index`. */
export function toIndex(value: Value): Int {
  if (typeof value === "number") return value;
  if (isInt(value)) return intValue(value);
  const result = typeOf(value).nb_index?.(value);
  if (result === undefined)
    throw typeError(`'${typeName(value)}' object cannot be interpreted as an integer`);
  return returnedInt(result, "__index__");
}

/** Checks what `__index__` or `__int__` returned. */
export function returnedInt(result: Value, method: string): Int {
  if (isExactInt(result)) return result;
  const problem = `${method} returned non-int (type ${typeName(result)})`;
  if (!isInt(result)) throw typeError(problem);
  warnOfSubclass(problem, "int");
  return intValue(result);
}

export function warnOfSubclass(problem: string, type: string): void {
  const advice = `The ability to return an instance of a strict subclass of ${type} is deprecated, and may be removed in a future version of Python.`;
  hooks.warn(Exc.DeprecationWarning, `${problem}.  ${advice}`);
}

/** `PyNumber_AsSsize_t`. Past 2**53 the result is rounded, which no index or size can tell. */
export function toSsize(value: Value, overflow: PyType = Exc.OverflowError): number {
  if (typeof value === "number") return value;
  const index = toIndex(value);
  if (index > SSIZE_MAX || index < -SSIZE_MAX - 1n) {
    throw newError(overflow, `cannot fit '${typeName(value)}' into an index-sized integer`);
  }
  return Number(index);
}

/** `_PyEval_SliceIndex`: a huge bound is clamped, and None gives undefined. */
export function toBound(value: Value): number | undefined {
  if (typeof value === "number") return value;
  if (value === None) return undefined;
  if (!hasIndex(value)) throw typeError("slice indices must be integers or None or have an __index__ method");
  return Math.max(-Number.MAX_SAFE_INTEGER, Math.min(Number(toIndex(value)), Number.MAX_SAFE_INTEGER));
}

/** `PyLong_AsDouble`. */
export function intToDouble(value: Int): number {
  const double = Number(value);
  if (!Number.isFinite(double)) throw overflowError("int too large to convert to float");
  return double;
}

/** `PyFloat_AsDouble`. */
export function toDouble(value: Value): number {
  if (typeof value === "number") return value;
  return value instanceof PyFloat ? value.value : doubleFromSlots(value);
}

/** What `__float__` or `__index__` gives. Unlike `toDouble`, this asks a subclass of float too. */
export function doubleFromSlots(value: Value): number {
  const type = typeOf(value);
  if (type.nb_float === undefined) {
    if (type.nb_index !== undefined) return intToDouble(toIndex(value));
    throw typeError(`must be real number, not ${type.name}`);
  }
  const result = type.nb_float(value);
  if (isExact(result, PyFloat)) return result.value;
  const problem = `${type.name}.__float__ returned non-float (type ${typeName(result)})`;
  if (!(result instanceof PyFloat)) throw typeError(problem);
  warnOfSubclass(problem, "float");
  return result.value;
}
