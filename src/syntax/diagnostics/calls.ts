// Known mistakes in the arguments of a call.

import type { Comprehension, Expr } from "../ast.ts";
import { argumentList, type CallArguments, starredArgument } from "../parser/calls.ts";
import { comprehensionClauses } from "../parser/displays.ts";
import { expression } from "../parser/expressions.ts";
import type { Parser } from "../parser/parser.ts";
import { ASSIGNMENT_FOR_COMPARISON } from "./expressions.ts";
import { anyOf, lastOf, listOf, match, optional, take } from "./matching.ts";

export function checkArguments(parser: Parser): void {
  const start = parser.position;
  const valid = argumentList(parser);
  const afterValid = parser.position;
  if (valid && valid.keywords.length > 0) {
    const late = match(parser, ",", listOf(starredArgument));
    if (late) parser.failFrom("iterable argument unpacking follows keyword argument unpacking", late[0]);
  }
  parser.backtrack(start);
  const first = match(parser, expression, comprehensionClauses, ",", optional(argumentList));
  if (first) failOnBareGenerator(parser, first[0], first[1]);
  if (valid) parser.backtrack(afterValid);
  if (!valid || parser.accept(",")) {
    const empty = match(parser, "NAME", "=", anyOf(",", ")"));
    if (empty) parser.fail("expected argument value expression", empty[0], empty[1]);
  }
  if (valid) {
    parser.backtrack(afterValid);
    checkAfterValidArguments(parser, valid);
  }
}

function checkAfterValidArguments(parser: Parser, valid: CallArguments): void {
  const clauses = match(parser, comprehensionClauses);
  if (clauses && valid.args.length > 1) failOnBareGenerator(parser, lastOf(valid.args), clauses[0]);
  const generator = match(parser, ",", expression, comprehensionClauses);
  if (generator) failOnBareGenerator(parser, generator[1], generator[2]);
  if (!match(parser, ",", argumentList)) return;
  const unpacking = valid.keywords.some((keyword) => keyword.arg === undefined);
  parser.failAtFurthest(`positional argument follows keyword argument${unpacking ? " unpacking" : ""}`);
}

function failOnBareGenerator(parser: Parser, element: Expr, clauses: Comprehension[]): never {
  const { ifs, iter } = lastOf(clauses);
  parser.fail("Generator expression must be parenthesized", element, ifs.at(-1) ?? iter);
}

export function checkKeywordArgument(parser: Parser): void {
  const constant = match(parser, anyOf("True", "False", "None"), "=");
  if (constant) parser.fail(`cannot assign to ${constant[0].text}`, constant[0], constant[1]);
  const named = take(parser, "NAME", "=");
  if (named) {
    if (match(parser, expression, comprehensionClauses))
      parser.fail(ASSIGNMENT_FOR_COMPARISON, named[0], named[1]);
    if (parser.at(",") || parser.at(")"))
      parser.fail("expected argument value expression", named[0], named[1]);
    return;
  }
  const assigned = match(parser, expression, "=");
  if (assigned)
    parser.fail('expression cannot contain assignment, perhaps you meant "=="?', assigned[0], assigned[1]);
  const unpacking = match(parser, "**", expression, "=", expression);
  if (unpacking) parser.fail("cannot assign to keyword argument unpacking", unpacking[0], unpacking[3]);
}

export function checkStarredArgument(parser: Parser): void {
  const assigned = match(parser, "*", expression, "=", expression);
  if (assigned) parser.fail("cannot assign to iterable argument unpacking", assigned[0], assigned[3]);
}
