// The `is...` tests on a whole text. bytes uses them too, with all that is not ASCII masked out.

import { flagsOf } from "../../unicode/character-type.ts";
import { LOWER, TITLE, UPPER } from "../../unicode/flags.ts";
import { codePointAt, unitAt, unitsOf } from "../../unicode/text.ts";

/** Whether the text is not empty, and every character has one of the bits of `mask`. */
export function consistsOf(text: string, mask: number): boolean {
  return text.length === 1 ? (flagsOf(unitAt(text, 0)) & mask) !== 0 : areAll(text, mask);
}

function areAll(text: string, mask: number): boolean {
  for (let unit = 0; unit < text.length;) {
    const codePoint = codePointAt(text, unit);
    if (!(flagsOf(codePoint) & mask)) return false;
    unit += unitsOf(codePoint);
  }
  return text.length > 0;
}

/** Whether there are cased characters, and all are in the one case, LOWER or UPPER. */
export function isInCase(text: string, wanted: number): boolean {
  return text.length === 1 ? (flagsOf(unitAt(text, 0)) & wanted) !== 0 : areAllInCase(text, wanted);
}

function areAllInCase(text: string, wanted: number): boolean {
  let seen = 0;
  for (let unit = 0; unit < text.length && (seen & ~wanted) === 0;) {
    const codePoint = codePointAt(text, unit);
    seen |= flagsOf(codePoint) & (LOWER | UPPER | TITLE);
    unit += unitsOf(codePoint);
  }
  return seen === wanted;
}

export function isTitleCased(text: string): boolean {
  let hasWord = false;
  let inWord = false;
  for (let unit = 0; unit < text.length;) {
    const codePoint = codePointAt(text, unit);
    const letterCase = flagsOf(codePoint) & (LOWER | UPPER | TITLE);
    if (letterCase !== 0 && inWord !== (letterCase === LOWER)) return false;
    inWord = letterCase !== 0;
    hasWord ||= inWord;
    unit += unitsOf(codePoint);
  }
  return hasWord;
}
