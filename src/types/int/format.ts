// `int.__format__` (format_long_internal in Python/formatter_unicode.c).

import { overflowError, valueError } from "../../core/errors.ts";
import { type AnyInt, intValue } from "../../core/int.ts";
import type { Int, Value } from "../../core/object.ts";
import { type Str, str } from "../../core/str.ts";
import { intToDouble, SSIZE_MAX } from "../../protocols/convert.ts";
import { strText } from "../../protocols/text.ts";
import { characterOf, MAX_CODE_POINT } from "../../unicode/text.ts";
import { formatDouble } from "../float/format.ts";
import { ParseCache } from "../format/cache.ts";
import {
  type FormatSpec,
  layOutNumber,
  layOutSigned,
  paddedStr,
  parseFormatSpec,
  unknownFormatCode,
} from "../format/spec.ts";
import { intAbsolute } from "./arithmetic.ts";
import { intDigits, intToDecimal } from "./text.ts";

function baseOf(type: string): number | undefined {
  if (type === "" || type === "d" || type === "n" || type === "c") return 10;
  if (type === "x" || type === "X") return 16;
  if (type === "b") return 2;
  return type === "o" ? 8 : undefined;
}

const intSpecs = new ParseCache<FormatSpec>();

function checked(spec: FormatSpec, self: Value): FormatSpec {
  if (baseOf(spec.type) === undefined) {
    if (!"eEfFgG%".includes(spec.type)) throw unknownFormatCode(spec.type, self);
    return spec;
  }
  if (spec.precision >= 0) throw valueError("Precision not allowed in integer format specifier");
  if (spec.noNegativeZero)
    throw valueError("Negative zero coercion (z) not allowed in integer format specifier");
  return spec;
}

export function parseIntSpec(text: string, self: Value): FormatSpec {
  return intSpecs.get(text) ?? intSpecs.add(text, checked(parseFormatSpec(text, self), self));
}

export function formatInt(self: AnyInt, specText: string): Str {
  if (specText === "") return str(strText(self));
  const spec = parseIntSpec(specText, self);
  const text = layOutInt(intValue(self), spec);
  return spec.type === "c" ? str(text) : paddedStr(text, spec);
}

export function layOutInt(value: Int, spec: FormatSpec): string {
  const { type } = spec;
  const base = baseOf(type);
  if (base === undefined) return formatDouble(intToDouble(value), spec);
  if (type === "c") return formatCharacter(value, spec);
  if (base === 10) return layOutSigned(intToDecimal(value), value < 0, spec);
  const digits = intDigits(intAbsolute(value), base);
  const prefix = spec.alternate ? `0${type}` : "";
  return layOutNumber(spec, value < 0, prefix, type === "X" ? digits.toUpperCase() : digits, "");
}

function formatCharacter(code: Int, spec: FormatSpec): string {
  if (spec.sign !== "") throw valueError("Sign not allowed with integer format specifier 'c'");
  if (spec.alternate) throw valueError("Alternate form (#) not allowed with integer format specifier 'c'");
  if (intAbsolute(code) > SSIZE_MAX) throw overflowError("Python int too large to convert to C long");
  if (code < 0 || code > MAX_CODE_POINT) throw overflowError("%c arg not in range(0x110000)");
  return layOutNumber(spec, false, "", "", characterOf(Number(code)));
}
