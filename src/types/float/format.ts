// `__format__` for float and complex (format_float_internal and format_complex_internal in
// Python/formatter_unicode.c).

import { valueError } from "../../core/errors.ts";
import type { PyComplex, PyFloat } from "../../core/float.ts";
import type { Value } from "../../core/object.ts";
import { type Str, str } from "../../core/str.ts";
import { strText } from "../../protocols/text.ts";
import { ParseCache } from "../format/cache.ts";
import {
  type FormatSpec,
  layOutSigned,
  paddedStr,
  padText,
  parseFormatSpec,
  unknownFormatCode,
} from "../format/spec.ts";
import { hasSignBit } from "./bits.ts";
import {
  ADD_DOT_ZERO,
  ALTERNATE_FORM,
  doubleToString,
  type FloatStyle,
  NO_NEGATIVE_ZERO,
} from "./to-string.ts";

const MAX_PRECISION = 0x7fffffff;
const DEFAULT_PRECISION = 6;

const floatSpecs = new ParseCache<FormatSpec>();

function parseSpecOf(self: Value, text: string, types: string): FormatSpec {
  const spec = parseFormatSpec(text, self);
  if (!types.includes(spec.type)) throw unknownFormatCode(spec.type, self);
  return spec;
}

export function parseFloatSpec(text: string, self: Value): FormatSpec {
  return floatSpecs.get(text) ?? floatSpecs.add(text, parseSpecOf(self, text, "eEfFgGn%"));
}

export function formatFloat(self: PyFloat, specText: string): Str {
  if (specText === "") return str(strText(self));
  const spec = parseFloatSpec(specText, self);
  return paddedStr(formatDouble(self.value, spec), spec);
}

/** `untypedFlags` apply when the spec has no type. */
export function formatDouble(x: number, spec: FormatSpec, untypedFlags = ADD_DOT_ZERO): string {
  const { type } = spec;
  if (spec.precision > MAX_PRECISION) throw valueError("precision too big");
  const precision = spec.precision < 0 ? DEFAULT_PRECISION : spec.precision;
  const flags = (spec.alternate ? ALTERNATE_FORM : 0) | (spec.noNegativeZero ? NO_NEGATIVE_ZERO : 0);
  let text: string;
  if (type === "") text = doubleToString(x, spec.precision < 0 ? "r" : "g", precision, flags | untypedFlags);
  else if (type === "%") text = `${doubleToString(x * 100, "f", precision, flags)}%`;
  else text = doubleToString(x, type === "n" ? "g" : (type as FloatStyle), precision, flags);
  return layOutSigned(text, !(x > 0) && text[0] === "-", spec);
}

export function formatComplex(self: PyComplex, specText: string): string {
  if (specText === "") return strText(self);
  const spec = parseSpecOf(self, specText, "eEfFgGn");
  if (spec.fill === "0") throw valueError("Zero padding is not allowed in complex format specifier");
  if (spec.align === "=") throw valueError("'=' alignment flag is not allowed in complex format specifier");
  const part = (x: number, sign: FormatSpec["sign"]): string =>
    formatDouble(x, { ...spec, sign, width: -1 }, 0);
  let text: string;
  if (spec.type === "" && self.real === 0 && !hasSignBit(self.real)) text = `${part(self.imag, spec.sign)}j`;
  else {
    text = `${part(self.real, spec.sign)}${part(self.imag, "+")}j`;
    if (spec.type === "") text = `(${text})`;
  }
  return padText(text, text.length, spec, ">");
}
