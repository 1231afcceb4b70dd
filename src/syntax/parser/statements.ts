// Compound statements.

import type { ExceptHandler, Expr, MatchCase, Stmt, WithItem } from "../ast.ts";
import { bareClause, block, checkIndented, colon } from "./blocks.ts";
import { definition } from "./definitions.ts";
import { expression, namedExpression, starExpressions, starNamedExpression, tupleOf } from "./expressions.ts";
import { name, type Parser } from "./parser.ts";
import { patterns } from "./patterns.ts";
import { simpleStatements } from "./simple-statements.ts";
import { starTarget, starTargets } from "./targets.ts";

export function statement(parser: Parser): Stmt[] | undefined {
  const start = parser.position;
  const compound = compoundStatement(parser);
  if (compound) return [compound];
  parser.backtrack(start);
  return simpleStatements(parser);
}

/** The rules that this chooses between leave the backtracking to `statement`. */
function compoundStatement(parser: Parser): Stmt | undefined {
  const { kind } = parser.at("async") ? parser.peekSecond() : parser.peek();
  if (kind === "def") return definition(parser);
  if (kind === "for") return forStatement(parser);
  if (kind === "with") return withStatement(parser);
  switch (parser.peek().kind) {
    case "NAME":
      return parser.atWord("match") ? matchStatement(parser) : undefined;
    case "if":
      return ifStatement(parser);
    case "@":
    case "class":
      return definition(parser);
    case "try":
      return tryStatement(parser);
    case "while":
      return whileStatement(parser);
    default:
      return undefined;
  }
}

/** `if` or `elif`, with every clause after it. */
function ifStatement(parser: Parser): Stmt | undefined {
  const start = parser.position;
  const keyword = parser.next();
  const test = namedExpression(parser);
  const body = test && colon(parser) && block(parser, keyword);
  if (!test || !body) return parser.backtrack(start);
  const elif = parser.at("elif") ? parser.nested(ifStatement) : undefined;
  return parser.locate(start, { kind: "If", test, body, orelse: elif ? [elif] : bareClause(parser, "else") });
}

function whileStatement(parser: Parser): Stmt | undefined {
  const start = parser.position;
  const keyword = parser.next();
  const test = namedExpression(parser);
  const body = test && colon(parser) && block(parser, keyword);
  if (!test || !body) return undefined;
  return parser.locate(start, { kind: "While", test, body, orelse: bareClause(parser, "else") });
}

function forStatement(parser: Parser): Stmt | undefined {
  const start = parser.position;
  const kind = parser.accept("async") ? "AsyncFor" : "For";
  const keyword = parser.next();
  const target = starTargets(parser);
  if (!target || !parser.at("in")) return parser.check("forTarget", start);
  const iter = parser.after("in", starExpressions);
  if (!iter || !colon(parser)) return undefined;
  const type_comment = parser.accept("TYPE_COMMENT")?.text;
  const body = block(parser, keyword);
  if (!body) return undefined;
  const orelse = bareClause(parser, "else");
  if (kind === "AsyncFor") parser.requireVersion(5, "Async for loops are");
  return parser.locate(start, { kind, target, iter, body, orelse, type_comment });
}

function withStatement(parser: Parser): Stmt | undefined {
  const start = parser.position;
  const kind = parser.accept("async") ? "AsyncWith" : "With";
  const keyword = parser.next();
  const items = parenthesizedItems(parser) ?? parser.commaList(withItem);
  if (!items || !colon(parser)) return undefined;
  const type_comment = parser.accept("TYPE_COMMENT")?.text;
  const body = block(parser, keyword);
  if (!body) return undefined;
  if (kind === "AsyncWith") parser.requireVersion(5, "Async with statements are");
  return parser.locate(start, { kind, items, body, type_comment });
}

function parenthesizedItems(parser: Parser): WithItem[] | undefined {
  const start = parser.position;
  const items = parser.accept("(") && parser.commaList(withItem);
  if (items) parser.accept(",");
  return items && parser.accept(")") && (parser.at(":") || parser.at("NEWLINE"))
    ? items
    : parser.backtrack(start);
}

function withItem(parser: Parser): WithItem | undefined {
  const context_expr = expression(parser);
  if (!context_expr) return undefined;
  const afterExpression = parser.position;
  let optional_vars = parser.after("as", starTarget);
  if (!optional_vars || !(parser.at(",") || parser.at(")") || parser.at(":") || parser.at("NEWLINE"))) {
    optional_vars = parser.check("withItem", afterExpression);
  }
  return { kind: "withitem", context_expr, optional_vars };
}

function tryStatement(parser: Parser): Stmt | undefined {
  const start = parser.position;
  const body = bareClause(parser, "try");
  if (body.length === 0) return undefined;
  if (parser.diagnostics && !parser.at("except") && !parser.at("finally")) {
    parser.failAtFurthest("expected 'except' or 'finally' block");
  }
  const star = parser.at("except") && parser.peekSecond().kind === "*";
  const handlers = parser.repeat(() => exceptClause(parser, star));
  if (handlers.length > 0) parser.check(star ? "afterExceptStar" : "afterExcept", parser.position);
  const orelse = handlers.length > 0 ? bareClause(parser, "else") : [];
  const finalbody = bareClause(parser, "finally");
  if (handlers.length === 0 && finalbody.length === 0) return undefined;
  if (star) parser.requireVersion(11, "Except* expressions are");
  return parser.locate(start, { kind: star ? "TryStar" : "Try", body, handlers, orelse, finalbody });
}

function exceptClause(parser: Parser, star: boolean): ExceptHandler | undefined {
  const start = parser.position;
  const keyword = parser.accept("except");
  if (!keyword) return undefined;
  const type = star ? parser.after("*", expression) : expression(parser);
  const bound = type && parser.after("as", name);
  const body =
    (type || !star) && parser.accept(":") && block(parser, keyword, star ? "'except*' statement" : undefined);
  if (!body) return parser.check("except", start);
  return parser.locate(start, { kind: "ExceptHandler", type, name: bound, body });
}

function matchStatement(parser: Parser): Stmt | undefined {
  const start = parser.position;
  const keyword = parser.next();
  const subject = matchSubject(parser);
  if (!subject || !colon(parser)) return undefined;
  checkIndented(parser, keyword);
  const cases = parser.accept("NEWLINE") && parser.accept("INDENT") ? parser.repeat(caseClause) : [];
  if (cases.length === 0 || !parser.accept("DEDENT")) return undefined;
  parser.requireVersion(10, "Pattern matching is");
  return parser.locate(start, { kind: "Match", subject, cases });
}

function matchSubject(parser: Parser): Expr | undefined {
  const subject = tupleOf(parser, starNamedExpression);
  return subject?.kind === "Starred" ? undefined : subject;
}

function caseClause(parser: Parser): MatchCase | undefined {
  if (!parser.atWord("case")) return undefined;
  const start = parser.position;
  const keyword = parser.next();
  const pattern = patterns(parser);
  const guard = pattern && parser.after("if", namedExpression);
  const body = pattern && colon(parser) && block(parser, keyword);
  return pattern && body ? { kind: "match_case", pattern, guard, body } : parser.backtrack(start);
}
