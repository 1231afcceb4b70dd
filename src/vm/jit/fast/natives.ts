// Calls straight into a native function's TypeScript, with its arguments matched at translation time.

import type { Native, PyBuiltin, PySlotWrapper } from "../../../core/descriptors.ts";
import { inlineProperty } from "../../../core/instance-attributes.ts";
import type { Keywords } from "../../../core/object.ts";
import { None } from "../../../core/singletons.ts";
import { objectType, type PyType } from "../../../core/type.ts";
import { CONVERTERS } from "../../../types/define/converters.ts";
import { NativeFunction } from "../../../types/define/native.ts";
import type { Parameter } from "../../../types/define/signature.ts";
import { checkSubtype, type HasNative, tp_new_wrapper } from "../../../types/define/type.ts";
import type { Builder } from "../builder.ts";
import { Kind } from "../kinds.ts";
import { type Operand, property, quote } from "../operand.ts";
import { Route, shortcutProperty } from "../routes.ts";
import { expectType } from "./exact-type.ts";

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

export function keywordsOf(b: Builder): string {
  return b.instruction.keywords === undefined ? "undefined" : b.constant(b.instruction.keywords);
}

/** `tp_call` of a static type. */
export function callNativeObject(b: Builder, callee: Operand, type: PyType, args: Operand[]): boolean {
  const { tp_call } = type;
  if (tp_call === undefined || !expectType(b, callee, type)) return false;
  if (callNative(b, (tp_call as HasNative).native, callee.js, args, b.instruction.keywords)) return true;
  const values = args.map((operand) => b.value(operand)).join(", ");
  return b.pushCall(`${b.constant(tp_call)}(${callee.js}, [${values}], ${keywordsOf(b)})`);
}

/** `object.__setattr__(owner, "name", item)`. */
export function callSlotWrapper(b: Builder, wrapper: PySlotWrapper, args: Operand[]): boolean {
  if (
    wrapper !== objectType.lookup("__setattr__") ||
    args.length !== 3 ||
    b.instruction.keywords !== undefined
  )
    return false;
  const name = b.factOf(args[1]).constant;
  if (typeof name !== "string") return false;
  const [owner, , item] = args.map((operand) => b.value(operand));
  const isSettable = `${property(owner, shortcutProperty(Route.SETTABLE, name))} === true`;
  const generic = `rt.setThrough(${b.constant(wrapper)}, ${owner}, ${quote(name)}, ${item});`;
  b.emit(
    `${b.position()} if (${isSettable}) ${property(owner, inlineProperty(name))} = ${item}; else ${generic}`,
  );
  return b.push(b.literal(None));
}

/** `T.__new__(cls, ...)`, for a static type. */
export function callStaticNew(b: Builder, { native, self }: PyBuiltin, [cls, ...args]: Operand[]): boolean {
  if (native !== tp_new_wrapper || cls === undefined || b.instruction.keywords !== undefined) return false;
  const { tp_new } = self as PyType;
  const subtype = `${b.constant(checkSubtype)}(${b.constant(self)}, ${b.value(cls)})`;
  if (callNative(b, (tp_new as HasNative).native, subtype, args, undefined)) return true;
  return b.pushCall(
    `${b.constant(tp_new)}(${subtype}, [${args.map((operand) => b.value(operand)).join(", ")}], undefined)`,
  );
}
