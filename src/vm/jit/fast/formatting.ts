// f-strings. A constant spec is parsed and checked here, once.

import { FormatFlag } from "../../../compiler/opcodes.ts";
import { ignoring } from "../../../core/errors.ts";
import { Exc } from "../../../core/exception.ts";
import { None } from "../../../core/singletons.ts";
import { formatDouble, parseFloatSpec } from "../../../types/float/format.ts";
import { floatRepr } from "../../../types/float/to-string.ts";
import { type FormatSpec, padText } from "../../../types/format/spec.ts";
import { parseStrSpec } from "../../../types/format/str-format.ts";
import { layOutInt, parseIntSpec } from "../../../types/int/format.ts";
import { quoteText } from "../../../types/str/repr.ts";
import type { Builder } from "../builder.ts";
import { Kind, widen, within } from "../kinds.ts";
import type { Operand } from "../operand.ts";
import { asDouble } from "./floats.ts";
import { likely } from "./likely.ts";

/** An expression for `str(operand)`, if its kinds make that a JS string without running any Python. */
export function plainText(b: Builder, operand: Operand, kinds: Kind): string | undefined {
  if (kinds === Kind.STR) return b.expect(operand, kinds);
  if (kinds === Kind.FLOAT) return `${b.constant(floatRepr)}(${asDouble(b, operand, kinds)})`;
  return within(kinds, Kind.NUMBER | Kind.STR) ? `"" + ${b.expect(operand, widen(kinds))}` : undefined;
}

/** A faulty spec is left to raise when the instruction runs. */
function tryParse(parse: typeof parseStrSpec, text: string): FormatSpec | undefined {
  return ignoring(Exc.ValueError, () => parse(text, None));
}

function laidOut(b: Builder, operand: Operand, kinds: Kind, specText: string): string | undefined {
  if (kinds === Kind.FLOAT) {
    const spec = tryParse(parseFloatSpec, specText);
    return spec && `${b.constant(formatDouble)}(${asDouble(b, operand, kinds)}, ${b.constant(spec)})`;
  }
  if (within(kinds, Kind.INT)) {
    const spec = tryParse(parseIntSpec, specText);
    if (spec === undefined || spec.type === "c") return undefined;
    return `${b.constant(layOutInt)}(${b.expect(operand, widen(kinds))}, ${b.constant(spec)})`;
  }
  return kinds === Kind.STR ? padded(b, () => b.expect(operand, kinds), specText) : undefined;
}

function padded(b: Builder, makeText: () => string | undefined, specText: string): string | undefined {
  const spec = tryParse(parseStrSpec, specText);
  const text = spec && spec.precision < 0 ? makeText() : undefined;
  return text && `${b.constant(padText)}(e = ${text}, e.length, ${b.constant(spec)}, "<")`;
}

export function formatValue(b: Builder, flags: number): boolean {
  const spec = flags & FormatFlag.HAS_SPEC ? b.factOf(b.pop()).constant : "";
  const conversion = flags & ~FormatFlag.HAS_SPEC;
  const operand = b.pop();
  const kinds = likely(b, operand, b.site?.left);
  if (typeof spec !== "string" || conversion === FormatFlag.ASCII) return false;
  const isQuoted = conversion === FormatFlag.REPR && (kinds & Kind.STR) !== 0;
  if (isQuoted && kinds !== Kind.STR) return false;
  const converted = () =>
    isQuoted ? `${b.constant(quoteText)}(${b.expect(operand, kinds)})` : plainText(b, operand, kinds);
  const text =
    spec === "" ? converted() : conversion ? padded(b, converted, spec) : laidOut(b, operand, kinds, spec);
  if (text === undefined) return false;
  if (text === operand.js) return b.push(operand);
  return spec === "" && !isQuoted ? b.push(b.bind(text, Kind.STR)) : b.pushCall(text, Kind.STR);
}

export function buildString(b: Builder, count: number): boolean {
  const parts = b.popMany(count);
  if (count === 0) return false;
  const values = parts.map((part) => b.value(part));
  const unsure = values.filter((_, i) => !b.is(parts[i], Kind.STR));
  if (unsure.length === 0) return b.pushCall(values.join(" + "), Kind.STR);
  const arePlain = unsure.map((js) => `typeof ${js} === "string"`).join(" && ");
  return b.pushCall(
    `${arePlain} ? ${values.join(" + ")} : rt.buildString([${values.join(", ")}])`,
    Kind.STR | Kind.OTHER,
  );
}
