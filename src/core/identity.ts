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

/** Ints of up to this size lie in a row below the other objects, spaced as CPython's small ints are. */
const LARGEST_ADDRESSED_INT = 2 ** 34;
const INT_SIZE = 32;
const ADDRESS_OF_ZERO = FIRST_ADDRESS - 2 * LARGEST_ADDRESSED_INT * INT_SIZE;

/** A str that has an address must be kept for good, so only the first few short ones get one. */
const textAddresses = new Map<string, number>();
const MAX_ADDRESSED_TEXTS = 4096;
const LONGEST_ADDRESSED_TEXT = 256;

function addressOfText(text: string): number | undefined {
  if (text.length > LONGEST_ADDRESSED_TEXT) return undefined;
  if (textAddresses.size < MAX_ADDRESSED_TEXTS && !textAddresses.has(text))
    textAddresses.set(text, FIRST_ADDRESS + nextSerial++ * ALIGNMENT);
  return textAddresses.get(text);
}

/** Addresses are even. An int or a str that has none gets an odd id, which follows from its value. */
export function idOf(value: Value): Int {
  if (typeof value === "boolean") return FIRST_ADDRESS + +value * ALIGNMENT;
  if (typeof value === "string" || isExact(value, PyStr)) {
    const address = addressOfText(typeof value === "string" ? value : value.text);
    if (address !== undefined) return address;
    const low = hashOf(value) >>> 0;
    return int((BigInt(hashRegister.high & 0xfffffff) << 35n) + BigInt(low * 8 + 5));
  }
  if (typeof value === "object") return addressOf(value);
  if (typeof value === "number" && Math.abs(value) <= LARGEST_ADDRESSED_INT)
    return ADDRESS_OF_ZERO + value * INT_SIZE;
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
