// Known mistakes in expressions.

import type { Expr } from "../ast.ts";
import { starredArgument } from "../parser/calls.ts";
import { comprehensionClauses } from "../parser/displays.ts";
import {
  assignedValue,
  bitwiseOr,
  conditional,
  disjunction,
  expression,
  starExpressions,
  starNamedExpression,
  variable,
} from "../parser/expressions.ts";
import { parameters } from "../parser/parameters.ts";
import type { Parser } from "../parser/parser.ts";
import { atom } from "../parser/primary.ts";
import { formatSpec } from "../parser/strings.ts";
import { anyOf, describe, match, notBefore, optional } from "./matching.ts";

const SOFT_KEYWORDS = ["_", "case", "match", "type"];

export const ASSIGNMENT_FOR_COMPARISON = "invalid syntax. Maybe you meant '==' or ':=' instead of '='?";

export function checkExpression(parser: Parser): void {
  checkMissingComma(parser);
  const unfinished = match(parser, disjunction, "if", disjunction, notBefore("else", ":"));
  if (unfinished) parser.fail("expected 'else' after 'if' expression", unfinished[0], unfinished[2]);
  const bareLambda = match(parser, "lambda", () => parameters(parser, ":"), ":", "FSTRING_MIDDLE");
  if (bareLambda) {
    parser.fail(
      "f-string: lambda expressions are not allowed without parentheses",
      bareLambda[0],
      bareLambda[2],
    );
  }
  checkPrintStatement(parser);
}

function checkMissingComma(parser: Parser): void {
  const { kind, text } = parser.peek();
  // CPython takes any beginning of a soft keyword for one here.
  if (
    kind === "NAME" &&
    (match(parser, "NAME", "STRING") || SOFT_KEYWORDS.some((word) => word.startsWith(text)))
  )
    return;
  const pair = match(parser, disjunction, uncheckedExpression, () => parser.tokens[parser.position - 1]);
  if (!pair || isFormerStatement(pair[0]) || pair[2].level === 0) return;
  parser.fail("invalid syntax. Perhaps you forgot a comma?", pair[0], pair[1]);
}

function uncheckedExpression(parser: Parser): Expr | undefined {
  const { diagnostics } = parser;
  parser.diagnostics = undefined;
  const result = conditional(parser);
  parser.diagnostics = diagnostics;
  return result;
}

function isFormerStatement(node: Expr): boolean {
  return node.kind === "Name" && (node.id === "print" || node.id === "exec");
}

function checkPrintStatement(parser: Parser): void {
  const statement = match(parser, variable, notBefore("("), starExpressions);
  if (!statement || !isFormerStatement(statement[0])) return;
  const { id } = statement[0];
  parser.fail(`Missing parentheses in call to '${id}'. Did you mean ${id}(...)?`, statement[0], statement[2]);
}

export function checkNamedExpression(parser: Parser): void {
  const walrus = match(parser, expression, ":=", expression);
  if (walrus) parser.fail(`cannot use assignment expressions with ${describe(walrus[0])}`, walrus[0]);
  const named = match(parser, "NAME", "=", bitwiseOr, notBefore("=", ":="));
  if (named) parser.fail(ASSIGNMENT_FOR_COMPARISON, named[0], named[2]);
  if (match(parser, anyOf("True", "None", "False")) || startsWithSequence(parser)) return;
  const other = match(parser, bitwiseOr, "=", bitwiseOr, notBefore("=", ":="));
  if (other)
    parser.fail(
      `cannot assign to ${describe(other[0])} here. Maybe you meant '==' instead of '='?`,
      other[0],
    );
}

function startsWithSequence(parser: Parser): boolean {
  const opening = parser.peek();
  const node =
    opening.kind === "(" || opening.kind === "[" ? match(parser, (p) => p.memoized(atom))?.[0] : undefined;
  const isGroup = node?.lineno !== opening.lineno || node.col_offset !== opening.col_offset;
  return !isGroup && (node.kind === "List" || node.kind === "Tuple" || node.kind === "GeneratorExp");
}

export function checkGroup(parser: Parser): void {
  const starred = match(parser, "(", starredArgument, ")");
  if (starred) parser.fail("cannot use starred expression here", starred[1]);
  const doubled = match(parser, "(", "**", expression, ")");
  if (doubled) parser.fail("cannot use double starred expression here", doubled[1]);
}

export function checkComprehension(parser: Parser): void {
  const opening = parser.next();
  const unpacking = match(parser, starredArgument, comprehensionClauses);
  if (unpacking) parser.fail("iterable unpacking cannot be used in comprehension", unpacking[0]);
  if (opening.kind === "(") return;
  const bareTuple = match(
    parser,
    starNamedExpression,
    ",",
    (p) => p.commaList(starNamedExpression) ?? [],
    optional(","),
    comprehensionClauses,
  );
  if (!bareTuple) return;
  const [first, comma, rest] = bareTuple;
  parser.fail("did you forget parentheses around the comprehension target?", first, rest.at(-1) ?? comma);
}

export function checkDict(parser: Parser): void {
  parser.next();
  const unpacking = match(parser, "**", bitwiseOr, comprehensionClauses, "}");
  if (unpacking) parser.fail("dict unpacking cannot be used in dict comprehension", unpacking[0]);
}

export function checkReplacementField(parser: Parser): void {
  parser.next();
  const early = match(parser, anyOf("=", "!", ":", "}"));
  if (early) parser.fail(`f-string: valid expression required before '${early[0].text}'`, early[0]);
  const expect = (what: string, ...kinds: Parameters<typeof anyOf>) => {
    if (!match(parser, anyOf(...kinds))) parser.fail(`f-string: ${what}`, parser.peek());
  };
  if (!assignedValue(parser)) expect("expecting a valid expression after '{'");
  expect("expecting '=', or '!', or ':', or '}'", "=", "!", ":", "}");
  parser.accept("=");
  expect("expecting '!', or ':', or '}'", "!", ":", "}");
  if (parser.accept("!")) {
    if (parser.at(":") || parser.at("}")) expect("missing conversion character");
    expect("invalid conversion character", "NAME");
    parser.next();
  }
  expect("expecting ':' or '}'", ":", "}");
  formatSpec(parser);
  expect("expecting '}', or format specs", "}");
}
