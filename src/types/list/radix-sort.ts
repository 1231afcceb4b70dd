// Sorting by numbers without comparing them. No program can tell, since ints and floats run no Python code.

const DIGIT_BITS = 11;
const DIGIT_MASK = (1 << DIGIT_BITS) - 1;

/** The positions of the numbers, none of which is NaN, in stable ascending order. Overwrites the numbers. */
export function ascendingOrder(numbers: Float64Array): Int32Array {
  const count = numbers.length;
  const words = new Int32Array(numbers.buffer);
  makeUnsigned(numbers, words);
  let order = new Int32Array(count);
  let spare = new Int32Array(count);
  for (let i = 0; i < count; i++) order[i] = i;
  const starts = new Int32Array(DIGIT_MASK + 1);
  for (let half = 0; half < 2; half++) {
    let varying = 0;
    for (let i = 0; i < count; i++) varying |= words[2 * i + half] ^ words[half];
    while (varying !== 0) {
      const shift = 31 - Math.clz32(varying & -varying);
      varying &= ~(DIGIT_MASK << shift);
      distribute(words, half, shift, order, spare, starts);
      [order, spare] = [spare, order];
    }
  }
  return order;
}

/** Rewrites each double so that its bits, read as an unsigned number, are in the doubles' order. */
function makeUnsigned(numbers: Float64Array, words: Int32Array): void {
  for (let i = 0; i < numbers.length; i++) {
    const number = numbers[i];
    // Zero is never negative here. Negating a magnitude keeps its trailing zero bits, so they cost no pass.
    numbers[i] = Math.abs(number);
    const low = words[2 * i];
    if (number < 0) {
      words[2 * i] = -low;
      words[2 * i + 1] = ~words[2 * i + 1] + +(low === 0);
    }
    words[2 * i + 1] ^= 1 << 31;
  }
}

/** One stable pass, by the digit at `shift` in one half of each number. */
function distribute(
  words: Int32Array,
  half: number,
  shift: number,
  from: Int32Array,
  to: Int32Array,
  starts: Int32Array,
): void {
  starts.fill(0);
  for (let i = 0; i < from.length; i++) starts[(words[2 * i + half] >>> shift) & DIGIT_MASK]++;
  for (let digit = 0, total = 0; digit <= DIGIT_MASK; digit++) {
    total += starts[digit];
    starts[digit] = total - starts[digit];
  }
  for (let i = 0; i < from.length; i++)
    to[starts[(words[2 * from[i] + half] >>> shift) & DIGIT_MASK]++] = from[i];
}
