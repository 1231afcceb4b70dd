// A text's units in an array. V8 has to unwrap a string for each `charCodeAt`, and makes a node for each
// `+=`, so a loop that reads or writes every unit is several times faster over a copy.
//
// An array is *borrowed*, and may be longer than was asked for. `finishUnits` or `releaseUnits` gives it back.

import { ucs2Slice, ucs2Write } from "./converters.ts";

export const SPARE_UNITS = 32768;
/** Up to this many units, JavaScript converts them sooner than a call into Node. */
export const FEW_UNITS = 12;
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
  if (count > 2 * FEW_UNITS) ucs2Write.call(units, text, 0, 2 * count);
  else for (let i = 0; i < count; i++) units[i] = text.charCodeAt(i);
  return units;
}

/** The text of the first `count` units. The array has at least `FEW_UNITS`. */
export function textOfUnits(u: Uint16Array, count: number): string {
  if (count <= FEW_UNITS) {
    // What lies beyond could make the string two bytes wide.
    for (let i = count; i < FEW_UNITS; i++) u[i] = 0;
    const padded = String.fromCharCode(
      u[0],
      u[1],
      u[2],
      u[3],
      u[4],
      u[5],
      u[6],
      u[7],
      u[8],
      u[9],
      u[10],
      u[11],
    );
    return padded.slice(0, count);
  }
  let text = "";
  for (let start = 0; start < count; start += LONGEST_PIECE) {
    text += ucs2Slice.call(u, 2 * start, 2 * Math.min(start + LONGEST_PIECE, count));
  }
  return text;
}

export function finishUnits(units: Uint16Array, count: number): string {
  const text = textOfUnits(units, count);
  releaseUnits(units);
  return text;
}
