// The arguments of a call or of a class definition.

import type { Expr, Keyword } from "../ast.ts";
import { comprehensionClauses } from "./displays.ts";
import { expression, positionalArgument, starred } from "./expressions.ts";
import type { Parser } from "./parser.ts";

export interface CallArguments {
  readonly args: Expr[];
  readonly keywords: Keyword[];
}

/** `( arguments )`. Only in a call may a generator expression share those parentheses. */
export function argumentsInParentheses(parser: Parser, isCall: boolean): CallArguments | undefined {
  const start = parser.position++;
  const list = argumentList(parser);
  if (list) parser.accept(",");
  if (parser.accept(")")) return list ?? { args: [], keywords: [] };
  const elt = list?.args[0];
  const alone = list?.args.length === 1 && list.keywords.length === 0 && elt?.kind !== "Starred";
  if (isCall && alone && elt && parser.tokens[parser.position - 1].kind !== ",") {
    const generators = comprehensionClauses(parser);
    if (generators && parser.accept(")")) {
      return { args: [parser.locate(start, { kind: "GeneratorExp", elt, generators })], keywords: [] };
    }
  }
  if (isCall) parser.check("comprehension", start);
  parser.check("arguments", start + 1);
  return parser.backtrack(start);
}

/** Positional arguments, then keywords; `*a` may stand anywhere before the first `**b`. */
export function argumentList(parser: Parser): CallArguments | undefined {
  const list: CallArguments = { args: [], keywords: [] };
  let end = parser.position;
  let unpackedKeywords = false;
  do {
    if (parser.at("*")) {
      const argument = unpackedKeywords ? undefined : starredArgument(parser);
      if (!argument) break;
      list.args.push(argument);
    } else {
      const argument = list.keywords.length === 0 ? plainArgument(parser) : undefined;
      const keyword = argument ? undefined : keywordArgument(parser);
      if (argument) list.args.push(argument);
      else if (keyword) list.keywords.push(keyword);
      else break;
      if (keyword && keyword.arg === undefined) unpackedKeywords = true;
    }
    end = parser.position;
  } while (parser.accept(","));
  parser.backtrack(end);
  return list.args.length + list.keywords.length > 0 ? list : undefined;
}

export function plainArgument(parser: Parser): Expr | undefined {
  const start = parser.position;
  const argument = positionalArgument(parser);
  return argument && !parser.at("=") ? argument : parser.backtrack(start);
}

export function starredArgument(parser: Parser): Expr | undefined {
  if (!parser.at("*")) return undefined;
  parser.check("starredArgument", parser.position);
  return starred(parser, expression) ?? parser.failAtFurthest("Invalid star expression");
}

function keywordArgument(parser: Parser): Keyword | undefined {
  const start = parser.position;
  parser.check("keywordArgument", start);
  const arg = parser.name();
  const value = parser.after(arg === undefined ? "**" : "=", expression);
  return value ? parser.locate(start, { kind: "keyword", arg, value }) : parser.backtrack(start);
}
