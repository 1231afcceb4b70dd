// `int.__format__` (format_long_internal in Python/formatter_unicode.c).

import { overflowError, valueError } from "../../core/errors.ts";
import { type AnyInt, intValue } from "../../core/int.ts";
import type { Int } from "../../core/object.ts";
import { intToDouble, SSIZE_MAX } from "../../protocols/convert.ts";
import { strText } from "../../protocols/text.ts";
import { characterOf, MAX_CODE_POINT } from "../../unicode/text.ts";
import { formatDouble } from "../float/format.ts";
import { type FormatSpec, layOutNumber, parseFormatSpec, unknownFormatCode } from "../format/spec.ts";
import { intAbsolute } from "./arithmetic.ts";
import { intDigits } from "./text.ts";

function baseOf(type: string): number | undefined {
  if (type === "" || type === "d" || type === "n" || type === "c") return 10;
  if (type === "x" || type === "X") return 16;
  if (type === "b") return 2;
  return type === "o" ? 8 : undefined;
}

export function formatInt(self: AnyInt, specText: string): string {
  if (specText === "") return strText(self);
  const spec = parseFormatSpec(specText, self);
  const { type } = spec;
  const value = intValue(self);
  const base = baseOf(type);
  if (base === undefined) {
    if (!"eEfFgG%".includes(type)) throw unknownFormatCode(type, self);
    return formatDouble(intToDouble(value), spec);
  }
  if (spec.precision >= 0) throw valueError("Precision not allowed in integer format specifier");
  if (spec.noNegativeZero)
    throw valueError("Negative zero coercion (z) not allowed in integer format specifier");
  if (type === "c") return formatCharacter(value, spec);
  const digits = intDigits(intAbsolute(value), base);
  const prefix = spec.alternate && base !== 10 ? `0${type}` : "";
  return layOutNumber(spec, value < 0, prefix, type === "X" ? digits.toUpperCase() : digits, "");
}

function formatCharacter(code: Int, spec: FormatSpec): string {
  if (spec.sign !== "") throw valueError("Sign not allowed with integer format specifier 'c'");
  if (spec.alternate) throw valueError("Alternate form (#) not allowed with integer format specifier 'c'");
  if (intAbsolute(code) > SSIZE_MAX) throw overflowError("Python int too large to convert to C long");
  if (code < 0 || code > MAX_CODE_POINT) throw overflowError("%c arg not in range(0x110000)");
  return layOutNumber(spec, false, "", "", characterOf(Number(code)));
}
