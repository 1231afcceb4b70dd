// The colon and indented block that end each clause of a compound statement.

import type { Stmt } from "../ast.ts";
import type { Token } from "../tokenizer/token.ts";
import type { Parser } from "./parser.ts";
import { simpleStatements } from "./simple-statements.ts";

export function statements(parser: Parser): Stmt[] {
  const body: Stmt[] = [];
  for (let line = parser.grammar.statement(parser); line; line = parser.grammar.statement(parser)) {
    for (const statement of line) body.push(statement);
  }
  return body;
}

/** Takes a clause's colon. On the second pass, a line that ends without one is reported. */
export function colon(parser: Parser): boolean {
  if (parser.accept(":")) return true;
  if (parser.diagnostics && parser.at("NEWLINE")) parser.failAtFurthest("expected ':'");
  return false;
}

/** The block of the clause that `keyword` begins. `clause` names it in errors, if "'if' statement" will not do. */
export function block(parser: Parser, keyword: Token, clause?: string): Stmt[] | undefined {
  checkIndented(parser, keyword, clause);
  return parser.memoized(blockBody);
}

export function checkIndented(parser: Parser, keyword: Token, clause?: string): void {
  if (!parser.diagnostics || !parser.at("NEWLINE") || parser.peekSecond().kind === "INDENT") return;
  const after = `${clause ?? `'${keyword.text}' statement`} on line ${keyword.lineno}`;
  parser.failAtFurthest(`expected an indented block after ${after}`, "IndentationError");
}

export function blockBody(parser: Parser): Stmt[] | undefined {
  const start = parser.position;
  if (!parser.accept("NEWLINE")) return simpleStatements(parser);
  if (!parser.accept("INDENT")) {
    if (parser.diagnostics) parser.failAtFurthest("expected an indented block", "IndentationError");
    return parser.backtrack(start);
  }
  const body = statements(parser);
  return body.length > 0 && parser.accept("DEDENT") ? body : parser.backtrack(start);
}

/** The body of a clause that is only a keyword (`try`, `else`, `finally`); empty if it is not there. */
export function bareClause(parser: Parser, kind: "try" | "else" | "finally"): Stmt[] {
  const start = parser.position;
  const keyword = parser.accept(kind);
  if (!keyword) return [];
  parser.require(":");
  return block(parser, keyword) ?? parser.backtrack(start) ?? [];
}
