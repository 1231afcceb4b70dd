// Indices and slices of a str. Python counts characters and JavaScript units; they differ only in
// a `PyStr` with two-unit characters, where a search among those converts one to the other.

import { PyStr, type Str, str, textValue } from "../../core/str.ts";
import type { Span } from "../../protocols/slices.ts";
import { BULK_TEXT, editUnits, isSurrogate, unitsOf } from "../../unicode/text.ts";
import { TextWriter } from "../../unicode/text-writer.ts";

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
  return index === self.length ? self.text.length : index + wideCountBefore(self, index, 1);
}

export function indexOfUnit(self: Str, unit: number): number {
  return typeof self === "string" || unit <= 0 ? unit : unit - wideCountBefore(self, unit, 2);
}

/** The text of `self[start:end]`, for bounds within the str. */
export function sliceText(self: Str, start: number, end: number): string {
  return textValue(self).slice(unitOfIndex(self, start), unitOfIndex(self, end));
}

export function characterAtUnit(text: string, unit: number): Str {
  return unitsOf(text.charCodeAt(unit)) === 1 ? text[unit] : new PyStr(text.slice(unit, unit + 2), 1);
}

export function pickCharacters(self: Str, { start, step, count }: Span): Str {
  if (count === 0) return "";
  if (step === 1) return countedStr(sliceText(self, start, start + count), count);
  if (step === -1 && count > BULK_TEXT && typeof self === "string") {
    return editUnits(self.slice(start - count + 1, start + 1), (units) => units.reverse());
  }
  const writer = new TextWriter();
  if (typeof self === "string")
    for (let i = 0; i < count; i++) writer.pushUnit(self.charCodeAt(start + i * step));
  else for (let i = 0; i < count; i++) writer.push(self.codePoints[start + i * step]);
  return countedStr(writer.finish(), count);
}
