// The Decimal type.

import { typeError } from "../../core/errors.ts";
import { PyComplex, PyFloat } from "../../core/float.ts";
import { hooks } from "../../core/hooks.ts";
import { instantiate } from "../../core/instantiate.ts";
import { intValue, isInt } from "../../core/int.ts";
import type { Value } from "../../core/object.ts";
import { None, NotImplemented } from "../../core/singletons.ts";
import { type BinarySlot, CompareOp } from "../../core/slots.ts";
import { isStr, str, textValue } from "../../core/str.ts";
import { PyTuple, tuple } from "../../core/tuple.ts";
import { callMethod, getAttr } from "../../protocols/attribute.ts";
import { call, call1 } from "../../protocols/call.ts";
import { compareWith } from "../../protocols/compare.ts";
import { toIndex, toSsize } from "../../protocols/convert.ts";
import { isInstance } from "../../protocols/instance-check.ts";
import { defineType, type TypeBuilder } from "../../types/define/type.ts";
import {
  absolute,
  add,
  divide,
  divideInteger,
  divideWithRemainder,
  fusedMultiplyAdd,
  minus,
  multiply,
  plus,
  remainder,
  subtract,
} from "./arithmetic.ts";
import { Condition, type PyContext, type Rounding } from "./context.ts";
import {
  constructExactly,
  decimalToDouble,
  decimalToInt,
  fromDouble,
  fromReal,
  hashDecimal,
  integerRatio,
  operand,
  toRounding,
  tryOperand,
} from "./convert.ts";
import { contextOrCurrent, currentContext } from "./current-context.ts";
import { decimalType, digitCount, fromInteger, Kind, PyDecimal } from "./number.ts";
import { type Binary, binaryOperations, plainOperations, type Unary, unaryOperations } from "./operations.ts";
import { compareValues } from "./ordering.ts";
import { quantize, toIntegral } from "./rounding.ts";
import { settle } from "./signals.ts";
import { decimalToString, formatDecimal } from "./text.ts";
import { modularPower, power } from "./transcendental.ts";

/** libmpdec keeps this many digits in a word, and has room for four words inside the object. */
const DIGITS_PER_WORD = 19;
const INLINE_WORDS = 4;

let tupleClass: Value | undefined;

export function decimalTupleClass(): Value {
  const fields = ["DecimalTuple", "sign digits exponent", "decimal"];
  tupleClass ??= callMethod(hooks.importModule("collections"), "namedtuple", fields, ["module"]);
  return tupleClass;
}

defineType(decimalType, (t) => {
  t.doc(
    "A decimal floating-point number, made exactly from a number, text or a (sign, digits, exponent) tuple.",
  );

  t.slots({
    tp_repr: (self) => `Decimal('${dec_str(self)}')`,
    tp_str: dec_str,
    tp_hash: hashDecimal,
    tp_richcompare: dec_richcompare,
    nb_add: nm_mpd_qadd,
    nb_subtract: nm_mpd_qsub,
    nb_multiply: nm_mpd_qmul,
    nb_true_divide: nm_mpd_qdiv,
    nb_floor_divide: nm_mpd_qdivint,
    nb_remainder: nm_mpd_qrem,
    nb_divmod: nm_mpd_qdivmod,
    nb_power: nm_mpd_qpow,
    nb_negative: (self) => applyUnary(self, currentContext(), minus),
    nb_positive: (self) => applyUnary(self, currentContext(), plus),
    nb_absolute: (self) => applyUnary(self, currentContext(), absolute),
    nb_bool: (self) => !self.isZero,
    nb_int: (self) => decimalToInt(self, "ROUND_DOWN"),
    nb_float: (self) => new PyFloat(decimalToDouble(self)),
  });

  t.onNew("Decimal(value='0', context=None)", (type, value, context) => {
    const x = constructExactly(value, contextOrCurrent(context));
    return type === decimalType && x.constructor === PyDecimal
      ? x
      : instantiate(type, PyDecimal, x.negative, x.magnitude, x.exponent, x.kind);
  });
  t.classMethod("from_float(f, /)", "The exact value of a float or an int.", (type, f) =>
    type === decimalType ? fromReal(f) : call1(type, fromReal(f)),
  );

  addArithmeticMethods(t);
  addConversions(t);
  t.getset("real", (self) => self);
  t.getset("imag", () => fromInteger(0));
});

function addArithmeticMethods(t: TypeBuilder<PyDecimal>): void {
  for (const [name, [doc, operation]] of Object.entries(plainOperations()))
    t.method(`${name}()` as "f()", doc, operation);
  for (const [name, [doc, operation]] of Object.entries(unaryOperations())) {
    t.method(`${name}(context=None)` as "f(context)", doc, (self, context) =>
      applyUnary(self, contextOrCurrent(context), operation),
    );
  }
  for (const [name, [doc, operation]] of Object.entries(binaryOperations())) {
    t.method(`${name}(other, context=None)` as "f(other, context)", doc, (self, other, given) => {
      const context = contextOrCurrent(given);
      return settle(context, operation(self, operand(other), context));
    });
  }
  for (const name of ["to_integral", "to_integral_value", "to_integral_exact"]) {
    t.method(
      `${name}(rounding=None, context=None)` as "f(rounding, context)",
      "Round to a whole number.",
      (self, rounding, given) => {
        const context = contextOrCurrent(given);
        return settle(
          context,
          toIntegral(self, context, roundingOr(rounding, context), name === "to_integral_exact"),
        );
      },
    );
  }
  t.method(
    "quantize(exp, rounding=None, context=None)",
    "Round to the exponent of exp.",
    (self, exp, given, givenContext) => {
      const context = contextOrCurrent(givenContext);
      const rounding = roundingOr(given, context);
      return settle(context, quantize(self, operand(exp), context, rounding));
    },
  );
  t.method(
    "fma(other, third, context=None)",
    "self * other + third, rounded once.",
    (self, other, third, given) => {
      const context = contextOrCurrent(given);
      return settle(context, fusedMultiplyAdd(self, operand(other), operand(third), context));
    },
  );
  t.method("adjusted()", "The exponent of the first digit.", (self) => (self.isFinite ? self.adjusted : 0));
  t.method("conjugate()", "The number itself.", (self) => self);
  t.method("radix()", "Ten.", () => fromInteger(10));
}

function addConversions(t: TypeBuilder<PyDecimal>): void {
  t.method("as_tuple()", "The sign, the digits and the exponent.", asTuple);
  t.method(
    "as_integer_ratio()",
    "The exact value as a fraction in lowest terms.",
    (self) => new PyTuple(integerRatio(self)),
  );
  t.method("__trunc__()", "The nearest int towards zero.", (self) => decimalToInt(self, "ROUND_DOWN"));
  t.method("__floor__()", "The largest int that is not greater.", (self) =>
    decimalToInt(self, "ROUND_FLOOR"),
  );
  t.method("__ceil__()", "The smallest int that is not less.", (self) => decimalToInt(self, "ROUND_CEILING"));
  t.method("__round__(ndigits=?, /)", "Round to an int, or to ndigits places.", (self, places) => {
    if (places === undefined) return decimalToInt(self, "ROUND_HALF_EVEN");
    if (!isInt(places)) throw typeError("optional arg must be an integer");
    const context = currentContext();
    return settle(context, quantize(self, new PyDecimal(false, 1n, 0 - toSsize(intValue(places))), context));
  });
  t.method(
    "__complex__()",
    "The value as a complex number.",
    (self) => new PyComplex(decimalToDouble(self), 0),
  );
  t.method("__format__(format_spec, /)", "The text that the format spec asks for.", (self, spec) => {
    if (!isStr(spec)) throw typeError("format arg must be str");
    return str(formatDecimal(self, textValue(spec), currentContext()));
  });
  t.method("__copy__()", "The number itself.", (self) => self);
  t.method("__deepcopy__(memo, /)", "The number itself.", (self) => self);
  t.method(
    "__reduce__()",
    "The state, for pickling.",
    (self) => new PyTuple([self.type, new PyTuple([dec_str(self)])]),
  );
  t.method("__sizeof__()", "The size in memory, in bytes.", (self) => {
    const words = Math.ceil(digitCount(self.coefficient) / DIGITS_PER_WORD);
    return self.type.basicsize + (words > INLINE_WORDS ? 8 * words : 0);
  });
}

function roundingOr(rounding: Value, context: PyContext): Rounding {
  return rounding === None ? context.rounding : toRounding(rounding);
}

function asTuple(x: PyDecimal): Value {
  const digits = x.isNaN && x.coefficient === 0n ? [] : Array.from(x.coefficient.toString(), Number);
  return call(decimalTupleClass(), [+x.negative, tuple(digits), [x.exponent, "F", "n", "N"][x.kind]]);
}

function dec_str(self: PyDecimal): string {
  return decimalToString(self, currentContext().capitals);
}

function applyUnary(x: PyDecimal, context: PyContext, operation: Unary): Value {
  return settle(context, operation(x, context));
}

/** Applies an operator, or declines unless both operands are decimals or ints. */
function onDecimals(left: Value, right: Value, operation: Binary): Value {
  const a = tryOperand(left);
  const b = tryOperand(right);
  if (a === undefined || b === undefined) return NotImplemented;
  const context = currentContext();
  return settle(context, operation(a, b, context));
}

const nm_mpd_qadd: BinarySlot = (left, right) => onDecimals(left, right, add);
const nm_mpd_qsub: BinarySlot = (left, right) => onDecimals(left, right, subtract);
const nm_mpd_qmul: BinarySlot = (left, right) => onDecimals(left, right, multiply);
const nm_mpd_qdiv: BinarySlot = (left, right) => onDecimals(left, right, divide);
const nm_mpd_qdivint: BinarySlot = (left, right) => onDecimals(left, right, divideInteger);
const nm_mpd_qrem: BinarySlot = (left, right) => onDecimals(left, right, remainder);
const nm_mpd_qdivmod: BinarySlot = (left, right) => onDecimals(left, right, divideWithRemainder);

function nm_mpd_qpow(base: Value, exponent: Value, given: Value): Value {
  if (given === None) return onDecimals(base, exponent, power);
  const modulus = tryOperand(given);
  return modulus
    ? onDecimals(base, exponent, (a, b, context) => modularPower(a, b, modulus, context))
    : NotImplemented;
}

function dec_richcompare(self: PyDecimal, other: Value, op: CompareOp): Value {
  const isEquality = op === CompareOp.EQ || op === CompareOp.NE;
  let left = self;
  let right = tryOperand(other) ?? floatComparand(other, isEquality);
  if (right === undefined) {
    if (!isInstance(other, getAttr(hooks.importModule("numbers"), "Rational"))) return NotImplemented;
    right = operand(toIndex(getAttr(other, "numerator")));
    const denominator = BigInt(toIndex(getAttr(other, "denominator")));
    left = new PyDecimal(self.negative, self.coefficient * denominator, self.exponent, self.kind);
  }
  if (!left.isNaN && !right.isNaN) return compareWith(compareValues(left, right), 0, op);
  const context = currentContext();
  if (!isEquality || left.kind === Kind.SIGNALING_NAN || right.kind === Kind.SIGNALING_NAN) context.invalid();
  return settle(context, op === CompareOp.NE);
}

/** Comparing with a float is exact. It sets FloatOperation, which only an ordering can trap. */
function floatComparand(other: Value, isEquality: boolean): PyDecimal | undefined {
  const isRealComplex = isEquality && other instanceof PyComplex && other.imag === 0;
  if (!isRealComplex && !(other instanceof PyFloat)) return undefined;
  const context = currentContext();
  context[isEquality ? "flags" : "pending"] |= Condition.FLOAT_OPERATION;
  return settle(context, fromDouble(other instanceof PyFloat ? other.value : other.real));
}
