// int and bool. An exact int is a JS primitive; only instances of subclasses are objects.

import { type Int, PyObject, type Value } from "./object.ts";
import { type StaticType, staticType, TypeFlag } from "./type.ts";

/** An instance of a subclass of int. */
export class PyInt extends PyObject {
  constructor(readonly value: Int) {
    super();
  }
}

/** Any instance of int: exact, bool or of a subclass. */
export type AnyInt = Int | boolean | PyInt;

export const intType: StaticType<AnyInt> = staticType("int", PyInt, {
  flags: TypeFlag.BASETYPE | TypeFlag.MATCH_SELF,
  basicsize: 24,
  itemsize: 4,
});
export const boolType = staticType("bool", PyInt, { base: intType }) as unknown as StaticType<boolean>;

export function isExactInt(value: Value | undefined): value is Int {
  return typeof value === "number" || typeof value === "bigint";
}

export function isInt(value: Value | undefined): value is AnyInt {
  return typeof value === "object"
    ? value instanceof PyInt
    : typeof value !== "string" && value !== undefined;
}

export function intValue(value: AnyInt): Int {
  if (typeof value === "object") return value.value;
  return typeof value === "boolean" ? +value : value;
}

const MAX_SAFE = BigInt(Number.MAX_SAFE_INTEGER);
const MIN_SAFE = -MAX_SAFE;

/** The one representation of a BigInt's value: a number wherever that is exact. */
export function int(value: bigint): Int {
  return value <= MAX_SAFE && value >= MIN_SAFE ? Number(value) : value;
}
