// Known mistakes in statements and patterns.

import type { Expr } from "../ast.ts";
import {
  assignedValue,
  expression,
  expressions,
  starExpressions,
  starNamedExpression,
  yieldExpression,
} from "../parser/expressions.ts";
import { dottedName } from "../parser/imports.ts";
import type { Parser } from "../parser/parser.ts";
import { pattern } from "../parser/patterns.ts";
import { AUGMENTED_OPERATORS } from "../parser/simple-statements.ts";
import { invalidTarget, starTargets } from "../parser/targets.ts";
import { anyOf, describe, lastOf, listOf, match, notBefore, optional, take } from "./matching.ts";

export function checkAssignment(parser: Parser): void {
  const start = parser.position;
  checkAnnotated(parser);
  while (take(parser, starTargets, "="));
  const assigned = match(parser, starExpressions, "=");
  if (assigned) checkStoreTarget(parser, assigned[0]);
  const yielded = match(parser, yieldExpression, "=");
  if (yielded) parser.fail("assignment to yield expression not possible", yielded[0]);
  parser.backtrack(start);
  const augmented = match(parser, starExpressions, anyOf(...AUGMENTED_OPERATORS.keys()), assignedValue);
  if (augmented) {
    parser.fail(
      `'${describe(augmented[0])}' is an illegal expression for augmented assignment`,
      augmented[0],
    );
  }
}

function checkAnnotated(parser: Parser): void {
  const single =
    parser.at("(") || parser.at("[") ? match(parser, expression, ":", expression)?.[0] : undefined;
  if (single?.kind === "List" || single?.kind === "Tuple") {
    parser.fail(`only single target (not ${describe(single)}) can be annotated`, single);
  }
  const rest = () => parser.repeat(() => take(parser, listOf(starNamedExpression), optional(",")));
  const several = match(parser, starNamedExpression, ",", rest, ":", expression);
  if (several) parser.fail("only single target (not tuple) can be annotated", several[0]);
  const other = match(parser, expression, ":", expression);
  if (other) parser.fail("illegal target for annotation", other[0]);
}

function checkStoreTarget(parser: Parser, target: Expr): void {
  const invalid = invalidTarget(target, "Store");
  if (invalid) parser.fail(`cannot assign to ${describe(invalid)}`, invalid);
}

export function checkDelete(parser: Parser): void {
  const targets = parser.after("del", starExpressions);
  const invalid = targets && invalidTarget(targets, "Del");
  if (invalid) parser.fail(`cannot delete ${describe(invalid)}`, invalid);
}

export function checkForTarget(parser: Parser): void {
  parser.accept("async");
  const targets = parser.after("for", starExpressions);
  const invalid = targets && invalidLoopTarget(targets);
  if (invalid) parser.fail(`cannot assign to ${describe(invalid)}`, invalid);
}

/** Read as an expression, the last target has swallowed `in iterable` as a comparison. */
function invalidLoopTarget(node: Expr): Expr | undefined {
  if (node.kind === "Compare") return node.ops[0] === "In" ? invalidLoopTarget(node.left) : undefined;
  if (node.kind === "Starred") return invalidLoopTarget(node.value);
  if (node.kind === "Tuple" || node.kind === "List") return node.elts.map(invalidLoopTarget).find(Boolean);
  return invalidTarget(node, "Store");
}

export function checkWithTarget(parser: Parser): void {
  const target = match(parser, "as", expression, anyOf(",", ")", ":"));
  if (target) checkStoreTarget(parser, target[1]);
}

export function checkImport(parser: Parser): void {
  const reversed = match(parser, "import", listOf(dottedName), "from", dottedName);
  if (reversed) parser.failFrom("Did you mean to use 'from ... import ...' instead?", reversed[0]);
}

export function checkImportTargets(parser: Parser): void {
  if (match(parser, ",", "NEWLINE")) {
    parser.failAtFurthest("trailing comma not allowed without surrounding parentheses");
  }
}

/** After the valid handlers of a `try`, all `except` or all `except*`. */
function checkMixedHandlers(parser: Parser, star: boolean): void {
  const message = "cannot have both 'except' and 'except*' on the same 'try'";
  const caught = optional(expression, optional("as", "NAME"));
  const plain = star && match(parser, "except", caught, ":");
  if (plain) parser.fail(message, plain[0]);
  const starred = !star && match(parser, "except", "*", expression, optional("as", "NAME"), ":");
  if (starred) parser.fail(message, starred[0], starred[1]);
}

export function checkAfterExcept(parser: Parser): void {
  checkMixedHandlers(parser, false);
}

export function checkAfterExceptStar(parser: Parser): void {
  checkMixedHandlers(parser, true);
}

export function checkExcept(parser: Parser): void {
  parser.next();
  const star = parser.accept("*");
  const binding = optional("as", "NAME");
  const several = match(parser, expression, ",", expressions, binding, ":");
  if (several) parser.failFrom("multiple exception types must be parenthesized", several[0]);
  if (match(parser, expression, binding, "NEWLINE") || (!star && parser.at("NEWLINE"))) {
    parser.failAtFurthest("expected ':'");
  }
  if (star && match(parser, anyOf("NEWLINE", ":")))
    parser.failAtFurthest("expected one or more exception types");
}

export function checkPatternTarget(parser: Parser): void {
  parser.next();
  if (parser.atWord("_")) parser.fail("cannot use '_' as a target", parser.peek());
  const target = match(parser, notBefore("NAME"), expression);
  if (target) parser.fail("invalid pattern target", target[1]);
}

export function checkAfterKeywordPatterns(parser: Parser): void {
  const late = match(parser, ",", listOf(pattern));
  if (late) parser.fail("positional patterns follow keyword patterns", late[1][0], lastOf(late[1]));
}
