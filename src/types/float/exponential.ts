// exp and log, carried to about 68 bits so that they nearly always round correctly.
//
// The C library under CPython does the same. V8's own are one place off for up to one argument in ten.

import { exponentOf, ldexp, MIN_NORMAL, TWO_TO_52 } from "./bits.ts";
import {
  exponentialTerms,
  FIXED_BITS,
  FIXED_ONE,
  inverseTangent,
  productError,
  storeSplit,
  sumError,
} from "./extended.ts";

/** Arguments are reduced to within half a step of a table entry. */
const STEPS = 128;
const FIRST_LOGARITHM = 90;
const LAST_LOGARITHM = 182;

/** ln 2, whose head has 32 bits so that its product with a number of steps is exact. */
const LN2_HEAD = 0.6931471803691238;
const LN2_TAIL = 1.9082149292705877e-10;
/** What `Math.LN2` and `Math.LOG2E` leave out. */
const LN2_REST = 2.3190468138462996e-17;
const LOG2E_REST = 2.0355273740931033e-17;

/** Head and tail of 2**(i/STEPS), and of ln(i/STEPS), at index 2i. */
const powers = new Float64Array(2 * STEPS);
const logarithms = new Float64Array(2 * (LAST_LOGARITHM + 1));
/** The tail of the last result of `extendedLog`. */
const logTail = new Float64Array(1);
let tablesAreBuilt = false;

function buildTables(): void {
  const stepLength = (2n * inverseTangent(3n, true)) / BigInt(STEPS);
  const step = exponentialTerms(stepLength).reduce((sum, term) => sum + term);
  for (let i = 0, power = FIXED_ONE; i < STEPS; i++, power = (power * step) >> FIXED_BITS) {
    storeSplit(powers, 2 * i, power, 26);
  }
  // ln((i + 1) / i) = 2 atanh(1 / (2i + 1))
  for (let i = STEPS, sum = 0n; i < LAST_LOGARITHM; i++) {
    sum += 2n * inverseTangent(BigInt(2 * i + 1), true);
    storeSplit(logarithms, 2 * (i + 1), sum, 32);
  }
  for (let i = STEPS - 1, sum = 0n; i >= FIRST_LOGARITHM; i--) {
    sum -= 2n * inverseTangent(BigInt(2 * i + 1), true);
    storeSplit(logarithms, 2 * i, sum, 32);
  }
  tablesAreBuilt = true;
}

/** ln x for finite x > 0, with its tail left in `logTail`. */
function extendedLog(x: number): number {
  if (!tablesAreBuilt) buildTables();
  const exponent = x < 1 ? exponentOf(x * TWO_TO_52 * Math.SQRT1_2) - 52 : exponentOf(x * Math.SQRT1_2);
  const significand = ldexp(x, 0 - exponent);
  const i = (significand * STEPS + 0.5) | 0;
  const centre = i / STEPS;
  // ln x = exponent ln 2 + ln centre + ln(1 + r). The 24 bits of `rHead` make its products exact.
  const inverse = STEPS / i;
  const r = (significand - centre) * inverse;
  const rHead = Math.fround(r);
  const rTail = (significand - centre - rHead * centre) * inverse;
  const base = exponent * LN2_HEAD + logarithms[2 * i];
  const linear = rHead - 0.5 * rHead * rHead;
  const head = base + linear;
  const square = r * r;
  const higherTerms =
    square *
    r *
    (1 / 3 - r / 4 + square * (1 / 5 - r * (1 / 6) + square * (1 / 7 - r / 8 + square * (1 / 9))));
  const linearError = rHead - linear - 0.5 * rHead * rHead;
  const small = sumError(base, linear, head) + linearError + rTail * (1 - rHead - 0.5 * rTail);
  const tail = small + (exponent * LN2_TAIL + logarithms[2 * i + 1]) + higherTerms;
  const result = head + tail;
  logTail[0] = head - result + tail;
  return result;
}

/** e**(head + tail), rounded once. */
function extendedExp(head: number, tail: number): number {
  if (!(Math.abs(head) < 746)) return Math.exp(head);
  if (!tablesAreBuilt) buildTables();
  const steps = Math.floor(head * (STEPS * Math.LOG2E) + 0.5) | 0;
  const reduced = head - steps * (LN2_HEAD / STEPS);
  const correction = tail - steps * (LN2_TAIL / STEPS);
  const r = reduced + correction;
  const rHead = Math.fround(r);
  const square = r * r;
  const higherTerms = square * (1 / 2 + r * (1 / 6) + square * (1 / 24 + r * (1 / 120) + square * (1 / 720)));
  const rest = reduced - rHead + correction + higherTerms;
  const power = powers[2 * (steps & (STEPS - 1))];
  const powerTail = powers[2 * (steps & (STEPS - 1)) + 1];
  const sum = power + power * rHead;
  const sumTail = power - sum + power * rHead + (power * rest + powerTail * (1 + r + higherTerms));
  const result = ldexp(sum + sumTail, steps >> 7);
  return result >= MIN_NORMAL ? result : roundSubnormal(sum, sumTail, steps >> 7);
}

/** (head + tail) * 2**exponent, rounded once: adding 1 leaves just the bits that a subnormal has. */
function roundSubnormal(head: number, tail: number, exponent: number): number {
  const scaled = ldexp(head, exponent + 1022);
  const sum = 1 + scaled;
  return (sum + (1 - sum + scaled + ldexp(tail, exponent + 1022)) - 1) * MIN_NORMAL;
}

export function exp(x: number): number {
  return extendedExp(x, 0);
}

export function exp2(x: number): number {
  if (Number.isInteger(x)) return ldexp(1, x);
  const head = x * Math.LN2;
  return extendedExp(head, productError(x, Math.LN2, head) + x * LN2_REST);
}

export function log(x: number): number {
  return x > 0 && x < Infinity ? extendedLog(x) : Math.log(x);
}

export function log2(x: number): number {
  if (!(x > 0 && x < Infinity)) return Math.log(x);
  const natural = extendedLog(x);
  const head = natural * Math.LOG2E;
  return head + (productError(natural, Math.LOG2E, head) + natural * LOG2E_REST + logTail[0] * Math.LOG2E);
}

/** V8's `**` is the C library's pow, except that JavaScript makes NaN of these two cases. */
export function pow(x: number, y: number): number {
  if (y === 2) return x * x;
  return x === 1 || (x === -1 && Math.abs(y) === Infinity) ? 1 : x ** y;
}
