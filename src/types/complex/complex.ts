// The complex type (Objects/complexobject.c).

import { typeError, valueError } from "../../core/errors.ts";
import { complexType, PyComplex, PyFloat } from "../../core/float.ts";
import { hashRegister, hashResult } from "../../core/hash.ts";
import { hashIdentity } from "../../core/identity.ts";
import { instantiate } from "../../core/instantiate.ts";
import { isInt } from "../../core/int.ts";
import { isExact, type Value } from "../../core/object.ts";
import { None, NotImplemented } from "../../core/singletons.ts";
import { type BinarySlot, CompareOp } from "../../core/slots.ts";
import { isStr, type Str, str, textValue } from "../../core/str.ts";
import { PyTuple } from "../../core/tuple.ts";
import { typeName, typeOf } from "../../core/type-of.ts";
import { callSpecial, PyObject_GenericGetAttr } from "../../protocols/attribute.ts";
import { equals } from "../../protocols/compare.ts";
import { doubleFromSlots, toDouble, warnOfSubclass } from "../../protocols/convert.ts";
import { reprText } from "../../protocols/text.ts";
import { defineType } from "../define/type.ts";
import { hasSignBit, TWO_TO_32 } from "../float/bits.ts";
import { realOperand } from "../float/float.ts";
import { formatComplex } from "../float/format.ts";
import { parseComplex, withoutUnderscores } from "../float/parse.ts";
import { doubleToString } from "../float/to-string.ts";
import { hashDouble } from "../int/hash.ts";
import { asciiNumeral } from "../int/text.ts";
import {
  complexAbsolute,
  complexDivide,
  complexMultiply,
  complexPower,
  isComplexZero,
} from "./arithmetic.ts";

/** The hash is that of the real part plus this times that of the imaginary part. */
const IMAGINARY_HASH_FACTOR = 1000003;

defineType(complexType, (t) => {
  t.doc("A complex number, made from its real and imaginary parts or from text.");

  t.slots({
    tp_repr: complex_repr,
    tp_hash: complex_hash,
    tp_getattro: PyObject_GenericGetAttr,
    tp_richcompare: complex_richcompare,
    nb_add: complex_add,
    nb_subtract: complex_sub,
    nb_multiply: complex_mul,
    nb_power: complex_pow,
    nb_negative: complex_neg,
    nb_positive: complex_pos,
    nb_absolute: complex_abs,
    nb_bool: complex_bool,
    nb_true_divide: complex_div,
  });

  t.onNew("complex(real=0, imag=?)", (type, real, imag) => {
    if (type === complexType && imag === undefined && isExact(real, PyComplex)) return real;
    const result = fromArguments(real, imag);
    return type === complexType ? result : instantiate(type, PyComplex, result.real, result.imag);
  });

  t.method(
    "conjugate()",
    "The number with its imaginary part negated.",
    (self) => new PyComplex(self.real, -self.imag),
  );
  t.method("__complex__()", "The value as an exact complex.", complex_pos);
  t.method(
    "__getnewargs__()",
    "The arguments that make a copy.",
    (self) => new PyTuple([new PyFloat(self.real), new PyFloat(self.imag)]),
  );
  t.method("__format__(format_spec: str, /)", "The text that the format spec asks for.", (self, spec) =>
    str(formatComplex(self, spec)),
  );

  t.member("real", (self) => new PyFloat(self.real));
  t.member("imag", (self) => new PyFloat(self.imag));
});

/** What `__complex__` gives, if the value has that method. */
function specialComplex(value: Value): PyComplex | undefined {
  if (typeof value === "number" || isExact(value, PyFloat)) return undefined;
  const result = callSpecial(value, "__complex__");
  if (result === undefined || isExact(result, PyComplex)) return result;
  const problem = `__complex__ returned non-complex (type ${typeName(result)})`;
  if (!(result instanceof PyComplex)) throw typeError(problem);
  warnOfSubclass(problem, "complex");
  return result;
}

/** `PyComplex_AsCComplex`. */
export function toComplex(value: Value): PyComplex {
  return value instanceof PyComplex ? value : (specialComplex(value) ?? new PyComplex(toDouble(value), 0));
}

function isNumber(value: Value): boolean {
  const type = typeOf(value);
  return type.nb_float !== undefined || type.nb_index !== undefined || value instanceof PyComplex;
}

/** first + second * 1j. Only parts that were given are added, which preserves the signs of zeros. */
function fromArguments(given: Value, second: Value | undefined): PyComplex {
  if (isStr(given)) {
    if (second !== undefined) throw typeError("complex() can't take second arg if first is a string");
    return fromText(given);
  }
  if (isStr(second)) throw typeError("complex() second arg can't be a string");
  const first = specialComplex(given) ?? given;
  if (!isNumber(first))
    throw typeError(`complex() first argument must be a string or a number, not '${typeName(first)}'`);
  if (second !== undefined && !isNumber(second)) {
    throw typeError(`complex() second argument must be a number, not '${typeName(second)}'`);
  }
  const real = first instanceof PyComplex ? first.real : doubleFromSlots(first);
  if (second === undefined) return new PyComplex(real, first instanceof PyComplex ? first.imag : 0);
  const imag = second instanceof PyComplex ? second.real : doubleFromSlots(second);
  return new PyComplex(
    second instanceof PyComplex ? real - second.imag : real,
    first instanceof PyComplex ? imag + first.imag : imag,
  );
}

function fromText(text: Str): PyComplex {
  const numeral = withoutUnderscores(asciiNumeral(textValue(text)));
  if (numeral.includes("_")) throw valueError(`could not convert string to complex: ${reprText(text)}`);
  const parts = parseComplex(numeral);
  if (parts === undefined) throw valueError("complex() arg is a malformed string");
  return new PyComplex(parts[0], parts[1]);
}

function complex_repr({ real, imag }: PyComplex): Value {
  const imaginary = `${doubleToString(imag, "r", 0)}j`;
  if (real === 0 && !hasSignBit(real)) return imaginary;
  return `(${doubleToString(real, "r", 0)}${imaginary[0] === "-" ? "" : "+"}${imaginary})`;
}

function complex_hash(self: PyComplex): number {
  const hashPart = (x: number): number => (Number.isNaN(x) ? hashIdentity(self) : hashDouble(x)) >>> 0;
  const realLow = hashPart(self.real);
  const realHigh = hashRegister.high;
  const low = realLow + hashPart(self.imag) * IMAGINARY_HASH_FACTOR;
  return hashResult(realHigh + hashRegister.high * IMAGINARY_HASH_FACTOR + Math.floor(low / TWO_TO_32), low);
}

function complex_richcompare(self: PyComplex, other: Value, op: CompareOp): Value {
  if (op !== CompareOp.EQ && op !== CompareOp.NE) return NotImplemented;
  let isEqual: boolean;
  if (other instanceof PyComplex) isEqual = self.real === other.real && self.imag === other.imag;
  else if (other instanceof PyFloat) isEqual = self.real === other.value && self.imag === 0;
  else if (isInt(other)) isEqual = self.imag === 0 && equals(new PyFloat(self.real), other);
  else return NotImplemented;
  return isEqual === (op === CompareOp.EQ);
}

function complexOperand(value: Value): PyComplex | undefined {
  if (value instanceof PyComplex) return value;
  const real = realOperand(value);
  return real === undefined ? undefined : new PyComplex(real, 0);
}

/** Applies a binary operation, or declines unless both operands are built-in numbers. */
function onComplexes(left: Value, right: Value, operation: (a: PyComplex, b: PyComplex) => Value): Value {
  const a = complexOperand(left);
  const b = a && complexOperand(right);
  return a === undefined || b === undefined ? NotImplemented : operation(a, b);
}

const complex_add: BinarySlot = (left, right) =>
  onComplexes(left, right, (a, b) => new PyComplex(a.real + b.real, a.imag + b.imag));
const complex_sub: BinarySlot = (left, right) =>
  onComplexes(left, right, (a, b) => new PyComplex(a.real - b.real, a.imag - b.imag));
const complex_mul: BinarySlot = (left, right) => onComplexes(left, right, complexMultiply);
const complex_div: BinarySlot = (left, right) => onComplexes(left, right, complexDivide);

function complex_pow(base: Value, exponent: Value, modulus: Value): Value {
  return onComplexes(base, exponent, (a, b) => {
    if (modulus !== None) throw valueError("complex modulo");
    return complexPower(a, b);
  });
}

const complex_neg = (self: PyComplex): Value => new PyComplex(-self.real, -self.imag);
const complex_pos = (self: PyComplex): Value =>
  self.type === complexType ? self : new PyComplex(self.real, self.imag);
const complex_abs = (self: PyComplex): Value => new PyFloat(complexAbsolute(self));
const complex_bool = (self: PyComplex): boolean => !isComplexZero(self);
