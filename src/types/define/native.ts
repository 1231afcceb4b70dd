// A TypeScript function behind a Python signature: what Argument Clinic generates, done at run time.

import { callProbe } from "../../core/call-probe.ts";
import { type Native, PyBuiltin } from "../../core/descriptors.ts";
import { PyDict } from "../../core/dict.ts";
import { typeError } from "../../core/errors.ts";
import type { PyException } from "../../core/exception.ts";
import type { Keywords, Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { str } from "../../core/str.ts";
import { plural } from "../../protocols/bind.ts";
import {
  type ArgumentsOf,
  nameIn,
  type Parameter,
  parseSignature,
  type Signature,
  textSignature,
} from "./signature.ts";

/** What a native function may return. Nothing means None. */
// biome-ignore lint/suspicious/noConfusingVoidType: a function with no `return` has the type void
export type Result = Value | undefined | void;

export type Implementation = (...args: never) => Result;

/** What the function is bound to. The implementation is given `$self` or `$type` first, but not `$module`. */
export type Receiver = "$self" | "$type" | "$module" | undefined;

function argumentFor(parameters: readonly Parameter[], index: number, given: Value | undefined): unknown {
  if (index >= parameters.length) return undefined;
  const { convert, label, fallback } = parameters[index];
  if (given === undefined) return fallback;
  return convert === undefined ? given : convert(given, label);
}

export class NativeFunction implements Native {
  readonly name: string;
  readonly takesSelf: boolean;
  readonly implementation: (...args: unknown[]) => Result;
  private parsed: Signature | undefined = undefined;
  /** The number of arguments that is known to need no defaults, and conversion of at most the first. */
  private plainCount = -1;
  private convertFirst: Parameter["convert"] = undefined;
  private firstLabel = "";

  /** `owner` is the type or module that qualifies the name in some error messages. */
  constructor(
    private readonly source: string,
    readonly doc: string | undefined,
    implementation: Implementation,
    private readonly receiver: Receiver,
    private readonly owner: string | undefined,
  ) {
    this.name = nameIn(source);
    this.takesSelf = receiver === "$self" || receiver === "$type";
    this.implementation = implementation as (...args: unknown[]) => Result;
  }

  get signature(): Signature {
    this.parsed ??= parseSignature(this.source);
    return this.parsed;
  }

  get textSignature(): string {
    return textSignature(this.source, this.receiver);
  }

  call(self: Value | undefined, args: Value[], start: number, keywords: Keywords): Value {
    if (callProbe.listener !== undefined && callProbe.intercepts())
      return this.callHeard(self, args, start, keywords);
    const { positional, required, isShort } = this.signature;
    const given = args.length - start;
    if (keywords !== undefined || !isShort || given < required || given > positional) {
      return this.bindAndRun(self, args, start, keywords);
    }
    const a = given > 0 ? args[start] : undefined;
    return this.runShort(
      self,
      a,
      given > 1 ? args[start + 1] : undefined,
      given > 2 ? args[start + 2] : undefined,
    );
  }

  /** `call` with up to two arguments and no array, for natives that are handed to `map`, `max` and their kind. */
  callShort(self: Value | undefined, a: Value | undefined, b: Value | undefined): Value {
    const given = b !== undefined ? 2 : a !== undefined ? 1 : 0;
    if (given === this.plainCount) {
      const { implementation, convertFirst } = this;
      const first = convertFirst === undefined ? a : convertFirst(a as Value, this.firstLabel);
      return (
        ((this.takesSelf ? implementation(self, first, b) : implementation(first, b)) as Value | undefined) ??
        None
      );
    }
    const { parameters, positional, required, isShort } = this.signature;
    if (!isShort || given < required || given > positional) {
      return this.call(self, a === undefined ? [] : b === undefined ? [a] : [a, b], 0, undefined);
    }
    if (given === parameters.length && parameters.at(1)?.convert === undefined) {
      this.plainCount = given;
      this.convertFirst = parameters.at(0)?.convert;
      this.firstLabel = parameters.at(0)?.label ?? "";
    }
    return this.runShort(self, a, b, undefined);
  }

  private runShort(self: Value | undefined, a?: Value, b?: Value, c?: Value): Value {
    const {
      implementation,
      signature: { parameters },
    } = this;
    const x = argumentFor(parameters, 0, a);
    const y = argumentFor(parameters, 1, b);
    const z = argumentFor(parameters, 2, c);
    return (
      ((this.takesSelf ? implementation(self, x, y, z) : implementation(x, y, z)) as Value | undefined) ??
      None
    );
  }

  /** Argument Clinic would name the C function after its owner: `builtin_len`, `list_append`. */
  private callHeard(self: Value | undefined, args: Value[], start: number, keywords: Keywords): Value {
    const isSlot = this.doc === undefined;
    const name = isSlot
      ? `${this.name}_${this.receiver === "$type" ? "new" : "init"}`
      : `${this.owner ?? "builtin"}_${this.name}`;
    const shown = [...(this.takesSelf ? [self] : []), ...args.slice(start)];
    return callProbe.pass(() => this.call(self, args, start, keywords), [], name, shown);
  }

  private bindAndRun(self: Value | undefined, args: Value[], start: number, keywords: Keywords): Value {
    const { parameters, positional, required, hasVarargs, hasVarkeywords } = this.signature;
    const end = keywords === undefined ? args.length : args.length - keywords.length;
    const given = end - start;
    const extra = keywords === undefined ? undefined : this.checkKeywords(args, given, keywords);
    if (given > positional && !hasVarargs) throw this.wrongCount(given, args.length - start);
    if (given < required && keywords === undefined) throw this.missing(given, given);

    const values: unknown[] = this.takesSelf ? [self] : [];
    for (let i = 0; i < parameters.length; i++) {
      if (i === positional && hasVarargs) values.push(args.slice(start + positional, end));
      const parameter = parameters[i];
      const value =
        i < given && i < positional ? args[start + i] : keywords && this.keywordValue(i, args, keywords);
      if (value !== undefined)
        values.push(parameter.convert ? parameter.convert(value, parameter.label) : value);
      else if (parameter.isRequired) throw this.missing(i, given);
      else values.push(parameter.fallback);
    }
    if (hasVarargs && positional === parameters.length) values.push(args.slice(start + positional, end));
    if (hasVarkeywords) values.push(extra);
    return (this.run(values) as Value | undefined) ?? None;
  }

  /** Spreading an array is slow, so the usual sizes do not. */
  private run(values: unknown[]): Result {
    const { implementation } = this;
    switch (values.length) {
      case 1:
        return implementation(values[0]);
      case 2:
        return implementation(values[0], values[1]);
      case 3:
        return implementation(values[0], values[1], values[2]);
      default:
        return implementation(...values);
    }
  }

  get takesKeywords(): boolean {
    const { parameters, positionalOnly, hasVarkeywords } = this.signature;
    return hasVarkeywords || parameters.length > positionalOnly;
  }

  private keywordValue(index: number, args: Value[], keywords: readonly string[]): Value | undefined {
    const { parameters, positionalOnly } = this.signature;
    const at = index < positionalOnly ? -1 : keywords.indexOf(parameters[index].name);
    return at < 0 ? undefined : args[args.length - keywords.length + at];
  }

  /** Gives the keyword arguments that name no parameter, for `**kwargs`. */
  private checkKeywords(args: Value[], given: number, keywords: readonly string[]): PyDict | undefined {
    const { parameters, positionalOnly, positional, required, hasVarargs, hasVarkeywords } = this.signature;
    if (!this.takesKeywords) throw typeError(`${this.qualifiedName}() takes no keyword arguments`);
    const total = given + keywords.length;
    if (total > parameters.length && !hasVarargs && !hasVarkeywords) throw this.wrongCount(given, total);
    let extra: PyDict | undefined;
    keywords.forEach((keyword, i) => {
      const index = parameters.findIndex(({ name }, at) => at >= positionalOnly && name === keyword);
      if (index >= 0 && index < Math.min(given, positional)) {
        throw typeError(
          `argument for ${this.name}() given by name ('${keyword}') and position (${index + 1})`,
        );
      }
      if (index >= 0) return;
      if (!hasVarkeywords) {
        for (let at = given; at < required; at++) {
          if (this.keywordValue(at, args, keywords) === undefined) throw this.missing(at, given);
        }
        throw typeError(`'${keyword}' is an invalid keyword argument for ${this.name}()`);
      }
      extra ??= new PyDict();
      extra.set(str(keyword), args[args.length - keywords.length + i]);
    });
    return extra;
  }

  private get qualifiedName(): string {
    return this.owner === undefined ? this.name : `${this.owner}.${this.name}`;
  }

  private missing(index: number, given: number): PyException {
    const { parameters, positionalOnly } = this.signature;
    if (index < positionalOnly) return this.wrongCount(given, given);
    return typeError(
      `${this.name}() missing required argument '${parameters[index].name}' (pos ${index + 1})`,
    );
  }

  /** CPython words this by calling convention: METH_NOARGS, METH_O, positional only, or with keywords. */
  private wrongCount(given: number, total: number): PyException {
    const { parameters, positionalOnly, positional, required, hasVarargs } = this.signature;
    const isTooFew = given < required;
    if (parameters.length === positionalOnly) {
      const isFixed = required === positional && !hasVarargs;
      if (
        isFixed &&
        positional <= 1 &&
        !this.takesKeywords &&
        this.receiver !== undefined &&
        this.doc !== undefined
      ) {
        const takes = positional === 0 ? "no arguments" : "exactly one argument";
        return typeError(`${this.qualifiedName}() takes ${takes} (${given} given)`);
      }
      const bound = isFixed ? "" : isTooFew ? "at least " : "at most ";
      const count = plural(isTooFew ? required : positional, "argument");
      // The methods that search between two bounds still use `PyArg_ParseTuple`, which has its own words.
      if (this.source.includes(": bound"))
        return typeError(`${this.name}() takes ${bound}${count} (${given} given)`);
      return typeError(`${this.name} expected ${bound}${count}, got ${given}`);
    }
    if (total > parameters.length && !hasVarargs) {
      const takes = plural(parameters.length, given === 0 ? "keyword argument" : "argument");
      return typeError(`${this.name}() takes at most ${takes} (${total} given)`);
    }
    if (positional === 0) return typeError(`${this.name}() takes no positional arguments`);
    const count = isTooFew ? Math.min(required, positionalOnly) : positional;
    const bound = isTooFew
      ? count < positional || hasVarargs
        ? "at least"
        : "exactly"
      : required < positional
        ? "at most"
        : "exactly";
    return typeError(
      `${this.name}() takes ${bound} ${plural(count, "positional argument")} (${given} given)`,
    );
  }
}

/** A builtin function that belongs to no module or type, such as a callback. */
export function nativeFunction<const S extends string>(
  signature: S,
  doc: string,
  implementation: (...args: ArgumentsOf<S>) => Result,
): PyBuiltin {
  const native = new NativeFunction(signature, doc, implementation, undefined, undefined);
  return new PyBuiltin(native, undefined, undefined);
}
