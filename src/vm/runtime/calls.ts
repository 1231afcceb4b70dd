// Making functions, and the calls that instructions make.

import { FunctionPart } from "../../compiler/opcodes.ts";
import type { PyCode } from "../../core/code.ts";
import type { PyDict } from "../../core/dict.ts";
import { isError, typeError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { PyFunction, type Routine, routineFor } from "../../core/function.ts";
import { isExact, type Keywords, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { type Str, textValue } from "../../core/str.ts";
import { PyTuple } from "../../core/tuple.ts";
import { typeName } from "../../core/type-of.ts";
import { getAttr, tryGetAttr } from "../../protocols/attribute.ts";
import { call, flattenKeywords, prepend, tryCall } from "../../protocols/call.ts";
import { isIterable, toArray } from "../../protocols/iteration.ts";
import { strText } from "../../protocols/text.ts";
import { mergeMapping } from "../../types/dict/merge.ts";
import { superGetAttr, superType } from "../../types/super.ts";

/** `parts` holds one value for each bit of `flags`. */
export function makeFunction(maker: Routine, code: PyCode, flags: number, parts: Value[]): PyFunction {
  const closure = flags & FunctionPart.CLOSURE ? (parts[parts.length - 1] as PyTuple) : undefined;
  const func = new PyFunction(routineFor(code, maker.globals), closure);
  let next = 0;
  if (flags & FunctionPart.DEFAULTS) func.defaults = parts[next++] as PyTuple;
  if (flags & FunctionPart.KEYWORD_DEFAULTS) func.kwdefaults = parts[next++] as PyDict;
  if (flags & FunctionPart.ANNOTATIONS) func.details = { annotations: parts[next] as PyTuple };
  return func;
}

export function keywordNames(names: Value): string[] {
  return (names as PyTuple).items.map((name) => textValue(name as Str));
}

/** Below a call's arguments lie either NULL and the callable, or a method and its `self`. */
export function callFromStack(
  method: Value | undefined,
  callee: Value,
  args: Value[],
  keywords: Keywords,
): Value | undefined {
  return method === undefined
    ? tryCall(callee, args, keywords)
    : tryCall(method, prepend(callee, args), keywords);
}

export function callWithStars(callable: Value, args: Value, kwargs: PyDict | undefined): Value | undefined {
  if (!isIterable(args))
    throw typeError(
      `${describeCallable(callable)} argument after * must be an iterable, not ${typeName(args)}`,
    );
  const positional = isExact(args, PyTuple) ? args.items : toArray(args);
  if (kwargs === undefined || kwargs.size === 0) return tryCall(callable, positional, undefined);
  return tryCall(callable, ...flattenKeywords(positional, kwargs));
}

/** Adds the items of a `**mapping` to a call's keyword arguments. */
export function mergeKeywords(callable: Value, kwargs: PyDict, mapping: Value): void {
  try {
    mergeMapping(kwargs, mapping, (key) => {
      throw typeError(
        `${describeCallable(callable)} got multiple values for keyword argument '${strText(key)}'`,
      );
    });
  } catch (thrown) {
    if (!isError(thrown, Exc.AttributeError)) throw thrown;
    throw typeError(
      `${describeCallable(callable)} argument after ** must be a mapping, not ${typeName(mapping)}`,
    );
  }
}

/** `_PyObject_FunctionStr`. */
function describeCallable(callable: Value): string {
  const qualname = tryGetAttr(callable, "__qualname__");
  if (qualname === undefined) return strText(callable);
  const module = tryGetAttr(callable, "__module__") ?? None;
  return `${module === None || module === "builtins" ? "" : `${strText(module)}.`}${strText(qualname)}()`;
}

/** `super().name`, where `global` is whatever the name `super` means here. */
export function loadSuperAttribute(
  global: Value,
  cls: Value,
  self: Value,
  name: string,
  hasArguments: boolean,
): Value {
  if (global === superType) return superGetAttr(cls, self, name);
  return getAttr(call(global, hasArguments ? [cls, self] : []), name);
}
