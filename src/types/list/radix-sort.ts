// Sorting by numbers without comparing them. No program can tell, since ints and floats run no Python code.

const DIGIT_BITS = 11;
const DIGIT_MASK = (1 << DIGIT_BITS) - 1;

/**
 * The positions of the rows in stable ascending order, by the first column, then the second and so on.
 * No number may be NaN. The columns are overwritten.
 */
export function ascendingOrder(columns: Float64Array[]): Int32Array {
  const count = columns[0].length;
  let order = new Int32Array(count);
  let spare = new Int32Array(count);
  for (let i = 0; i < count; i++) order[i] = i;
  const starts = new Int32Array(DIGIT_MASK + 1);
  for (const column of columns.toReversed()) {
    const words = new Int32Array(column.buffer);
    makeUnsigned(column, words);
    for (let half = 0; half < 2; half++) {
      for (let varying = varyingBits(words, half); varying !== 0; [order, spare] = [spare, order]) {
        const shift = 31 - Math.clz32(varying & -varying);
        varying &= ~(DIGIT_MASK << shift);
        distribute(words, half, shift, order, spare, starts);
      }
    }
  }
  return order;
}

function varyingBits(words: Int32Array, half: number): number {
  let varying = 0;
  for (let i = half; i < words.length; i += 2) varying |= words[i] ^ words[half];
  return varying;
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
