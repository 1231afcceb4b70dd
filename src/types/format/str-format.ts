// `str.format`, and `format()` of a str.

import { indexError, keyError, valueError } from "../../core/errors.ts";
import type { Int, Value } from "../../core/object.ts";
import { type Str, str, textValue } from "../../core/str.ts";
import { getAttr } from "../../protocols/attribute.ts";
import { getItem } from "../../protocols/sequence.ts";
import { asciiText, format, repr, toStr } from "../../protocols/text.ts";
import { codePointAt } from "../../unicode/text.ts";
import { countedStr, sliceText } from "../str/indexing.ts";
import { type FormatSpec, groupingError, padText, parseFormatSpec, unknownFormatCode } from "./spec.ts";
import { type Field, parseFieldName, parseTemplate } from "./template.ts";

function refusedOption(spec: FormatSpec): string | undefined {
  if (spec.sign !== "") return spec.sign === " " ? "Space" : "Sign";
  if (spec.noNegativeZero) return "Negative zero coercion (z)";
  if (spec.alternate) return "Alternate form (#)";
  return spec.align === "=" ? "'=' alignment" : undefined;
}

export function formatStr(self: Str, specText: string): Str {
  if (specText === "") return toStr(self);
  const spec = parseFormatSpec(specText, self);
  if (spec.type !== "" && spec.type !== "s") throw unknownFormatCode(spec.type, self);
  if (spec.grouping !== "") throw groupingError(spec.grouping, "s");
  const refused = refusedOption(spec);
  if (refused !== undefined) throw valueError(`${refused} not allowed in string format specifier`);
  const length = spec.precision < 0 ? self.length : Math.min(spec.precision, self.length);
  return countedStr(padText(sliceText(self, 0, length), length, spec, "<"), Math.max(length, spec.width));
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
      result += textValue(format(value, field.isNested ? this.render(field.spec, depth + 1) : field.spec));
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
export function formatTemplate(
  template: string,
  args: Value[] | undefined,
  mapping: Value | undefined,
): string {
  return new Rendering(args, mapping).render(template, 0);
}
