import * as fc from "fast-check";
import { findLastText, findText } from "../../src/types/str/search.ts";
import {
  codePointsOf,
  compareText,
  fromForeign,
  lengthOf,
  textOf,
  toForeign,
} from "../../src/unicode/text.ts";

/** The two surrogates that make up U+10000 are the likeliest to be confused with it. */
const codePoints = (maxLength: number) =>
  fc.array(fc.constantFrom(0x61, 0xd800, 0xdc00, 0xffff, 0x10000), { maxLength });
const options = { seed: 1, numRuns: 500 };

test("concatenating texts concatenates their characters", () => {
  const property = fc.property(codePoints(20), codePoints(20), (left, right) => {
    const joined = textOf(left) + textOf(right);
    expect([...codePointsOf(joined)]).toEqual([...left, ...right]);
    expect(lengthOf(joined)).toBe(left.length + right.length);
  });
  fc.assert(property, options);
});

test("texts are ordered by code point", () => {
  const key = (codes: number[]) => codes.map((code) => code.toString(16).padStart(6, "0")).join("");
  const property = fc.property(codePoints(4), codePoints(4), (left, right) => {
    expect(compareText(textOf(left), textOf(right)) < 0).toBe(key(left) < key(right));
  });
  fc.assert(property, options);
});

test("any JavaScript string survives the way in and out", () => {
  const property = fc.property(codePoints(20), (codes) => {
    const foreign = String.fromCodePoint(...codes);
    expect(toForeign(fromForeign(foreign))).toBe(foreign);
  });
  fc.assert(property, options);
});

test("a match never starts inside a character", () => {
  const property = fc.property(codePoints(12), codePoints(2), (haystack, needle) => {
    const starts = [...haystack.keys(), haystack.length]
      .filter((start) => needle.every((code, i) => haystack[start + i] === code))
      .map((start) => textOf(haystack.slice(0, start)).length);
    const text = textOf(haystack);
    expect(findText(text, textOf(needle), 0)).toBe(starts[0] ?? -1);
    expect(findLastText(text, textOf(needle), text.length)).toBe(starts.at(-1) ?? -1);
  });
  fc.assert(property, options);
});
