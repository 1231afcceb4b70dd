// `template % values` (PyUnicode_Format and _PyBytes_FormatEx). For bytes, the template and the
// result are Latin-1 text.

import { PyByteArray, PyBytes } from "../../core/bytes.ts";
import { ignoring, overflowError, typeError, valueError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { intValue, isInt } from "../../core/int.ts";
import { type Int, isExact, type Value } from "../../core/object.ts";
import { isStr, type Str, str, textValue } from "../../core/str.ts";
import { PyTuple } from "../../core/tuple.ts";
import { typeName, typeOf } from "../../core/type-of.ts";
import { hasBuffer } from "../../protocols/buffer.ts";
import { returnedInt, toDouble, toIndex } from "../../protocols/convert.ts";
import { getItem, isMapping } from "../../protocols/sequence.ts";
import { ascii, repr, toStr } from "../../protocols/text.ts";
import { characterOf, codePointAt, lengthOf, MAX_CODE_POINT } from "../../unicode/text.ts";
import { callBytesMethod, contentOf } from "../bytes/convert.ts";
import { latin1Text } from "../bytes/raw.ts";
import { CONVERTERS } from "../define/converters.ts";
import { ALTERNATE_FORM, doubleToString, type FloatStyle } from "../float/to-string.ts";
import { intDigits, intToDecimal } from "../int/text.ts";
import { countedStr } from "../str/indexing.ts";
import { type Directive, FROM_ARGUMENT, parsePercentTemplate, UNCLOSED_KEY } from "./percent-template.ts";
import { type FormatSpec, layOutNumber, layOutSigned, padText } from "./spec.ts";
import { layOutStr } from "./str-format.ts";

/** The right operand: a tuple's items in turn, or one value, which a key may pick from a mapping. */
class Arguments {
  private items: Value[];
  private used = 0;

  constructor(
    private readonly values: Value,
    private readonly forBytes: boolean,
  ) {
    this.items = values instanceof PyTuple ? values.items : [values];
  }

  private get isMapping(): boolean {
    const { values } = this;
    const isBytes = values instanceof PyBytes || values instanceof PyByteArray;
    return isMapping(values) && !(values instanceof PyTuple || isStr(values) || (this.forBytes && isBytes));
  }

  select(key: string, fault: string | undefined): void {
    if (!this.isMapping) throw typeError("format requires a mapping");
    if (fault === UNCLOSED_KEY) throw valueError(fault);
    this.items = [getItem(this.values, this.forBytes ? new PyBytes(key) : str(key))];
    this.used = 0;
  }

  next(): Value {
    if (this.used === this.items.length) throw typeError("not enough arguments for format string");
    return this.items[this.used++];
  }

  nextSize(kind: "ssize" | "int"): number {
    const value = this.next();
    if (!isInt(value)) throw typeError("* wants int");
    return CONVERTERS[kind](value, "");
  }

  checkAllUsed(): void {
    if (this.used === this.items.length || this.isMapping) return;
    throw typeError(`not all arguments converted during ${this.forBytes ? "bytes" : "string"} formatting`);
  }
}

function completeSpec(spec: FormatSpec, args: Arguments): FormatSpec {
  if (spec.width !== FROM_ARGUMENT && spec.precision !== FROM_ARGUMENT) return spec;
  const width = spec.width === FROM_ARGUMENT ? args.nextSize("ssize") : spec.width;
  const precision = spec.precision === FROM_ARGUMENT ? Math.max(args.nextSize("int"), 0) : spec.precision;
  return width < 0
    ? { ...spec, width: -width, precision, align: "<", fill: " " }
    : { ...spec, width, precision };
}

function integerOf(value: Value, type: string): Int {
  if (typeof value === "number") return value;
  if (isInt(value)) return intValue(value);
  const isDecimal = "diu".includes(type);
  const { nb_int } = typeOf(value);
  const integer = ignoring(Exc.TypeError, () =>
    isDecimal && nb_int ? returnedInt(nb_int(value), "__int__") : toIndex(value),
  );
  if (integer !== undefined) return integer;
  throw typeError(
    `%${type} format: ${isDecimal ? "a real number" : "an integer"} is required, not ${typeName(value)}`,
  );
}

function formatInteger(value: Int, spec: FormatSpec, radix: 8 | 10 | 16): string {
  if (radix === 10 && spec.precision < 0) return layOutSigned(intToDecimal(value), value < 0, spec);
  if (spec.precision > 2 ** 31 - 4) throw overflowError("precision too large");
  const magnitude = value < 0 ? -value : value;
  let digits = intDigits(magnitude, radix);
  if (spec.type === "X") digits = digits.toUpperCase();
  if (spec.precision > digits.length) digits = digits.padStart(spec.precision, "0");
  return layOutNumber(spec, value < 0, spec.alternate && radix !== 10 ? `0${spec.type}` : "", digits, "");
}

function formatFloat(value: Value, spec: FormatSpec, forBytes: boolean): string {
  const double = forBytes ? ignoring(Exc.Exception, () => toDouble(value)) : toDouble(value);
  if (double === undefined) throw typeError(`float argument required, not ${typeName(value)}`);
  const precision = spec.precision < 0 ? 6 : spec.precision;
  const text = doubleToString(
    double,
    spec.type as FloatStyle,
    precision,
    spec.alternate ? ALTERNATE_FORM : 0,
  );
  return layOutSigned(text, !(double > 0) && text[0] === "-", spec);
}

function characterFor(value: Value, forBytes: boolean): string {
  if (!forBytes && isStr(value) && value.length === 1) return textValue(value);
  const isBytes = value instanceof PyBytes || value instanceof PyByteArray;
  if (forBytes && isBytes && value.bytes.length === 1) return latin1Text(value.bytes);
  const code = ignoring(Exc.TypeError, () => toIndex(value));
  if (code === undefined) {
    throw typeError(
      forBytes ? "%c requires an integer in range(256) or a single byte" : "%c requires int or char",
    );
  }
  if (code >= 0 && code <= (forBytes ? 0xff : MAX_CODE_POINT)) return characterOf(Number(code));
  throw overflowError(`%c arg not in range(${forBytes ? "256" : "0x110000"})`);
}

function bytesFor(value: Value): string {
  if (isExact(value, PyBytes)) return value.toText();
  const source =
    value instanceof PyBytes || value instanceof PyByteArray ? value : (callBytesMethod(value) ?? value);
  if (hasBuffer(source)) return latin1Text(contentOf(source));
  throw typeError(
    `%b requires a bytes-like object, or an object that implements __bytes__, not '${typeName(value)}'`,
  );
}

function formatText(value: Str, spec: FormatSpec): Str {
  return typeof value === "string" && spec.width <= 0 && spec.precision < 0
    ? value
    : layOutStr(value, spec, ">");
}

/** Undefined for a type character that means nothing. */
function formatValue(value: Value, spec: FormatSpec, forBytes: boolean): Str | undefined {
  switch (spec.type) {
    case "s":
      return formatText(forBytes ? bytesFor(value) : toStr(value), spec);
    case "d":
    case "i":
    case "u":
      return formatInteger(integerOf(value, forBytes && spec.type === "i" ? "d" : spec.type), spec, 10);
    case "f":
    case "F":
    case "e":
    case "E":
    case "g":
    case "G":
      return formatFloat(value, spec, forBytes);
    case "r":
    case "a":
      return formatText(forBytes || spec.type === "a" ? ascii(value) : repr(value), spec);
    case "x":
    case "X":
    case "o":
      return formatInteger(integerOf(value, spec.type), spec, spec.type === "o" ? 8 : 16);
    case "c":
      return str(padText(characterFor(value, forBytes), 1, spec, ">"));
    default:
      return forBytes && spec.type === "b" ? formatText(bytesFor(value), spec) : undefined;
  }
}

function unsupportedType(template: string, { spec, index }: Directive, forBytes: boolean): never {
  const code = codePointAt(spec.type, 0);
  const shown = forBytes || (code >= 31 && code <= 126) ? spec.type : "?";
  const position = lengthOf(template.slice(0, index));
  throw valueError(`unsupported format character '${shown}' (0x${code.toString(16)}) at index ${position}`);
}

export function formatPercent(source: Str, values: Value, forBytes: boolean): Str {
  const template = textValue(source);
  const { directives, tail } = parsePercentTemplate(template);
  const args = new Arguments(values, forBytes);
  let result = "";
  // How many more units than characters the values have had.
  let surplus = 0;
  for (let i = 0; i < directives.length; i++) {
    const directive = directives[i];
    if (directive.key !== undefined) args.select(directive.key, directive.fault);
    const spec = completeSpec(directive.spec, args);
    if (directive.fault !== undefined) throw valueError(directive.fault);
    const shown = formatValue(args.next(), spec, forBytes) ?? unsupportedType(template, directive, forBytes);
    if (typeof shown !== "string") surplus += shown.text.length - shown.length;
    result = result + directive.literal + textValue(shown);
  }
  args.checkAllUsed();
  result += tail;
  return typeof source === "string" ? countedStr(result, result.length - surplus) : str(result);
}
