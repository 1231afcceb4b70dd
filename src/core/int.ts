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

// `Number()` and `BigInt()` are calls into V8's runtime. A word that is written one way and read the other is not.
const word = new BigInt64Array(1);
const halves = new Int32Array(word.buffer);
const LOW = 0;
const HIGH = 1;

/** The one representation of a BigInt's value: a number wherever that is exact. */
export function int(value: bigint): Int {
  word[0] = value;
  const low = halves[LOW];
  const high = halves[HIGH];
  const number = high * 2 ** 32 + (low >>> 0);
  if (number > Number.MAX_SAFE_INTEGER || number < Number.MIN_SAFE_INTEGER || word[0] !== value) return value;
  return high === low >> 31 ? low : number;
}

export function toBig(value: Int): bigint {
  if (typeof value === "bigint") return value;
  halves[LOW] = value;
  halves[HIGH] = Math.floor(value / 2 ** 32);
  return word[0];
}

/** Whether the int is from 0 to 2**64 - 1. */
export function isWord(value: Int): boolean {
  return typeof value === "number" ? value >= 0 : BigInt.asUintN(64, value) === value;
}
