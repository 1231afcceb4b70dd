// The `cmath` module (Modules/cmathmodule.c).

import { PyComplex, PyFloat } from "../../core/float.ts";
import { PyTuple } from "../../core/tuple.ts";
import {
  complexDivide,
  isComplexFinite,
  isComplexInfinite,
  isComplexZero,
} from "../../types/complex/arithmetic.ts";
import { toComplex } from "../../types/complex/complex.ts";
import { defineModule } from "../../types/define/module.ts";
import { hypot } from "../../types/float/norm.ts";
import { atan2 } from "../../types/float/trigonometry.ts";
import {
  type ComplexFunction,
  circular,
  complexAcos,
  complexAcosh,
  complexAsinh,
  complexAtanh,
  complexCos,
  complexCosh,
  complexExp,
  complexLog,
  complexSinh,
  complexSqrt,
  complexTanh,
  rectangular,
} from "./complex-functions.ts";
import { FLOAT_CONSTANTS } from "./math.ts";
import { domainError, isWithinTolerance, rangeError } from "./real-functions.ts";

defineModule("cmath", "Mathematical functions of complex numbers.", (m) => {
  for (const [name, value] of Object.entries(FLOAT_CONSTANTS)) m.attribute(name, new PyFloat(value));
  m.attributes({ infj: new PyComplex(0, Infinity), nanj: new PyComplex(0, Number.NaN) });

  const elementary = (name: string, doc: string, compute: ComplexFunction): void => {
    m.function(`${name}(z, /)` as "f(z, /)", doc, (z) => compute(toComplex(z)));
  };
  elementary("sqrt", "The square root.", complexSqrt);
  elementary("exp", "e to the power z.", complexExp);
  elementary("log10", "The logarithm to base 10.", complexLog10);
  elementary("sin", "The sine.", circular(complexSinh));
  elementary("cos", "The cosine.", complexCos);
  elementary("tan", "The tangent.", circular(complexTanh));
  elementary("asin", "The arc sine.", circular(complexAsinh));
  elementary("acos", "The arc cosine.", complexAcos);
  elementary("atan", "The arc tangent.", circular(complexAtanh));
  elementary("sinh", "The hyperbolic sine.", complexSinh);
  elementary("cosh", "The hyperbolic cosine.", complexCosh);
  elementary("tanh", "The hyperbolic tangent.", complexTanh);
  elementary("asinh", "The inverse hyperbolic sine.", complexAsinh);
  elementary("acosh", "The inverse hyperbolic cosine.", complexAcosh);
  elementary("atanh", "The inverse hyperbolic tangent.", complexAtanh);

  m.function("log(z, base=?, /)", "The logarithm, natural unless a base is given.", (z, base) => {
    const natural = complexLog(toComplex(z));
    if (base === undefined) return natural;
    const divisor = complexLog(toComplex(base));
    if (isComplexZero(divisor)) throw domainError();
    return complexDivide(natural, divisor);
  });

  m.function("phase(z, /)", "The angle of z, from -pi to pi.", (z) => phaseOf(toComplex(z)));
  m.function("polar(z, /)", "The length and the angle of z.", (value) => {
    const z = toComplex(value);
    const length = hypot(z.real, z.imag);
    if (length === Infinity && isComplexFinite(z)) throw rangeError();
    return new PyTuple([new PyFloat(length), phaseOf(z)]);
  });
  m.function("rect(r: double, phi: double, /)", "The number with this length and angle.", rectangular);

  m.function("isfinite(z, /)", "Whether both parts are finite.", (z) => isComplexFinite(toComplex(z)));
  m.function("isinf(z, /)", "Whether either part is infinite.", (z) => isComplexInfinite(toComplex(z)));
  m.function("isnan(z, /)", "Whether either part is a NaN.", (value) => {
    const z = toComplex(value);
    return Number.isNaN(z.real) || Number.isNaN(z.imag);
  });
  m.function(
    "isclose(a, b, *, rel_tol: double = 1e-09, abs_tol: double = 0.0)",
    "Whether a and b differ by no more than one of the tolerances.",
    (a, b, relative, absolute) => isClose(toComplex(a), toComplex(b), relative, absolute),
  );
});

function complexLog10(z: PyComplex): PyComplex {
  const { real, imag } = complexLog(z);
  return new PyComplex(real / Math.LN10, imag / Math.LN10);
}

function phaseOf(z: PyComplex): PyFloat {
  return new PyFloat(atan2(z.imag, z.real));
}

function isClose(a: PyComplex, b: PyComplex, relative: number, absolute: number): boolean {
  const size = Math.max(hypot(a.real, a.imag), hypot(b.real, b.imag));
  const isNear = isWithinTolerance(hypot(a.real - b.real, a.imag - b.imag), size, relative, absolute);
  return (
    (a.real === b.real && a.imag === b.imag) || (isNear && !isComplexInfinite(a) && !isComplexInfinite(b))
  );
}
