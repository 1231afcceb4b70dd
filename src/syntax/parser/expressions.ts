// Expressions from the loosest binding (tuples, conditionals) to the tightest (`**`, `await`).

import type { BoolOperator, CompareOperator, Expr, Operator, UnaryOperator } from "../ast.ts";
import type { TokenKind } from "../tokenizer/token.ts";
import type { Parser, Rule } from "./parser.ts";

interface BinaryOperator {
  readonly op: Operator;
  readonly precedence: number;
}

const BINARY_OPERATORS = new Map<TokenKind, BinaryOperator>([
  ["|", { op: "BitOr", precedence: 1 }],
  ["^", { op: "BitXor", precedence: 2 }],
  ["&", { op: "BitAnd", precedence: 3 }],
  ["<<", { op: "LShift", precedence: 4 }],
  [">>", { op: "RShift", precedence: 4 }],
  ["+", { op: "Add", precedence: 5 }],
  ["-", { op: "Sub", precedence: 5 }],
  ["*", { op: "Mult", precedence: 6 }],
  ["/", { op: "Div", precedence: 6 }],
  ["//", { op: "FloorDiv", precedence: 6 }],
  ["%", { op: "Mod", precedence: 6 }],
  ["@", { op: "MatMult", precedence: 6 }],
]);

const COMPARISONS = new Map<TokenKind, CompareOperator>([
  ["==", "Eq"],
  ["!=", "NotEq"],
  ["<", "Lt"],
  ["<=", "LtE"],
  [">", "Gt"],
  [">=", "GtE"],
  ["in", "In"],
  ["not", "NotIn"],
  ["is", "Is"],
]);

/** One `item`, or a tuple of them if there is a comma. */
export function tupleOf(parser: Parser, item: Rule<Expr>): Expr | undefined {
  const start = parser.position;
  const first = item(parser);
  if (!first || !parser.at(",")) return first;
  const elts = parser.moreItems([first], item);
  parser.accept(",");
  return parser.locate(start, { kind: "Tuple", elts, ctx: "Load" });
}

export function expressions(parser: Parser): Expr | undefined {
  return tupleOf(parser, expression);
}

export function starExpressions(parser: Parser): Expr | undefined {
  return tupleOf(parser, starExpression);
}

/** What may stand to the right of `=`. */
export function assignedValue(parser: Parser): Expr | undefined {
  return yieldExpression(parser) ?? starExpressions(parser);
}

export function starred(parser: Parser, operand: Rule<Expr>): Expr | undefined {
  const start = parser.position;
  const value = parser.after("*", operand);
  return value && parser.locate(start, { kind: "Starred", value, ctx: "Load" });
}

export function starExpression(parser: Parser): Expr | undefined {
  return parser.at("*") ? starred(parser, bitwiseOr) : expression(parser);
}

export function starNamedExpression(parser: Parser): Expr | undefined {
  return parser.at("*") ? starred(parser, bitwiseOr) : namedExpression(parser);
}

export function yieldExpression(parser: Parser): Expr | undefined {
  const start = parser.position;
  if (!parser.accept("yield")) return undefined;
  const value = parser.after("from", expression);
  if (value) return parser.locate(start, { kind: "YieldFrom", value });
  return parser.locate(start, { kind: "Yield", value: starExpressions(parser) });
}

export function namedExpression(parser: Parser): Expr | undefined {
  if (!atWalrus(parser)) parser.check("namedExpression", parser.position);
  return positionalArgument(parser);
}

/** A named expression where a following `=` is not a mistyped `==`. */
export function positionalArgument(parser: Parser): Expr | undefined {
  const start = parser.position;
  if (!atWalrus(parser)) {
    const value = expression(parser);
    return value && !parser.at(":=") ? value : parser.backtrack(start);
  }
  const target = variable(parser);
  const value = parser.after(":=", expression);
  if (!target || !value) return parser.backtrack(start);
  parser.requireVersion(8, "Assignment expressions are");
  target.ctx = "Store";
  return parser.locate(start, { kind: "NamedExpr", target, value });
}

function atWalrus(parser: Parser): boolean {
  return parser.at("NAME") && parser.peekSecond().kind === ":=";
}

export function variable(parser: Parser): Extract<Expr, { kind: "Name" }> | undefined {
  const { lineno, col_offset, end_lineno, end_col_offset } = parser.peek();
  const id = parser.name();
  if (id === undefined) return undefined;
  return { kind: "Name", id, ctx: "Load", lineno, col_offset, end_lineno, end_col_offset };
}

export function expression(parser: Parser): Expr | undefined {
  return parser.memoized(checkedExpression);
}

function checkedExpression(parser: Parser): Expr | undefined {
  parser.check("expression", parser.position);
  return conditional(parser);
}

export function conditional(parser: Parser): Expr | undefined {
  if (parser.at("lambda")) return parser.nested(parser.grammar.lambda);
  const start = parser.position;
  const body = disjunction(parser);
  if (!body || !parser.at("if")) return body;
  const afterBody = parser.position;
  const test = parser.after("if", disjunction);
  const orelse = test && parser.accept("else") && parser.nested(expression);
  if (test && orelse) return parser.locate(start, { kind: "IfExp", test, body, orelse });
  parser.backtrack(afterBody);
  return body;
}

export function disjunction(parser: Parser): Expr | undefined {
  return booleanChain(parser, "or", "Or", conjunction);
}

function conjunction(parser: Parser): Expr | undefined {
  return booleanChain(parser, "and", "And", inversion);
}

function booleanChain(
  parser: Parser,
  keyword: TokenKind,
  op: BoolOperator,
  operand: Rule<Expr>,
): Expr | undefined {
  const start = parser.position;
  const first = operand(parser);
  if (!first || !parser.at(keyword)) return first;
  const values = [first];
  for (let value = parser.after(keyword, operand); value; value = parser.after(keyword, operand))
    values.push(value);
  return values.length === 1 ? first : parser.locate(start, { kind: "BoolOp", op, values });
}

export function inversion(parser: Parser): Expr | undefined {
  return parser.at("not") ? unary(parser, "Not", inversion) : comparison(parser);
}

function unary(parser: Parser, op: UnaryOperator, rule: Rule<Expr>): Expr | undefined {
  const start = parser.position++;
  const operand = parser.nested(rule);
  return operand ? parser.locate(start, { kind: "UnaryOp", op, operand }) : parser.backtrack(start);
}

function comparison(parser: Parser): Expr | undefined {
  const start = parser.position;
  const left = bitwiseOr(parser);
  if (!left || !COMPARISONS.has(parser.peek().kind)) return left;
  const ops: CompareOperator[] = [];
  const comparators: Expr[] = [];
  for (;;) {
    const afterOperand = parser.position;
    const op = comparisonOperator(parser);
    const right = op && bitwiseOr(parser);
    if (!op || !right) {
      parser.backtrack(afterOperand);
      return ops.length === 0 ? left : parser.locate(start, { kind: "Compare", left, ops, comparators });
    }
    ops.push(op);
    comparators.push(right);
  }
}

function comparisonOperator(parser: Parser): CompareOperator | undefined {
  const token = parser.next();
  const op = COMPARISONS.get(token.kind);
  if (op === "Is" && parser.accept("not")) return "IsNot";
  if (op === "NotIn" && !parser.accept("in")) return undefined;
  if (op === "NotEq" && parser.barryAsFlufl !== (token.text === "<>")) {
    if (parser.barryAsFlufl) parser.failAtFurthest("with Barry as BDFL, use '<>' instead of '!='");
    return undefined;
  }
  return op;
}

export function bitwiseOr(parser: Parser): Expr | undefined {
  return binary(parser, 0);
}

/** Precedence climbing over the operators that bind tighter than `floor`. */
function binary(parser: Parser, floor: number): Expr | undefined {
  const start = parser.position;
  let left = factor(parser);
  while (left) {
    const operator = BINARY_OPERATORS.get(parser.peek().kind);
    if (!operator || operator.precedence <= floor) break;
    const afterLeft = parser.position++;
    const right = binary(parser, operator.precedence);
    if (!right) {
      parser.backtrack(afterLeft);
      break;
    }
    if (operator.op === "MatMult") parser.requireVersion(5, "The '@' operator is");
    left = parser.locate(start, { kind: "BinOp", left, op: operator.op, right });
  }
  return left;
}

function factor(parser: Parser): Expr | undefined {
  switch (parser.peek().kind) {
    case "-":
      return unary(parser, "USub", factor);
    case "+":
      return unary(parser, "UAdd", factor);
    case "~":
      return unary(parser, "Invert", factor);
    default:
      return power(parser);
  }
}

function power(parser: Parser): Expr | undefined {
  const start = parser.position;
  const left = parser.at("await") ? awaitExpression(parser) : primary(parser);
  if (!left || !parser.accept("**")) return left;
  const right = parser.nested(factor);
  if (right) return parser.locate(start, { kind: "BinOp", left, op: "Pow", right });
  parser.position--;
  return left;
}

function awaitExpression(parser: Parser): Expr | undefined {
  const start = parser.position;
  const value = parser.after("await", primary);
  if (value) parser.requireVersion(5, "Await expressions are");
  return value && parser.locate(start, { kind: "Await", value });
}

export function primary(parser: Parser): Expr | undefined {
  return parser.memoized(parser.grammar.primary);
}
