// Arithmetic on complex numbers (Objects/complexobject.c). The formulas are CPython's, since with
// floats the order of operations decides the last digit.

import { overflowError, zeroDivisionError } from "../../core/errors.ts";
import { PyComplex } from "../../core/float.ts";
import { isInfinite } from "../float/bits.ts";
import { exp, log, pow } from "../float/exponential.ts";
import { hypot } from "../float/norm.ts";
import { atan2, cos, sin } from "../float/trigonometry.ts";

/** An integer exponent up to this is applied by multiplying, which keeps Gaussian integers exact. */
const MAX_MULTIPLIED_EXPONENT = 100;

export function isComplexZero(z: PyComplex): boolean {
  return z.real === 0 && z.imag === 0;
}

export function isComplexFinite(z: PyComplex): boolean {
  return Number.isFinite(z.real) && Number.isFinite(z.imag);
}

export function isComplexInfinite(z: PyComplex): boolean {
  return isInfinite(z.real) || isInfinite(z.imag);
}

export function complexMultiply(a: PyComplex, b: PyComplex): PyComplex {
  return new PyComplex(a.real * b.real - a.imag * b.imag, a.real * b.imag + a.imag * b.real);
}

/** Smith's method: dividing through by the larger part of `b` avoids needless overflow. */
export function complexDivide(a: PyComplex, b: PyComplex): PyComplex {
  if (isComplexZero(b)) throw zeroDivisionError("complex division by zero");
  if (Math.abs(b.real) >= Math.abs(b.imag)) {
    const ratio = b.imag / b.real;
    const scale = b.real + b.imag * ratio;
    return new PyComplex((a.real + a.imag * ratio) / scale, (a.imag - a.real * ratio) / scale);
  }
  const ratio = b.real / b.imag;
  const scale = b.real * ratio + b.imag;
  return new PyComplex((a.real * ratio + a.imag) / scale, (a.imag * ratio - a.real) / scale);
}

export function complexAbsolute(z: PyComplex): number {
  const length = hypot(z.real, z.imag);
  if (length === Infinity && isComplexFinite(z)) throw overflowError("absolute value too large");
  return length;
}

export function complexPower(base: PyComplex, exponent: PyComplex): PyComplex {
  const { real, imag } = exponent;
  const isSmallInteger = imag === 0 && Number.isInteger(real) && Math.abs(real) <= MAX_MULTIPLIED_EXPONENT;
  const result = isSmallInteger ? integerPower(base, real) : polarPower(base, exponent);
  if (result === undefined) throw zeroDivisionError("0.0 to a negative or complex power");
  if (isComplexInfinite(result)) throw overflowError("complex exponentiation");
  return result;
}

function integerPower(base: PyComplex, exponent: number): PyComplex | undefined {
  let result = new PyComplex(1, 0);
  for (let square = base, rest = Math.abs(exponent) | 0; rest !== 0; rest >>= 1) {
    if (rest & 1) result = complexMultiply(result, square);
    if (rest > 1) square = complexMultiply(square, square);
  }
  if (exponent >= 0) return result;
  return isComplexZero(result) ? undefined : complexDivide(new PyComplex(1, 0), result);
}

function polarPower(base: PyComplex, { real, imag }: PyComplex): PyComplex | undefined {
  if (isComplexZero(base)) return imag !== 0 || real < 0 ? undefined : new PyComplex(0, 0);
  const radius = hypot(base.real, base.imag);
  const angle = atan2(base.imag, base.real);
  const length = imag === 0 ? pow(radius, real) : pow(radius, real) / exp(angle * imag);
  const phase = imag === 0 ? angle * real : angle * real + imag * log(radius);
  return isInfinite(phase) ? undefined : new PyComplex(length * cos(phase), length * sin(phase));
}
