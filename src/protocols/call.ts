// Calling (Objects/call.c). Arguments travel as in CPython's vectorcall: one array, with the values
// of the keyword arguments last and their names beside it. The callee may keep the array, but not
// change it.

import { concatenated } from "../core/arrays.ts";
import { callProbe } from "../core/call-probe.ts";
import { PyBuiltin } from "../core/descriptors.ts";
import { PyDict } from "../core/dict.ts";
import { typeError } from "../core/errors.ts";
import { PyFunction, PyMethod } from "../core/function.ts";
import type { Keywords, Value } from "../core/object.ts";
import { isStr, str, textValue } from "../core/str.ts";
import { orThrow } from "../core/thread.ts";
import { typeOf } from "../core/type-of.ts";
import { bindArguments } from "./bind.ts";

/** `PyObject_Vectorcall`. */
export function call(callable: Value, args: Value[], keywords?: Keywords): Value {
  return orThrow(tryCall(callable, args, keywords));
}

/** `call`, except that an exception from a Python function is left in `thread.raised`, not thrown. */
export function tryCall(callable: Value, args: Value[], keywords: Keywords): Value | undefined {
  if (callable instanceof PyFunction) {
    const isFilled = keywords === undefined && args.length === callable.arity;
    return enter(callable, isFilled ? args : bindArguments(callable, args, keywords));
  }
  if (callable instanceof PyBuiltin) return callable.native.call(callable.self, args, 0, keywords);
  if (callable instanceof PyMethod) return tryCall(callable.func, prepend(callable.self, args), keywords);
  const type = typeOf(callable);
  if (type.tp_call === undefined) throw typeError(`'${type.name}' object is not callable`);
  return type.tp_call(callable, args, keywords);
}

/** Runs a function on a value for each parameter. Spreading an array is slow, so the usual sizes do not. */
export function enter(func: PyFunction, values: Value[]): Value | undefined {
  const { entry } = func.routine;
  switch (values.length) {
    case 0:
      return entry(func);
    case 1:
      return entry(func, values[0]);
    case 2:
      return entry(func, values[0], values[1]);
    case 3:
      return entry(func, values[0], values[1], values[2]);
    case 4:
      return entry(func, values[0], values[1], values[2], values[3]);
    default:
      return entry(func, ...values);
  }
}

export function prepend(first: Value, rest: readonly Value[]): Value[] {
  switch (rest.length) {
    case 0:
      return [first];
    case 1:
      return [first, rest[0]];
    case 2:
      return [first, rest[0], rest[1]];
    case 3:
      return [first, rest[0], rest[1], rest[2]];
    default:
      return concatenated([first], rest);
  }
}

/** `args.slice(count)`, which is slow to start. */
export function dropFirst(args: readonly Value[], count: number): Value[] {
  switch (args.length - count) {
    case 0:
      return [];
    case 1:
      return [args[count]];
    case 2:
      return [args[count], args[count + 1]];
    default:
      return args.slice(count);
  }
}

/** Whether `callable` is a Python function that exactly `count` positional arguments fill. */
export function takesExactly(callable: Value, count: number): callable is PyFunction {
  return callable instanceof PyFunction && callable.arity === count;
}

export function call0(callable: Value): Value {
  return takesExactly(callable, 0) ? orThrow(callable.routine.entry(callable)) : call(callable, []);
}

export function call1(callable: Value, a: Value): Value {
  if (takesExactly(callable, 1)) return orThrow(callable.routine.entry(callable, a));

  return callShort(callable, a, undefined) ?? call(callable, [a]);
}

export function call2(callable: Value, a: Value, b: Value): Value {
  if (takesExactly(callable, 2)) return orThrow(callable.routine.entry(callable, a, b));
  return callShort(callable, a, b) ?? call(callable, [a, b]);
}

/** While calls are being recorded, they go the whole way. */
function callShort(callable: Value, a: Value, b: Value | undefined): Value | undefined {
  return typeof callable === "object" && callProbe.listener === undefined
    ? callable.callShort(a, b)
    : undefined;
}

/** `PyObject_Call`: `callable(*args, **kwargs)`. */
export function callWithDict(callable: Value, args: Value[], kwargs: PyDict | undefined): Value {
  return call(callable, ...flattenKeywords(args, kwargs));
}

export function flattenKeywords(
  args: Value[],
  kwargs: PyDict | undefined,
): [args: Value[], keywords: Keywords] {
  if (kwargs === undefined || kwargs.size === 0) return [args, undefined];
  if (kwargs.keys.every((key) => typeof key === "string"))
    return [concatenated(args, kwargs.values as Value[]), kwargs.keys.slice()];
  const all = args.slice();
  const keywords: string[] = [];
  for (let entry = 0; entry < kwargs.keys.length; entry++) {
    const key = kwargs.keys[entry];
    if (key === undefined) continue;
    if (!isStr(key)) throw typeError("keywords must be strings");
    keywords.push(textValue(key));
    all.push(kwargs.values[entry] as Value);
  }
  return [all, keywords];
}

export function positionalCount(args: readonly Value[], keywords: Keywords): number {
  return keywords === undefined ? args.length : args.length - keywords.length;
}

/** A call's keyword arguments as a new dict, or undefined if it has none. */
export function keywordDict(args: readonly Value[], keywords: Keywords): PyDict | undefined {
  if (keywords === undefined) return undefined;
  const dict = new PyDict();
  const start = args.length - keywords.length;
  for (let i = 0; i < keywords.length; i++) dict.set(str(keywords[i]), args[start + i]);
  return dict;
}

export function isCallable(value: Value): boolean {
  return typeOf(value).tp_call !== undefined;
}
