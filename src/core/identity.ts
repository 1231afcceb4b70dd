// `is` and `id()`. Equal ints and equal strs are one object.

import { hashOf, hashRegister, hashSafeInteger } from "./hash.ts";
import { int } from "./int.ts";
import { type Int, isExact, type PyObject, type Value } from "./object.ts";
import { PyStr } from "./str.ts";

export function isSame(left: Value, right: Value): boolean {
  return left === right || (isExact(left, PyStr) && isExact(right, PyStr) && left.text === right.text);
}

const FIRST_ADDRESS = 0x7f00_0000_0000;
const ALIGNMENT = 16;
/** False and True have the first two addresses. */
let nextSerial = 2;

/** An address for the object: given when first asked for, and never given again. */
export function addressOf(object: PyObject): number {
  object.serial ??= nextSerial++;
  return FIRST_ADDRESS + object.serial * ALIGNMENT;
}

/** Addresses are even. The id of an int or a str follows from its value, and is odd. */
export function idOf(value: Value): Int {
  if (typeof value === "boolean") return FIRST_ADDRESS + +value * ALIGNMENT;
  if (typeof value === "string" || isExact(value, PyStr)) {
    const low = hashOf(value) >>> 0;
    return int((BigInt(hashRegister.high & 0xfffffff) << 35n) + BigInt(low * 8 + 5));
  }
  if (typeof value === "object") return addressOf(value);
  if (typeof value === "number" && (value | 0) === value) return value < 0 ? value * -8 + 3 : value * 8 + 1;
  return int(value < 0 ? BigInt(value) * -8n + 3n : BigInt(value) * 8n + 1n);
}

/** The id as a repr shows it: "0x7f0000000040". */
export function hexId(value: Value): string {
  return `0x${idOf(value).toString(16)}`;
}

/** `_Py_HashPointer`. */
export function hashIdentity(value: Value): number {
  return typeof value === "object" ? hashSafeInteger(addressOf(value) / ALIGNMENT) : hashOf(idOf(value));
}
