// The start rule of each mode of `compile()`.

import type { Expr, Mod } from "../ast.ts";
import { statements } from "./blocks.ts";
import { expression, expressions } from "./expressions.ts";
import type { ParseMode, Parser, Rule } from "./parser.ts";

export const START_RULES: Record<ParseMode, Rule<Mod>> = {
  exec: file,
  eval: evalInput,
  single: interactive,
  func_type: functionType,
};

function file(parser: Parser): Mod | undefined {
  const body = statements(parser);
  return parser.accept("ENDMARKER") && { kind: "Module", body, type_ignores: parser.typeIgnores };
}

function evalInput(parser: Parser): Mod | undefined {
  const body = expressions(parser);
  return body && endOfInput(parser) ? { kind: "Expression", body } : undefined;
}

function endOfInput(parser: Parser): boolean {
  while (parser.accept("NEWLINE"));
  return parser.at("ENDMARKER");
}

function interactive(parser: Parser): Mod | undefined {
  if (parser.accept("NEWLINE")) return { kind: "Interactive", body: [parser.locate(0, { kind: "Pass" })] };
  const body = parser.grammar.statement(parser);
  if (!body) return undefined;
  // A compound statement could go on, so it needs one more line ending.
  const isCompound = body.some((statement) => "body" in statement || statement.kind === "Match");
  return !isCompound || parser.accept("NEWLINE") ? { kind: "Interactive", body } : undefined;
}

function functionType(parser: Parser): Mod | undefined {
  if (!parser.accept("(")) return undefined;
  const argtypes = argumentTypes(parser);
  const returns = parser.accept(")") && parser.after("->", expression);
  return returns && endOfInput(parser) ? { kind: "FunctionType", argtypes, returns } : undefined;
}

function argumentTypes(parser: Parser): Expr[] {
  const types = parser.commaList(expression) ?? [];
  for (const stars of ["*", "**"] as const) {
    const start = parser.position;
    const type = types.length === 0 || parser.accept(",") ? parser.after(stars, expression) : undefined;
    if (type) types.push(type);
    else parser.backtrack(start);
  }
  return types;
}
