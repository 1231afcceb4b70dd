import * as fc from "fast-check";
import { appendText, cutText, endOfText, LONG_TEXT, startOfText } from "../../src/unicode/long-text.ts";
import { isAscii } from "../../src/unicode/text.ts";
import { finishUnits, readUnits } from "../../src/unicode/units.ts";

const options = { seed: 7, numRuns: 60 };
const piece = fc.string({ unit: fc.constantFrom("a", "b", "é", "€"), maxLength: 80, size: "max" });
const bound = fc.oneof(fc.integer({ min: -80, max: 80 }), fc.integer({ min: -3000, max: 3000 }));

test("texts that grow by turns read as if they had been joined at once", () => {
  const step = fc.record({ which: fc.nat(5), added: piece, start: bound, end: bound, looks: fc.boolean() });
  fc.assert(
    fc.property(fc.array(step, { maxLength: 40, size: "max" }), (steps) => {
      const texts = [..."uvwxyz"].map((letter) => letter.repeat(LONG_TEXT));
      for (const { which, added, start, end, looks } of steps) {
        const expected = texts[which] + added;
        const text = appendText(texts[which], added);
        texts[which] = text;
        if (!looks) continue;
        const count = Math.abs(start) + 1;
        expect(cutText(text, start, end)).toBe(expected.slice(start, end));
        expect(startOfText(text, count).slice(0, count)).toBe(expected.slice(0, count));
        expect(endOfText(text, count).slice(-count)).toBe(expected.slice(-count));
      }
    }),
    options,
  );
});

test("a text of any length comes back from its units, and is ASCII only if all of it is", () => {
  fc.assert(
    fc.property(fc.constantFrom(0, 100, 512, 16_384, 40_000, 300_000), piece, (count, end) => {
      const text = "x".repeat(count) + end;
      expect(finishUnits(readUnits(text), text.length) === text).toBe(true);
      expect(isAscii(text)).toBe(!/[é€]/.test(end));
      expect(isAscii(text.replace(/[é€]/g, ""))).toBe(true);
    }),
    options,
  );
});
