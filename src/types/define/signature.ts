// One string gives a native function its argument parsing, its TypeScript parameter types, its error
// messages and its `__text_signature__`. It is Python's syntax, with converters as annotations:
//
//   "split(sep=None, maxsplit: ssize = -1)"    (sep: Value, maxsplit: number)
//   "pop(key, default=?, /)"                   (key: Value, default: Value | undefined)
//   "print(*args, sep: str? = None)"           (args: Value[], sep: string | undefined)
//   "update(*args, **kwargs)"                  (args: Value[], kwargs: PyDict | undefined)
//
// A default of `?` leaves an omitted argument undefined, and a converter with `?` turns None into
// undefined. Parameters are separated by exactly ", ". The converters are in converters.ts.

import { PyBytes } from "../../core/bytes.ts";
import type { PyDict } from "../../core/dict.ts";
import { PyFloat } from "../../core/float.ts";
import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { emptyTuple } from "../../core/tuple.ts";
import { SSIZE_MAX } from "../../protocols/convert.ts";
import { latin1Bytes } from "../bytes/raw.ts";
import { CONVERTERS, type Converted, type Converter } from "./converters.ts";

type ConvertedBy<Name> = Name extends `${infer Plain}?`
  ? ConvertedBy<Plain> | undefined
  : Name extends keyof Converted
    ? Converted[Name]
    : never;

type Omitted<Default> = Default extends "?" ? undefined : never;

type ParameterOf<Text> = Text extends "/" | "*" | ""
  ? []
  : Text extends `**${string}`
    ? [PyDict | undefined]
    : Text extends `*${string}`
      ? [Value[]]
      : Text extends `${string}: ${infer Name} = ${infer Default}`
        ? [ConvertedBy<Name> | Omitted<Default>]
        : Text extends `${string}: ${infer Name}`
          ? [ConvertedBy<Name>]
          : Text extends `${string}=?`
            ? [Value | undefined]
            : [Value];

type ParameterList<Text> = Text extends `${infer First}, ${infer Rest}`
  ? [...ParameterOf<First>, ...ParameterList<Rest>]
  : ParameterOf<Text>;

/** The TypeScript parameters of the function that implements a signature. */
export type ArgumentsOf<Signature> = Signature extends `${string}(${infer List})`
  ? ParameterList<List>
  : never;

export interface Parameter {
  readonly name: string;
  readonly convert: Converter | undefined;
  /** How an error message names it: "split() argument 'sep'". */
  readonly label: string;
  readonly isRequired: boolean;
  /** What the implementation is given when the argument is omitted. */
  readonly fallback: unknown;
}

export interface Signature {
  /** The named parameters, without `*args` and `**kwargs`. */
  readonly parameters: readonly Parameter[];
  readonly positionalOnly: number;
  /** How many of the parameters may be given by position, and how many of those must be given. */
  readonly positional: number;
  readonly required: number;
  readonly hasVarargs: boolean;
  readonly hasVarkeywords: boolean;
  /** Whether up to three positional arguments are all that a call needs, so that binding them needs no array. */
  readonly isShort: boolean;
}

export function nameIn(signature: string): string {
  return signature.slice(0, signature.indexOf("("));
}

function parameterTexts(signature: string): string[] {
  const list = signature.slice(signature.indexOf("(") + 1, -1);
  return list === "" ? [] : list.split(", ");
}

export function parseSignature(signature: string): Signature {
  const texts = parameterTexts(signature);
  const positionalOnly = Math.max(texts.indexOf("/"), 0);
  const parameters: Parameter[] = [];
  let positional: number | undefined;
  for (const text of texts) {
    if (text[0] === "*") positional ??= parameters.length;
    if (text[0] === "*" || text === "/") continue;
    const [, name, converter, isNullable, literal] =
      /^(\w+)(?:: (\w+)(\?)?)?(?: ?= ?(.*))?$/s.exec(text) ?? [];
    const number = texts.length === 2 && literal === undefined ? "" : ` ${parameters.length + 1}`;
    const label = `${nameIn(signature)}() argument${parameters.length < positionalOnly ? number : ` '${name}'`}`;
    const plain: Converter | undefined = CONVERTERS[converter as keyof Converted];
    const convert: Converter | undefined = isNullable
      ? (value) => (value === None ? undefined : plain(value, label, true))
      : plain;
    const given = literal === undefined || literal === "?" ? undefined : literalValue(literal);
    const fallback = given !== undefined && convert !== undefined ? convert(given, label) : given;
    parameters.push({ name, convert, label, isRequired: literal === undefined, fallback });
  }
  positional ??= parameters.length;
  const hasVarargs = texts.some((text) => /^\*\w/.test(text));
  return {
    parameters,
    positionalOnly,
    positional,
    required: parameters.slice(0, positional).filter((parameter) => parameter.isRequired).length,
    hasVarargs,
    isShort:
      parameters.length <= 3 &&
      !hasVarargs &&
      !parameters.slice(positional).some(({ isRequired }) => isRequired),
    hasVarkeywords: texts.some((text) => text.startsWith("**")),
  };
}

function literalValue(literal: string): Value {
  if (literal[0] === "'") return JSON.parse(`"${literal.slice(1, -1).replaceAll('"', '\\"')}"`);
  if (literal.startsWith("b'")) return new PyBytes(latin1Bytes(literalValue(literal.slice(1)) as string));
  if (/^-?(\d+|0[xo]\w+)$/.test(literal)) return Number(literal);
  if (/^-?\d/.test(literal)) return new PyFloat(Number(literal));
  const named: Record<string, Value> = {
    None,
    True: true,
    False: false,
    "()": emptyTuple,
    "sys.maxsize": SSIZE_MAX,
  };
  if (literal in named) return named[literal];
  throw new Error(`a signature cannot have the default ${literal}`);
}

/** The signature as `inspect` reads it. `receiver` is "$self", "$type" or "$module". */
export function textSignature(signature: string, receiver: string | undefined): string {
  const texts = parameterTexts(signature).map((text) =>
    text.replace(/: \w+\??( = )?/, (_, equals) => (equals ? "=" : "")).replace(/=\?$/, "=<unrepresentable>"),
  );
  if (receiver !== undefined) texts.unshift(...(texts.includes("/") ? [receiver] : [receiver, "/"]));
  return `(${texts.join(", ")})`;
}
