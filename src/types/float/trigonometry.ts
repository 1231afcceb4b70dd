// The circular functions, carried to about 68 bits so that they nearly always round correctly, as
// the C library's do. V8's own are one place off for a few arguments in a hundred.

import { decompose, ldexp } from "./bits.ts";
import {
  exponentialTerms,
  FIXED_BITS,
  FIXED_ONE,
  inverseTangent,
  productError,
  storeSplit,
  sumError,
} from "./extended.ts";

/** An angle is reduced to a whole number of steps, of which a turn has this many, and a rest. */
const STEPS = 512;
const QUARTER_TURN = STEPS / 4;
/** Below this, sin x and tan x round to x. */
const TINY = 1e-9;
/** Below this the number of steps has 27 bits, so its products with the step's parts are exact. */
const MODERATE = 1e6;
/** Enough bits of pi to reduce the largest double. */
const PI_BITS = 1280n;

/** Head and tail of sin(i steps) at index 2i. */
const sines = new Float64Array(2 * STEPS);
/** The length of a step, as three parts of 26 bits and a rest. */
const stepParts = new Float64Array(4);
/** Head and tail of the rest left by `reduce`, then the tail of the last result of `sineAt`. */
const scratch = new Float64Array(3);
const SINE_TAIL = 2;
let tablesAreBuilt = false;
let longStep: bigint | undefined;

/** The length of a step as a multiple of 1/`one`, by Machin's formula for pi. */
function stepLength(one: bigint): bigint {
  return (32n * inverseTangent(5n, false, one) - 8n * inverseTangent(239n, false, one)) / BigInt(STEPS);
}

function buildTables(): void {
  const step = stepLength(FIXED_ONE);
  for (let part = 0, rest = step; part < 3; part++) {
    storeSplit(stepParts, part, rest, 32 + 26 * part);
    rest -= BigInt(ldexp(stepParts[part], Number(FIXED_BITS)));
  }
  const series = [0n, 0n, 0n, 0n];
  for (const [k, term] of exponentialTerms(step).entries()) series[k % 4] += term;
  const cosine = series[0] - series[2];
  // sin(a + step) = 2 cos(step) sin(a) - sin(a - step)
  for (let i = 1, before = 0n, sine = series[1] - series[3]; i <= QUARTER_TURN; i++) {
    storeSplit(sines, 2 * i, i === QUARTER_TURN ? FIXED_ONE : sine, 26);
    [before, sine] = [sine, ((2n * cosine * sine) >> FIXED_BITS) - before];
    sines.copyWithin(STEPS - 2 * i, 2 * i, 2 * i + 2);
  }
  for (let i = 0; i < STEPS; i++) sines[STEPS + i] = -sines[i];
  tablesAreBuilt = true;
}

/** The whole number of steps nearest to a finite angle. The rest is left in `scratch`. */
function reduce(x: number): number {
  if (!tablesAreBuilt) buildTables();
  if (Math.abs(x) > MODERATE) return reduceLarge(x);
  const steps = Math.floor(x * (STEPS / 2 / Math.PI) + 0.5);
  const first = x - steps * stepParts[0];
  const second = first - steps * stepParts[1];
  const third = second - steps * stepParts[2];
  const errors =
    sumError(first, -steps * stepParts[1], second) + sumError(second, -steps * stepParts[2], third);
  scratch[0] = third;
  scratch[1] = errors - steps * stepParts[3];
  return steps | 0;
}

function reduceLarge(x: number): number {
  longStep ??= stepLength(1n << PI_BITS);
  const { odd, exponent } = decompose(x);
  const bits = BigInt(Math.max(exponent, 0)) + FIXED_BITS + 64n;
  const step = longStep >> (PI_BITS - bits);
  const angle = BigInt(Math.abs(odd)) << (bits + BigInt(exponent));
  const steps = (angle + (step >> 1n)) / step;
  const rest = (angle - steps * step) >> (bits - FIXED_BITS);
  const head = Number(rest);
  const sign = Math.sign(x);
  scratch[0] = sign * ldexp(head, -Number(FIXED_BITS));
  scratch[1] = sign * ldexp(Number(rest - BigInt(head)), -Number(FIXED_BITS));
  return sign * Number(steps % BigInt(STEPS));
}

/** The sine of `steps` steps plus the rest left by `reduce`. Its tail is left in `scratch`. */
function sineAt(steps: number): number {
  const i = 2 * (steps & (STEPS - 1));
  const j = 2 * ((steps + QUARTER_TURN) & (STEPS - 1));
  const r = scratch[0] + scratch[1];
  const rHead = Math.fround(r);
  const square = r * r;
  const sineRest = r * square * (-1 / 6 + square * (1 / 120 - square * (1 / 5040)));
  const cosineRest = square * (-1 / 2 + square * (1 / 24 - square * (1 / 720)));
  // sin(a + r) = sin a cos r + cos a sin r, of which the two leading terms are exact.
  const slope = sines[j] * rHead;
  const head = sines[i] + slope;
  const fromCosine = sines[j] * (scratch[0] - rHead + scratch[1] + sineRest) + sines[j + 1] * (r + sineRest);
  const tail = sines[i] - head + slope + sines[i + 1] + fromCosine + (sines[i] + sines[i + 1]) * cosineRest;
  const result = head + tail;
  scratch[SINE_TAIL] = head - result + tail;
  return result;
}

function isOrdinaryAngle(x: number): boolean {
  return Math.abs(x) > TINY && Math.abs(x) < Infinity;
}

export function sin(x: number): number {
  return isOrdinaryAngle(x) ? sineAt(reduce(x)) : Math.sin(x);
}

export function cos(x: number): number {
  return isOrdinaryAngle(x) ? sineAt(reduce(x) + QUARTER_TURN) : Math.cos(x);
}

export function tan(x: number): number {
  if (!isOrdinaryAngle(x)) return Math.tan(x);
  const steps = reduce(x);
  const sine = sineAt(steps);
  const sineTail = scratch[SINE_TAIL];
  const cosine = sineAt(steps + QUARTER_TURN);
  const quotient = sine / cosine;
  const back = quotient * cosine;
  const rest = sine - back - productError(quotient, cosine, back) + sineTail - quotient * scratch[SINE_TAIL];
  return quotient + rest / cosine;
}

// The inverse functions take V8's answer and improve it by one step of Newton's method.

export function atan2(y: number, x: number): number {
  const angle = Math.atan2(y, x);
  const size = Math.abs(x) + Math.abs(y);
  if (!(size > 0 && size < Infinity) || Math.abs(angle) < TINY) return angle;
  if (size > 1e150) return atan2(ldexp(y, -600), ldexp(x, -600));
  if (size < 1e-150) return atan2(ldexp(y, 600), ldexp(x, 600));
  const steps = reduce(angle);
  const sine = sineAt(steps);
  const across = x * sine;
  const acrossTail = productError(x, sine, across) + x * scratch[SINE_TAIL];
  const cosine = sineAt(steps + QUARTER_TURN);
  const up = y * cosine;
  const upTail = productError(y, cosine, up) + y * scratch[SINE_TAIL];
  return angle + (up - across + (upTail - acrossTail)) / (x * cosine + y * sine);
}

export function atan(x: number): number {
  return atan2(x, 1);
}

export function asin(x: number): number {
  const angle = Math.asin(x);
  if (!(Math.abs(x) > TINY && Math.abs(x) < 1)) return angle;
  return angle + (x - sineAt(reduce(angle)) - scratch[SINE_TAIL]) / Math.sqrt((1 - x) * (1 + x));
}

export function acos(x: number): number {
  const angle = Math.acos(x);
  if (!(Math.abs(x) < 1)) return angle;
  const slope = Math.sqrt((1 - x) * (1 + x));
  if (x < 0.5) return angle + (sineAt(reduce(angle) + QUARTER_TURN) - x + scratch[SINE_TAIL]) / slope;
  // Near 1 the cosine is too flat, so solve 1 - x = 2 sin(angle / 2)**2 instead.
  const sine = sineAt(reduce(angle / 2));
  const square = sine * sine;
  const squareTail = productError(sine, sine, square) + 2 * sine * scratch[SINE_TAIL];
  return angle + (1 - x - 2 * square - 2 * squareTail) / slope;
}
