// Between decimals and Python's other values.

import { overflowError, typeError, valueError } from "../../core/errors.ts";
import { PyFloat } from "../../core/float.ts";
import { hashSafeInteger } from "../../core/hash.ts";
import { hashIdentity } from "../../core/identity.ts";
import { int, intValue, isInt } from "../../core/int.ts";
import { PyList } from "../../core/list.ts";
import type { Int, Value } from "../../core/object.ts";
import { isStr, textValue } from "../../core/str.ts";
import { poll } from "../../core/thread.ts";
import { PyTuple } from "../../core/tuple.ts";
import { typeName } from "../../core/type-of.ts";
import { CONVERTERS } from "../../types/define/converters.ts";
import { copySign, decompose, hasSignBit, isInfinite } from "../../types/float/bits.ts";
import { EXACT_POWERS_OF_TEN } from "../../types/float/digits.ts";
import { intNegate } from "../../types/int/arithmetic.ts";
import { bigGcd, bigModularPower } from "../../types/int/big.ts";
import { HASH_MODULUS, HASH_OF_INFINITY, hashInt } from "../../types/int/hash.ts";
import { asciiNumeral } from "../../types/int/text.ts";
import {
  Condition,
  MAX_EXPONENT,
  MIN_TINY_EXPONENT,
  type PyContext,
  ROUNDINGS,
  type Rounding,
} from "./context.ts";
import {
  digitCount,
  fromInteger,
  infinity,
  Kind,
  PyDecimal,
  powerOfTen,
  safeMultiple,
  truncated,
} from "./number.ts";
import { finalize, rescale } from "./rounding.ts";
import { settle } from "./signals.ts";
import { parseDecimal, parseShortDecimal } from "./text.ts";

/** 10 times this is 1, modulo the hash's prime. */
const HASH_OF_ONE_TENTH = 2075258708292324556n;

function unsupported(value: Value): Value {
  return typeError(`conversion from ${typeName(value)} to Decimal is not supported`);
}

/** Only an int mixes with decimals in arithmetic. */
export function tryOperand(value: Value): PyDecimal | undefined {
  if (value instanceof PyDecimal) return value;
  return isInt(value) ? fromInteger(intValue(value)) : undefined;
}

export function operand(value: Value): PyDecimal {
  const x = tryOperand(value);
  if (x === undefined) throw unsupported(value);
  return x;
}

export function toRounding(value: Value): Rounding {
  const rounding = isStr(value) ? ROUNDINGS[ROUNDINGS.indexOf(textValue(value) as Rounding)] : undefined;
  if (rounding !== undefined) return rounding;
  const names =
    "ROUND_CEILING, ROUND_FLOOR, ROUND_UP, ROUND_DOWN,\n   ROUND_HALF_UP, ROUND_HALF_DOWN, ROUND_HALF_EVEN,\n   ROUND_05UP";
  throw typeError(`valid values for rounding are:\n  [${names}]`);
}

/** The exact value of a double: n / 2**k is n * 5**k / 10**k. */
export function fromDouble(x: number): PyDecimal {
  if (Number.isNaN(x)) return new PyDecimal(false, 0n, 0, Kind.QUIET_NAN);
  if (isInfinite(x)) return infinity(x < 0);
  if (Number.isInteger(x)) return new PyDecimal(hasSignBit(x), BigInt(Math.abs(x)), 0);
  const { odd, exponent } = decompose(Math.abs(x));
  return new PyDecimal(x < 0, BigInt(odd) * 5n ** BigInt(-exponent), exponent);
}

export function fromReal(value: Value): PyDecimal {
  if (value instanceof PyFloat) return fromDouble(value.value);
  if (isInt(value)) return fromInteger(intValue(value));
  throw typeError("argument must be int or float");
}

/** The text that a (sign, digits, exponent) triple stands for. */
function tripleText(triple: readonly Value[]): string {
  if (triple.length !== 3) throw valueError("argument must be a sequence of length 3");
  const [sign, digits, exponent] = triple;
  const digitOf = (value: Value): Int => (isInt(value) ? intValue(value) : -1);
  if (digitOf(sign) !== 0 && digitOf(sign) !== 1)
    throw valueError("sign must be an integer with the value 0 or 1");
  const special = isStr(exponent) ? ["F", "n", "N"].indexOf(textValue(exponent)) : undefined;
  if (special === -1) throw valueError("string argument in the third position must be 'F', 'n' or 'N'");
  if (special === undefined && !isInt(exponent)) throw valueError("exponent must be an integer");
  const values = digits instanceof PyTuple || digits instanceof PyList ? digits.items.map(digitOf) : [-1];
  if (values.some((digit) => digit < 0 || digit > 9))
    throw valueError("coefficient must be a tuple of digits");
  const prefix = digitOf(sign) === 1 ? "-" : "";
  if (special === undefined) return `${prefix}0${values.join("")}e${CONVERTERS.ssize(exponent, "")}`;
  return prefix + (special === 0 ? "Inf" : `${special === 1 ? "NaN" : "sNaN"}${values.join("")}`);
}

/** The exact value of any argument of the constructor. `clean` prepares text for parsing. */
function exactValue(value: Value, context: PyContext, clean: (text: string) => string): PyDecimal {
  if (value instanceof PyFloat) {
    context.pending |= Condition.FLOAT_OPERATION;
    return settle(context, fromDouble(value.value));
  }
  let text: string;
  if (isStr(value)) text = clean(textValue(value));
  else if (value instanceof PyTuple || value instanceof PyList) text = tripleText(value.items);
  else return operand(value);
  return parseDecimal(text) ?? context.invalid(Condition.CONVERSION_SYNTAX);
}

function withoutBlanks(text: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: Python counts the four separators as spaces
  return /^[\d.+-]*$/.test(text) ? text : asciiNumeral(text.replace(/[\x1c-\x1f]/g, " ")).replaceAll("_", "");
}

/** `Decimal(value)`, which never rounds. */
export function constructExactly(value: Value, context: PyContext): PyDecimal {
  const short = typeof value === "string" ? parseShortDecimal(value) : undefined;
  if (short !== undefined) return short;
  const x = exactValue(value, context, withoutBlanks);
  const isInRange = x.exponent >= MIN_TINY_EXPONENT && (x.exponent <= 0 || x.adjusted <= MAX_EXPONENT);
  return settle(context, isInRange ? x : context.invalid());
}

/** `context.create_decimal(value)`, which rounds, and allows no blanks or underscores. */
export function constructIn(context: PyContext, value: Value): PyDecimal {
  const x = exactValue(value, context, (text) => asciiNumeral(`(${text})`).slice(1, -1));
  const isPayloadTooLong =
    x.isNaN && x.coefficient !== 0n && digitCount(x.coefficient) > context.precision - context.clamp;
  return settle(
    context,
    isPayloadTooLong
      ? context.invalid(Condition.CONVERSION_SYNTAX)
      : finalize(x.withSign(x.negative), context),
  );
}

export function decimalToDouble(x: PyDecimal): number {
  if (x.kind === Kind.SIGNALING_NAN) throw valueError("cannot convert signaling NaN to float");
  if (!x.isFinite) return copySign(x.isNaN ? Number.NaN : Infinity, x.negative ? -1 : 1);
  let magnitude = Number(x.magnitude);
  const unit = EXACT_POWERS_OF_TEN[-x.exponent];
  magnitude =
    unit !== undefined && Number.isSafeInteger(magnitude)
      ? magnitude / unit
      : Number(`${x.coefficient}e${x.exponent}`);
  return x.negative ? -magnitude : magnitude;
}

function requireFinite(x: PyDecimal, target: string): void {
  if (x.isNaN) throw valueError(`cannot convert NaN to ${target}`);
  if (x.isInfinite) throw overflowError(`cannot convert Infinity to ${target}`);
}

export function decimalToInt(x: PyDecimal, rounding: Rounding): Int {
  requireFinite(x, "integer");
  const whole = rescale(x, 0, rounding);
  const safe = safeMultiple(whole, 0);
  return Number.isNaN(safe) ? int(truncated(whole)) : safe + 0;
}

export function integerRatio(x: PyDecimal): [Int, Int] {
  requireFinite(x, "integer ratio");
  if (x.exponent >= 0 || x.isZero) return [int(truncated(x)), 1];
  const denominator = powerOfTen(-x.exponent);
  const common = bigGcd(denominator, x.coefficient, poll);
  return [int(x.coefficient / (x.negative ? -common : common)), int(denominator / common)];
}

export function hashDecimal(x: PyDecimal): number {
  if (x.kind === Kind.SIGNALING_NAN) throw typeError("Cannot hash a signaling NaN value");
  if (x.isNaN) return hashIdentity(x);
  if (x.isInfinite) return hashSafeInteger(x.negative ? -HASH_OF_INFINITY : HASH_OF_INFINITY);
  if (x.exponent === 0) return hashInt(x.negative ? intNegate(x.magnitude) : x.magnitude);
  const product = x.coefficient * hashOfPowerOfTen(x.exponent);
  return hashInt(x.negative ? -product : product);
}

let latestPower = { exponent: 0, hash: 1n };

/** The decimals in one dict or set mostly have one exponent. */
function hashOfPowerOfTen(exponent: number): bigint {
  if (exponent !== latestPower.exponent) {
    const base = exponent < 0 ? HASH_OF_ONE_TENTH : 10n;
    const count = BigInt(Math.abs(exponent));
    const hash = count < 8n ? base ** count % HASH_MODULUS : bigModularPower(base, count, HASH_MODULUS, poll);
    latestPower = { exponent, hash };
  }
  return latestPower.hash;
}
