// Decimals to and from text: the specification's to-number and to-scientific-string, and `__format__`.

import { valueError } from "../../core/errors.ts";
import { int } from "../../core/int.ts";
import { EXACT_POWERS_OF_TEN } from "../../types/float/digits.ts";
import { parsePlainDouble } from "../../types/float/parse.ts";
import { type FormatSpec, layOutNumber } from "../../types/format/spec.ts";
import type { PyContext } from "./context.ts";
import { digitCount, infinity, Kind, PyDecimal } from "./number.ts";
import { rescale } from "./rounding.ts";

const FINITE = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i;
const SPECIAL = /^([+-]?)(?:inf(?:inity)?|(s?)nan(\d*))$/i;
const FORMAT_SPEC =
  /^(?:([\ud800-\udfff]{2}|.)?([<>=^]))?([-+ ]?)(z?)(#?)(0?)([1-9]\d*)?(,?)(?:\.(0|[1-9]\d*))?([eEfFgGn%]?)$/s;
/** An exponent is held within this, which is beyond every context's range. */
const EXPONENT_BOUND = 4e15;
/** A number with more zeros than this after the point is written with an exponent. */
const MAX_LEADING_ZEROS = 5;

/** The common case: a few ASCII digits, perhaps with a minus sign and a point. */
export function parseShortDecimal(text: string): PyDecimal | undefined {
  const value = parsePlainDouble(text);
  if (value === undefined) return undefined;
  const point = text.indexOf(".");
  const places = point < 0 ? 0 : text.length - 1 - point;
  return new PyDecimal(
    text[0] === "-",
    Math.round(Math.abs(value) * EXACT_POWERS_OF_TEN[places]),
    0 - places,
  );
}

/** The exact value, or undefined if the text is malformed. */
export function parseDecimal(text: string): PyDecimal | undefined {
  const finite = FINITE.exec(text);
  if (finite !== null) {
    const fraction = finite[3] ?? "";
    const exponent = Math.max(
      -EXPONENT_BOUND,
      Math.min(Number(finite[4] ?? 0) - fraction.length, EXPONENT_BOUND),
    );
    return new PyDecimal(finite[1] === "-", int(BigInt(finite[2] + fraction)), exponent + 0);
  }
  const special = SPECIAL.exec(text);
  if (special === null) return undefined;
  const [, sign, signaling, payload] = special;
  if (payload === undefined) return infinity(sign === "-");
  return new PyDecimal(sign === "-", BigInt(payload), 0, signaling ? Kind.SIGNALING_NAN : Kind.QUIET_NAN);
}

function specialText(x: PyDecimal): string {
  if (x.isInfinite) return "Infinity";
  return `${x.kind === Kind.SIGNALING_NAN ? "s" : ""}NaN${x.coefficient || ""}`;
}

/** The whole part and the fraction, when `point` of the digits come before the point. */
function splitAt(digits: string, point: number): [string, string] {
  if (point <= 0) return ["0", "0".repeat(-point) + digits];
  return [digits.slice(0, point).padEnd(point, "0"), digits.slice(point)];
}

function exponentText(letter: string, exponent: number): string {
  return `${letter}${exponent < 0 ? "" : "+"}${exponent}`;
}

function needsExponent(x: PyDecimal, digits: string): boolean {
  return x.exponent > 0 || x.exponent + digits.length < -MAX_LEADING_ZEROS;
}

/** In `engineering` notation the exponent is a multiple of three. */
export function decimalToString(x: PyDecimal, capitals: number, engineering = false): string {
  const sign = x.negative ? "-" : "";
  if (!x.isFinite) return sign + specialText(x);
  const digits = `${x.magnitude}`;
  const natural = x.exponent + digits.length;
  let point = natural;
  if (needsExponent(x, digits)) {
    const lowest = x.isZero ? -1 : 1;
    point = engineering ? lowest + ((((natural - lowest) % 3) + 3) % 3) : 1;
  }
  const [whole, fraction] = splitAt(digits, point);
  const exponent = point === natural ? "" : exponentText(capitals ? "E" : "e", natural - point);
  return fraction === "" ? sign + whole + exponent : `${sign}${whole}.${fraction}${exponent}`;
}

/** Decimal's own dialect of the format spec. */
function parseSpec(text: string): FormatSpec {
  const match = FORMAT_SPEC.exec(text);
  const [, fill, align = "", sign, z, alternate, zero, width = -1, grouping, precision = -1, type] =
    match ?? [];
  if (match === null || (zero && align) || (grouping && type === "n"))
    throw valueError("invalid format string");
  return {
    fill: fill ?? (zero || " "),
    align: align as FormatSpec["align"],
    sign: sign as FormatSpec["sign"],
    noNegativeZero: z !== "",
    alternate: alternate !== "",
    zeroPad: zero !== "",
    width: Number(width),
    grouping: grouping as FormatSpec["grouping"],
    precision: Number(precision),
    type: type === "n" ? "g" : type,
  };
}

function roundToDigits(x: PyDecimal, count: number, context: PyContext): PyDecimal {
  const rounded = rescale(x, x.adjusted - count + 1, context.rounding);
  return rounded.adjusted > x.adjusted ? rescale(rounded, rounded.exponent + 1, context.rounding) : rounded;
}

function roundForSpec(x: PyDecimal, style: string, precision: number, context: PyContext): PyDecimal {
  if (style === "f" && precision >= 0) return rescale(x, 0 - precision, context.rounding);
  if (style === "f" && x.isZero && x.exponent > 0) return rescale(x, 0, context.rounding);
  if (precision < 0 || x.isZero) return x;
  if (style === "e") return roundToDigits(x, precision + 1, context);
  return digitCount(x.coefficient) > precision ? roundToDigits(x, Math.max(precision, 1), context) : x;
}

let latest: { text: string; spec: FormatSpec } | undefined;

export function formatDecimal(x: PyDecimal, specText: string, context: PyContext): string {
  if (specText !== latest?.text) latest = { text: specText, spec: parseSpec(specText) };
  const { spec } = latest;
  const { precision } = spec;
  const type = spec.type || (context.capitals ? "G" : "g");
  const percent = type === "%" ? "%" : "";
  if (!x.isFinite) {
    return layOutNumber(
      spec.zeroPad ? { ...spec, zeroPad: false, fill: " " } : spec,
      x.negative,
      "",
      "",
      specialText(x) + percent,
    );
  }
  const style = percent ? "f" : type.toLowerCase();
  const rounded = roundForSpec(
    percent ? new PyDecimal(x.negative, x.coefficient, x.exponent + 2) : x,
    style,
    precision,
    context,
  );
  const digits = `${rounded.magnitude}`;
  const natural = rounded.exponent + digits.length;
  let point = style === "e" || (style === "g" && needsExponent(rounded, digits)) ? 1 : natural;
  if (style === "e" && rounded.isZero && precision > 0) point -= precision;
  const [whole, fraction] = splitAt(digits, point);
  const exponent =
    style === "e" || point !== natural ? exponentText(type === style ? "e" : "E", natural - point) : "";
  const rest = (fraction || spec.alternate ? `.${fraction}` : "") + exponent + percent;
  return layOutNumber(spec, rounded.negative && !(spec.noNegativeZero && rounded.isZero), "", whole, rest);
}
