// The operations that are methods of both Decimal and Context, as `x.exp()` and `context.exp(x)` are.

import type { Value } from "../../core/object.ts";
import { remainder, squareRoot } from "./arithmetic.ts";
import type { PyContext } from "./context.ts";
import {
  adjustedExponent,
  haveSameQuantum,
  isNormal,
  isSubnormal,
  logical,
  numberClass,
  scaleByPowerOfTen,
  shiftDigits,
} from "./digit-operations.ts";
import { fromInteger, Kind, type PyDecimal } from "./number.ts";
import {
  compare,
  compareSignal,
  compareTotal,
  compareTotalMagnitudes,
  extreme,
  neighbour,
  nextToward,
} from "./ordering.ts";
import { normalize } from "./rounding.ts";
import { decimalToString } from "./text.ts";
import { exponential, logarithm } from "./transcendental.ts";

export type Unary = (x: PyDecimal, context: PyContext) => Value;
export type Binary = (a: PyDecimal, b: PyDecimal, context: PyContext) => Value;
export type Table<Operation> = Record<string, [doc: string, operation: Operation]>;

/** These take no context. */
export function plainOperations(): Table<(x: PyDecimal) => Value> {
  return {
    is_canonical: ["Always True: a number has only one encoding here.", () => true],
    is_finite: ["Whether the number is neither infinite nor a NaN.", (x) => x.isFinite],
    is_infinite: ["Whether the number is infinite.", (x) => x.isInfinite],
    is_nan: ["Whether the number is a NaN of either kind.", (x) => x.isNaN],
    is_qnan: ["Whether the number is a quiet NaN.", (x) => x.kind === Kind.QUIET_NAN],
    is_snan: ["Whether the number is a signaling NaN.", (x) => x.kind === Kind.SIGNALING_NAN],
    is_signed: ["Whether the number has a minus sign.", (x) => x.negative],
    is_zero: ["Whether the number is zero, of either sign.", (x) => x.isZero],
    canonical: ["The number itself.", (x) => x],
    copy_abs: ["The number without its sign, unrounded.", (x) => x.withSign(false)],
    copy_negate: ["The number with the other sign, unrounded.", (x) => x.withSign(!x.negative)],
  };
}

export function unaryOperations(): Table<Unary> {
  return {
    exp: ["e to this power, rounded half to even.", exponential],
    ln: ["The natural logarithm, rounded half to even.", (x, context) => logarithm(x, context, false)],
    log10: ["The logarithm to base 10, rounded half to even.", (x, context) => logarithm(x, context, true)],
    logb: ["The exponent of the first digit.", adjustedExponent],
    logical_invert: [
      "Flip each digit of a number made of 0s and 1s.",
      (x, context) => logical(x, x, context, (a) => ~a),
    ],
    next_minus: [
      "The largest representable number below this one.",
      (x, context) => neighbour(x, context, true),
    ],
    next_plus: [
      "The smallest representable number above this one.",
      (x, context) => neighbour(x, context, false),
    ],
    normalize: ["The rounded number, with no zeros at the end of its digits.", normalize],
    sqrt: ["The square root, rounded half to even.", squareRoot],
    is_normal: ["Whether the number is finite, not zero and not subnormal.", isNormal],
    is_subnormal: ["Whether the number is below the context's normal range.", isSubnormal],
    number_class: ["The kind of number, such as '+Normal' or 'NaN'.", numberClass],
    to_eng_string: [
      "As text, with an exponent that is a multiple of three.",
      (x, context) => decimalToString(x, context.capitals, true),
    ],
  };
}

export function binaryOperations(): Table<Binary> {
  return {
    compare: ["-1, 0 or 1 as a Decimal, or a NaN.", compare],
    compare_signal: ["Like compare, but any NaN is an invalid operation.", compareSignal],
    compare_total: ["Compare representations, not just values.", (a, b) => fromInteger(compareTotal(a, b))],
    compare_total_mag: [
      "Compare representations, ignoring signs.",
      (a, b) => fromInteger(compareTotalMagnitudes(a, b)),
    ],
    copy_sign: ["The first number with the sign of the second.", (a, b) => a.withSign(b.negative)],
    logical_and: [
      "Digit-wise and, for numbers made of 0s and 1s.",
      (a, b, context) => logical(a, b, context, (p, q) => p & q),
    ],
    logical_or: [
      "Digit-wise or, for numbers made of 0s and 1s.",
      (a, b, context) => logical(a, b, context, (p, q) => p | q),
    ],
    logical_xor: [
      "Digit-wise xor, for numbers made of 0s and 1s.",
      (a, b, context) => logical(a, b, context, (p, q) => p ^ q),
    ],
    max: [
      "The greater number, passing over a quiet NaN.",
      (a, b, context) => extreme(a, b, context, 1, false),
    ],
    max_mag: ["The number further from zero.", (a, b, context) => extreme(a, b, context, 1, true)],
    min: [
      "The lesser number, passing over a quiet NaN.",
      (a, b, context) => extreme(a, b, context, -1, false),
    ],
    min_mag: ["The number nearer to zero.", (a, b, context) => extreme(a, b, context, -1, true)],
    next_toward: ["The closest representable number in the direction of the second.", nextToward],
    remainder_near: [
      "The first number less the nearest multiple of the second.",
      (a, b, context) => remainder(a, b, context, true),
    ],
    rotate: [
      "Rotate the digits left, or right for a negative count.",
      (a, b, context) => shiftDigits(a, b, context, true),
    ],
    same_quantum: ["Whether the exponents are the same.", haveSameQuantum],
    scaleb: ["Add the second number to the exponent of the first.", scaleByPowerOfTen],
    shift: [
      "Shift the digits left, or right for a negative count.",
      (a, b, context) => shiftDigits(a, b, context, false),
    ],
  };
}
