// Finds the expression that the cursor is at, and its value, without making any call that it spells out.

import { ignoring } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import type { Value } from "../../core/object.ts";
import type { Shell } from "../shell.ts";

const NAME = String.raw`[\p{XID_Start}_]\p{XID_Continue}*`;
const STRING = String.raw`[bBrR]{0,2}(?:"[^"\\\n]*"|'[^'\\\n]*')`;
const SUBSCRIPT = String.raw`\[(?:${STRING}|-?\d+|${NAME})\]`;
/** A name or a literal, then attributes and simple subscripts. It cannot be the tail of something longer. */
const CHAIN = String.raw`(?<![\p{XID_Continue}.)\]])(?:${STRING}|${NAME}|\[\]|\{\})(?:\.${NAME}|${SUBSCRIPT})*$`;
const LONGEST_CHAIN = 300;

let chainPattern: RegExp | undefined;

/** The expression that ends `text`. */
export function expressionBefore(text: string): string | undefined {
  chainPattern ??= new RegExp(CHAIN, "u");
  return chainPattern.exec(text.slice(-LONGEST_CHAIN))?.[0];
}

export function valueBefore(text: string, shell: Shell): Value | undefined {
  const expression = expressionBefore(text);
  if (expression === undefined) return undefined;
  return shell.globals.get(expression) ?? ignoring(Exc.Exception, () => shell.evaluate(expression));
}

/** The part of a name that ends `text`. */
export function wordBefore(text: string): string {
  return /\p{XID_Continue}*$/u.exec(text.slice(-LONGEST_CHAIN))?.[0] ?? "";
}
