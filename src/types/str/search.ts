// Finding and replacing in text, by unit index (Objects/stringlib/find.h and replace.h).
// V8 does the searching; what is added here is that no match may start inside a character.

import { BULK_TEXT, editUnits, isSurrogate, unitsOf } from "../../unicode/text.ts";

function splitsCharacter(text: string, unit: number): boolean {
  const code = text.charCodeAt(unit);
  if (!isSurrogate(code) || (code < 0xdc00 && code !== text.charCodeAt(unit - 1))) return false;
  let runStart = unit;
  while (isSurrogate(text.charCodeAt(runStart - 1))) runStart--;
  return (unit - runStart) % 2 === 1;
}

/** V8's search takes quadratic time on some needles that are longer than this. */
export const LONG_NEEDLE = 250;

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

function indexOf(text: string, needle: string, from: number): number {
  if (needle.length <= LONG_NEEDLE) return text.indexOf(needle, from);
  const candidate = text.indexOf(needle.slice(0, LONG_NEEDLE), from);
  if (candidate < 0 || text.slice(candidate, candidate + needle.length) === needle) return candidate;
  return scanLinearly(text, needle, candidate, 1);
}

/** The first match at or after `from`, or -1. */
export function findText(text: string, needle: string, from: number): number {
  let found = indexOf(text, needle, from);
  if (needle === "" || !isSurrogate(needle.charCodeAt(0))) return found;
  while (found >= 0 && splitsCharacter(text, found)) found = indexOf(text, needle, found + 1);
  return found;
}

/** The last match that ends at or before `end`, or -1. */
export function findLastText(text: string, needle: string, end: number): number {
  for (let from = end - needle.length; from >= 0; ) {
    const found =
      needle.length > LONG_NEEDLE
        ? scanLinearly(text, needle, from + needle.length - 1, -1)
        : text.lastIndexOf(needle, from);
    if (found <= 0 || needle === "" || !splitsCharacter(text, found)) return found;
    from = found - 1;
  }
  return -1;
}

/** How many times a non-empty needle occurs, without overlaps. */
export function countText(text: string, needle: string): number {
  let count = 0;
  if (needle.length === 1) {
    const wanted = needle.charCodeAt(0);
    for (let i = text.indexOf(needle); i >= 0 && i < text.length; i++)
      if (text.charCodeAt(i) === wanted) count++;
    return count;
  }
  for (let at = findText(text, needle, 0); at >= 0; at = findText(text, needle, at + needle.length)) count++;
  return count;
}

/** A negative `limit` replaces every match. */
export function replaceText(text: string, old: string, replacement: string, limit: number): string {
  if (old === "") return interleave(text, replacement, limit);
  if (
    old.length === 1 &&
    replacement.length === 1 &&
    limit < 0 &&
    text.length > BULK_TEXT &&
    text.includes(old)
  ) {
    return replaceUnit(text, old.charCodeAt(0), replacement.charCodeAt(0));
  }
  let result = "";
  let start = 0;
  for (let left = limit; left !== 0; left--) {
    const found = findText(text, old, start);
    if (found < 0) break;
    result += text.slice(start, found) + replacement;
    start = found + old.length;
  }
  return start === 0 ? text : result + text.slice(start);
}

function replaceUnit(text: string, old: number, replacement: number): string {
  const edit = (units: Uint8Array | Uint16Array): void => {
    for (let i = 0; i < units.length; i++) if (units[i] === old) units[i] = replacement;
  };
  return editUnits(text, edit, replacement < 0x80);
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
