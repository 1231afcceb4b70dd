// Finding and replacing in text, by unit index (Objects/stringlib/find.h and replace.h).
// V8 does the searching; what is added here is that no match may start inside a character.

import { endOfText, startOfText } from "../../unicode/long-text.ts";
import { isSurrogate, unitAt, unitsOf } from "../../unicode/text.ts";
import { countUnit, isDense, replaceDensely, replaceUnit } from "./dense-search.ts";

function splitsCharacter(text: string, unit: number): boolean {
  const code = text.charCodeAt(unit);
  if (!isSurrogate(code) || (code < 0xdc00 && code !== text.charCodeAt(unit - 1))) return false;
  let runStart = unit;
  while (isSurrogate(text.charCodeAt(runStart - 1))) runStart--;
  return (unit - runStart) % 2 === 1;
}

/** V8's search takes quadratic time on some needles that are longer than this. */
export const LONG_NEEDLE = 250;
/** Up to this length, one pass over the units costs no more than a few searches. */
const SHORT_TEXT = 100;
const BACKWARD_BLOCK = 256;
/** `startsWith` and `endsWith` compare a unit at a time, so a longer affix is compared as a slice. */
const LONG_AFFIX = 16;

/** Knuth-Morris-Pratt, in either direction. `from` is where the scan starts; gives where a match does. */
function scanLinearly(text: string, needle: string, from: number, step: 1 | -1): number {
  const pattern = Uint16Array.from({ length: needle.length }, (_, i) =>
    needle.charCodeAt(step === 1 ? i : needle.length - 1 - i),
  );
  // For each prefix of the pattern, the longest shorter one that it ends with.
  const borders = new Int32Array(pattern.length + 1);
  const advance = (matched: number, code: number): number => {
    let length = matched;
    while (length > 0 && pattern[length] !== code) length = borders[length];
    return pattern[length] === code ? length + 1 : 0;
  };
  for (let i = 1; i < pattern.length; i++) borders[i + 1] = advance(borders[i], pattern[i]);
  for (let at = from, matched = 0; at >= 0 && at < text.length; at += step) {
    matched = advance(matched, text.charCodeAt(at));
    if (matched === pattern.length) return step === 1 ? at - matched + 1 : at;
  }
  return -1;
}

function indexOfLong(text: string, needle: string, from: number): number {
  const candidate = text.indexOf(needle.slice(0, LONG_NEEDLE), from);
  if (candidate < 0 || text.slice(candidate, candidate + needle.length) === needle) return candidate;
  return scanLinearly(text, needle, candidate, 1);
}

/** Whether V8's own search is quick for this needle, and right wherever it finds it. */
export function isPlainNeedle(needle: string): boolean {
  return needle.length <= LONG_NEEDLE && (needle === "" || (unitAt(needle, 0) & 0xf800) !== 0xd800);
}

/** The first match at or after `from`, or -1. */
export function findText(text: string, needle: string, from: number): number {
  return isPlainNeedle(needle) ? text.indexOf(needle, from) : findCarefully(text, needle, from);
}

function findCarefully(text: string, needle: string, from: number): number {
  for (let at = from; ; at++) {
    at = needle.length > LONG_NEEDLE ? indexOfLong(text, needle, at) : text.indexOf(needle, at);
    if (at < 0 || !splitsCharacter(text, at)) return at;
  }
}

/** `lastIndexOf` looks at one unit at a time, so blocks that `includes` can rule out are skipped first. */
function lastIndexOf(text: string, needle: string, from: number): number {
  for (let last = from, size = BACKWARD_BLOCK; last >= 0; last -= size, size *= 2) {
    const isHere =
      last < BACKWARD_BLOCK || text.slice(Math.max(last - size, 0), last + needle.length).includes(needle);
    if (isHere) return text.lastIndexOf(needle, last);
  }
  return -1;
}

/** The last match that ends at or before `end`, or -1. */
export function findLastText(text: string, needle: string, end: number): number {
  for (let from = end - needle.length; from >= 0;) {
    const found =
      needle.length > LONG_NEEDLE
        ? scanLinearly(text, needle, from + needle.length - 1, -1)
        : lastIndexOf(text, needle, from);
    if (found <= 0 || needle === "" || !splitsCharacter(text, found)) return found;
    from = found - 1;
  }
  return -1;
}

export function startsWithText(text: string, prefix: string): boolean {
  const start = startOfText(text, prefix.length);
  if (prefix.length === 1) return start !== "" && unitAt(start, 0) === unitAt(prefix, 0);
  return prefix.length > LONG_AFFIX ? start.slice(0, prefix.length) === prefix : start.startsWith(prefix);
}

export function endsWithText(text: string, suffix: string): boolean {
  const end = endOfText(text, suffix.length);
  if (suffix.length === 1) return end !== "" && unitAt(end, end.length - 1) === unitAt(suffix, 0);
  return suffix.length > LONG_AFFIX ? end.slice(-suffix.length) === suffix : end.endsWith(suffix);
}

/** How many times a non-empty needle occurs, without overlaps. */
export function countText(text: string, needle: string): number {
  let count = 0;
  for (let at = findText(text, needle, 0); at >= 0; at = findText(text, needle, at + needle.length)) {
    if (needle.length === 1 && isDense(count, at, text, needle))
      return count + countUnit(text.slice(at), unitAt(needle, 0));
    count++;
  }
  return count;
}

/** A negative `limit` replaces every match. */
export function replaceText(text: string, old: string, replacement: string, limit: number): string {
  if (old === "") return interleave(text, replacement, limit);
  if (old.length === 1 && replacement.length === 1 && limit < 0 && text.length <= SHORT_TEXT)
    return text.includes(old) ? replaceUnit(text, unitAt(old, 0), unitAt(replacement, 0)) : text;
  let result = "";
  let start = 0;
  for (let count = 0; count !== limit; count++) {
    const found = findText(text, old, start);
    if (found < 0) break;
    if (limit < 0 && isDense(count, found, text, old) && replacement.length <= LONG_AFFIX) {
      return result + replaceDensely(text.slice(start), old, replacement);
    }
    result += text.slice(start, found) + replacement;
    start = found + old.length;
  }
  return start === 0 ? text : result + text.slice(start);
}

function interleave(text: string, insertion: string, limit: number): string {
  let result = "";
  let unit = 0;
  for (let left = limit; left !== 0 && unit <= text.length; left--) {
    const next = unit + unitsOf(text.charCodeAt(unit));
    result += insertion + text.slice(unit, next);
    unit = next;
  }
  return result + text.slice(unit);
}
