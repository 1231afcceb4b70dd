// `def` and `class`, with their decorators.

import type { Expr, Stmt } from "../ast.ts";
import { block, blockBody, colon } from "./blocks.ts";
import { argumentsInParentheses } from "./calls.ts";
import { expression, namedExpression } from "./expressions.ts";
import { parameters, typeParameters } from "./parameters.ts";
import type { Parser } from "./parser.ts";

export function definition(parser: Parser): Stmt | undefined {
  const start = parser.position;
  const decorators = parser.repeat(decorator);
  const statement = parser.at("class")
    ? classDefinition(parser, decorators)
    : functionDefinition(parser, decorators);
  return statement ?? parser.backtrack(start);
}

function decorator(parser: Parser): Expr | undefined {
  const start = parser.position;
  const value = parser.after("@", namedExpression);
  return value && parser.accept("NEWLINE") ? value : parser.backtrack(start);
}

function classDefinition(parser: Parser, decorator_list: Expr[]): Stmt | undefined {
  const start = parser.position;
  const keyword = parser.next();
  const name = parser.name();
  if (name === undefined) return undefined;
  const type_params = typeParameters(parser);
  const list = parser.at("(") ? argumentsInParentheses(parser, false) : undefined;
  const body = colon(parser) && block(parser, keyword, "class definition");
  if (!body) return undefined;
  const [bases, keywords] = [list?.args ?? [], list?.keywords ?? []];
  return parser.locate(start, { kind: "ClassDef", name, bases, keywords, body, decorator_list, type_params });
}

function functionDefinition(parser: Parser, decorator_list: Expr[]): Stmt | undefined {
  const start = parser.position;
  const kind = parser.accept("async") ? "AsyncFunctionDef" : "FunctionDef";
  const keyword = parser.accept("def");
  const name = keyword && parser.name();
  if (!keyword || name === undefined) return undefined;
  const type_params = typeParameters(parser);
  parser.require("(");
  const args = parameters(parser, ")");
  if (!parser.accept(")")) return undefined;
  const returns = parser.after("->", expression);
  parser.require(":");
  const type_comment = parser.options.typeComments ? signatureComment(parser) : undefined;
  const body = type_comment === undefined ? block(parser, keyword, "function definition") : blockBody(parser);
  if (!body) return undefined;
  if (kind === "AsyncFunctionDef") parser.requireVersion(5, "Async functions are");
  return parser.locate(start, { kind, name, args, body, decorator_list, returns, type_comment, type_params });
}

/** A function's type comment stands after its colon or alone on the next line, but not in both places. */
function signatureComment(parser: Parser): string | undefined {
  const sameLine = parser.accept("TYPE_COMMENT");
  const start = parser.position;
  const ownLine = parser.accept("NEWLINE") && parser.accept("TYPE_COMMENT");
  if (ownLine && parser.at("NEWLINE") && parser.peekSecond().kind === "INDENT") {
    if (!sameLine) return ownLine.text;
    if (parser.diagnostics) parser.failAtFurthest("Cannot have two type comments on def");
  }
  parser.backtrack(start);
  return sameLine?.text;
}
