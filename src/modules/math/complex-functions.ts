// The elementary functions of a complex number (Modules/cmathmodule.c), by the formulas of Kahan's
// "Branch Cuts for Complex Elementary Functions". Infinities and NaNs follow Annex G of C99.

import { PyComplex } from "../../core/float.ts";
import { isComplexFinite, isComplexInfinite, isComplexZero } from "../../types/complex/arithmetic.ts";
import { copySign, isInfinite, ldexp, MIN_NORMAL } from "../../types/float/bits.ts";
import { exp, log } from "../../types/float/exponential.ts";
import { hypot } from "../../types/float/norm.ts";
import { atan2, cos, sin, tan } from "../../types/float/trigonometry.ts";
import { asinh, cosh, sinh } from "./hyperbolic.ts";
import { domainError, rangeError } from "./real-functions.ts";

export type ComplexFunction = (z: PyComplex) => PyComplex;

/** Above this, an intermediate result could overflow. */
const LARGE = 4.4942328371557893e307;
const LOG_OF_LARGE = 708.3964185322641;
const SQRT_OF_LARGE = 6.703903964971298e153;
const SQRT_OF_SMALLEST = 1.4916681462400413e-154;
const { abs } = Math;
const NAN = Number.NaN;

function isLarge(z: PyComplex): boolean {
  return abs(z.real) > LARGE || abs(z.imag) > LARGE;
}

/** ln |2z|, which the inverse functions approach for large z. */
function logOfTwice(z: PyComplex): number {
  return log(hypot(z.real / 2, z.imag / 2)) + 2 * Math.LN2;
}

function timesI(z: PyComplex): PyComplex {
  return new PyComplex(-z.imag, z.real);
}

/** From a hyperbolic function f to its circular twin, -i f(iz). */
export function circular(hyperbolic: ComplexFunction): ComplexFunction {
  return (z) => {
    const result = hyperbolic(timesI(z));
    return new PyComplex(result.imag, -result.real);
  };
}

export function complexSqrt(z: PyComplex): PyComplex {
  const { real: x, imag: y } = z;
  if (isInfinite(y)) return new PyComplex(Infinity, y);
  if (x === -Infinity) return new PyComplex(0 * abs(y), Number.isNaN(y) ? Infinity : copySign(Infinity, y));
  if (x === Infinity) return new PyComplex(x, 0 * y);
  if (isComplexZero(z)) return new PyComplex(0, y);
  // Scaling by an even power of two keeps |x| + |z| clear of both ends of the range.
  const scale = abs(x) < MIN_NORMAL && abs(y) < MIN_NORMAL ? 53 : -3;
  const scaled = ldexp(abs(x), scale);
  const larger = ldexp(Math.sqrt(scaled + hypot(scaled, ldexp(y, scale))), -(scale + 1) / 2);
  const smaller = abs(y) / (2 * larger);
  return x >= 0 ? new PyComplex(larger, copySign(smaller, y)) : new PyComplex(smaller, copySign(larger, y));
}

export function complexLog(z: PyComplex): PyComplex {
  if (isComplexZero(z)) throw domainError();
  return new PyComplex(logOfLength(z), atan2(z.imag, z.real));
}

function logOfLength(z: PyComplex): number {
  if (isLarge(z)) return log(hypot(z.real / 2, z.imag / 2)) + Math.LN2;
  const larger = Math.max(abs(z.real), abs(z.imag));
  const smaller = Math.min(abs(z.real), abs(z.imag));
  if (larger < MIN_NORMAL) return log(hypot(ldexp(larger, 53), ldexp(smaller, 53))) - 53 * Math.LN2;
  const length = hypot(larger, smaller);
  if (!(length >= 0.71 && length <= 1.73)) return log(length);
  return Math.log1p((larger - 1) * (larger + 1) + smaller * smaller) / 2;
}

export function complexAcos(z: PyComplex): PyComplex {
  const { real: x, imag: y } = z;
  if (x === 0 && Number.isNaN(y)) return new PyComplex(Math.PI / 2, NAN);
  if (isLarge(z)) return new PyComplex(atan2(abs(y), x), copySign(logOfTwice(z), Number.isNaN(y) ? 1 : -y));
  const below = complexSqrt(new PyComplex(1 - x, -y));
  const above = complexSqrt(new PyComplex(1 + x, y));
  return new PyComplex(
    2 * atan2(below.real, above.real),
    asinh(above.real * below.imag - above.imag * below.real),
  );
}

export function complexAcosh(z: PyComplex): PyComplex {
  const { real: x, imag: y } = z;
  if (isLarge(z)) return new PyComplex(logOfTwice(z), atan2(y, x));
  const below = complexSqrt(new PyComplex(x - 1, y));
  const above = complexSqrt(new PyComplex(x + 1, y));
  return new PyComplex(
    asinh(below.real * above.real + below.imag * above.imag),
    2 * atan2(below.imag, above.real),
  );
}

export function complexAsinh(z: PyComplex): PyComplex {
  const { real: x, imag: y } = z;
  if (Number.isNaN(x) && y === 0) return new PyComplex(NAN, y);
  if (isLarge(z)) return new PyComplex(copySign(logOfTwice(z), Number.isNaN(x) ? 1 : x), atan2(y, abs(x)));
  const a = complexSqrt(new PyComplex(1 + y, -x));
  const b = complexSqrt(new PyComplex(1 - y, x));
  return new PyComplex(asinh(a.real * b.imag - b.real * a.imag), atan2(y, a.real * b.real - a.imag * b.imag));
}

export function complexAtanh(z: PyComplex): PyComplex {
  const { real: x, imag: y } = z;
  const rightAngle = Number.isNaN(y) ? NAN : copySign(Math.PI / 2, y);
  if (isComplexInfinite(z)) return new PyComplex(Number.isNaN(x) ? 0 : copySign(0, x), rightAngle);
  if (!isComplexFinite(z)) return new PyComplex(x === 0 ? x : NAN, NAN);
  if (x < 0) {
    const mirrored = complexAtanh(new PyComplex(-x, -y));
    return new PyComplex(-mirrored.real, -mirrored.imag);
  }
  const height = abs(y);
  if (x > SQRT_OF_LARGE || height > SQRT_OF_LARGE) {
    const half = hypot(x / 2, y / 2);
    return new PyComplex(x / 4 / half / half, rightAngle);
  }
  if (x === 1 && height < SQRT_OF_SMALLEST) {
    if (y === 0) throw domainError();
    return new PyComplex(
      -log(Math.sqrt(height) / Math.sqrt(hypot(height, 2))),
      copySign(atan2(2, -height) / 2, y),
    );
  }
  const real = Math.log1p((4 * x) / ((1 - x) * (1 - x) + y * y)) / 4;
  return new PyComplex(real, -atan2(-2 * y, (1 - x) * (1 + x) - y * y) / 2);
}

/** a * b, where an exact zero wins even over an infinity or a NaN. */
function product(a: number, b: number): number {
  if (a !== 0 && b !== 0) return a * b;
  return Number.isNaN(a) || Number.isNaN(b) ? 0 : Math.sign(a) * Math.sign(b);
}

/** f(x) cos y + i g(x) sin y, the form that exp, cosh and sinh share. */
function oscillating(f: (x: number) => number, g: (x: number) => number): ComplexFunction {
  return (z) => {
    const { real: x, imag: y } = z;
    if (!Number.isFinite(y)) {
      if (isInfinite(y) && !Number.isNaN(x) && (f(x) !== 0 || Number.isFinite(x))) throw domainError();
      const isSettled = (part: number): boolean => part === 0 && (x === 0 || isInfinite(x));
      return new PyComplex(isSettled(f(x)) ? 0 : isInfinite(x) ? Infinity : NAN, isSettled(g(x)) ? 0 : NAN);
    }
    if (!Number.isFinite(x))
      return new PyComplex(
        product(f(x), cos(y)),
        y === 0 && (f === exp || (f === sinh && Number.isNaN(x))) ? y : product(g(x), sin(y)),
      );
    // One factor of e is held back, since a small cosine or sine may bring the result into range.
    const isNearOverflow = abs(x) > LOG_OF_LARGE && f(x) !== 0 && abs(f(x)) > 1;
    const reduced = isNearOverflow ? x - Math.sign(x) : x;
    const rest = isNearOverflow ? Math.E : 1;
    const result = new PyComplex(f(reduced) * cos(y) * rest, g(reduced) * sin(y) * rest);
    if (isComplexInfinite(result)) throw rangeError();
    return result;
  };
}

export const complexExp = oscillating(exp, exp);
export const complexCosh = oscillating(cosh, sinh);
export const complexSinh = oscillating(sinh, cosh);

export function complexCos(z: PyComplex): PyComplex {
  return complexCosh(timesI(z));
}

export function complexTanh({ real: x, imag: y }: PyComplex): PyComplex {
  if (isInfinite(y) && Number.isFinite(x)) throw domainError();
  if (isInfinite(x) && !Number.isFinite(y)) return new PyComplex(Math.sign(x), 0);
  if (Number.isNaN(x) && y === 0) return new PyComplex(NAN, y);
  if (abs(x) > LOG_OF_LARGE && !Number.isNaN(y)) {
    return new PyComplex(Math.sign(x), 4 * sin(y) * cos(y) * exp(-2 * abs(x)));
  }
  const tanhX = Math.tanh(x);
  const tanY = tan(y);
  const sechX = 1 / cosh(x);
  const scale = 1 + tanhX * tanY * (tanhX * tanY);
  return new PyComplex((tanhX * (1 + tanY * tanY)) / scale, (tanY / scale) * sechX * sechX);
}

/** The complex number with these polar coordinates. */
export function rectangular(radius: number, angle: number): PyComplex {
  if (Number.isFinite(angle)) return new PyComplex(radius * cos(angle), product(radius, sin(angle)));
  if (radius === 0) return new PyComplex(0, 0);
  if (isInfinite(angle) && !Number.isNaN(radius)) throw domainError();
  return new PyComplex(isInfinite(radius) ? Infinity : NAN, NAN);
}
