// Calls to Python functions, with arguments matched to parameters at translation time.

import { CodeFlag } from "../../../compiler/code-unit.ts";
import type { PyCode } from "../../../core/code.ts";
import type { PyFunction, Routine } from "../../../core/function.ts";
import type { Keywords } from "../../../core/object.ts";
import type { Builder } from "../builder.ts";
import { quote } from "../operand.ts";
import { newTuple } from "./tuples.ts";

export interface DirectCall {
  /** What must hold of the function. */
  readonly test: string;
  /** Gives the result, or undefined with `thread.raised` set. */
  readonly call: string;
}

/** The defaults of a function that is known are read as globals are, through cells. */
function keywordDefault(b: Builder, func: string, name: string, known: PyFunction | undefined): string {
  const defaults = known?.kwdefaults;
  if (defaults === undefined) return `${func}.kwdefaults?.get(${quote(name)})`;
  return `${func}.kwdefaults === ${b.constant(defaults)} ? ${b.constant(defaults.cell(name))}.value : undefined`;
}

/** `bindArguments` over expressions. Defaults can change, so they are read, and tested for, each time. */
function bind(
  b: Builder,
  func: string,
  code: PyCode,
  args: string[],
  keywords: Keywords,
  known: PyFunction | undefined,
): [tests: string[], values: string[]] | undefined {
  const { argcount, flags, localsplusnames } = code;
  const named = argcount + code.kwonlyargcount;
  const given = args.length - (keywords?.length ?? 0);
  if (given > argcount && !(flags & CodeFlag.VARARGS)) return undefined;
  const matched = Array.from({ length: named }, (_, i) => (i < given && i < argcount ? args[i] : undefined));
  const extra: string[] = [];
  for (const [i, keyword] of (keywords ?? []).entries()) {
    const index = localsplusnames.indexOf(keyword, code.posonlyargcount);
    if (index >= 0 && index < named && matched[index] === undefined) matched[index] = args[given + i];
    else if ((index < 0 || index >= named) && flags & CodeFlag.VARKEYWORDS)
      extra.push(`rt.str(${quote(keyword)})`, args[given + i]);
    else return undefined;
  }
  const tests: string[] = [];
  const values = matched.map((value, i) => {
    if (value !== undefined) return value;
    const fallback = b.temporary();
    const read =
      i < argcount
        ? `rt.defaultOf(${func}, ${argcount - i})`
        : keywordDefault(b, func, localsplusnames[i], known);
    tests.push(`(${fallback} = ${read}) !== undefined`);
    return fallback;
  });
  if (flags & CodeFlag.VARARGS) values.push(newTuple(args.slice(argcount, given)));
  if (flags & CodeFlag.VARKEYWORDS) values.push(`rt.keywordArguments([${extra.join(", ")}])`);
  return [tests, values];
}

/** A call of `func`, which is likely to be a function of one of these routines, or is `known`. */
export function directCall(
  b: Builder,
  func: string,
  routines: readonly Routine[],
  args: string[],
  keywords: Keywords,
  known?: PyFunction,
): DirectCall | undefined {
  const enter = (values: string[]) => `${func}.routine.entry(${[func, ...values].join(", ")})`;
  if (keywords === undefined && routines.every(({ arity }) => arity === args.length)) {
    return { test: `${func}.arity === ${args.length}`, call: enter(args) };
  }
  const [first] = routines;
  const bound = first === undefined ? undefined : bind(b, func, first.code, args, keywords, known);
  if (bound === undefined) return undefined;
  const isSame = routines.length === 1 ? `=== ${b.constant(first)}` : `.shape === ${first.shape}`;
  return {
    test: [`${func}.constructor === rt.PyFunction`, `${func}.routine${isSame}`, ...bound[0]].join(" && "),
    call: enter(bound[1]),
  };
}
