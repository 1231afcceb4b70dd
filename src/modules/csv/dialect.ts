// A CSV dialect: the characters and rules that a reader or a writer goes by, checked once.

import { PyDict } from "../../core/dict.ts";
import { ignoring, newError, typeError } from "../../core/errors.ts";
import { Exc, exceptionType } from "../../core/exception.ts";
import { instantiate } from "../../core/instantiate.ts";
import { isExactInt } from "../../core/int.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { isStr, str, textValue } from "../../core/str.ts";
import { type PyType, staticType, TypeFlag } from "../../core/type.ts";
import { typeName } from "../../core/type-of.ts";
import { getAttr } from "../../protocols/attribute.ts";
import { isTrue } from "../../protocols/compare.ts";
import { defineType } from "../../types/define/type.ts";
import { characterOf, codePointAt } from "../../unicode/text.ts";

export const CsvError = exceptionType("_csv.Error", Exc.Exception);
export const csvError = (message: string) => newError(CsvError, message);

export enum Quoting {
  MINIMAL,
  ALL,
  NONNUMERIC,
  NONE,
  STRINGS,
  NOTNULL,
}

/** In place of a code point, for a character that the dialect does without. */
export const NOT_SET = -1;

const OPTIONS = [
  "delimiter",
  "doublequote",
  "escapechar",
  "lineterminator",
  "quotechar",
  "quoting",
  "skipinitialspace",
  "strict",
] as const;

type Options = Partial<Record<(typeof OPTIONS)[number], Value>>;

function characterOption(name: string, value: Value, isOptional: boolean): number {
  if (isOptional && value === None) return NOT_SET;
  if (!isStr(value))
    throw typeError(`"${name}" must be string${isOptional ? " or None" : ""}, not ${typeName(value)}`);
  if (value.length !== 1) throw typeError(`"${name}" must be a 1-character string`);
  return codePointAt(textValue(value), 0);
}

export class PyDialect extends PyObject {
  readonly delimiter: number;
  readonly quote: number;
  readonly escape: number;
  readonly lineTerminator: string;
  readonly quoting: Quoting;
  readonly doublesQuotes: boolean;
  readonly skipsInitialSpace: boolean;
  readonly isStrict: boolean;

  constructor(options: Options) {
    super();
    const {
      lineterminator = "\r\n",
      quotechar = '"',
      quoting = quotechar === None ? Quoting.NONE : Quoting.MINIMAL,
    } = options;
    this.delimiter = characterOption("delimiter", options.delimiter ?? ",", false);
    this.doublesQuotes = isTrue(options.doublequote ?? true);
    this.escape = characterOption("escapechar", options.escapechar ?? None, true);
    if (lineterminator !== None && !isStr(lineterminator))
      throw typeError('"lineterminator" must be a string');
    this.quote = characterOption("quotechar", quotechar, true);
    if (!isExactInt(quoting)) throw typeError('"quoting" must be an integer');
    this.skipsInitialSpace = isTrue(options.skipinitialspace ?? false);
    this.isStrict = isTrue(options.strict ?? false);
    if (quoting < Quoting.MINIMAL || quoting > Quoting.NOTNULL) throw typeError('bad "quoting" value');
    this.quoting = quoting as Quoting;
    if (this.quote === NOT_SET && quoting !== Quoting.NONE)
      throw typeError("quotechar must be set if quoting enabled");
    if (!isStr(lineterminator)) throw typeError("lineterminator must be set");
    this.lineTerminator = textValue(lineterminator);
  }
}

export const dialectType = staticType("_csv.Dialect", PyDialect, {
  flags: TypeFlag.BASETYPE | TypeFlag.HAVE_GC,
  basicsize: 48,
});

export const dialectsByName = new PyDict();

export function namedDialect(name: Value): Value {
  const dialect = dialectsByName.get(name);
  if (dialect === undefined) throw csvError("unknown dialect");
  return dialect;
}

/** `base` is a dialect's name, or anything with its attributes. The overrides win over it. */
export function makeDialect(
  base: Value | undefined,
  overrides: PyDict | undefined,
  type: PyType = dialectType,
): PyDialect {
  const options: Options = {};
  let given = base;
  for (const [key, value] of overrides?.entries() ?? []) {
    const option = OPTIONS.find((name) => name === key);
    if (option !== undefined) options[option] = value;
    else if (key === "dialect" && base === undefined) given = value;
    else
      throw typeError(
        `'${isStr(key) ? textValue(key) : key}' is an invalid keyword argument for this function`,
      );
  }
  const model = isStr(given) ? namedDialect(given) : given;
  if (model instanceof PyDialect && Object.keys(options).length === 0) return model;
  if (model !== undefined)
    for (const name of OPTIONS) options[name] ??= ignoring(Exc.Exception, () => getAttr(model, name));
  return instantiate(type, PyDialect, options);
}

defineType(dialectType, (t) => {
  const character = (codePoint: number) => (codePoint === NOT_SET ? None : str(characterOf(codePoint)));
  t.doc("The conventions of one kind of CSV file.");
  t.onNew("Dialect(dialect=?, /, **options)", (type, base, overrides) => makeDialect(base, overrides, type));
  t.getset("delimiter", (self) => character(self.delimiter));
  t.getset("escapechar", (self) => character(self.escape));
  t.getset("quotechar", (self) => character(self.quote));
  t.getset("lineterminator", (self) => str(self.lineTerminator));
  t.getset("quoting", (self) => self.quoting);
  t.member("doublequote", (self) => self.doublesQuotes);
  t.member("skipinitialspace", (self) => self.skipsInitialSpace);
  t.member("strict", (self) => self.isStrict);
  for (const name of ["__reduce__", "__reduce_ex__"] as const) {
    t.method(`${name}(*args)`, "Refuse to be pickled.", (self) => {
      throw typeError(`cannot pickle '${self.type.qualname}' instances`);
    });
  }
});
