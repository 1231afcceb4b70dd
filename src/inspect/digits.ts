// An int as CPython stores it: digits in base 2**30, the least significant first.

import { bigAbs } from "../types/int/big.ts";
import { DIGIT_BITS } from "../types/int/int.ts";

/** Two digits are a whole number of hexadecimal ones, and printing in that base takes linear time. */
const HEX_PER_PAIR = DIGIT_BITS / 2;

export const DIGIT_BASE = 2 ** DIGIT_BITS;

/** The digits of the magnitude. Zero has none. */
export function digitsOf(value: bigint): number[] {
  const hex = bigAbs(value).toString(16);
  const digits: number[] = [];
  for (let end = hex.length; end > 0; end -= HEX_PER_PAIR) {
    const pair = BigInt(`0x${hex.slice(Math.max(end - HEX_PER_PAIR, 0), end)}`);
    digits.push(Number(BigInt.asUintN(DIGIT_BITS, pair)), Number(pair >> BigInt(DIGIT_BITS)));
  }
  while (digits.at(-1) === 0) digits.pop();
  return digits;
}
