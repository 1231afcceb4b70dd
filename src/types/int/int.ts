// The int type (Objects/longobject.c).

import { PyBytes } from "../../core/bytes.ts";
import { overflowError, typeError, valueError } from "../../core/errors.ts";
import { PyFloat } from "../../core/float.ts";
import { instantiate } from "../../core/instantiate.ts";
import { type AnyInt, int, intType, intValue, isInt, PyInt } from "../../core/int.ts";
import type { Int, Value } from "../../core/object.ts";
import { None, NotImplemented } from "../../core/singletons.ts";
import type { BinarySlot, CompareOp } from "../../core/slots.ts";
import { PyTuple, tuple } from "../../core/tuple.ts";
import { typeOf } from "../../core/type-of.ts";
import { PyObject_GenericGetAttr } from "../../protocols/attribute.ts";
import { call1 } from "../../protocols/call.ts";
import { compareWith } from "../../protocols/compare.ts";
import { intToDouble } from "../../protocols/convert.ts";
import { bytesOf } from "../bytes/convert.ts";
import { defineType } from "../define/type.ts";
import { divideHalfEven, roundToPlaces } from "../float/digits.ts";
import {
  intAbsolute,
  intAdd,
  intAnd,
  intBitLength,
  intDivmod,
  intFloorDivide,
  intInvert,
  intLeftShift,
  intModularPower,
  intModulo,
  intMultiply,
  intNegate,
  intOr,
  intPower,
  intRightShift,
  intSubtract,
  intTrueDivide,
  intXor,
} from "./arithmetic.ts";
import { bitCount } from "./big.ts";
import { fitsInBytes, intFromBytes, intToBytes } from "./bytes.ts";
import { toInt, toIntInBase } from "./convert.ts";
import { formatInt } from "./format.ts";
import { hashInt } from "./hash.ts";
import { intToDecimal } from "./text.ts";

/** CPython stores an int as digits of this many bits. */
export const DIGIT_BITS = 30;

defineType(intType, (t) => {
  t.doc("An integer of any size, made from a number or from its digits in some base.");

  t.slots({
    tp_repr: long_to_decimal_string,
    tp_hash: long_hash,
    tp_getattro: PyObject_GenericGetAttr,
    tp_richcompare: long_richcompare,
    nb_add: long_add,
    nb_subtract: long_sub,
    nb_multiply: long_mul,
    nb_remainder: long_mod,
    nb_divmod: long_divmod,
    nb_power: long_pow,
    nb_negative: long_neg,
    nb_positive: long_long,
    nb_absolute: long_abs,
    nb_bool: long_bool,
    nb_invert: long_invert,
    nb_lshift: long_lshift,
    nb_rshift: long_rshift,
    nb_and: long_and,
    nb_xor: long_xor,
    nb_or: long_or,
    nb_int: long_long,
    nb_float: long_float,
    nb_floor_divide: long_div,
    nb_true_divide: long_true_divide,
    nb_index: long_long,
  });

  t.onNew("int(x=?, /, base: index = ?)", function long_new(type, x, base) {
    if (x === undefined && base !== undefined) throw typeError("int() missing string argument");
    const value = base === undefined ? toInt(x ?? 0) : toIntInBase(x ?? 0, base);
    return type === intType ? value : instantiate(type, PyInt, value);
  });

  t.method("conjugate()", "The complex conjugate, which for an int is itself.", intValue);
  t.method("bit_length()", "How many bits the absolute value needs.", (self) => intBitLength(intValue(self)));
  t.method("bit_count()", "How many ones the absolute value has in binary.", (self) =>
    bitCount(intAbsolute(intValue(self))),
  );

  t.method(
    "to_bytes(length: ssize = 1, byteorder: str = 'big', *, signed: bool = False)",
    "The int as bytes, in two's complement if signed.",
    (self, length, byteorder, signed) => {
      const value = intValue(self);
      const littleEndian = isLittleEndian(byteorder);
      if (length < 0) throw valueError("length argument must be non-negative");
      if (value < 0 && !signed) throw overflowError("can't convert negative int to unsigned");
      if (!fitsInBytes(value, length, signed)) throw overflowError("int too big to convert");
      return new PyBytes(intToBytes(value, length, littleEndian));
    },
  );

  t.classMethod(
    "from_bytes(bytes, byteorder: str = 'big', *, signed: bool = False)",
    "The int that the bytes stand for, in two's complement if signed.",
    (type, bytes, byteorder, signed) => {
      const littleEndian = isLittleEndian(byteorder);
      const value = intFromBytes(bytesOf(bytes), littleEndian, signed);
      return type === intType ? value : call1(type, value);
    },
  );

  t.method("as_integer_ratio()", "The int and 1.", (self) => new PyTuple([intValue(self), 1]));
  t.method("__trunc__()", "The int itself.", intValue);
  t.method("__floor__()", "The int itself.", intValue);
  t.method("__ceil__()", "The int itself.", intValue);
  t.method(
    "__round__(ndigits: index = ?, /)",
    "Round to tens, hundreds and so on if ndigits is negative.",
    roundInt,
  );
  t.method("__getnewargs__()", "The arguments that make a copy.", (self) => new PyTuple([intValue(self)]));
  t.method("__format__(format_spec: str, /)", "The text that the format spec asks for.", formatInt);
  t.method("__sizeof__()", "The size in memory, in bytes.", (self) => {
    const { basicsize, itemsize } = typeOf(self);
    return basicsize + itemsize * Math.max(Math.ceil(intBitLength(intValue(self)) / DIGIT_BITS), 1);
  });
  t.method("is_integer()", "Always True.", () => true);

  t.getset("real", intValue);
  t.getset("imag", () => 0);
  t.getset("numerator", intValue);
  t.getset("denominator", () => 1);
});

function isLittleEndian(byteorder: string): boolean {
  if (byteorder !== "little" && byteorder !== "big")
    throw valueError("byteorder must be either 'little' or 'big'");
  return byteorder === "little";
}

function roundInt(self: AnyInt, places: Int | undefined): Int {
  const value = intValue(self);
  if (places === undefined || places >= 0) return value;
  if (-places > intBitLength(value)) return 0;
  if (typeof value === "number" && Math.abs(value) < 1e15 && places > -15)
    return roundToPlaces(value, Number(places)) + 0;
  const unit = 10n ** BigInt(-places);
  const magnitude = divideHalfEven(BigInt(intAbsolute(value)), unit) * unit;
  return int(value < 0 ? -magnitude : magnitude);
}

function long_to_decimal_string(self: AnyInt): Value {
  return intToDecimal(intValue(self));
}

function long_hash(self: AnyInt): number {
  return hashInt(intValue(self));
}

function long_richcompare(self: AnyInt, other: Value, op: CompareOp): Value {
  return isInt(other) ? compareWith(intValue(self), intValue(other), op) : NotImplemented;
}

/** Applies a binary operation, or declines unless both operands are ints. */
function onInts(left: Value, right: Value, operation: (a: Int, b: Int) => Value): Value {
  return isInt(left) && isInt(right) ? operation(intValue(left), intValue(right)) : NotImplemented;
}

const long_add: BinarySlot = (left, right) => onInts(left, right, intAdd);
const long_sub: BinarySlot = (left, right) => onInts(left, right, intSubtract);
const long_mul: BinarySlot = (left, right) => onInts(left, right, intMultiply);
const long_div: BinarySlot = (left, right) => onInts(left, right, intFloorDivide);
const long_mod: BinarySlot = (left, right) => onInts(left, right, intModulo);
const long_lshift: BinarySlot = (left, right) => onInts(left, right, intLeftShift);
const long_rshift: BinarySlot = (left, right) => onInts(left, right, intRightShift);
export const long_and: BinarySlot = (left, right) => onInts(left, right, intAnd);
export const long_or: BinarySlot = (left, right) => onInts(left, right, intOr);
export const long_xor: BinarySlot = (left, right) => onInts(left, right, intXor);
const long_divmod: BinarySlot = (left, right) => onInts(left, right, (a, b) => tuple(intDivmod(a, b)));
const long_true_divide: BinarySlot = (left, right) =>
  onInts(left, right, (a, b) => new PyFloat(intTrueDivide(a, b)));

function long_pow(base: Value, exponent: Value, modulus: Value): Value {
  if (modulus === None) return onInts(base, exponent, intPower);
  return isInt(modulus)
    ? onInts(base, exponent, (a, b) => intModularPower(a, b, intValue(modulus)))
    : NotImplemented;
}

const long_long = (self: AnyInt): Value => intValue(self);
const long_neg = (self: AnyInt): Value => intNegate(intValue(self));
const long_abs = (self: AnyInt): Value => intAbsolute(intValue(self));
const long_invert = (self: AnyInt): Value => intInvert(intValue(self));
const long_bool = (self: AnyInt): boolean => intValue(self) !== 0;
const long_float = (self: AnyInt): Value => new PyFloat(intToDouble(intValue(self)));
