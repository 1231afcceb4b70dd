// Properties of the number algorithms, against BigInt and JavaScript's own exact conversions.

import * as fc from "fast-check";
import { hashAsInt } from "../../src/core/hash.ts";
import { int } from "../../src/core/int.ts";
import { civilDateOf, MAX_ORDINAL, ordinalOf } from "../../src/modules/datetime/calendar.ts";
import { decompose } from "../../src/types/float/bits.ts";
import { doubleToHex, parseHexDouble } from "../../src/types/float/hex.ts";
import { parseDouble } from "../../src/types/float/parse.ts";
import { doubleToString, floatRepr } from "../../src/types/float/to-string.ts";
import * as ints from "../../src/types/int/arithmetic.ts";
import { bigBitLength, bigGcd, bigSquareRoot } from "../../src/types/int/big.ts";
import { intFromBytes, intToBytes } from "../../src/types/int/bytes.ts";
import { hashDouble, hashInt } from "../../src/types/int/hash.ts";
import { parseInteger } from "../../src/types/int/text.ts";

fc.configureGlobal({ seed: 312, numRuns: 300 });

const nearPowerOfTwo = fc
  .tuple(fc.constantFrom(0n, 31n, 32n, 52n, 53n, 64n, 1024n, 2048n), fc.bigInt(-2n, 2n), fc.boolean())
  .map(([bits, offset, negative]) => (negative ? -1n : 1n) * ((1n << bits) + offset));
const integers = fc.oneof(
  nearPowerOfTwo,
  fc.maxSafeInteger().map(BigInt),
  fc.bigInt(-(2n ** 5000n), 2n ** 5000n),
);
const naturals = integers.map((n) => (n < 0n ? -n : n));
const doubles = fc.double({ noNaN: true, noDefaultInfinity: true });

test("int operations agree with BigInt, and give each value its one representation", () => {
  fc.assert(
    fc.property(integers, integers, fc.nat(70), (a, b, count) => {
      const [x, y] = [int(a), int(b)];
      const results = [
        ints.intAdd,
        ints.intSubtract,
        ints.intMultiply,
        ints.intAnd,
        ints.intOr,
        ints.intXor,
      ].map((operation) => operation(x, y));
      results.push(ints.intInvert(x), ints.intLeftShift(x, count), ints.intRightShift(x, count));
      expect(results).toEqual(
        [a + b, a - b, a * b, a & b, a | b, a ^ b, ~a, a << BigInt(count), a >> BigInt(count)].map(int),
      );
    }),
  );
});

test("floor division leaves a remainder with the divisor's sign", () => {
  fc.assert(
    fc.property(integers, integers, (a, b) => {
      fc.pre(b !== 0n);
      const rest = ((a % b) + b) % b;
      expect(ints.intDivmod(int(a), int(b))).toEqual([int((a - rest) / b), int(rest)]);
      expect(ints.intModulo(int(a), int(b))).toBe(int(rest));
    }),
  );
});

test("modular powers agree with BigInt", () => {
  fc.assert(
    fc.property(fc.maxSafeNat(), fc.nat(40), fc.integer({ min: 1, max: 2e15 }), (base, exponent, modulus) => {
      expect(ints.intModularPower(base, exponent, modulus)).toBe(
        int(BigInt(base) ** BigInt(exponent) % BigInt(modulus)),
      );
    }),
  );
});

test("bit lengths, square roots and common divisors meet their definitions", () => {
  const euclid = (a: bigint, b: bigint): bigint => (b === 0n ? a : euclid(b, a % b));
  fc.assert(
    fc.property(naturals, naturals, (a, b) => {
      expect(bigBitLength(a)).toBe(a === 0n ? 0 : a.toString(2).length);
      const root = bigSquareRoot(a);
      expect(root ** 2n <= a && a < (root + 1n) ** 2n).toBe(true);
      expect(bigGcd(a * 91n, -b * 39n, () => {})).toBe(euclid(a * 91n, b * 39n));
    }),
    { numRuns: 60 },
  );
});

test("ints survive text in any base, and bytes", () => {
  fc.assert(
    fc.property(integers, fc.integer({ min: 2, max: 36 }), fc.boolean(), (n, base, littleEndian) => {
      expect(parseInteger(n.toString(base), base)).toBe(int(n));
      const bytes = intToBytes(int(n), (bigBitLength(n) >> 3) + 1, littleEndian);
      expect(intFromBytes(bytes, littleEndian, true)).toBe(int(n));
    }),
  );
});

test("doubles survive repr, 17 digits, hexadecimal and the division of their exact ratio", () => {
  fc.assert(
    fc.property(doubles, (x) => {
      expect([
        parseDouble(floatRepr(x)),
        parseDouble(doubleToString(x, "g", 17)),
        parseHexDouble(doubleToHex(x)),
      ]).toEqual([x, x, x]);
      fc.pre(x !== 0);
      const { odd, exponent } = decompose(x);
      expect(ints.intTrueDivide(ints.intLeftShift(odd, exponent + 1074), ints.intLeftShift(1, 1074))).toBe(x);
    }),
  );
});

test("a whole double hashes like the equal int", () => {
  fc.assert(
    fc.property(doubles.map(Math.trunc), (x) => {
      expect(hashAsInt(hashDouble(x))).toBe(hashAsInt(hashInt(int(BigInt(x)))));
    }),
  );
});

test("the calendar agrees with JavaScript's", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: MAX_ORDINAL }), (ordinal) => {
      const date = new Date((ordinal - ordinalOf(1970, 1, 1)) * 86_400_000);
      expect(civilDateOf(ordinal)).toEqual({
        year: date.getUTCFullYear(),
        month: date.getUTCMonth() + 1,
        day: date.getUTCDate(),
      });
    }),
  );
});
