// Python text held in a JavaScript string.
//
// An astral character is its usual surrogate pair and a lone surrogate is that unit doubled, so
// every surrogate unit opens or closes a two-unit character. Concatenation is therefore lossless,
// and well-formed text is an ordinary JavaScript string.

import { isAscii as areAsciiBytes } from "node:buffer";
import { latin1Write } from "./converters.ts";
import { TextWriter } from "./text-writer.ts";
import { readUnits, releaseUnits } from "./units.ts";

export const MAX_CODE_POINT = 0x10ffff;

const SURROGATE = /[\ud800-\udfff]/;
const NON_ASCII = /[^\0-\x7f]/;
const NON_LATIN1 = /[^\0-\xff]/;
const FOREIGN_LONE_SURROGATE = /\p{Surrogate}/gu;
const TWO_UNIT_CHARACTER = /[\ud800-\udfff]{2}/g;

/** Below this length a loop beats the cost of entering the regular-expression engine. */
const SHORT_TEXT = 16;
/** From this length, it pays to copy a text out for Node, which tests many bytes at once. */
const BULK_TEXT = 128;
const BLOCK_SIZE = 16384;
const BLOCK_STEP = 512;
/** By size in steps. Between uses they hold only ASCII, so a text need not fill one. */
const blocks: Uint8Array[] = [];

/** `text.charCodeAt(index)`, which is five times slower once it has met five of V8's kinds of string. */
export function unitAt(text: string, index: number): number {
  return String.prototype.charCodeAt.call(text, index);
}

/** `text.length`, likewise: the test tells V8 what it need not look up. */
export function unitCount(text: string): number {
  return typeof text === "string" ? text.length : 0;
}

export function isSurrogate(code: number): boolean {
  return code >= 0xd800 && code <= 0xdfff;
}

export function hasSurrogates(text: string): boolean {
  if (text.length > SHORT_TEXT) return SURROGATE.test(text);
  for (let i = 0, count = unitCount(text); i < count; i++) {
    if ((unitAt(text, i) & 0xf800) === 0xd800) return true;
  }
  return false;
}

export function isAscii(text: string): boolean {
  if (text.length > BULK_TEXT) return isLatin1(text) && isLatin1Ascii(text);
  if (text.length > SHORT_TEXT) return !NON_ASCII.test(text);
  for (let i = 0, count = unitCount(text); i < count; i++) {
    if (unitAt(text, i) > 0x7f) return false;
  }
  return true;
}

function isLatin1Ascii(text: string): boolean {
  for (let start = 0; start < text.length; start += BLOCK_SIZE) {
    const steps = Math.ceil(Math.min(text.length - start, BLOCK_SIZE) / BLOCK_STEP);
    blocks[steps] ??= new Uint8Array(steps * BLOCK_STEP);
    const block = blocks[steps];
    latin1Write.call(block, start === 0 ? text : text.slice(start), 0, block.length);
    if (areAsciiBytes(block)) continue;
    block.fill(0);
    return false;
  }
  return true;
}

/** V8 answers at once for a string that it stores in one byte a unit. */
export function isLatin1(text: string): boolean {
  return !NON_LATIN1.test(text);
}

/** How many units the character takes in a text. */
export function unitsOf(codePoint: number): 1 | 2 {
  return codePoint > 0xffff || isSurrogate(codePoint) ? 2 : 1;
}

export function characterOf(codePoint: number): string {
  if (codePoint > 0xffff) return String.fromCodePoint(codePoint);
  if (isSurrogate(codePoint)) return String.fromCharCode(codePoint, codePoint);
  return String.fromCharCode(codePoint);
}

/** The character that starts at `unitIndex`. */
export function codePointAt(text: string, unitIndex: number): number {
  const first = unitAt(text, unitIndex);
  if ((first & 0xf800) !== 0xd800) return first;
  const second = unitAt(text, unitIndex + 1);
  return second === first ? first : 0x10000 + ((first - 0xd800) << 10) + (second - 0xdc00);
}

/** The character that ends just before `unitIndex`. */
export function codePointBefore(text: string, unitIndex: number): number {
  const last = unitAt(text, unitIndex - 1);
  return isSurrogate(last) ? codePointAt(text, unitIndex - 2) : last;
}

/** The number of characters. */
export function lengthOf(text: string): number {
  if (!hasSurrogates(text)) return text.length;
  if (text.length <= 3) return text.length - 1;
  const units = readUnits(text);
  let surrogates = 0;
  for (let i = 0, count = unitCount(text); i < count; i++) if ((units[i] & 0xf800) === 0xd800) surrogates++;
  releaseUnits(units);
  return text.length - surrogates / 2;
}

/** The unit index of the character numbered `index`, or the text's length if there is none. */
export function unitIndexOf(text: string, index: number): number {
  let unit = 0;
  for (let seen = 0; seen < index && unit < text.length; seen++) {
    unit += isSurrogate(unitAt(text, unit)) ? 2 : 1;
  }
  return unit;
}

export function codePointsOf(text: string): Uint32Array {
  const codePoints = new Uint32Array(lengthOf(text));
  for (let i = 0, unit = 0; i < codePoints.length; i++) {
    const codePoint = codePointAt(text, unit);
    codePoints[i] = codePoint;
    unit += unitsOf(codePoint);
  }
  return codePoints;
}

export function textOf(codePoints: ArrayLike<number>): string {
  const writer = new TextWriter();
  for (let i = 0; i < codePoints.length; i++) writer.push(codePoints[i]);
  return writer.finish();
}

/** A piece cut from a text shares its memory and its width. This copies it out, as narrow as it can be. */
export function compactText(text: string): string {
  return isLatin1(text) ? Buffer.from(text, "latin1").toString("latin1") : text;
}

/** Orders by code point: negative, zero or positive. JavaScript's `<` orders by unit. */
export function compareText(a: string, b: string): number {
  const shorter = Math.min(a.length, b.length);
  for (let unit = 0; unit < shorter;) {
    const left = codePointAt(a, unit);
    const right = codePointAt(b, unit);
    if (left !== right) return left - right;
    unit += unitsOf(left);
  }
  return a.length - b.length;
}

/** Python text from any JavaScript string, which may hold unpaired surrogates. */
export function fromForeign(foreign: string): string {
  return hasSurrogates(foreign) ? foreign.replace(FOREIGN_LONE_SURROGATE, "$&$&") : foreign;
}

/** The string JavaScript expects. A lone high surrogate merges with a lone low one after it. */
export function toForeign(text: string): string {
  if (!hasSurrogates(text)) return text;
  return text.replace(TWO_UNIT_CHARACTER, (pair) => (pair[0] === pair[1] ? pair.charAt(0) : pair));
}

/** Whether any character is a lone surrogate, which no UTF encodes. */
export function hasLoneSurrogates(text: string): boolean {
  // A doubled unit cannot be paired off with its neighbours, so JavaScript too finds it unpaired.
  return !text.isWellFormed();
}
