// The methods of str, on JS strings: straight to the function that works on text, with a result of known kind.

import { consistsOf, isInCase } from "../../../types/str/classify.ts";
import { endsWithText, findText, replaceText, startsWithText } from "../../../types/str/search.ts";
import { Alphabet, Side, stripBlanks, stripCharacters } from "../../../types/str/split.ts";
import { capitalizeText, lowerText, titleText, upperText } from "../../../unicode/case.ts";
import * as flags from "../../../unicode/flags.ts";
import type { Builder } from "../builder.ts";
import { Kind } from "../kinds.ts";
import type { Operand } from "../operand.ts";
import { likely } from "./likely.ts";

/** Its result's kinds, its function, and that function's arguments after the text: "$0" is the method's first. */
type TextMethod = readonly [gives: Kind, run: unknown, ...args: (number | string)[]];

/** By "name/argument count". Every argument is a str. */
const TEXT_METHODS: Record<string, TextMethod | undefined> = {
  "lower/0": [Kind.STR, lowerText],
  "upper/0": [Kind.STR, upperText],
  "capitalize/0": [Kind.STR, capitalizeText],
  "title/0": [Kind.STR, titleText],
  "strip/0": [Kind.STR, stripBlanks, Side.BOTH, Alphabet.UNICODE],
  "lstrip/0": [Kind.STR, stripBlanks, Side.LEFT, Alphabet.UNICODE],
  "rstrip/0": [Kind.STR, stripBlanks, Side.RIGHT, Alphabet.UNICODE],
  "strip/1": [Kind.STR, stripCharacters, Side.BOTH, "$0"],
  "lstrip/1": [Kind.STR, stripCharacters, Side.LEFT, "$0"],
  "rstrip/1": [Kind.STR, stripCharacters, Side.RIGHT, "$0"],
  "replace/2": [Kind.STR, replaceText, "$0", "$1", -1],
  "find/1": [Kind.INT32, findText, "$0", 0],
  "startswith/1": [Kind.BOOL, startsWithText, "$0"],
  "endswith/1": [Kind.BOOL, endsWithText, "$0"],
  "isalpha/0": [Kind.BOOL, consistsOf, flags.ALPHA],
  "isalnum/0": [Kind.BOOL, consistsOf, flags.ALNUM],
  "isdecimal/0": [Kind.BOOL, consistsOf, flags.DECIMAL],
  "isdigit/0": [Kind.BOOL, consistsOf, flags.DIGIT],
  "isspace/0": [Kind.BOOL, consistsOf, flags.SPACE],
  "islower/0": [Kind.BOOL, isInCase, flags.LOWER],
  "isupper/0": [Kind.BOOL, isInCase, flags.UPPER],
};

export function callStrMethod(b: Builder, name: string, self: Operand, args: Operand[]): boolean {
  const method = TEXT_METHODS[`${name}/${args.length}`];
  if (method === undefined || !b.is(self, Kind.STR) || b.instruction.keywords !== undefined) return false;
  if (args.some((arg, i) => likely(b, arg, i === 0 ? b.site?.left : b.site?.right) !== Kind.STR))
    return false;
  const [gives, run, ...template] = method;
  const given = args.map((arg) => b.expect(arg, Kind.STR));
  const values = template.map((each) => (typeof each === "string" ? given[Number(each[1])] : each));
  const call = `${b.constant(run)}(${[self.js, ...values].join(", ")})`;
  // A text that is made could be too long.
  return gives === Kind.STR ? b.pushCall(call, gives) : b.push(b.bind(call, gives));
}
