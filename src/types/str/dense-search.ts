// Counting and replacing where matches come so thickly that a call of V8's search for each would cost
// more than one pass over the text's units.

import { isSurrogate } from "../../unicode/text.ts";
import {
  borrowUnits,
  finishUnits,
  readUnits,
  releaseUnits,
  SPARE_UNITS,
  textOfUnits,
} from "../../unicode/units.ts";

const SAMPLED_MATCHES = 4;
const WIDEST_GAP = 24;
const LONGEST_NEEDLE = 8;

/** Whether to go on with the functions below, on finding a match at `at` after `count` others. */
export function isDense(count: number, at: number, text: string, needle: string): boolean {
  return (
    count >= SAMPLED_MATCHES &&
    at < count * WIDEST_GAP &&
    text.length - at > 2 * WIDEST_GAP &&
    needle.length <= LONGEST_NEEDLE &&
    !isSurrogate(needle.charCodeAt(0))
  );
}

/** The first unit is known to match. */
function matchesRest(units: Uint16Array, at: number, end: number, needle: string): boolean {
  if (at + needle.length > end) return false;
  for (let i = 1; i < needle.length; i++) if (units[at + i] !== needle.charCodeAt(i)) return false;
  return true;
}

export function countUnit(text: string, unit: number): number {
  const units = readUnits(text);
  const end = text.length;
  let count = 0;
  for (let at = 0; at < end; at++) if (units[at] === unit) count++;
  releaseUnits(units);
  return count;
}

export function replaceUnit(text: string, old: number, replacement: number): string {
  const units = readUnits(text);
  const end = text.length;
  for (let at = 0; at < end; at++) if (units[at] === old) units[at] = replacement;
  return finishUnits(units, end);
}

/** The replacement is short. */
export function replaceDensely(text: string, old: string, replacement: string): string {
  const first = old.charCodeAt(0);
  if (old.length === 1 && replacement.length === 1)
    return replaceUnit(text, first, replacement.charCodeAt(0));
  const units = readUnits(text);
  const output = borrowUnits(SPARE_UNITS);
  const [end, oldSize, newSize] = [text.length, old.length, replacement.length];
  let result = "";
  for (let at = 0; at < end;) {
    let count = 0;
    for (const stop = Math.min(end, at + Math.floor(SPARE_UNITS / (newSize + 1))); at < stop; at++) {
      const unit = units[at];
      if (unit !== first || (oldSize > 1 && !matchesRest(units, at, end, old))) {
        output[count++] = unit;
      } else {
        for (let i = 0; i < newSize; i++) output[count++] = replacement.charCodeAt(i);
        at += oldSize - 1;
      }
    }
    result += textOfUnits(output, count);
  }
  releaseUnits(output);
  releaseUnits(units);
  return result;
}
