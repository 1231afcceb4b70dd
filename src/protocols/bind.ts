// Matching a call's arguments to a Python function's parameters (`initialize_locals` in Python/ceval.c).

import { CodeFlag } from "../compiler/code-unit.ts";
import { newCells } from "../core/arrays.ts";
import { PyDict } from "../core/dict.ts";
import { typeError } from "../core/errors.ts";
import type { PyException } from "../core/exception.ts";
import type { PyFunction } from "../core/function.ts";
import type { Keywords, Value } from "../core/object.ts";
import { str } from "../core/str.ts";
import { tuple } from "../core/tuple.ts";

type Parameters = (Value | undefined)[];

/** One value for each parameter, in the order of the code's variables. */
export function bindArguments(func: PyFunction, args: readonly Value[], keywords: Keywords): Value[] {
  const { code } = func.routine;
  const { argcount, flags } = code;
  const named = argcount + code.kwonlyargcount;
  const positional = args.length - (keywords?.length ?? 0);
  const parameters: Parameters = newCells(code.parameterCount);
  for (let i = 0; i < named; i++) parameters[i] = i < positional && i < argcount ? args[i] : undefined;
  if (flags & CodeFlag.VARARGS) parameters[named] = tuple(args.slice(argcount, positional));
  const extra = flags & CodeFlag.VARKEYWORDS ? new PyDict() : undefined;
  if (extra !== undefined) parameters[parameters.length - 1] = extra;

  for (let i = positional; keywords !== undefined && i < args.length; i++) {
    const keyword = keywords[i - positional];
    const index = code.localsplusnames.indexOf(keyword, code.posonlyargcount);
    if (index < 0 || index >= named) {
      if (extra === undefined) throw unexpectedKeyword(func, keyword, keywords);
      extra.set(str(keyword), args[i]);
    } else if (parameters[index] === undefined) {
      parameters[index] = args[i];
    } else {
      throw typeError(`${func.qualname}() got multiple values for argument '${keyword}'`);
    }
  }

  if (positional > argcount && !(flags & CodeFlag.VARARGS))
    throw tooManyPositional(func, positional, parameters);
  if (positional < argcount) fillDefaults(func, parameters, positional);
  if (named > argcount) fillKeywordDefaults(func, parameters, named);
  return parameters as Value[];
}

function fillDefaults(func: PyFunction, parameters: Parameters, given: number): void {
  const { argcount } = func.code;
  const defaults = func.defaults?.items ?? [];
  const required = argcount - defaults.length;
  for (let i = given; i < argcount; i++) {
    if (parameters[i] !== undefined) continue;
    if (i < required) throw missingArguments(func, "positional", parameters, 0, required);
    parameters[i] = defaults[i - required];
  }
}

function fillKeywordDefaults(func: PyFunction, parameters: Parameters, named: number): void {
  const { argcount, localsplusnames } = func.code;
  let isComplete = true;
  for (let i = argcount; i < named; i++) {
    parameters[i] ??= func.kwdefaults?.get(str(localsplusnames[i]));
    if (parameters[i] === undefined) isComplete = false;
  }
  if (!isComplete) throw missingArguments(func, "keyword-only", parameters, argcount, named);
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

function missingArguments(
  func: PyFunction,
  kind: string,
  parameters: Parameters,
  start: number,
  end: number,
): PyException {
  const names = func.code.localsplusnames
    .slice(start, end)
    .filter((_, i) => parameters[start + i] === undefined)
    .map((name) => `'${name}'`);
  const listed =
    names.length <= 2 ? names.join(" and ") : `${names.slice(0, -1).join(", ")}, and ${names.at(-1)}`;
  return typeError(
    `${func.qualname}() missing ${plural(names.length, `required ${kind} argument`)}: ${listed}`,
  );
}

function tooManyPositional(func: PyFunction, given: number, parameters: Parameters): PyException {
  const { argcount, kwonlyargcount } = func.code;
  const optional = func.defaults?.items.length ?? 0;
  const takes = optional
    ? `from ${argcount - optional} to ${argcount} positional arguments`
    : plural(argcount, "positional argument");
  const keywordOnly = parameters
    .slice(argcount, argcount + kwonlyargcount)
    .filter((value) => value !== undefined).length;
  const got = keywordOnly
    ? `${plural(given, "positional argument")} (and ${plural(keywordOnly, "keyword-only argument")}) were`
    : `${given} ${given === 1 ? "was" : "were"}`;
  return typeError(`${func.qualname}() takes ${takes} but ${got} given`);
}

function unexpectedKeyword(func: PyFunction, keyword: string, keywords: readonly string[]): PyException {
  const { localsplusnames, posonlyargcount } = func.code;
  const misused = localsplusnames.slice(0, posonlyargcount).filter((name) => keywords.includes(name));
  const problem = misused.length
    ? `some positional-only arguments passed as keyword arguments: '${misused.join(", ")}'`
    : `an unexpected keyword argument '${keyword}'`;
  return typeError(`${func.qualname}() got ${problem}`);
}
