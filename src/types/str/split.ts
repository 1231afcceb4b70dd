// Splitting and stripping text (Objects/stringlib/split.h). bytes uses these too, on Latin-1 text.
// A negative `limit` means no limit.

import { valueError } from "../../core/errors.ts";
import { checkItemCount, MAX_ITEMS } from "../../core/limits.ts";
import { appendedList, type PyList } from "../../core/list.ts";
import type { Value } from "../../core/object.ts";
import { isLineBreak, isSpace } from "../../unicode/character-type.ts";
import { isSurrogate, unitsOf } from "../../unicode/text.ts";
import { findLastText, findText, LONG_NEEDLE } from "./search.ts";

/** Whose idea of white space and line breaks applies. */
export enum Alphabet {
  UNICODE,
  ASCII,
}

export enum Side {
  LEFT = 1,
  RIGHT = 2,
  BOTH = LEFT | RIGHT,
}

const MAX_PREALLOCATED = 12;

/** The result of a split, with the cells that CPython sets aside when it expects at most `limit` cuts. */
export function listOfParts(parts: Value[], limit: number): PyList {
  return appendedList(parts, limit < 0 ? MAX_PREALLOCATED : Math.min(limit + 1, MAX_PREALLOCATED));
}

/** Entering V8's `split` costs as much as a few searches. */
const SHORT_TEXT = 200;

const OTHER_LINE_BREAKS = [..."\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"];

export function isAsciiSpace(code: number): boolean {
  return code === 0x20 || (code >= 0x09 && code <= 0x0d);
}

function isBlank(code: number, alphabet: Alphabet): boolean {
  if (code > 0x20 && code < 0x85) return false;
  return isAsciiSpace(code) || (alphabet === Alphabet.UNICODE && isSpace(code));
}

function add(parts: string[], part: string): void {
  checkItemCount(parts.push(part));
}

function checkSeparator(separator: string): void {
  if (separator === "") throw valueError("empty separator");
}

export function splitOn(text: string, separator: string, limit: number): string[] {
  checkSeparator(separator);
  const isPlain = separator.length <= LONG_NEEDLE && !isSurrogate(separator.charCodeAt(0));
  if (isPlain && limit < 0 && text.length > SHORT_TEXT && text.length < MAX_ITEMS)
    return text.split(separator);
  const parts: string[] = [];
  let start = 0;
  while (parts.length !== limit) {
    const found = findText(text, separator, start);
    if (found < 0) break;
    add(parts, text.slice(start, found));
    start = found + separator.length;
  }
  parts.push(text.slice(start));
  return parts;
}

export function splitOnFromRight(text: string, separator: string, limit: number): string[] {
  checkSeparator(separator);
  const parts: string[] = [];
  let end = text.length;
  while (parts.length !== limit) {
    const found = findLastText(text, separator, end);
    if (found < 0) break;
    add(parts, text.slice(found + separator.length, end));
    end = found;
  }
  parts.push(text.slice(0, end));
  return parts.reverse();
}

/** What is before the separator nearest to that side, the separator, and what is after it. */
export function partitionText(text: string, separator: string, side: Side): string[] {
  checkSeparator(separator);
  const found =
    side === Side.LEFT ? findText(text, separator, 0) : findLastText(text, separator, text.length);
  if (found >= 0) return [text.slice(0, found), separator, text.slice(found + separator.length)];
  return side === Side.LEFT ? [text, "", ""] : ["", "", text];
}

export function splitWords(text: string, limit: number, alphabet: Alphabet): string[] {
  const words: string[] = [];
  for (let at = 0; at < text.length; at++) {
    if (isBlank(text.charCodeAt(at), alphabet)) continue;
    const start = at;
    if (words.length === limit) at = text.length;
    while (at < text.length && !isBlank(text.charCodeAt(at), alphabet)) at++;
    add(words, text.slice(start, at));
  }
  return words;
}

export function splitWordsFromRight(text: string, limit: number, alphabet: Alphabet): string[] {
  const words: string[] = [];
  for (let at = text.length; at > 0; at--) {
    if (isBlank(text.charCodeAt(at - 1), alphabet)) continue;
    const end = at;
    if (words.length === limit) at = 0;
    while (at > 0 && !isBlank(text.charCodeAt(at - 1), alphabet)) at--;
    add(words, text.slice(at, end));
  }
  return words.reverse();
}

export function splitLines(text: string, keepEnds: boolean, alphabet: Alphabet): string[] {
  if (!keepEnds && text.length > SHORT_TEXT && OTHER_LINE_BREAKS.every((other) => !text.includes(other))) {
    return splitOn(text.endsWith("\n") ? text.slice(0, -1) : text, "\n", -1);
  }
  const lines: string[] = [];
  let start = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (!isLineBreak(code) || (alphabet === Alphabet.ASCII && code !== 0x0a && code !== 0x0d)) continue;
    const end = at;
    if (code === 0x0d && text.startsWith("\n", at + 1)) at++;
    add(lines, text.slice(start, keepEnds ? at + 1 : end));
    start = at + 1;
  }
  if (start < text.length) lines.push(text.slice(start));
  return lines;
}

export function stripBlanks(text: string, side: Side, alphabet: Alphabet): string {
  let start = 0;
  let end = text.length;
  if (side & Side.LEFT) while (start < end && isBlank(text.charCodeAt(start), alphabet)) start++;
  if (side & Side.RIGHT) while (end > start && isBlank(text.charCodeAt(end - 1), alphabet)) end--;
  return text.slice(start, end);
}

function isAmong(characters: string, text: string, unit: number): boolean {
  const code = text.charCodeAt(unit);
  if (isSurrogate(code)) return findText(characters, text.slice(unit, unit + 2), 0) >= 0;
  for (let i = 0; i < characters.length; i++) if (characters.charCodeAt(i) === code) return true;
  return false;
}

export function stripCharacters(text: string, side: Side, characters: string): string {
  let start = 0;
  let end = text.length;
  while (side & Side.LEFT && start < end && isAmong(characters, text, start)) {
    start += unitsOf(text.charCodeAt(start));
  }
  while (side & Side.RIGHT && end > start) {
    const last = end - unitsOf(text.charCodeAt(end - 1));
    if (!isAmong(characters, text, last)) break;
    end = last;
  }
  return text.slice(start, end);
}
