// Atoms, and the attributes, calls and subscripts that follow them.

import type { ConstantValue, Expr } from "../ast.ts";
import { argumentsInParentheses, starredArgument } from "./calls.ts";
import { braced, bracketed, parenthesized } from "./displays.ts";
import { expression, namedExpression, variable } from "./expressions.ts";
import { numberLiteral } from "./numbers.ts";
import { name, type Parser } from "./parser.ts";
import { strings } from "./strings.ts";

export function atomWithTrailers(parser: Parser): Expr | undefined {
  const start = parser.position;
  let value = atom(parser);
  while (value) {
    const longer = trailer(parser, start, value);
    if (!longer) break;
    value = longer;
  }
  return value;
}

function trailer(parser: Parser, start: number, value: Expr): Expr | undefined {
  switch (parser.peek().kind) {
    case ".":
      return attribute(parser, start, value);
    case "(": {
      const list = argumentsInParentheses(parser, true);
      return (
        list && parser.locate(start, { kind: "Call", func: value, args: list.args, keywords: list.keywords })
      );
    }
    case "[": {
      const bracket = parser.position++;
      const slice = slices(parser);
      if (!slice || !parser.accept("]")) return parser.backtrack(bracket);
      return parser.locate(start, { kind: "Subscript", value, slice, ctx: "Load" });
    }
    default:
      return undefined;
  }
}

export function attribute(parser: Parser, start: number, value: Expr): Expr | undefined {
  const attr = parser.after(".", name);
  return attr === undefined
    ? undefined
    : parser.locate(start, { kind: "Attribute", value, attr, ctx: "Load" });
}

function slices(parser: Parser): Expr | undefined {
  const start = parser.position;
  const first = slice(parser);
  if (!first || (first.kind !== "Starred" && !parser.at(","))) return first;
  const elts = parser.moreItems([first], slice);
  parser.accept(",");
  return parser.locate(start, { kind: "Tuple", elts, ctx: "Load" });
}

function slice(parser: Parser): Expr | undefined {
  if (parser.at("*")) return starredArgument(parser);
  const start = parser.position;
  const lower = expression(parser);
  if (parser.accept(":")) {
    const upper = expression(parser);
    const step = parser.accept(":") && expression(parser);
    return parser.locate(start, { kind: "Slice", lower, upper, step });
  }
  if (!parser.at(":=") && !parser.diagnostics) return lower;
  parser.backtrack(start);
  return namedExpression(parser);
}

export function atom(parser: Parser): Expr | undefined {
  switch (parser.peek().kind) {
    case "NAME":
      return variable(parser);
    case "STRING":
    case "FSTRING_START":
      return strings(parser);
    case "NUMBER":
      return constant(parser, numberLiteral(parser, parser.peek()));
    case "(":
      return parenthesized(parser);
    case "[":
      return bracketed(parser);
    case "{":
      return braced(parser);
    case "None":
      return constant(parser, { type: "none" });
    case "True":
      return constant(parser, { type: "bool", value: true });
    case "False":
      return constant(parser, { type: "bool", value: false });
    case "...":
      return constant(parser, { type: "ellipsis" });
    default:
      return undefined;
  }
}

function constant(parser: Parser, value: ConstantValue): Expr {
  const { lineno, col_offset, end_lineno, end_col_offset } = parser.next();
  return { kind: "Constant", value, prefix: undefined, lineno, col_offset, end_lineno, end_col_offset };
}
