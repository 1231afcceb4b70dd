// `str.format`, and `format()` of a str.

import { indexError, keyError, valueError } from "../../core/errors.ts";
import { PyFloat } from "../../core/float.ts";
import { type Int, isExact, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { type Str, str, textValue } from "../../core/str.ts";
import { getAttr } from "../../protocols/attribute.ts";
import { getItem } from "../../protocols/sequence.ts";
import { asciiText, format, repr, toStr } from "../../protocols/text.ts";
import { codePointAt } from "../../unicode/text.ts";
import { formatFloat } from "../float/format.ts";
import { floatRepr } from "../float/to-string.ts";
import { formatInt } from "../int/format.ts";
import { countedStr, sliceText } from "../str/indexing.ts";
import { ParseCache } from "./cache.ts";
import {
  type Alignment,
  type FormatSpec,
  groupingError,
  padText,
  parseFormatSpec,
  unknownFormatCode,
} from "./spec.ts";
import { type Field, parseFieldName, parseTemplate } from "./template.ts";

function refusedOption(spec: FormatSpec): string | undefined {
  if (spec.sign !== "") return spec.sign === " " ? "Space" : "Sign";
  if (spec.noNegativeZero) return "Negative zero coercion (z)";
  if (spec.alternate) return "Alternate form (#)";
  return spec.align === "=" ? "'=' alignment" : undefined;
}

const strSpecs = new ParseCache<FormatSpec>();

function checked(spec: FormatSpec, self: Value): FormatSpec {
  if (spec.type !== "" && spec.type !== "s") throw unknownFormatCode(spec.type, self);
  if (spec.grouping !== "") throw groupingError(spec.grouping, "s");
  const refused = refusedOption(spec);
  if (refused !== undefined) throw valueError(`${refused} not allowed in string format specifier`);
  return spec;
}

export function parseStrSpec(text: string, self: Value): FormatSpec {
  return strSpecs.get(text) ?? strSpecs.add(text, checked(parseFormatSpec(text, self), self));
}

/** Cuts to the precision, and pads to the width. */
export function layOutStr(self: Str, spec: FormatSpec, defaultAlign: Alignment): Str {
  const isCut = spec.precision >= 0 && spec.precision < self.length;
  const length = isCut ? spec.precision : self.length;
  const text = padText(isCut ? sliceText(self, 0, length) : textValue(self), length, spec, defaultAlign);
  return countedStr(text, Math.max(length, spec.width));
}

export function formatStr(self: Str, specText: string): Str {
  return specText === "" ? toStr(self) : layOutStr(self, parseStrSpec(specText, self), "<");
}

/** `format(value, spec)`, without a look-up for the types whose `__format__` is known. */
export function formatAny(value: Value, spec: string): Str {
  if (typeof value === "string") return spec === "" ? value : formatStr(value, spec);
  if (typeof value === "number") return spec === "" ? `${value}` : formatInt(value, spec);
  if (isExact(value, PyFloat)) return spec === "" ? floatRepr(value.value) : formatFloat(value, spec);
  return spec === "" && (typeof value === "boolean" || value === None) ? toStr(value) : format(value, spec);
}

function convert(value: Value, conversion: string): Value {
  if (conversion === "r") return repr(value);
  if (conversion === "s") return toStr(value);
  if (conversion === "a") return asciiText(value);
  const code = codePointAt(conversion, 0);
  throw valueError(
    `Unknown conversion specifier ${code > 32 && code < 127 ? conversion : `\\x${code.toString(16)}`}`,
  );
}

/** One call of `format` or `format_map`. */
class Rendering {
  private nextPosition = 0;
  private isNumberedByHand = false;
  /** How many more units than characters the fields have had. */
  surplus = 0;

  constructor(
    private readonly args: Value[] | undefined,
    private readonly mapping: Value | undefined,
  ) {}

  /** A spec may hold fields, but theirs may not. */
  render(template: string, depth: number): string {
    if (depth > 1) throw valueError("Max string recursion exceeded");
    const { items, fault } = parseTemplate(template);
    let result = "";
    for (let i = 0; i < items.length; i++) {
      const { literal, field } = items[i];
      result += literal;
      if (field === undefined) continue;
      const found = this.valueOf(field);
      const value = field.conversion === undefined ? found : convert(found, field.conversion);
      const shown = formatAny(value, field.isNested ? this.render(field.spec, depth + 1) : field.spec);
      if (typeof shown !== "string" && depth === 0) this.surplus += shown.text.length - shown.length;
      result += textValue(shown);
    }
    if (fault !== undefined) throw valueError(fault);
    return result;
  }

  private valueOf(field: Field): Value {
    field.path ??= parseFieldName(field.name);
    const { first, items, fault } = field.path;
    let value =
      typeof first === "string" && first !== "" ? this.named(str(first)) : this.positional(first as Int | "");
    for (let i = 0; i < items.length; i++) {
      const { isAttribute, key } = items[i];
      value = isAttribute
        ? getAttr(value, key as string)
        : getItem(value, typeof key === "string" ? str(key) : key);
    }
    if (fault !== undefined) throw valueError(fault);
    return value;
  }

  private named(name: Str): Value {
    if (this.mapping === undefined) throw keyError(name);
    return getItem(this.mapping, name);
  }

  private positional(given: Int | ""): Value {
    if (given === "" && this.isNumberedByHand) {
      throw valueError("cannot switch from manual field specification to automatic field numbering");
    }
    if (given !== "" && this.nextPosition > 0) {
      throw valueError("cannot switch from automatic field numbering to manual field specification");
    }
    this.isNumberedByHand = given !== "";
    const position = given === "" ? this.nextPosition++ : given;
    if (this.args === undefined) throw valueError("Format string contains positional fields");
    if (position < this.args.length) return this.args[position as number];
    throw indexError(`Replacement index ${position} out of range for positional args tuple`);
  }
}

/** `format_map` has no `args`. */
export function formatTemplate(template: Str, args: Value[] | undefined, mapping: Value | undefined): Str {
  const rendering = new Rendering(args, mapping);
  const text = rendering.render(textValue(template), 0);
  return typeof template === "string" ? countedStr(text, text.length - rendering.surplus) : str(text);
}
