// Indices and slices of a str. Python counts characters and JavaScript units; they differ only in
// a `PyStr` with two-unit characters, where a search among those converts one to the other.

import { PyStr, type Str, str, textValue } from "../../core/str.ts";
import type { Span } from "../../protocols/slices.ts";
import { cutText, endOfText, startOfText } from "../../unicode/long-text.ts";
import { isSurrogate, unitIndexOf } from "../../unicode/text.ts";
import { TextWriter } from "../../unicode/text-writer.ts";
import { borrowUnits, finishUnits, readUnits } from "../../unicode/units.ts";

/** This near an end of a text, counting from there is quicker than listing its two-unit characters. */
const NEAR_END = 16;

/** The str with this text, whose characters have been counted. */
export function countedStr(text: string, length: number): Str {
  return text.length === length ? text : new PyStr(text, length);
}

/** The str for text made only from the characters of `source`, and from ASCII. */
export function derivedStr(source: Str, text: string): Str {
  return typeof source === "string" ? text : str(text);
}

function wideIndicesOf(self: PyStr): Uint32Array {
  if (self.wideIndices !== undefined) return self.wideIndices;
  const { text } = self;
  const indices = new Uint32Array(text.length - self.length);
  for (let unit = 0, count = 0; count < indices.length; unit++) {
    if (isSurrogate(text.charCodeAt(unit))) indices[count] = unit++ - count++;
  }
  self.wideIndices = indices;
  return indices;
}

/** How many two-unit characters come before a position, which is in units if `unitsEach` is 2. */
function wideCountBefore(self: PyStr, position: number, unitsEach: 1 | 2): number {
  const indices = wideIndicesOf(self);
  let low = 0;
  let high = indices.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (indices[middle] + middle * (unitsEach - 1) < position) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Where in the text the character numbered `index` starts. */
export function unitOfIndex(self: Str, index: number): number {
  if (typeof self === "string" || index === 0) return index;
  if (self.wideIndices === undefined) {
    if (index <= NEAR_END) return unitIndexOf(startOfText(self.text, 2 * index), index);
    if (self.length - index <= NEAR_END)
      return self.text.length - unitsInLast(self.text, self.length - index);
  }
  return index + wideCountBefore(self, index, 1);
}

function unitsInLast(text: string, count: number): number {
  const end = endOfText(text, 2 * count);
  let unit = end.length;
  for (let left = count; left > 0; left--) unit -= isSurrogate(end.charCodeAt(unit - 1)) ? 2 : 1;
  return end.length - unit;
}

export function indexOfUnit(self: Str, unit: number): number {
  return typeof self === "string" || unit <= 0 ? unit : unit - wideCountBefore(self, unit, 2);
}

/** The text of `self[start:end]`, for bounds within the str. */
export function sliceText(self: Str, start: number, end: number): string {
  return textValue(self).slice(unitOfIndex(self, start), unitOfIndex(self, end));
}

export function sliceStr(self: Str, start: number, count: number): Str {
  return countedStr(
    cutText(textValue(self), unitOfIndex(self, start), unitOfIndex(self, start + count)),
    count,
  );
}

/** `text[::-1]`, for text without surrogates. */
function reverseText(text: string): string {
  const units = readUnits(text);
  for (let low = 0, high = text.length - 1; low < high; low++, high--) {
    const unit = units[low];
    units[low] = units[high];
    units[high] = unit;
  }
  return finishUnits(units, text.length);
}

function pickUnits(text: string, start: number, step: number, count: number): string {
  if (step === -1) return reverseText(text.slice(start - count + 1, start + 1));
  const isDense = step > 0 && step < 8 && count > 32;
  const units = isDense ? readUnits(text.slice(start, start + count * step)) : borrowUnits(count);
  if (isDense) for (let i = 0; i < count; i++) units[i] = units[i * step];
  else for (let i = 0; i < count; i++) units[i] = text.charCodeAt(start + i * step);
  return finishUnits(units, count);
}

export function pickCharacters(self: Str, { start, step, count }: Span): Str {
  if (count === 0) return "";
  if (step === 1) return sliceStr(self, start, count);
  if (typeof self === "string") return pickUnits(self, start, step, count);
  const writer = new TextWriter();
  for (let i = 0; i < count; i++) writer.push(self.codePoints[start + i * step]);
  return countedStr(writer.finish(), count);
}
