// The `math` module (Modules/mathmodule.c).

import { typeError, valueError } from "../../core/errors.ts";
import { PyFloat } from "../../core/float.ts";
import { int, intValue, isInt } from "../../core/int.ts";
import { type Int, isExact, type Value } from "../../core/object.ts";
import { PyTuple } from "../../core/tuple.ts";
import { typeName } from "../../core/type-of.ts";
import { callSpecial } from "../../protocols/attribute.ts";
import { toDouble } from "../../protocols/convert.ts";
import { defineModule, type ModuleBuilder } from "../../types/define/module.ts";
import { floatDivide } from "../../types/float/arithmetic.ts";
import { copySign, isInfinite, ldexp } from "../../types/float/bits.ts";
import { exp, exp2, log, log2 } from "../../types/float/exponential.ts";
import { hypot, norm } from "../../types/float/norm.ts";
import { acos, asin, atan, atan2, cos, sin, tan } from "../../types/float/trigonometry.ts";
import { bigSquareRoot, safeSquareRoot } from "../../types/int/big.ts";
import { intFromDouble } from "../../types/int/convert.ts";
import { combinations, factorial, permutations } from "./combinatorics.ts";
import { gamma, logGamma } from "./gamma.ts";
import { acosh, asinh, cosh, log10, sinh } from "./hyperbolic.ts";
import {
  checked,
  checkedForPoles,
  checkedPow,
  errorFunction,
  fmod,
  frexp,
  ieeeRemainder,
  isWithinTolerance,
  logarithmOf,
  nextAfter,
  ulp,
} from "./real-functions.ts";
import { distance, fsum, gcd, lcm, product, sumOfProducts } from "./reductions.ts";

const float = (x: number) => new PyFloat(x);

export const FLOAT_CONSTANTS = { pi: Math.PI, e: Math.E, tau: 2 * Math.PI, inf: Infinity, nan: Number.NaN };

defineModule("math", "Mathematical functions of real numbers.", (m) => {
  for (const [name, value] of Object.entries(FLOAT_CONSTANTS)) m.attribute(name, float(value));
  addElementaryFunctions(m);
  addFloatFunctions(m);
  addIntegerFunctions(m);
  addReductions(m);
});

// Each function has a closure of its own, so that V8 can inline it where it is called.
function addElementaryFunctions(m: ModuleBuilder): void {
  m.function("sqrt(x: double, /)", "The square root.", (x) => float(checked(Math.sqrt(x), x)));
  m.function("cbrt(x: double, /)", "The cube root.", (x) => float(Math.cbrt(x)));
  m.function("pow(x: double, y: double, /)", "x to the power y, as a float.", (x, y) =>
    float(checkedPow(x, y)),
  );
  m.function("exp(x: double, /)", "e to the power x.", (x) => float(checked(exp(x), x)));
  m.function("exp2(x: double, /)", "2 to the power x.", (x) => float(checked(exp2(x), x)));
  m.function("expm1(x: double, /)", "exp(x) - 1, accurate for small x.", (x) =>
    float(checked(Math.expm1(x), x)),
  );
  m.function("log(x, base=?, /)", "The logarithm, natural unless a base is given.", (x, base) =>
    float(
      base === undefined ? logarithmOf(x, log) : floatDivide(logarithmOf(x, log), logarithmOf(base, log)),
    ),
  );
  m.function("log2(x, /)", "The logarithm to base 2.", (x) => float(logarithmOf(x, log2)));
  m.function("log10(x, /)", "The logarithm to base 10.", (x) => float(logarithmOf(x, log10)));
  m.function("log1p(x: double, /)", "log(1 + x), accurate for small x.", (x) =>
    float(checkedForPoles(Math.log1p(x), x)),
  );

  m.function("sin(x: double, /)", "The sine of an angle in radians.", (x) => float(checked(sin(x), x)));
  m.function("cos(x: double, /)", "The cosine of an angle in radians.", (x) => float(checked(cos(x), x)));
  m.function("tan(x: double, /)", "The tangent of an angle in radians.", (x) => float(checked(tan(x), x)));
  m.function("asin(x: double, /)", "The arc sine, from -pi/2 to pi/2.", (x) => float(checked(asin(x), x)));
  m.function("acos(x: double, /)", "The arc cosine, from 0 to pi.", (x) => float(checked(acos(x), x)));
  m.function("atan(x: double, /)", "The arc tangent, from -pi/2 to pi/2.", (x) => float(atan(x)));
  m.function("atan2(y: double, x: double, /)", "The angle of the point (x, y), from -pi to pi.", (y, x) =>
    float(atan2(y, x)),
  );
  m.function("degrees(x: double, /)", "An angle in radians, as degrees.", (x) => float(x * (180 / Math.PI)));
  m.function("radians(x: double, /)", "An angle in degrees, as radians.", (x) => float(x * (Math.PI / 180)));

  m.function("sinh(x: double, /)", "The hyperbolic sine.", (x) => float(checked(sinh(x), x)));
  m.function("cosh(x: double, /)", "The hyperbolic cosine.", (x) => float(checked(cosh(x), x)));
  m.function("tanh(x: double, /)", "The hyperbolic tangent.", (x) => float(Math.tanh(x)));
  m.function("asinh(x: double, /)", "The inverse hyperbolic sine.", (x) => float(asinh(x)));
  m.function("acosh(x: double, /)", "The inverse hyperbolic cosine.", (x) => float(checked(acosh(x), x)));
  m.function("atanh(x: double, /)", "The inverse hyperbolic tangent.", (x) =>
    float(checkedForPoles(Math.atanh(x), x)),
  );

  m.function("erf(x: double, /)", "The error function.", (x) => float(errorFunction("erf")(x)));
  m.function("erfc(x: double, /)", "1 - erf(x), accurate for large x.", (x) =>
    float(errorFunction("erfc")(x)),
  );
  m.function("gamma(x: double, /)", "The gamma function.", (x) => float(checked(gamma(x), x)));
  m.function("lgamma(x: double, /)", "log(abs(gamma(x))), even where gamma overflows.", (x) =>
    float(checked(logGamma(x), x)),
  );
}

function addFloatFunctions(m: ModuleBuilder): void {
  m.function("fabs(x: double, /)", "The absolute value, as a float.", (x) => float(Math.abs(x)));
  m.function("copysign(x: double, y: double, /)", "The size of x with the sign of y.", (x, y) =>
    float(copySign(x, y)),
  );
  m.function("fmod(x: double, y: double, /)", "The remainder, with the sign of x as in C.", (x, y) =>
    float(fmod(x, y)),
  );
  m.function("remainder(x: double, y: double, /)", "x less the nearest multiple of y.", (x, y) =>
    float(ieeeRemainder(x, y)),
  );
  m.function("modf(x: double, /)", "The fractional and the whole part, both with the sign of x.", (x) => {
    const whole = Math.trunc(x);
    return new PyTuple([float(copySign(isInfinite(x) ? 0 : x - whole, x)), float(whole)]);
  });
  m.function("frexp(x: double, /)", "The pair (m, e) for which x is m * 2**e and 0.5 <= abs(m) < 1.", (x) => {
    const [significand, exponent] = frexp(x);
    return new PyTuple([float(significand), exponent]);
  });
  m.function("ldexp(x: double, i, /)", "x * 2**i.", (x, i) => {
    if (!isInt(i)) throw typeError("Expected an int as second argument to ldexp.");
    return float(checked(ldexp(x, Number(intValue(i))), x));
  });
  m.function(
    "nextafter(x: double, y: double, /, *, steps: index? = None)",
    "The next float after x towards y.",
    (x, y, steps) => float(nextAfter(x, y, steps ?? 1)),
  );
  m.function("ulp(x: double, /)", "The value of the last bit of x.", (x) => float(ulp(x)));
  m.function("isfinite(x: double, /)", "Whether x is neither infinite nor a NaN.", (x) => Number.isFinite(x));
  m.function("isinf(x: double, /)", "Whether x is infinite.", isInfinite);
  m.function("isnan(x: double, /)", "Whether x is a NaN.", (x) => Number.isNaN(x));
  m.function(
    "isclose(a: double, b: double, *, rel_tol: double = 1e-09, abs_tol: double = 0.0)",
    "Whether a and b differ by no more than one of the tolerances.",
    (a, b, relative, absolute) => {
      const isNear = isWithinTolerance(
        Math.abs(a - b),
        Math.max(Math.abs(a), Math.abs(b)),
        relative,
        absolute,
      );
      return a === b || (isNear && !isInfinite(a) && !isInfinite(b));
    },
  );
}

function addIntegerFunctions(m: ModuleBuilder): void {
  m.function("floor(x, /)", "The largest integer that is not greater than x.", (x) =>
    isExact(x, PyFloat) ? intFromDouble(Math.floor(x.value)) : roundOther(x, "__floor__", Math.floor),
  );
  m.function("ceil(x, /)", "The smallest integer that is not less than x.", (x) =>
    isExact(x, PyFloat) ? intFromDouble(Math.ceil(x.value)) : roundOther(x, "__ceil__", Math.ceil),
  );
  m.function("trunc(x, /)", "The nearest integer to x towards zero.", (x) => {
    const result = isExact(x, PyFloat) ? intFromDouble(x.value) : callSpecial(x, "__trunc__");
    if (result === undefined) throw typeError(`type ${typeName(x)} doesn't define __trunc__ method`);
    return result;
  });
  m.function("isqrt(n: index, /)", "The largest integer whose square is at most n.", integerSquareRoot);
  m.function("gcd(*integers)", "The greatest common divisor.", gcd);
  m.function("lcm(*integers)", "The least common multiple.", lcm);
  m.function("factorial(n: index, /)", "The product of 1 to n.", factorial);
  m.function(
    "perm(n: index, k: index? = None, /)",
    "The ways to choose k of n items in order.",
    permutations,
  );
  m.function("comb(n: index, k: index, /)", "The ways to choose k of n items in any order.", combinations);
}

function addReductions(m: ModuleBuilder): void {
  m.function("fsum(seq, /)", "The sum of floats, rounded only once.", (seq) => float(fsum(seq)));
  m.function("prod(iterable, /, *, start=1)", "The product of start and the items.", product);
  m.function("sumprod(p, q, /)", "The sum of the products of corresponding items.", sumOfProducts);
  m.function("dist(p, q, /)", "The distance between two points.", (p, q) => float(distance(p, q)));
  m.function("hypot(*coordinates)", "The distance of a point from the origin.", (point) =>
    float(point.length === 2 ? hypot(toDouble(point[0]), toDouble(point[1])) : norm(point.map(toDouble))),
  );
}

function roundOther(x: Value, method: string, round: (x: number) => number): Value {
  if (typeof x === "number") return x;
  return callSpecial(x, method) ?? intFromDouble(round(toDouble(x)));
}

function integerSquareRoot(n: Int): Int {
  if (n < 0) throw valueError("isqrt() argument must be nonnegative");
  return typeof n === "number" ? safeSquareRoot(n) : int(bigSquareRoot(n));
}
