// Ints as two's-complement bytes (_PyLong_AsByteArray and _PyLong_FromByteArray).

import { memoryError } from "../../core/errors.ts";
import { int } from "../../core/int.ts";
import type { Int } from "../../core/object.ts";
import { allocateBytes } from "../bytes/raw.ts";
import { powerOfTwo } from "../float/bits.ts";
import { intBitLength, intInvert, MAX_INT_BITS } from "./arithmetic.ts";

/** Every value of this many bytes is a safe integer. */
const SAFE_BYTES = 6;
/** Up to this many bytes go a word at a time. More go through hexadecimal text, which takes linear time. */
const FEW_WORDS = 64;

const word = new BigUint64Array(1);
const wordBytes = new Uint8Array(word.buffer);

export function intFromBytes(bytes: Uint8Array, littleEndian: boolean, signed: boolean): Int {
  const { length } = bytes;
  if (length <= SAFE_BYTES) {
    let value = 0;
    for (let i = 0; i < length; i++) value = value * 256 + bytes[littleEndian ? length - 1 - i : i];
    return signed && 2 * value >= powerOfTwo(8 * length) ? value - powerOfTwo(8 * length) : value;
  }
  let value = 0n;
  if (length <= FEW_WORDS) {
    for (let start = (length - 1) & ~7; start >= 0; start -= 8) {
      for (let i = start; i < start + 8; i++)
        wordBytes[i - start] = i < length ? bytes[littleEndian ? i : length - 1 - i] : 0;
      value = value === 0n ? word[0] : (value << 64n) | word[0];
    }
  } else {
    if (8 * length > MAX_INT_BITS) throw memoryError();
    const copy = Buffer.from(bytes);
    value = BigInt(`0x${(littleEndian ? copy.reverse() : copy).toString("hex")}`);
  }
  return int(signed ? BigInt.asIntN(8 * length, value) : value);
}

/** Whether `n` survives being stored in this many bytes. An unsigned `n` is not negative. */
export function fitsInBytes(n: Int, length: number, signed: boolean): boolean {
  // CPython lets -1, like 0, into no bytes at all.
  const bits = intBitLength(n < 0 ? intInvert(n) : n);
  return bits === 0 || bits + (signed ? 1 : 0) <= 8 * length;
}

/** The low `length` bytes of `n`. */
export function intToBytes(n: Int, length: number, littleEndian: boolean): Uint8Array {
  const bytes = allocateBytes(length);
  if (typeof n === "number") {
    for (let i = 0, rest = n; i < length && rest !== 0; i++, rest = Math.floor(rest / 256)) {
      bytes[littleEndian ? i : length - 1 - i] = rest;
    }
    return bytes;
  }
  if (length <= FEW_WORDS) {
    for (let i = 0, rest = n; i < length; i++) {
      if (i % 8 === 0) {
        if (i > 0) rest >>= 64n;
        word[0] = rest;
      }
      bytes[littleEndian ? i : length - 1 - i] = wordBytes[i % 8];
    }
    return bytes;
  }
  const digits = (n < 0n ? BigInt.asUintN(8 * length, n) : n).toString(16);
  const significant = Buffer.from(digits.length % 2 === 0 ? digits : `0${digits}`, "hex");
  bytes.set(significant, length - significant.length);
  return littleEndian ? bytes.reverse() : bytes;
}
