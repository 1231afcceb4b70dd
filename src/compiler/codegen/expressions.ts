// Generates any expression. One in Load context leaves its value; a target consumes the value below it.

import type { Expr, NodeOf, Operator } from "../../syntax/ast.ts";
import { syntaxErrorAt } from "../../syntax/errors.ts";
import { NONE } from "../constants.ts";
import { BinaryOp, Intrinsic1, Op } from "../opcodes.ts";
import { attribute, slice, subscript } from "./attributes.ts";
import { call } from "./calls.ts";
import { generatorExpression, inlinedComprehension } from "./comprehensions.ts";
import { booleanOperation, comparison, conditional } from "./conditions.ts";
import { collection, dictDisplay, formattedValue, joinedString, sequenceDisplay } from "./displays.ts";
import { lambda } from "./functions.ts";
import { accessName } from "./names.ts";
import { Awaited, awaitValue, delegate, Resumption, yieldValue } from "./suspension.ts";
import type { Unit } from "./unit.ts";

export const BINARY_OPS: Record<Operator, BinaryOp> = {
  Add: BinaryOp.ADD,
  Sub: BinaryOp.SUBTRACT,
  Mult: BinaryOp.MULTIPLY,
  MatMult: BinaryOp.MATRIX_MULTIPLY,
  Div: BinaryOp.TRUE_DIVIDE,
  Mod: BinaryOp.REMAINDER,
  Pow: BinaryOp.POWER,
  LShift: BinaryOp.LSHIFT,
  RShift: BinaryOp.RSHIFT,
  BitOr: BinaryOp.OR,
  BitXor: BinaryOp.XOR,
  BitAnd: BinaryOp.AND,
  FloorDiv: BinaryOp.FLOOR_DIVIDE,
};

const UNARY_OPS = { Invert: Op.UNARY_INVERT, Not: Op.UNARY_NOT, USub: Op.UNARY_NEGATIVE } as const;

/** A generator for each kind of node in a category. */
export type Generators<Category extends { kind: string }> = {
  readonly [Kind in Category["kind"]]: (u: Unit, node: Extract<Category, { kind: Kind }>) => void;
};

function checkYield(u: Unit, node: NodeOf<"Yield" | "YieldFrom">): void {
  if (!u.block.isFunctionLike) {
    throw syntaxErrorAt(`'${node.kind === "Yield" ? "yield" : "yield from"}' outside function`, node);
  }
}

function checkAwait(u: Unit, node: NodeOf<"Await">): void {
  if (u.awaitsAtTopLevel) return;
  if (!u.block.isFunctionLike) throw syntaxErrorAt("'await' outside function", node);
  if (u.kind !== "async function" && u.kind !== "genexpr")
    throw syntaxErrorAt("'await' outside async function", node);
}

export const EXPRESSIONS: Generators<Expr> = {
  Constant: (u, node) => u.load(node, node.value),
  Name: (u, node) => accessName(u, node, node.id, node.ctx),
  Attribute: attribute,
  Subscript: subscript,
  Slice: slice,
  Call: call,
  Lambda: lambda,
  Compare: comparison,
  BoolOp: booleanOperation,
  IfExp: (u, node) => conditional(u, node, (value) => u.expression(value)),
  Tuple: sequenceDisplay,
  List: sequenceDisplay,
  Set: (u, node) => collection(u, node, "Set", node.elts),
  Dict: dictDisplay,
  JoinedStr: joinedString,
  FormattedValue: formattedValue,
  GeneratorExp: generatorExpression,
  ListComp: inlinedComprehension,
  SetComp: inlinedComprehension,
  DictComp: inlinedComprehension,

  BinOp(u, node) {
    u.expression(node.left);
    u.expression(node.right);
    u.emit(node, Op.BINARY_OP, BINARY_OPS[node.op]);
  },

  UnaryOp(u, node) {
    u.expression(node.operand);
    if (node.op === "UAdd") u.emit(node, Op.CALL_INTRINSIC_1, Intrinsic1.UNARY_POSITIVE);
    else u.emit(node, UNARY_OPS[node.op]);
  },

  NamedExpr(u, node) {
    u.expression(node.value);
    u.emit(node, Op.COPY, 1);
    u.expression(node.target);
  },

  Yield(u, node) {
    checkYield(u, node);
    if (node.value) u.expression(node.value);
    else u.load(node, NONE);
    yieldValue(u, node);
  },

  YieldFrom(u, node) {
    checkYield(u, node);
    if (u.kind === "async function") throw syntaxErrorAt("'yield from' inside async function", node);
    u.expression(node.value);
    u.emit(node, Op.GET_YIELD_FROM_ITER);
    delegate(u, node, Resumption.YieldFrom);
  },

  Await(u, node) {
    checkAwait(u, node);
    u.expression(node.value);
    awaitValue(u, node, Awaited.Expression);
  },

  // Displays and calls deal with their own starred items, so this one is out of place.
  Starred(_, node) {
    const message =
      node.ctx === "Store"
        ? "starred assignment target must be in a list or tuple"
        : "can't use starred expression here";
    throw syntaxErrorAt(message, node);
  },
};
