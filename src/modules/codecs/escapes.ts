// Decoding the backslash escapes of "unicode_escape", "raw_unicode_escape" and `escape_decode`.

import { valueError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { hooks } from "../../core/hooks.ts";
import { SIMPLE_ESCAPES } from "../../syntax/parser/escapes.ts";
import { latin1Bytes, latin1Text } from "../../types/bytes/raw.ts";
import { type Decoded, Decoding } from "../../types/codecs/recovery.ts";
import { lookupCharacter } from "../../unicode/names.ts";
import { characterOf, MAX_CODE_POINT } from "../../unicode/text.ts";

const BACKSLASH = 0x5c;
const HEX_DIGIT_COUNTS: Record<string, number> = { x: 2, u: 4, U: 8 };

/** One escape. A `fault` that is `incomplete` could still be mended by more input. */
type Escape =
  { end: number; text: string; warning?: string } | { end: number; fault: string; incomplete?: boolean };

/** Reads the escape whose letter is at `at`, just after the backslash. */
type EscapeReader = (bytes: Uint8Array, at: number) => Escape;

function digitsAt(bytes: Uint8Array, at: number, most: number, pattern: RegExp): string {
  return pattern.exec(latin1Text(bytes, at, Math.min(at + most, bytes.length)))?.[0] ?? "";
}

function readHex(bytes: Uint8Array, at: number, rangeFault: string): Escape {
  const letter = String.fromCharCode(bytes[at]);
  const count = HEX_DIGIT_COUNTS[letter];
  const digits = digitsAt(bytes, at + 1, count, /^[0-9a-f]+/i);
  const end = at + 1 + digits.length;
  if (digits.length < count) {
    return {
      end,
      fault: `truncated \\${letter}${"X".repeat(count)} escape`,
      incomplete: end === bytes.length,
    };
  }
  const codePoint = Number.parseInt(digits, 16);
  return codePoint > MAX_CODE_POINT ? { end, fault: rangeFault } : { end, text: characterOf(codePoint) };
}

function readName(bytes: Uint8Array, at: number): Escape {
  const fault = "malformed \\N character escape";
  if (bytes[at + 1] !== 0x7b) return { end: at + 1, fault, incomplete: at + 1 === bytes.length };
  const close = bytes.indexOf(0x7d, at);
  if (close < 0) return { end: bytes.length, fault, incomplete: true };
  if (close === at + 2) return { end: close, fault };
  const codePoint = lookupCharacter(latin1Text(bytes, at + 2, close));
  const end = close + 1;
  return codePoint === undefined
    ? { end, fault: "unknown Unicode character name" }
    : { end, text: characterOf(codePoint) };
}

/** The escapes that mean the same in str and in bytes. */
function readCommon(bytes: Uint8Array, at: number): Escape {
  const letter = String.fromCharCode(bytes[at]);
  const simple = SIMPLE_ESCAPES[letter];
  if (simple !== undefined) return { end: at + 1, text: simple };
  const octal = digitsAt(bytes, at, 3, /^[0-7]+/);
  if (octal === "")
    return { end: at + 1, text: `\\${letter}`, warning: `invalid escape sequence '\\${letter}'` };
  const code = Number.parseInt(octal, 8);
  const warning = code > 0xff ? `invalid octal escape sequence '\\${octal}'` : undefined;
  return { end: at + octal.length, text: characterOf(code), warning };
}

function readUnicodeEscape(bytes: Uint8Array, at: number): Escape {
  if (at === bytes.length) return { end: at, fault: "\\ at end of string", incomplete: true };
  const letter = String.fromCharCode(bytes[at]);
  if (letter in HEX_DIGIT_COUNTS) return readHex(bytes, at, "illegal Unicode character");
  return letter === "N" ? readName(bytes, at) : readCommon(bytes, at);
}

function scan(decoding: Decoding, read: EscapeReader, isFinal: boolean): Decoded {
  let warning: string | undefined;
  while (decoding.position < decoding.bytes.length) {
    const { bytes, position } = decoding;
    const found = bytes.indexOf(BACKSLASH, position);
    decoding.position = found < 0 ? bytes.length : found;
    decoding.text += latin1Text(bytes, position, decoding.position);
    if (found < 0) break;
    const sequence = read(bytes, found + 1);
    if ("text" in sequence) {
      decoding.text += sequence.text;
      decoding.position = sequence.end;
      warning ??= sequence.warning;
    } else if (sequence.incomplete && !isFinal) break;
    else decoding.recover(found, sequence.end, sequence.fault);
  }
  if (warning !== undefined) hooks.warn(Exc.DeprecationWarning, warning);
  return decoding;
}

export function decodeUnicodeEscape(input: Uint8Array, errors: string, isFinal: boolean): Decoded {
  return scan(new Decoding(input, "unicodeescape", errors), readUnicodeEscape, isFinal);
}

export function decodeRawUnicodeEscape(input: Uint8Array, errors: string, isFinal: boolean): Decoded {
  const read: EscapeReader = (bytes, at) => {
    if (at === bytes.length) return isFinal ? { end: at, text: "\\" } : readUnicodeEscape(bytes, at);
    const letter = String.fromCharCode(bytes[at]);
    if (letter === "u" || letter === "U") return readHex(bytes, at, "\\Uxxxxxxxx out of range");
    return { end: at + 1, text: `\\${letter}` };
  };
  return scan(new Decoding(input, "rawunicodeescape", errors), read, isFinal);
}

/** A bytes literal's escapes. There is no exception to give a handler, so only three names are known. */
export function decodeByteEscapes(input: Uint8Array, errors: string): Uint8Array {
  const read: EscapeReader = (bytes, at) => {
    if (at === bytes.length) throw valueError("Trailing \\ in string");
    if (bytes[at] !== 0x78) return readCommon(bytes, at);
    const sequence = readHex(bytes, at, "");
    if ("text" in sequence) return sequence;
    if (errors === "strict") throw valueError(`invalid \\x escape at position ${at - 1}`);
    if (errors === "replace" || errors === "ignore")
      return { end: sequence.end, text: errors === "ignore" ? "" : "?" };
    throw valueError(`decoding error; unknown error handling code: ${errors}`);
  };
  return latin1Bytes(scan(new Decoding(input, "escape", errors), read, true).text);
}
