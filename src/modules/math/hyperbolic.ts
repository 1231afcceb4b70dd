// The hyperbolic functions and log10. C libraries derive these from exp and log by well-known
// identities and do not round them correctly, so the same identities give the same results here.

import { copySign, exponentOf, ldexp } from "../../types/float/bits.ts";
import { exp, log } from "../../types/float/exponential.ts";

/** Above this, e**-x is lost beside e**x. */
const ONE_SIDED = 22;
const LOG_OF_LARGEST = 709.7822265625;
/** Above this, 1 is lost beside x*x. */
const HUGE = 268435456;

const LOG10_OF_2_HEAD = 0.30102999566361177;
const LOG10_OF_2_TAIL = 3.694239077158931e-13;

/** e**x / 2 for large x, without overflowing early. */
function halfExp(x: number): number {
  if (x < LOG_OF_LARGEST) return 0.5 * exp(x);
  const root = exp(0.5 * x);
  return 0.5 * root * root;
}

export function sinh(x: number): number {
  const size = Math.abs(x);
  if (!(size < ONE_SIDED)) return copySign(halfExp(size), x);
  if (size < 1 / HUGE) return x;
  const t = Math.expm1(size);
  return copySign(0.5 * (size < 1 ? 2 * t - (t * t) / (t + 1) : t + t / (t + 1)), x);
}

export function cosh(x: number): number {
  const size = Math.abs(x);
  if (!(size < ONE_SIDED)) return halfExp(size);
  if (size < Math.LN2 / 2) return Math.cosh(x);
  const t = exp(size);
  return 0.5 * t + 0.5 / t;
}

export function asinh(x: number): number {
  const size = Math.abs(x);
  if (!(size > 2)) return Math.asinh(x);
  return copySign(size > HUGE ? log(size) + Math.LN2 : log(2 * size + 1 / (Math.sqrt(x * x + 1) + size)), x);
}

export function acosh(x: number): number {
  if (!(x > 2)) return Math.acosh(x);
  return x > HUGE ? log(x) + Math.LN2 : log(2 * x - 1 / (x + Math.sqrt(x * x - 1)));
}

export function log10(x: number): number {
  if (!(x > 0 && x < Infinity)) return Math.log(x);
  const exponent = x < 1 ? exponentOf(x) : exponentOf(x) - 1;
  return exponent * LOG10_OF_2_TAIL + Math.LOG10E * log(ldexp(x, -exponent)) + exponent * LOG10_OF_2_HEAD;
}
