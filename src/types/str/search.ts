// Finding and replacing in text, by unit index (Objects/stringlib/find.h and replace.h).
// V8 does the searching; what is added here is that no match may start inside a character.

import { isSurrogate, unitsOf } from "../../unicode/text.ts";

function splitsCharacter(text: string, unit: number): boolean {
  const code = text.charCodeAt(unit);
  if (!isSurrogate(code) || (code < 0xdc00 && code !== text.charCodeAt(unit - 1))) return false;
  let runStart = unit;
  while (isSurrogate(text.charCodeAt(runStart - 1))) runStart--;
  return (unit - runStart) % 2 === 1;
}

/** Whether JavaScript's own `split` and `replaceAll` would find only true matches. */
export function matchesWholeCharacters(needle: string): boolean {
  return !isSurrogate(needle.charCodeAt(0));
}

/** The first match at or after `from`, or -1. */
export function findText(text: string, needle: string, from: number): number {
  let found = text.indexOf(needle, from);
  if (needle === "" || matchesWholeCharacters(needle)) return found;
  while (found >= 0 && splitsCharacter(text, found)) found = text.indexOf(needle, found + 1);
  return found;
}

/** The last match that ends at or before `end`, or -1. */
export function findLastText(text: string, needle: string, end: number): number {
  for (let from = end - needle.length; from >= 0; ) {
    const found = text.lastIndexOf(needle, from);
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
