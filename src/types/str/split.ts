// Splitting and stripping text (Objects/stringlib/split.h). bytes uses these too, on Latin-1 text.
// A negative `limit` means no limit.

import { valueError } from "../../core/errors.ts";
import { checkItemCount, MAX_ITEMS } from "../../core/limits.ts";
import { appendedList, type PyList } from "../../core/list.ts";
import type { Value } from "../../core/object.ts";
import { isLineBreak, isSpace } from "../../unicode/character-type.ts";
import { detach, LONG_TEXT } from "../../unicode/long-text.ts";
import { isSurrogate, unitsOf } from "../../unicode/text.ts";
import { readUnits, releaseUnits } from "../../unicode/units.ts";
import { findLastText, findText, isPlainNeedle } from "./search.ts";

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

export function isAsciiSpace(code: number): boolean {
  return code === 0x20 || (code >= 0x09 && code <= 0x0d);
}

function isBlank(code: number, alphabet: Alphabet): boolean {
  if (code > 0x20 && code < 0x85) return false;
  return isAsciiSpace(code) || (alphabet === Alphabet.UNICODE && isSpace(code));
}

/** The parts of a text, as a program may keep them. */
function detached(parts: string[], text: string): string[] {
  if (text.length >= LONG_TEXT) for (let i = 0; i < parts.length; i++) parts[i] = detach(parts[i], text);
  return parts;
}

function add(parts: string[], part: string): void {
  checkItemCount(parts.push(part));
}

function checkSeparator(separator: string): void {
  if (separator === "") throw valueError("empty separator");
}

export function splitOn(text: string, separator: string, limit: number): string[] {
  checkSeparator(separator);
  if (text.length > SHORT_TEXT && limit < 0 && text.length < MAX_ITEMS && isPlainNeedle(separator))
    return detached(text.split(separator), text);
  const parts: string[] = [];
  let start = 0;
  while (parts.length !== limit) {
    const found = findText(text, separator, start);
    if (found < 0) break;
    add(parts, text.slice(start, found));
    start = found + separator.length;
  }
  parts.push(text.slice(start));
  return detached(parts, text);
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
  return detached(parts.reverse(), text);
}

/** What is before the separator nearest to that side, the separator, and what is after it. */
export function partitionText(text: string, separator: string, side: Side): string[] {
  checkSeparator(separator);
  const found =
    side === Side.LEFT ? findText(text, separator, 0) : findLastText(text, separator, text.length);
  if (found >= 0)
    return [
      detach(text.slice(0, found), text),
      separator,
      detach(text.slice(found + separator.length), text),
    ];
  return side === Side.LEFT ? [text, "", ""] : ["", "", text];
}

export function splitWords(text: string, limit: number, alphabet: Alphabet): string[] {
  const words: string[] = [];
  const units = readUnits(text);
  const end = text.length;
  let start = 0;
  for (let at = 0; at < end; at++) {
    const unit = units[at];
    if ((unit > 0x20 && unit < 0x85) || !isBlank(unit, alphabet)) continue;
    if (at > start) {
      if (words.length === limit) break;
      add(words, text.slice(start, at));
    }
    start = at + 1;
  }
  releaseUnits(units);
  if (start < end) words.push(text.slice(start));
  return detached(words, text);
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
  return detached(words.reverse(), text);
}

const OTHER_LINE_BREAKS = ["\r", "\v", "\f", "\x1c", "\x1d", "\x1e", "\x85", "\u2028", "\u2029"];

function splitAtNewlines(text: string, keepEnds: boolean): string[] {
  const lines: string[] = [];
  let start = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", start)) {
    add(lines, detach(text.slice(start, keepEnds ? at + 1 : at), text));
    start = at + 1;
  }
  if (start < text.length) lines.push(detach(text.slice(start), text));
  return lines;
}

export function splitLines(text: string, keepEnds: boolean, alphabet: Alphabet): string[] {
  if (text.length > SHORT_TEXT && !OTHER_LINE_BREAKS.some((other) => text.includes(other)))
    return splitAtNewlines(text, keepEnds);
  const lines: string[] = [];
  const units = readUnits(text);
  const { length } = text;
  let start = 0;
  for (let at = 0; at < length; at++) {
    const unit = units[at];
    if (unit > 0x1e && unit < 0x85) continue;
    if (unit !== 0x0a && unit !== 0x0d && (alphabet === Alphabet.ASCII || !isLineBreak(unit))) continue;
    const end = at;
    if (unit === 0x0d && at + 1 < length && units[at + 1] === 0x0a) at++;
    add(lines, text.slice(start, keepEnds ? at + 1 : end));
    start = at + 1;
  }
  releaseUnits(units);
  if (start < length) lines.push(text.slice(start));
  return detached(lines, text);
}

export function stripBlanks(text: string, side: Side, alphabet: Alphabet): string {
  let start = 0;
  let end = text.length;
  if (side & Side.LEFT) while (start < end && isBlank(text.charCodeAt(start), alphabet)) start++;
  if (side & Side.RIGHT) while (end > start && isBlank(text.charCodeAt(end - 1), alphabet)) end--;
  return detach(text.slice(start, end), text);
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
  if (characters.length === 1) {
    const unwanted = characters.charCodeAt(0);
    if (side & Side.LEFT) while (start < end && text.charCodeAt(start) === unwanted) start++;
    if (side & Side.RIGHT) while (end > start && text.charCodeAt(end - 1) === unwanted) end--;
    return detach(text.slice(start, end), text);
  }
  while (side & Side.LEFT && start < end && isAmong(characters, text, start)) {
    start += unitsOf(text.charCodeAt(start));
  }
  while (side & Side.RIGHT && end > start) {
    const last = end - unitsOf(text.charCodeAt(end - 1));
    if (!isAmong(characters, text, last)) break;
    end = last;
  }
  return detach(text.slice(start, end), text);
}
