// A hash has 64 bits, and a BigInt would be slow. So a function that computes one returns the low
// half and leaves the high half in `hashRegister`, where it stays until the next hash is computed.

import { int } from "./int.ts";
import type { Int, Value } from "./object.ts";
import { strType } from "./str.ts";
import { tupleType } from "./tuple.ts";
import { typeOf } from "./type-of.ts";

export const hashRegister = { high: 0 };

/** Returns the hash with these halves. CPython keeps -1 for errors, so it becomes -2. */
export function hashResult(high: number, low: number): number {
  hashRegister.high = high | 0;
  return (high & low) === -1 ? -2 : low | 0;
}

/** The hash of a safe integer is the integer itself. */
export function hashSafeInteger(value: number): number {
  return hashResult((value | 0) === value ? value >> 31 : Math.floor(value / 2 ** 32), value);
}

/** Whether the key is an int of 32 bits that is its own hash. A table of only such keys stores no hashes. */
export function isOwnHash(key: Value): key is number {
  return typeof key === "number" && (key | 0) === key && key !== -1;
}

/** `PyObject_Hash`. The usual keys have a call each, which V8 can follow. */
export function hashOf(value: Value): number {
  if (typeof value === "number") return hashSafeInteger(value);
  if (typeof value === "string") return strType.tp_hash(value);
  const type = typeOf(value);
  return type === tupleType ? tupleType.tp_hash(value) : type.tp_hash(value);
}

/** The hash just computed, whose low half is given, XORed with that of `other`. */
export function xorHash(low: number, other: Value): number {
  const { high } = hashRegister;
  const otherLow = hashOf(other);
  return hashResult(high ^ hashRegister.high, low ^ otherLow);
}

/** The hash with these halves, as a Python int. */
export function hashAsInt(low: number, high: number = hashRegister.high): Int {
  if (Math.abs(high) < 2 ** 20) return high * 2 ** 32 + (low >>> 0);
  return int((BigInt(high) << 32n) + BigInt(low >>> 0));
}
