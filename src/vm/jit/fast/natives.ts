// Calls straight into a native function's TypeScript, with its arguments matched at translation time.

import type { Native } from "../../../core/descriptors.ts";
import type { Keywords } from "../../../core/object.ts";
import { CONVERTERS } from "../../../types/define/converters.ts";
import { NativeFunction } from "../../../types/define/native.ts";
import type { Parameter } from "../../../types/define/signature.ts";
import type { Builder } from "../builder.ts";
import { Kind } from "../kinds.ts";
import { type Operand, quote } from "../operand.ts";

/** The arguments for each named parameter, and those for `*args`; undefined if the call is faulty. */
function match(
  native: NativeFunction,
  args: Operand[],
  keywords: Keywords,
): [(Operand | undefined)[], Operand[]] | undefined {
  const { parameters, positional, positionalOnly, hasVarargs } = native.signature;
  const given = args.length - (keywords?.length ?? 0);
  if (given > positional && !hasVarargs) return undefined;
  const matched = parameters.map((_, i) => (i < given && i < positional ? args[i] : undefined));
  for (const [i, keyword] of (keywords ?? []).entries()) {
    const index = parameters.findIndex(({ name }) => name === keyword);
    if (index < positionalOnly || matched[index] !== undefined) return undefined;
    matched[index] = args[given + i];
  }
  if (parameters.some(({ isRequired }, i) => isRequired && matched[i] === undefined)) return undefined;
  return [matched, args.slice(positional, given)];
}

function converted(
  b: Builder,
  { convert, label, fallback }: Parameter,
  argument: Operand | undefined,
): string {
  if (argument === undefined)
    return typeof fallback === "number" || fallback === undefined ? `${fallback}` : b.constant(fallback);
  if (convert === CONVERTERS.double && argument.isDouble) return argument.js;
  const js = b.value(argument);
  if (convert === undefined) return js;
  const slow = `${b.constant(convert)}(${js}, ${quote(label)})`;
  const takesNumber = [
    CONVERTERS.ssize,
    CONVERTERS.index,
    CONVERTERS.bound,
    CONVERTERS.position,
    CONVERTERS.double,
  ].some((each) => each === convert);
  if (takesNumber && b.is(argument, Kind.NUMBER)) return js;
  return convert === CONVERTERS.str && b.is(argument, Kind.STR) ? js : slow;
}

/** The call as an expression, if it is one that `NativeFunction.call` would accept. */
export function nativeCall(
  b: Builder,
  native: Native | undefined,
  self: string,
  args: Operand[],
  keywords: Keywords,
): string | undefined {
  const matched = native instanceof NativeFunction ? match(native, args, keywords) : undefined;
  if (matched === undefined || !(native instanceof NativeFunction)) return undefined;
  const { parameters, positional, hasVarargs, hasVarkeywords } = native.signature;
  const values = parameters.map((parameter, i) => converted(b, parameter, matched[0][i]));
  if (hasVarargs)
    values.splice(positional, 0, `[${matched[1].map((operand) => b.value(operand)).join(", ")}]`);
  if (hasVarkeywords) values.push("undefined");
  if (native.takesSelf) values.unshift(self);
  return `${b.constant(native.implementation)}(${values.join(", ")})`;
}

export function callNative(
  b: Builder,
  native: Native | undefined,
  self: string,
  args: Operand[],
  keywords: Keywords,
): boolean {
  const expression = nativeCall(b, native, self, args, keywords);
  return expression !== undefined && b.pushCall(`${expression} ?? rt.None`);
}
