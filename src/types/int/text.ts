// Ints to and from text (long_to_decimal_string and PyLong_FromString in Objects/longobject.c).

import { valueError } from "../../core/errors.ts";
import { int } from "../../core/int.ts";
import type { Int } from "../../core/object.ts";
import { decimalValue, isSpace } from "../../unicode/character-type.ts";
import { codePointsOf, isAscii } from "../../unicode/text.ts";
import { borrowUnits, finishUnits } from "../../unicode/units.ts";
import { intNegate } from "./arithmetic.ts";
import { bigBitLength } from "./big.ts";

/** `sys.get_int_max_str_digits()`. Zero means no limit. */
export const digitLimit = { value: 4300 };

const LIMIT_ADVICE = "use sys.set_int_max_str_digits() to increase the limit";
const BASE_OF_PREFIX: Record<string, number | undefined> = { b: 2, B: 2, o: 8, O: 8, x: 16, X: 16 };
const PREFIX_OF_BASE: Record<number, string | undefined> = { 2: "0b", 8: "0o", 10: "", 16: "0x" };

const ZERO = 48;
const SMALL_A = 97;
const MINUS = 45;
const UNDERSCORE = 95;
/** Any number with this many digits is a safe integer, in decimal and in the largest base. */
const SAFE_DECIMAL_DIGITS = 15;
const SAFE_DIGITS = 10;

/** `str(n)`. */
export function intToDecimal(n: Int): string {
  const limit = digitLimit.value;
  if (typeof n === "number" || limit === 0) return `${n}`;
  // The size in bits refuses a huge number before the work of converting it.
  const text = bigBitLength(n) > 4 * limit ? undefined : n.toString();
  if (text === undefined || text.length - (n < 0n ? 1 : 0) > limit) {
    throw valueError(`Exceeds the limit (${limit} digits) for integer string conversion; ${LIMIT_ADVICE}`);
  }
  return text;
}

function smallDigits(n: number, bitsEach: number): string {
  const count = Math.ceil((32 - Math.clz32(n | 1)) / bitsEach);
  const units = borrowUnits(count);
  for (let at = count - 1, rest = n; at >= 0; at--, rest >>= bitsEach) {
    const digit = rest & ((1 << bitsEach) - 1);
    units[at] = digit < 10 ? ZERO + digit : SMALL_A + digit - 10;
  }
  return finishUnits(units, count);
}

/** The digits of `n`, which is not negative, with no prefix. The base is 10 or a power of two. */
export function intDigits(n: Int, base: number): string {
  if (base === 10) return intToDecimal(n);
  if (typeof n === "number" && n <= 0x7fffffff) return smallDigits(n, 31 - Math.clz32(base));
  // V8 converts a number beyond 31 bits as if it could have a fraction, slowly.
  return BigInt(n).toString(base);
}

/** `bin`, `oct` and `hex`. */
export function intToPrefixed(n: Int, base: 2 | 8 | 16): string {
  return n < 0
    ? `-${PREFIX_OF_BASE[base]}${intDigits(intNegate(n), base)}`
    : PREFIX_OF_BASE[base] + intDigits(n, base);
}

/** A number's text with every script's digits and spaces made ASCII, and nothing blank at its ends. */
export function asciiNumeral(text: string): string {
  if (isAscii(text)) return text.trim();
  let ascii = "";
  for (const code of codePointsOf(text)) {
    if (code < 128) ascii += String.fromCharCode(code);
    else if (isSpace(code)) ascii += " ";
    else ascii += decimalValue(code) < 0 ? "?" : decimalValue(code);
  }
  return ascii.trim();
}

/** The value of a digit or a letter, and at least 36 for any other character. */
function digitValue(code: number): number {
  if (code >= ZERO && code <= ZERO + 9) return code - ZERO;
  const letter = (code | 32) - SMALL_A;
  return letter >= 0 && code > 64 ? letter + 10 : 36;
}

/** The common case: a short run of ASCII digits, perhaps negative. */
export function parsePlainDecimal(text: string): number | undefined {
  const start = text.charCodeAt(0) === MINUS ? 1 : 0;
  if (text.length === start || text.length - start > SAFE_DECIMAL_DIGITS) return undefined;
  let value = 0;
  for (let i = start; i < text.length; i++) {
    const digit = text.charCodeAt(i) - ZERO;
    if (digit < 0 || digit > 9) return undefined;
    value = value * 10 + digit;
  }
  return start === 0 ? value : 0 - value;
}

/** `int(text, base)` for text that `asciiNumeral` has prepared. Undefined if it is malformed. */
export function parseInteger(text: string, requestedBase: number): Int | undefined {
  let start = text[0] === "-" || text[0] === "+" ? 1 : 0;
  const startsWithZero = text[start] === "0";
  const prefixBase = startsWithZero ? BASE_OF_PREFIX[text.charAt(start + 1)] : undefined;
  const base = requestedBase || (prefixBase ?? 10);
  if (prefixBase === base) start += text[start + 2] === "_" ? 3 : 2;

  const safeDigits = base <= 10 ? SAFE_DECIMAL_DIGITS : SAFE_DIGITS;
  let hasUnderscores = false;
  let needsDigit = true;
  let count = 0;
  let small = 0;
  for (let i = start; i < text.length; i++) {
    const code = text.charCodeAt(i);
    const digit = digitValue(code);
    if (code === UNDERSCORE ? needsDigit : digit >= base) return undefined;
    if (code !== UNDERSCORE && ++count <= safeDigits) small = small * base + digit;
    needsDigit = code === UNDERSCORE;
    hasUnderscores ||= needsDigit;
  }
  if (needsDigit) return undefined;
  const limit = digitLimit.value;
  if (limit !== 0 && count > limit && (base & (base - 1)) !== 0) {
    const excess = `value has ${count} digits`;
    throw valueError(
      `Exceeds the limit (${limit} digits) for integer string conversion: ${excess}; ${LIMIT_ADVICE}`,
    );
  }
  const magnitude =
    count <= safeDigits
      ? small
      : int(parseDigits(hasUnderscores ? text.slice(start).replaceAll("_", "") : text.slice(start), base));
  // As in a literal, 0777 is neither octal nor decimal.
  if (requestedBase === 0 && base === 10 && startsWithZero && magnitude !== 0) return undefined;
  return text[0] === "-" ? intNegate(magnitude) : magnitude;
}

function parseDigits(digits: string, base: number): bigint {
  const prefix = PREFIX_OF_BASE[base];
  if (prefix !== undefined) return BigInt(prefix + digits);
  if (digits.length <= SAFE_DIGITS) return BigInt(Number.parseInt(digits, base));
  const half = digits.length >> 1;
  return (
    parseDigits(digits.slice(0, -half), base) * BigInt(base) ** BigInt(half) +
    parseDigits(digits.slice(-half), base)
  );
}
