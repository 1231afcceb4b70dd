// The float type (Objects/floatobject.c).

import { overflowError, typeError, valueError, zeroDivisionError } from "../../core/errors.ts";
import { PyException } from "../../core/exception.ts";
import { floatType, PyFloat } from "../../core/float.ts";
import { hashIdentity } from "../../core/identity.ts";
import { instantiate } from "../../core/instantiate.ts";
import { intValue, isInt } from "../../core/int.ts";
import { type Int, isExact, type Value } from "../../core/object.ts";
import { None, NotImplemented } from "../../core/singletons.ts";
import type { BinarySlot, CompareOp } from "../../core/slots.ts";
import { isExactStr } from "../../core/str.ts";
import { PyTuple } from "../../core/tuple.ts";
import { typeName, typeOf } from "../../core/type-of.ts";
import { PyObject_GenericGetAttr } from "../../protocols/attribute.ts";
import { call1 } from "../../protocols/call.ts";
import { compareWith } from "../../protocols/compare.ts";
import { doubleFromSlots, intToDouble } from "../../protocols/convert.ts";
import { reprText } from "../../protocols/text.ts";
import { isAscii } from "../../unicode/text.ts";
import { defineType } from "../define/type.ts";
import { intLeftShift } from "../int/arithmetic.ts";
import { intFromDouble, numeralOf } from "../int/convert.ts";
import { hashDouble } from "../int/hash.ts";
import { floatDivide, floatFloorDivide, floatModulo, floatPower } from "./arithmetic.ts";
import { decompose, isInfinite } from "./bits.ts";
import { roundHalfEven, roundToPlaces } from "./digits.ts";
import { formatFloat } from "./format.ts";
import { doubleToHex, parseHexDouble } from "./hex.ts";
import { parseDouble, parsePlainDouble, parseSpecialDouble, withoutUnderscores } from "./parse.ts";
import { floatRepr } from "./to-string.ts";

defineType(floatType, (t) => {
  t.doc("A double-precision floating-point number, made from a number or from text.");

  t.slots({
    tp_repr: float_repr,
    tp_hash: float_hash,
    tp_getattro: PyObject_GenericGetAttr,
    tp_richcompare: float_richcompare,
    nb_add: float_add,
    nb_subtract: float_sub,
    nb_multiply: float_mul,
    nb_remainder: float_rem,
    nb_divmod: float_divmod,
    nb_power: float_pow,
    nb_negative: float_neg,
    nb_positive: float_float,
    nb_absolute: float_abs,
    nb_bool: float_bool,
    nb_int: float___trunc___impl,
    nb_float: float_float,
    nb_floor_divide: float_floor_div,
    nb_true_divide: float_div,
  });

  t.onNew("float(x=0, /)", function float_new(type, x) {
    return type === floatType ? toFloat(x) : instantiate(type, PyFloat, toFloat(x).value);
  });

  t.method("conjugate()", "The complex conjugate, which for a float is itself.", float_float);
  t.method("__trunc__()", "The nearest int towards zero.", float___trunc___impl);
  t.method("__floor__()", "The largest int that is not greater.", (self) =>
    intFromDouble(Math.floor(self.value)),
  );
  t.method("__ceil__()", "The smallest int that is not less.", (self) =>
    intFromDouble(Math.ceil(self.value)),
  );
  t.method(
    "__round__(ndigits: index? = None, /)",
    "Round with ties to even: to an int, or to ndigits places.",
    roundFloat,
  );
  t.method(
    "as_integer_ratio()",
    "The exact value as a fraction in lowest terms.",
    (self) => new PyTuple(integerRatio(self.value)),
  );

  t.classMethod("fromhex(string: str, /)", "The float that hexadecimal text stands for.", (type, string) => {
    const result = new PyFloat(fromHex(isAscii(string) ? string.trim() : string));
    return type === floatType ? result : call1(type, result);
  });

  t.method("hex()", "The exact value as hexadecimal text.", (self) => doubleToHex(self.value));
  t.method("is_integer()", "Whether the value is a whole number.", (self) => Number.isInteger(self.value));
  t.method(
    "__getnewargs__()",
    "The arguments that make a copy.",
    (self) => new PyTuple([new PyFloat(self.value)]),
  );

  t.classMethod("__getformat__(typestr: str, /)", "How C's float or double is stored.", (_type, name) => {
    if (name !== "double" && name !== "float")
      throw valueError("__getformat__() argument 1 must be 'double' or 'float'");
    return "IEEE, little-endian";
  });

  t.method("__format__(format_spec: str, /)", "The text that the format spec asks for.", formatFloat);

  t.getset("real", float_float);
  t.getset("imag", () => new PyFloat(0));
});

/** `float(value)`. */
export function toFloat(value: Value): PyFloat {
  const result = floatOrError(value);
  if (result instanceof PyException) throw result;
  return result;
}

/** Text that is no float gives its ValueError, unthrown. */
export function floatOrError(value: Value): PyFloat | PyException {
  const plain = typeof value === "string" ? parsePlainDouble(value) : value;
  if (typeof plain === "number") return new PyFloat(plain);
  if (isExact(value, PyFloat)) return value;
  const type = typeOf(value);
  if (!isExactStr(value) && (type.nb_float !== undefined || type.nb_index !== undefined)) {
    return new PyFloat(doubleFromSlots(value));
  }
  const numeral = numeralOf(value);
  if (numeral === undefined)
    throw typeError(`float() argument must be a string or a real number, not '${typeName(value)}'`);
  const parsed = parseDouble(withoutUnderscores(numeral));
  if (parsed === undefined) return valueError(`could not convert string to float: ${reprText(value)}`);
  return new PyFloat(parsed);
}

function fromHex(text: string): number {
  const special = parseSpecialDouble(text);
  if (special !== undefined) return special;
  const value = parseHexDouble(text);
  if (value === undefined) throw valueError("invalid hexadecimal floating-point string");
  if (isInfinite(value)) throw overflowError("hexadecimal value too large to represent as a float");
  return value;
}

export function roundFloat({ value }: PyFloat, places: Int | undefined): Value {
  if (places === undefined) return intFromDouble(roundHalfEven(value));
  if (!Number.isFinite(value)) return new PyFloat(value);
  const rounded = roundToPlaces(value, Number(places));
  if (isInfinite(rounded)) throw overflowError("rounded value too large to represent");
  return new PyFloat(rounded);
}

function integerRatio(x: number): [Int, Int] {
  if (Number.isNaN(x)) throw valueError("cannot convert NaN to integer ratio");
  if (isInfinite(x)) throw overflowError("cannot convert Infinity to integer ratio");
  if (Number.isInteger(x)) return [intFromDouble(x), 1];
  const { odd, exponent } = decompose(x);
  return [odd, intLeftShift(1, -exponent)];
}

function float_repr(self: PyFloat): Value {
  return floatRepr(self.value);
}

function float_hash(self: PyFloat): number {
  return Number.isNaN(self.value) ? hashIdentity(self) : hashDouble(self.value);
}

/** JavaScript compares a double with a BigInt exactly, as Python must. */
function float_richcompare(self: PyFloat, other: Value, op: CompareOp): Value {
  if (other instanceof PyFloat) return compareWith(self.value, other.value, op);
  if (!isInt(other)) return NotImplemented;
  const right = intValue(other);
  return typeof right === "number"
    ? compareWith(self.value, right, op)
    : compareWith(orderAgainst(self.value, right), 0, op);
}

/** -1, 0 or 1, and NaN for a NaN. */
function orderAgainst(x: number, n: bigint): number {
  return Number.isNaN(x) ? x : Number(x > n) - Number(x < n);
}

/** The double that a float or an int brings to an operator. */
export function realOperand(value: Value): number | undefined {
  if (typeof value === "number") return value;
  if (value instanceof PyFloat) return value.value;
  return isInt(value) ? intToDouble(intValue(value)) : undefined;
}

/** Applies a binary operation, or declines unless both operands are floats or ints. */
function onReals(left: Value, right: Value, operation: (a: number, b: number) => Value): Value {
  const a = realOperand(left);
  if (a === undefined) return NotImplemented;
  const b = realOperand(right);
  return b === undefined ? NotImplemented : operation(a, b);
}

const float_add: BinarySlot = (left, right) => onReals(left, right, (a, b) => new PyFloat(a + b));
const float_sub: BinarySlot = (left, right) => onReals(left, right, (a, b) => new PyFloat(a - b));
const float_mul: BinarySlot = (left, right) => onReals(left, right, (a, b) => new PyFloat(a * b));
const float_div: BinarySlot = (left, right) => onReals(left, right, (a, b) => new PyFloat(floatDivide(a, b)));
const float_rem: BinarySlot = (left, right) => onReals(left, right, (a, b) => new PyFloat(floatModulo(a, b)));
const float_floor_div: BinarySlot = (left, right) =>
  onReals(left, right, (a, b) => new PyFloat(floatFloorDivide(a, b)));

function float_divmod(left: Value, right: Value): Value {
  return onReals(left, right, (a, b) => {
    if (b === 0) throw zeroDivisionError("float divmod()");
    return new PyTuple([new PyFloat(floatFloorDivide(a, b)), new PyFloat(floatModulo(a, b))]);
  });
}

function float_pow(base: Value, exponent: Value, modulus: Value): Value {
  if (modulus !== None) throw typeError("pow() 3rd argument not allowed unless all arguments are integers");
  return onReals(base, exponent, floatPower);
}

const float_neg = (self: PyFloat): Value => new PyFloat(-self.value);
const float_abs = (self: PyFloat): Value => new PyFloat(Math.abs(self.value));
const float_bool = (self: PyFloat): boolean => self.value !== 0;
const float___trunc___impl = (self: PyFloat): Value => intFromDouble(self.value);
const float_float = (self: PyFloat): Value => (self.type === floatType ? self : new PyFloat(self.value));
