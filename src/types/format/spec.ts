// The format specification mini-language: parsing, padding and digit grouping
// (Python/formatter_unicode.c). Each type's `__format__` supplies the text to be laid out.

import { valueError } from "../../core/errors.ts";
import type { PyException } from "../../core/exception.ts";
import type { Value } from "../../core/object.ts";
import { type Str, str } from "../../core/str.ts";
import { typeName } from "../../core/type-of.ts";
import { decimalValue, isDecimal } from "../../unicode/character-type.ts";
import { characterOf, codePointAt, lengthOf, unitsOf } from "../../unicode/text.ts";
import { padding } from "../str/justify.ts";
import { ParseCache } from "./cache.ts";

export type Alignment = "<" | ">" | "^" | "=";

/** `[[fill]align][sign][z][#][0][width][grouping][.precision][type]`. What is absent is "" or -1. */
export interface FormatSpec {
  /** A space by default, and "0" after the `0` flag. */
  readonly fill: string;
  readonly align: Alignment | "";
  readonly sign: "+" | "-" | " " | "";
  readonly noNegativeZero: boolean;
  readonly alternate: boolean;
  /** The `0` flag, under which a number's default alignment is "=". */
  readonly zeroPad: boolean;
  readonly width: number;
  readonly grouping: "," | "_" | "";
  readonly precision: number;
  readonly type: string;
}

const parsedSpecs = new ParseCache<FormatSpec>();

/** `subject` is only named in an error. */
export function parseFormatSpec(text: string, subject: Value): FormatSpec {
  return parsedSpecs.get(text) ?? parsedSpecs.add(text, new SpecReader(text).read(subject));
}

class SpecReader {
  private position = 0;

  constructor(private readonly text: string) {}

  read(subject: Value): FormatSpec {
    const { text } = this;
    this.position = text === "" ? 0 : unitsOf(text.charCodeAt(0));
    let fill = text.slice(0, this.position);
    let align = this.take<Alignment>("<>^=");
    if (align === "") {
      fill = "";
      this.position = 0;
      align = this.take<Alignment>("<>^=");
    }
    const sign = this.take<FormatSpec["sign"]>("+- ");
    const noNegativeZero = this.take("z") !== "";
    const alternate = this.take("#") !== "";
    const zeroPad = fill === "" && this.take("0") !== "";
    fill ||= zeroPad ? "0" : " ";
    const width = this.number();
    const grouping = this.take<FormatSpec["grouping"]>(",_");
    if (grouping !== "" && this.take(grouping === "," ? "_" : ",") !== "") {
      throw valueError("Cannot specify both ',' and '_'.");
    }
    const hasPrecision = this.take(".") !== "";
    const precision = hasPrecision ? this.number() : -1;
    if (hasPrecision && precision < 0) throw valueError("Format specifier missing precision");
    const type = text.slice(this.position);
    if (lengthOf(type) > 1) {
      throw valueError(`Invalid format specifier '${text}' for object of type '${typeName(subject)}'`);
    }
    if (grouping !== "" && !(grouping === "_" ? "deEfFgG%boxX" : "deEfFgG%").includes(type)) {
      throw groupingError(grouping, type);
    }
    return { fill, align, sign, noNegativeZero, alternate, zeroPad, width, grouping, precision, type };
  }

  private take<Choice extends string>(choices: string): Choice | "" {
    const next = this.text.charAt(this.position);
    if (next === "" || !choices.includes(next)) return "";
    this.position++;
    return next as Choice;
  }

  /** A run of decimal digits in any script, or -1 if there is none. */
  private number(): number {
    let value = -1;
    while (this.position < this.text.length) {
      const codePoint = codePointAt(this.text, this.position);
      const digit = decimalValue(codePoint);
      if (digit < 0) break;
      value = Math.max(value, 0) * 10 + digit;
      if (value >= 2 ** 63) throw valueError("Too many decimal digits in format string");
      this.position += unitsOf(codePoint);
    }
    return value;
  }
}

function quotedCode(type: string): string {
  const code = codePointAt(type, 0);
  return code > 32 && code < 128 ? `'${characterOf(code)}'` : `'\\x${code.toString(16)}'`;
}

export function groupingError(grouping: string, type: string): PyException {
  return valueError(`Cannot specify '${grouping}' with ${quotedCode(type)}.`);
}

export function unknownFormatCode(type: string, subject: Value): PyException {
  return valueError(`Unknown format code ${quotedCode(type)} for object of type '${typeName(subject)}'`);
}

/** Pads `text`, which has `length` characters, to the spec's width. */
export function padText(text: string, length: number, spec: FormatSpec, defaultAlign: Alignment): string {
  const missing = spec.width - length;
  if (missing <= 0) return text;
  const align = spec.align || defaultAlign;
  if (align === "<") return text + padding(spec.fill, missing);
  if (align !== "^") return padding(spec.fill, missing) + text;
  const before = Math.floor(missing / 2);
  return padding(spec.fill, before) + text + padding(spec.fill, missing - before);
}

/** The str for ASCII text that has been padded by this spec. */
export function paddedStr(text: string, { fill }: FormatSpec): Str {
  return fill.length === 1 ? text : str(text);
}

/** `layOutNumber`, for ASCII text that has its own sign if it is negative, and no prefix. */
export function layOutSigned(text: string, isNegative: boolean, spec: FormatSpec): string {
  if (spec.grouping === "" && spec.sign === "" && !isNegative) return padText(text, text.length, spec, ">");
  const start = isNegative ? 1 : 0;
  let end = start;
  while (end < text.length && isDecimal(text.charCodeAt(end))) end++;
  return layOutNumber(spec, isNegative, "", text.slice(start, end), text.slice(end));
}

/**
 * Lays out a number as sign, `prefix` ("0x"), `digits` (the whole part, which is grouped) and `rest`
 * (".25e+10", "%"). What has no digits, such as "inf" or a `c` character, goes in `rest` alone.
 */
export function layOutNumber(
  spec: FormatSpec,
  negative: boolean,
  prefix: string,
  digits: string,
  rest: string,
): string {
  const lead = (negative ? "-" : spec.sign === "-" ? "" : spec.sign) + prefix;
  const align = spec.align || (spec.zeroPad ? "=" : ">");
  const room = spec.width - lead.length - lengthOf(rest);
  let whole = digits;
  if (spec.grouping !== "" && digits !== "") {
    const size = spec.type !== "" && "boxX".includes(spec.type) ? 4 : 3;
    whole = groupDigits(digits, spec.grouping, size, align === "=" && spec.fill === "0" ? room : 0);
  }
  const missing = room - whole.length;
  if (missing <= 0) return lead + whole + rest;
  if (align === "=") return lead + padding(spec.fill, missing) + whole + rest;
  return padText(lead + whole + rest, spec.width - missing, spec, align);
}

/** Leading zeros bring the result to `minimumWidth`, or one past it rather than start with a separator. */
function groupDigits(digits: string, separator: string, size: number, minimumWidth: number): string {
  const zeros = minimumWidth - Math.floor((minimumWidth - 1) / (size + 1)) - digits.length;
  const padded = zeros > 0 ? padding("0", zeros) + digits : digits;
  let end = padded.length % size || size;
  let grouped = padded.slice(0, end);
  for (; end < padded.length; end += size) grouped += separator + padded.slice(end, end + size);
  return grouped;
}
