// Writing text and bytes as Python literals.

import { escapeCodePoint } from "../../protocols/text.ts";
import { isPrintable } from "../../unicode/character-type.ts";
import { codePointAt, unitsOf } from "../../unicode/text.ts";

const BACKSLASH = 0x5c;
const MAY_BE_ESCAPED = /[^ !#-&(-[\]-~]/;
/** Up to this length, a loop beats entering the regular-expression engine. */
const SHORT_TEXT = 24;

function escapeOf(codePoint: number): string {
  if (codePoint === 0x09) return "\\t";
  if (codePoint === 0x0a) return "\\n";
  if (codePoint === 0x0d) return "\\r";
  return codePoint >= 0x20 && codePoint < 0x7f
    ? `\\${String.fromCharCode(codePoint)}`
    : escapeCodePoint(codePoint);
}

/** The first unit that may need an escape, or the text's length. */
function endOfPlain(text: string): number {
  if (text.length > SHORT_TEXT) {
    const found = text.search(MAY_BE_ESCAPED);
    return found < 0 ? text.length : found;
  }
  let unit = 0;
  for (; unit < text.length; unit++) {
    const code = text.charCodeAt(unit);
    if (code < 0x20 || code >= 0x7f || code === BACKSLASH || code === 0x22 || code === 0x27) break;
  }
  return unit;
}

/** Escapes backslashes, `quote` (which may be empty), what is unprintable, and if asked all that is not ASCII. */
export function escapeText(
  text: string,
  quote: string,
  asciiOnly: boolean,
  first = endOfPlain(text),
): string {
  const quoteCode = quote === "" ? BACKSLASH : quote.charCodeAt(0);
  let result = "";
  let start = 0;
  for (let unit = first; unit < text.length; unit++) {
    const code = text.charCodeAt(unit);
    if (code >= 0x20 && code < 0x7f && code !== BACKSLASH && code !== quoteCode) continue;
    const codePoint = codePointAt(text, unit);
    if (codePoint < 0x80 || asciiOnly || !isPrintable(codePoint)) {
      result += text.slice(start, unit) + escapeOf(codePoint);
      start = unit + unitsOf(codePoint);
    }
    unit += unitsOf(codePoint) - 1;
  }
  return start === 0 ? text : result + text.slice(start);
}

export function quoteFor(text: string): string {
  return text.includes("'") && !text.includes('"') ? '"' : "'";
}

/** `repr` of a str. */
export function quoteText(text: string): string {
  const first = endOfPlain(text);
  if (first === text.length) return `'${text}'`;
  const quote = quoteFor(text);
  return quote + escapeText(text, quote, false, first) + quote;
}

/** `repr` of the bytes that this Latin-1 text stands for. */
export function quoteBytes(latin1: string): string {
  const quote = quoteFor(latin1);
  return `b${quote}${escapeText(latin1, quote, true)}${quote}`;
}
