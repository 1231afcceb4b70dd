// A text's units in an array. V8 has to unwrap a string for each `charCodeAt`, and makes a node for each
// `+=`, so a loop that reads or writes every unit is several times faster over a copy.
//
// An array is *borrowed*, and may be longer than was asked for. `finishUnits` or `releaseUnits` gives it back.

import { ucs2Slice, ucs2Write } from "./converters.ts";

export const SPARE_UNITS = 32768;
/** Up to this many units, JavaScript converts them sooner than a call into Node. */
export const FEW_UNITS = 24;
/** Node leaves a much longer text at two bytes a unit, even if one would do. */
const LONGEST_PIECE = 2 ** 18;

/** Two, for a loop that reads one text and writes another. */
let spare: Uint16Array | undefined;
let secondSpare: Uint16Array | undefined;

export function borrowUnits(count: number): Uint16Array {
  const units = spare;
  if (units === undefined || count > SPARE_UNITS) return new Uint16Array(Math.max(count, SPARE_UNITS));
  spare = secondSpare;
  secondSpare = undefined;
  return units;
}

export function releaseUnits(units: Uint16Array): void {
  if (units.length !== SPARE_UNITS) return;
  secondSpare = spare;
  spare = units;
}

/** Borrows an array that starts with the text's units. */
export function readUnits(text: string): Uint16Array {
  const count = text.length;
  const units = borrowUnits(count);
  if (count > FEW_UNITS) ucs2Write.call(units, text, 0, 2 * count);
  else for (let i = 0; i < count; i++) units[i] = text.charCodeAt(i);
  return units;
}

/** By length: the arguments for `fromCharCode`, which takes a plain array much sooner than a typed one. */
const argumentLists: number[][] = [];

export function shortText(units: Uint16Array | Uint8Array, start: number, count: number): string {
  while (argumentLists.length <= count) argumentLists.push(Array.from(argumentLists, () => 0));
  const codes = argumentLists[count];
  for (let i = 0; i < count; i++) codes[i] = units[start + i];
  return String.fromCharCode.apply(undefined, codes);
}

/** The text of `count` units. */
export function textOfUnits(units: Uint16Array, count: number, first = 0): string {
  if (count <= FEW_UNITS) return shortText(units, first, count);
  let text = "";
  for (let start = first; start < first + count; start += LONGEST_PIECE) {
    text += ucs2Slice.call(units, 2 * start, 2 * Math.min(start + LONGEST_PIECE, first + count));
  }
  return text;
}

export function finishUnits(units: Uint16Array, count: number): string {
  const text = textOfUnits(units, count);
  releaseUnits(units);
  return text;
}
