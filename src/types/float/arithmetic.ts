// The operations on doubles in which Python differs from JavaScript (Objects/floatobject.c).

import { zeroDivisionError } from "../../core/errors.ts";
import { Exc, PyException } from "../../core/exception.ts";
import { PyComplex, PyFloat } from "../../core/float.ts";
import { instantiate } from "../../core/instantiate.ts";
import type { Value } from "../../core/object.ts";
import { PyTuple } from "../../core/tuple.ts";
import { complexPower } from "../complex/arithmetic.ts";
import { copySign, isInfinite } from "./bits.ts";
import { pow } from "./exponential.ts";

const ERANGE = 34;

export function floatDivide(a: number, b: number): number {
  if (b === 0) throw zeroDivisionError("float division by zero");
  return a / b;
}

/** The result has the sign of `b`. */
export function floatModulo(a: number, b: number): number {
  if (b === 0) throw zeroDivisionError("float modulo");
  if (a > 0 && a < b) return a;
  const rest = a % b;
  if (rest === 0) return copySign(0, b);
  return rest < 0 !== b < 0 ? rest + b : rest;
}

export function floatFloorDivide(a: number, b: number): number {
  if (b === 0) throw zeroDivisionError("float floor division by zero");
  const quotient = a / b;
  const floor = Math.floor(quotient);
  // Only a quotient that has rounded to a whole number can be on the wrong side of it.
  if (floor !== quotient && Math.abs(quotient) < 1e12) return floor;
  const rest = a % b;
  const whole = (a - rest) / b - (rest !== 0 && rest < 0 !== b < 0 ? 1 : 0);
  if (whole === 0) return copySign(0, quotient);
  return whole - Math.floor(whole) > 0.5 ? Math.ceil(whole) : Math.floor(whole);
}

/** A complex number when a negative base has a fractional exponent. */
export function floatPower(base: number, exponent: number): Value {
  const result = pow(base, exponent);
  if (Number.isFinite(result) || !Number.isFinite(base) || !Number.isFinite(exponent))
    return new PyFloat(result);
  if (base === 0) throw zeroDivisionError("0.0 cannot be raised to a negative power");
  if (!isInfinite(result)) return complexPower(new PyComplex(base, 0), new PyComplex(exponent, 0));
  throw instantiate(Exc.OverflowError, PyException, new PyTuple([ERANGE, "Numerical result out of range"]));
}
