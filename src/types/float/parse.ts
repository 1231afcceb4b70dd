// Reading floats and complex numbers (Python/pystrtod.c, and complex_from_string_inner).
// JavaScript's own conversion rounds correctly, so what is left to do here is Python's grammar.

import { copySign } from "./bits.ts";
import { EXACT_POWERS_OF_TEN } from "./digits.ts";

const UNSIGNED = String.raw`(?:(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?|inf(?:inity)?|nan)`;
const FLOAT = new RegExp(`^[+-]?${UNSIGNED}$`, "i");
const COMPLEX = new RegExp(`^(?:([+-]?${UNSIGNED})(?=[+-]|$))?(?:([+-]?)(${UNSIGNED})?(j))?$`, "i");
const SPECIAL = /^[+-]?(?:inf(?:inity)?|nan)$/i;
const UNDERSCORE_BETWEEN_DIGITS = /(?<=\d)_(?=\d)/g;

const MAX_PLAIN_LENGTH = 15;
const MINUS = 45;
const POINT = 46;
const ZERO = 48;

/** The value of well-formed text. */
function toDouble(text: string): number {
  const value = Number(text);
  if (!Number.isNaN(value)) return value;
  return copySign(/nan/i.test(text) ? Number.NaN : Infinity, text[0] === "-" ? -1 : 1);
}

/** An infinity or a NaN, if that is what the text names. */
export function parseSpecialDouble(text: string): number | undefined {
  return SPECIAL.test(text) ? toDouble(text) : undefined;
}

/** Drops the underscores that may be there. Any other is left to make the text malformed. */
export function withoutUnderscores(text: string): string {
  return text.includes("_") ? text.replace(UNDERSCORE_BETWEEN_DIGITS, "") : text;
}

/** The common case: so few digits, with no exponent, that one exact division gives the value. */
export function parsePlainDouble(text: string): number | undefined {
  if (text.length > MAX_PLAIN_LENGTH) return undefined;
  const start = text.charCodeAt(0) === MINUS ? 1 : 0;
  let digits = 0;
  let point = -1;
  for (let i = start; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code >= ZERO && code <= ZERO + 9) digits = digits * 10 + (code - ZERO);
    else if (code === POINT && point < 0 && i > start) point = i;
    else return undefined;
  }
  if (text.length === start) return undefined;
  const magnitude = point < 0 ? digits : digits / EXACT_POWERS_OF_TEN[text.length - 1 - point];
  return start === 0 ? magnitude : -magnitude;
}

/** Undefined if the text is malformed. It has no blanks at its ends, and no underscores. */
export function parseDouble(text: string): number | undefined {
  return FLOAT.test(text) ? toDouble(text) : undefined;
}

/** The real and imaginary parts, on the same terms as `parseDouble`. */
export function parseComplex(text: string): [number, number] | undefined {
  const inner = text.startsWith("(") && text.endsWith(")") ? text.slice(1, -1).trim() : text;
  const match = inner === "" ? null : COMPLEX.exec(inner);
  if (match === null) return undefined;
  const [, real = "0", sign, imaginary = "1", j] = match;
  return [toDouble(real), j === undefined ? 0 : toDouble(sign + imaginary)];
}
