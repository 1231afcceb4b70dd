// Sets of characters, and the case folding that regular expressions use. The locale is always "C".

import { toLower, toUpper } from "../../unicode/case.ts";
import { isAlnum, isDecimal, isLineBreak, isSpace } from "../../unicode/character-type.ts";

export type CharacterTest = (code: number) => boolean;
export type Fold = (code: number) => number;

export const asciiLower: Fold = (code) => (code >= 0x41 && code <= 0x5a ? code + 32 : code);
export const asciiUpper: Fold = (code) => (code >= 0x61 && code <= 0x7a ? code - 32 : code);
export const unicodeLower: Fold = (code) => (code < 128 ? asciiLower(code) : toLower(code));
export const unicodeUpper: Fold = (code) => (code < 128 ? asciiUpper(code) : toUpper(code));

export const isAsciiCased: CharacterTest = (code) => asciiLower(code) !== asciiUpper(code);
export const isUnicodeCased: CharacterTest = (code) =>
  code !== unicodeLower(code) || code !== unicodeUpper(code);

const isAsciiDigit: CharacterTest = (code) => code >= 0x30 && code <= 0x39;
const isAsciiSpace: CharacterTest = (code) => code === 0x20 || (code >= 9 && code <= 13);
const isNewline: CharacterTest = (code) => code === 10;
export const isAsciiWord: CharacterTest = (code) => code === 0x5f || isAsciiDigit(code) || isAsciiCased(code);
export const isUnicodeWord: CharacterTest = (code) => (code < 128 ? isAsciiWord(code) : isAlnum(code));
const isUnicodeDigit: CharacterTest = (code) => (code < 128 ? isAsciiDigit(code) : isDecimal(code));

/** The operand of `CATEGORY` is twice an index here, plus one for the complement. */
export const CATEGORIES: readonly CharacterTest[] = [
  isAsciiDigit,
  isAsciiSpace,
  isAsciiWord,
  isNewline,
  isAsciiWord,
  isUnicodeDigit,
  isSpace,
  isUnicodeWord,
  isLineBreak,
];

/** The answers of `test` for ASCII, so that most characters cost one load. */
export function asciiTable(test: CharacterTest): Uint8Array {
  const table = new Uint8Array(128);
  for (let code = 0; code < 128; code++) table[code] = test(code) ? 1 : 0;
  return table;
}
