// The notation of a dialect's grammar rules, which is a part of that of CPython's grammar:
//
//   'word' or ':'   that very token      NAME, NEWLINE   a token of that kind
//   expression      one of CAPTURES      [ ... ]         optional parts

import { SourceError } from "../errors.ts";
import { block } from "../parser/blocks.ts";
import { expression, namedExpression, starExpressions } from "../parser/expressions.ts";
import type { Parser } from "../parser/parser.ts";
import { starTargets } from "../parser/targets.ts";
import type { Token } from "../tokenizer/token.ts";
import type { Capture } from "./dialect.ts";

/** `opening` is the statement's first token. */
type CaptureRule = (parser: Parser, opening: Token) => Capture;

const CAPTURES = new Map<string, CaptureRule>([
  ["NAME", (parser) => parser.name()],
  ["expression", expression],
  ["named_expression", namedExpression],
  ["star_expressions", starExpressions],
  ["star_targets", starTargets],
  ["block", block],
]);

export type Part =
  | { readonly kind: "token"; readonly spelling: string; matches(token: Token): boolean }
  | { readonly kind: "capture"; readonly spelling: string; readonly rule: CaptureRule }
  | { readonly kind: "optional"; readonly parts: Part[] };

/** Throws a SourceError that stands for a ValueError. */
export function readRule(grammar: string): Part[] {
  const refuse = (reason: string) => new SourceError("ValueError", `invalid grammar rule: ${reason}`);
  const groups: Part[][] = [[]];
  for (const word of grammar.match(/'[^'\s]+'|"[^"\s]+"|\w+|\S/g) ?? []) {
    const parts = groups[groups.length - 1];
    const rule = CAPTURES.get(word);
    if (word === "[") {
      groups.push([]);
      parts.push({ kind: "optional", parts: groups[groups.length - 1] });
    } else if (word === "]" && groups.length > 1) {
      groups.pop();
    } else if (rule) {
      parts.push({ kind: "capture", spelling: word, rule });
    } else if (word === "NEWLINE") {
      parts.push({
        kind: "token",
        spelling: "the end of the line",
        matches: (token) => token.kind === "NEWLINE",
      });
    } else if (/^['"]./.test(word)) {
      const text = word.slice(1, -1);
      parts.push({ kind: "token", spelling: `'${text}'`, matches: (token) => token.text === text });
    } else {
      throw refuse(`${word} is not a quoted token, NEWLINE, or one of ${[...CAPTURES.keys()].join(", ")}`);
    }
  }
  const [parts] = groups;
  if (groups.length > 1) throw refuse("'[' was never closed");
  // A rule that began with a block would try itself for ever.
  if (parts.length === 0 || parts[0].kind === "optional" || parts[0].spelling === "block") {
    throw refuse("it must begin with a quoted token, a name or an expression");
  }
  return parts;
}

export function capturesOf(parts: readonly Part[]): string[] {
  return parts.flatMap((part) => {
    if (part.kind === "optional") return capturesOf(part.parts);
    return part.kind === "capture" ? [part.spelling] : [];
  });
}
