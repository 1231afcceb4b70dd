// Statements that fit on one line.

import type { Expr, Operator, Stmt } from "../ast.ts";
import type { TokenKind } from "../tokenizer/token.ts";
import { assignedValue, expression, starExpressions, variable } from "./expressions.ts";
import { importFromStatement, importStatement } from "./imports.ts";
import { typeParameters } from "./parameters.ts";
import { name, type Parser } from "./parser.ts";
import { asTarget, deleteTarget, isSingleTarget } from "./targets.ts";

export const AUGMENTED_OPERATORS = new Map<TokenKind, Operator>([
  ["+=", "Add"],
  ["-=", "Sub"],
  ["*=", "Mult"],
  ["@=", "MatMult"],
  ["/=", "Div"],
  ["%=", "Mod"],
  ["&=", "BitAnd"],
  ["|=", "BitOr"],
  ["^=", "BitXor"],
  ["<<=", "LShift"],
  [">>=", "RShift"],
  ["**=", "Pow"],
  ["//=", "FloorDiv"],
]);

/** Statements between semicolons, and the end of their line. */
export function simpleStatements(parser: Parser): Stmt[] | undefined {
  const start = parser.position;
  const line = parser.grammar.simpleStatement(parser);
  if (!line) return undefined;
  while (parser.accept(";")) {
    const next = parser.grammar.simpleStatement(parser);
    if (!next) break;
    for (const statement of next) line.push(statement);
  }
  return parser.accept("NEWLINE") ? line : parser.backtrack(start);
}

export function simpleStatement(parser: Parser): Stmt[] | undefined {
  const statement = statementByFirstToken(parser);
  return statement && [statement];
}

function statementByFirstToken(parser: Parser): Stmt | undefined {
  const start = parser.position;
  switch (parser.peek().kind) {
    case "NAME":
      return typeAlias(parser) ?? assignmentOrExpression(parser);
    case "return":
      parser.next();
      return parser.locate(start, { kind: "Return", value: starExpressions(parser) });
    case "raise": {
      parser.next();
      const exc = expression(parser);
      return parser.locate(start, { kind: "Raise", exc, cause: exc && parser.after("from", expression) });
    }
    case "pass":
      parser.next();
      return parser.locate(start, { kind: "Pass" });
    case "break":
      parser.next();
      return parser.locate(start, { kind: "Break" });
    case "continue":
      parser.next();
      return parser.locate(start, { kind: "Continue" });
    case "import":
      return importStatement(parser);
    case "from":
      return importFromStatement(parser);
    case "assert": {
      const test = parser.after("assert", expression);
      return test && parser.locate(start, { kind: "Assert", test, msg: parser.after(",", expression) });
    }
    case "del":
      return deleteStatement(parser);
    case "global":
    case "nonlocal": {
      const kind = parser.next().kind === "global" ? "Global" : "Nonlocal";
      const names = parser.commaList(name);
      return names ? parser.locate(start, { kind, names }) : parser.backtrack(start);
    }
    default:
      return assignmentOrExpression(parser);
  }
}

function deleteStatement(parser: Parser): Stmt | undefined {
  const start = parser.position++;
  const targets = parser.commaList(deleteTarget);
  if (targets) parser.accept(",");
  if (!targets || !(parser.at(";") || parser.at("NEWLINE"))) return parser.check("del", start);
  return parser.locate(start, { kind: "Delete", targets });
}

function typeAlias(parser: Parser): Stmt | undefined {
  if (!parser.atWord("type")) return undefined;
  const start = parser.position++;
  const alias = asTarget(variable(parser), "Store");
  if (!alias) return parser.backtrack(start);
  const type_params = typeParameters(parser);
  const value = parser.after("=", expression);
  if (!value) return parser.backtrack(start);
  parser.requireVersion(12, "Type statement is");
  return parser.locate(start, { kind: "TypeAlias", name: alias, type_params, value });
}

function assignmentOrExpression(parser: Parser): Stmt | undefined {
  const start = parser.position;
  const first = assignedValue(parser);
  const afterFirst = parser.position;
  const statement = first && assignment(parser, start, first);
  if (statement) return statement;
  parser.check("assignment", start);
  parser.backtrack(afterFirst);
  return first && parser.locate(start, { kind: "Expr", value: first });
}

function assignment(parser: Parser, start: number, first: Expr): Stmt | undefined {
  const { kind } = parser.peek();
  if (kind === "=") return plainAssignment(parser, start, first);
  if (!isSingleTarget(first)) return undefined;
  if (kind === ":") return annotatedAssignment(parser, start, first);
  const op = AUGMENTED_OPERATORS.get(kind);
  const value = op && parser.after(kind, assignedValue);
  if (!op || !value) return undefined;
  if (op === "MatMult") parser.requireVersion(5, "The '@' operator is");
  asTarget(first, "Store");
  return parser.locate(start, { kind: "AugAssign", target: first, op, value });
}

function plainAssignment(parser: Parser, start: number, first: Expr): Stmt | undefined {
  const targets: Expr[] = [];
  let value: Expr | undefined = first;
  while (value && parser.at("=")) {
    if (!asTarget(value, "Store")) return undefined;
    targets.push(value);
    value = parser.after("=", assignedValue);
  }
  if (!value) return undefined;
  return parser.locate(start, {
    kind: "Assign",
    targets,
    value,
    type_comment: parser.accept("TYPE_COMMENT")?.text,
  });
}

function annotatedAssignment(parser: Parser, start: number, target: Expr): Stmt | undefined {
  const annotation = parser.after(":", expression);
  if (!annotation) return undefined;
  const value = parser.after("=", assignedValue);
  const simple = target.kind === "Name" && parser.tokens[start].kind === "NAME" ? 1 : 0;
  parser.requireVersion(6, simple ? "Variable annotation syntax is" : "Variable annotations syntax is");
  asTarget(target, "Store");
  return parser.locate(start, { kind: "AnnAssign", target, annotation, value, simple });
}
