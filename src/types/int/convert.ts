// `int(x)` and `int(text, base)` (PyNumber_Long in Objects/abstract.c).

import { PyByteArray, PyBytes } from "../../core/bytes.ts";
import { overflowError, typeError, valueError } from "../../core/errors.ts";
import { Exc, PyException } from "../../core/exception.ts";
import { PyFloat } from "../../core/float.ts";
import { hooks } from "../../core/hooks.ts";
import { isExactInt } from "../../core/int.ts";
import { type Int, isExact, type Value } from "../../core/object.ts";
import { latin1Text } from "../../core/runs.ts";
import { isStr, textValue } from "../../core/str.ts";
import { typeName, typeOf } from "../../core/type-of.ts";
import { callSpecial } from "../../protocols/attribute.ts";
import { getBuffer, hasBuffer } from "../../protocols/buffer.ts";
import { hasIndex, returnedInt, toIndex } from "../../protocols/convert.ts";
import { reprText } from "../../protocols/text.ts";
import { isAscii, unitIndexOf } from "../../unicode/text.ts";
import { asciiNumeral, parseInteger, parsePlainDecimal } from "./text.ts";

/** An error message quotes no more of a malformed text than this. */
const MAX_QUOTED = 200;

/** `PyLong_FromDouble`: the fraction is dropped. */
export function intFromDouble(x: number): Int {
  if (Math.abs(x) <= Number.MAX_SAFE_INTEGER) return Math.trunc(x) + 0;
  if (Number.isNaN(x)) throw valueError("cannot convert float NaN to integer");
  if (!Number.isFinite(x)) throw overflowError("cannot convert float infinity to integer");
  return BigInt(x);
}

/** What `int` and `float` parse when given a str or a bytes-like object; undefined for anything else. */
export function numeralOf(value: Value): string | undefined {
  if (isStr(value)) return asciiNumeral(textValue(value));
  if (!hasBuffer(value)) return undefined;
  const text = value instanceof PyBytes ? value.toText() : latin1Text(getBuffer(value).bytes);
  // A byte beyond ASCII must not pass for a space.
  return isAscii(text) ? text.trim() : "?";
}

export function toInt(value: Value): Int {
  if (isExactInt(value)) return value;
  if (typeof value === "string" || isExact(value, PyBytes)) return parseValue(value, 10);
  if (isExact(value, PyFloat)) return intFromDouble(value.value);
  const type = typeOf(value);
  if (type.nb_int !== undefined) return returnedInt(type.nb_int(value), "__int__");
  if (type.nb_index !== undefined) return toIndex(value);
  if (type.lookup("__trunc__") === undefined) return parseValue(value, 10);
  hooks.warn(Exc.DeprecationWarning, "The delegation of int() to __trunc__ is deprecated.");
  const truncated = callSpecial(value, "__trunc__") as Value;
  if (!hasIndex(truncated)) throw typeError(`__trunc__ returned non-Integral (type ${typeName(truncated)})`);
  return toIndex(truncated);
}

export function toIntInBase(value: Value, base: Int): Int {
  if ((base !== 0 && base < 2) || base > 36) throw valueError("int() base must be >= 2 and <= 36, or 0");
  if (!isStr(value) && !(value instanceof PyBytes || value instanceof PyByteArray)) {
    throw typeError("int() can't convert non-string with explicit base");
  }
  return parseValue(value, Number(base));
}

function parseValue(value: Value, base: number): Int {
  const result = intOrError(value, base);
  if (result instanceof PyException) throw result;
  return result;
}

/** Text that is no int gives its ValueError, unthrown. */
export function intOrError(value: Value, base = 10): Int | PyException {
  const text = typeof value === "string" ? value : isExact(value, PyBytes) ? value.toText() : undefined;
  const plain = text !== undefined && base === 10 ? parsePlainDecimal(text) : undefined;
  if (plain !== undefined) return plain;
  const numeral = numeralOf(value);
  if (numeral === undefined) {
    const expected = "a string, a bytes-like object or a real number";
    throw typeError(`int() argument must be ${expected}, not '${typeName(value)}'`);
  }
  const result = parseInteger(numeral, base);
  if (result !== undefined) return result;
  const quoted = reprText(isStr(value) ? value : new PyBytes(getBuffer(value).bytes.slice(0, MAX_QUOTED)));
  return valueError(
    `invalid literal for int() with base ${base}: ${quoted.slice(0, unitIndexOf(quoted, MAX_QUOTED))}`,
  );
}
