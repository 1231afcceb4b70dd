// A small notation for the shapes of known mistakes: `match(parser, "del", starExpressions)`.

import type { Expr } from "../ast.ts";
import type { Parser, Rule } from "../parser/parser.ts";
import type { Token, TokenKind } from "../tokenizer/token.ts";

type Step = TokenKind | Rule<unknown>;
type Matched<S> = S extends Rule<infer Result> ? Result : Token;

/** What each step matched, if all do in turn. The cursor stays where it was. */
export function match<const Steps extends Step[]>(
  parser: Parser,
  ...steps: Steps
): { [Index in keyof Steps]: Matched<Steps[Index]> } | undefined {
  const start = parser.position;
  const results = take(parser, ...steps);
  parser.backtrack(start);
  return results;
}

/** Like `match`, but moves past what matched. */
export function take<const Steps extends Step[]>(
  parser: Parser,
  ...steps: Steps
): { [Index in keyof Steps]: Matched<Steps[Index]> } | undefined {
  const start = parser.position;
  const results: unknown[] = [];
  for (const step of steps) {
    const result = typeof step === "string" ? parser.accept(step) : step(parser);
    if (result === undefined) return parser.backtrack(start);
    results.push(result);
  }
  return results as { [Index in keyof Steps]: Matched<Steps[Index]> };
}

export function anyOf(...kinds: TokenKind[]): Rule<Token> {
  return (parser) => (kinds.includes(parser.peek().kind) ? parser.next() : undefined);
}

/** Matches, taking nothing, unless one of these tokens is next. */
export function notBefore(...kinds: TokenKind[]): Rule<Token> {
  return (parser) => (kinds.includes(parser.peek().kind) ? undefined : parser.peek());
}

export function optional(...steps: Step[]): Rule<boolean> {
  return (parser) => take(parser, ...steps) !== undefined;
}

export function listOf<Item>(rule: Rule<Item>): Rule<Item[]> {
  return (parser) => parser.commaList(rule);
}

export function lastOf<Item>(items: readonly Item[]): Item {
  return items[items.length - 1];
}

const DESCRIPTIONS: Record<Exclude<Expr["kind"], "Constant">, string> = {
  Attribute: "attribute",
  Subscript: "subscript",
  Starred: "starred",
  Name: "name",
  List: "list",
  Tuple: "tuple",
  Lambda: "lambda",
  Call: "function call",
  BoolOp: "expression",
  BinOp: "expression",
  UnaryOp: "expression",
  GeneratorExp: "generator expression",
  Yield: "yield expression",
  YieldFrom: "yield expression",
  Await: "await expression",
  ListComp: "list comprehension",
  SetComp: "set comprehension",
  DictComp: "dict comprehension",
  Dict: "dict literal",
  Set: "set display",
  JoinedStr: "f-string expression",
  FormattedValue: "f-string expression",
  Compare: "comparison",
  IfExp: "conditional expression",
  NamedExpr: "named expression",
  Slice: "slice",
};

/** What messages call this kind of expression. */
export function describe(node: Expr): string {
  if (node.kind !== "Constant") return DESCRIPTIONS[node.kind];
  const { value } = node;
  if (value.type === "bool") return value.value ? "True" : "False";
  if (value.type === "none") return "None";
  return value.type === "ellipsis" ? "ellipsis" : "literal";
}
