// A double as text: `repr` and the e, f and g styles (PyOS_double_to_string in Python/pystrtod.c).

import {
  type Digits,
  EXACT_POWERS_OF_TEN,
  fixedDigits,
  scaleToInteger,
  shortestDigits,
  significantDigits,
} from "./digits.ts";

/** `r` is the shortest text that reads back as the same double. */
export type FloatStyle = "e" | "E" | "f" | "F" | "g" | "G" | "r";

/** Flag: keep the point, and in the g style the zeros after it (`#`). */
export const ALTERNATE_FORM = 1;
/** Flag: write an integer as `1.0`. */
export const ADD_DOT_ZERO = 2;
/** Flag: drop the sign of a result that rounds to zero (`z`). */
export const NO_NEGATIVE_ZERO = 4;

const ZERO = 48;
const POINT_AND_ZEROS = [".", ".0", ".00", ".000", ".0000", ".00000", ".000000", ".0000000", ".00000000"];

export function floatRepr(x: number): string {
  const magnitude = Math.abs(x);
  if (magnitude >= 1e-4 && magnitude < 1e16) return Number.isInteger(x) ? `${x}.0` : `${x}`;
  return doubleToString(x, "r", 0, ADD_DOT_ZERO);
}

/** The text starts with `-` for a negative number, and has no other sign or padding. */
export function doubleToString(x: number, style: FloatStyle, precision: number, flags = 0): string {
  const fixed = style === "f" && (flags & ~ADD_DOT_ZERO) === 0 ? shortFixed(x, precision) : undefined;
  return fixed ?? anyToString(x, style, precision, flags);
}

/** The usual case of the f style, in which all the digits make one small integer. */
function shortFixed(x: number, places: number): string | undefined {
  const magnitude = Math.abs(x);
  if (!(places < 10 && magnitude * EXACT_POWERS_OF_TEN[places] < 1e15)) return undefined;
  const scale = EXACT_POWERS_OF_TEN[places];
  const scaled = Number(scaleToInteger(magnitude, places));
  const whole = Math.floor(scaled / scale);
  const signed = x < 0 || 1 / x < 0 ? `-${whole}` : `${whole}`;
  if (places === 0) return signed;
  const fraction = `${(scaled - whole * scale) | 0}`;
  return `${signed}${POINT_AND_ZEROS[places - fraction.length]}${fraction}`;
}

function anyToString(x: number, style: FloatStyle, precision: number, flags: number): string {
  if (style === "E" || style === "F" || style === "G") {
    return doubleToString(x, style.toLowerCase() as FloatStyle, precision, flags).toUpperCase();
  }
  if (Number.isNaN(x)) return "nan";
  if (!Number.isFinite(x)) return x < 0 ? "-inf" : "inf";
  const text = magnitudeToString(Math.abs(x), style, precision, flags);
  const negative = x < 0 || 1 / x < 0;
  return negative && !(flags & NO_NEGATIVE_ZERO && Number(text) === 0) ? `-${text}` : text;
}

function magnitudeToString(x: number, style: FloatStyle, precision: number, flags: number): string {
  const keepPoint = (flags & ALTERNATE_FORM) !== 0;
  if (style === "f") return positional(fixedDigits(x, precision), precision, keepPoint);
  if (style === "e") return scientific(significantDigits(x, precision + 1), precision, keepPoint);

  const wanted = Math.max(precision, 1);
  const rounded = style === "r" ? shortestDigits(x) : withoutFinalZeros(significantDigits(x, wanted));
  const shown = style === "g" && keepPoint ? wanted : rounded.digits.length;
  const fewestPlaces = flags & ADD_DOT_ZERO ? 1 : 0;
  const widest = style === "r" ? 16 : wanted - fewestPlaces;
  if (rounded.point <= -4 || rounded.point > widest) return scientific(rounded, shown - 1, keepPoint);
  return positional(rounded, Math.max(shown - rounded.point, fewestPlaces), keepPoint);
}

function withoutFinalZeros({ digits, point }: Digits): Digits {
  let end = digits.length;
  while (end > 1 && digits.charCodeAt(end - 1) === ZERO) end--;
  return { digits: digits.slice(0, end), point };
}

function positional({ digits, point }: Digits, places: number, keepPoint: boolean): string {
  const whole = point > 0 ? digits.slice(0, point).padEnd(point, "0") : "0";
  if (places === 0) return keepPoint ? `${whole}.` : whole;
  const fraction = point >= 0 ? digits.slice(point) : "0".repeat(-point) + digits;
  return `${whole}.${fraction.padEnd(places, "0")}`;
}

function scientific({ digits, point }: Digits, places: number, keepPoint: boolean): string {
  const exponent = Math.abs(point - 1);
  const significand = positional({ digits, point: 1 }, places, keepPoint);
  return `${significand}e${point < 1 ? "-" : "+"}${exponent < 10 ? "0" : ""}${exponent}`;
}
