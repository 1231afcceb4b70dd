// What one backslash escape means. Literals and the escape codecs share it (Objects/unicodeobject.c).

import { lookupCharacter } from "../unicode/names.ts";
import { characterOf, MAX_CODE_POINT } from "../unicode/text.ts";

/** A `fault` that is `incomplete` could still be mended by more input. */
export type Escape =
  { end: number; text: string; warning?: string } | { end: number; fault: string; incomplete?: boolean };

/** Reads the escape whose letter is at `at`, just after the backslash. */
export type EscapeReader = (source: string, at: number) => Escape;

const SIMPLE_ESCAPES: Record<string, string | undefined> = {
  "\n": "",
  "\\": "\\",
  "'": "'",
  '"': '"',
  a: "\x07",
  b: "\b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
};

const HEX_DIGIT_COUNTS: Record<string, number> = { x: 2, u: 4, U: 8 };

function digitsAt(source: string, at: number, most: number, pattern: RegExp): string {
  return pattern.exec(source.slice(at, at + most))?.[0] ?? "";
}

export function readHexEscape(source: string, at: number, rangeFault = "illegal Unicode character"): Escape {
  const letter = source[at];
  const count = HEX_DIGIT_COUNTS[letter];
  const digits = digitsAt(source, at + 1, count, /^[0-9a-f]+/i);
  const end = at + 1 + digits.length;
  if (digits.length < count)
    return {
      end,
      fault: `truncated \\${letter}${"X".repeat(count)} escape`,
      incomplete: end === source.length,
    };
  const codePoint = Number.parseInt(digits, 16);
  return codePoint > MAX_CODE_POINT ? { end, fault: rangeFault } : { end, text: characterOf(codePoint) };
}

function readName(source: string, at: number): Escape {
  const fault = "malformed \\N character escape";
  if (source[at + 1] !== "{") return { end: at + 1, fault, incomplete: at + 1 === source.length };
  const close = source.indexOf("}", at);
  if (close < 0) return { end: source.length, fault, incomplete: true };
  if (close === at + 2) return { end: close, fault };
  const codePoint = lookupCharacter(source.slice(at + 2, close));
  const end = close + 1;
  return codePoint === undefined
    ? { end, fault: "unknown Unicode character name" }
    : { end, text: characterOf(codePoint) };
}

/** The escapes that str and bytes both have. `mask` is the bits that a character can hold. */
function readCommon(source: string, at: number, mask: number): Escape {
  const letter = source[at];
  const simple = SIMPLE_ESCAPES[letter];
  if (simple !== undefined) return { end: at + 1, text: simple };
  const octal = digitsAt(source, at, 3, /^[0-7]+/);
  if (octal === "")
    return { end: at + 1, text: `\\${letter}`, warning: `invalid escape sequence '\\${letter}'` };
  const code = Number.parseInt(octal, 8);
  const warning = code > 0xff ? `invalid octal escape sequence '\\${octal}'` : undefined;
  return { end: at + octal.length, text: characterOf(code & mask), warning };
}

export function readStrEscape(source: string, at: number): Escape {
  if (at === source.length) return { end: at, fault: "\\ at end of string", incomplete: true };
  if (source[at] in HEX_DIGIT_COUNTS) return readHexEscape(source, at);
  return source[at] === "N" ? readName(source, at) : readCommon(source, at, 0xffff);
}

/** The source must not end at `at`. */
export function readBytesEscape(source: string, at: number): Escape {
  if (source[at] !== "x") return readCommon(source, at, 0xff);
  const sequence = readHexEscape(source, at);
  return "text" in sequence
    ? sequence
    : { end: sequence.end, fault: `invalid \\x escape at position ${at - 1}` };
}
