import { hashAsInt } from "../../src/core/hash.ts";
import { hashBytes, hashText, seedHashes } from "../../src/types/str/hash.ts";

beforeAll(() => seedHashes(42));

test.each([
  ["one block", "a", -123207753977932514n],
  ["a whole block", "abcdefgh", -5457871895989710762n],
  ["Latin-1", "é".repeat(9), -5127939355551325763n],
  ["two bytes a character", "€x", 5570975265233553142n],
  ["four bytes a character", "😀y".repeat(40), 7160424937832358991n],
  ["a long text", "x".repeat(300), 858452162732816776n],
])("the hash of %s is CPython's with PYTHONHASHSEED=42", (_name, text, expected) => {
  expect(hashAsInt(hashText(text))).toBe(expected);
});

test("bytes hash as the Latin-1 text does", () => {
  expect(hashAsInt(hashBytes(new Uint8Array(300).fill(0x78)))).toBe(858452162732816776n);
});
