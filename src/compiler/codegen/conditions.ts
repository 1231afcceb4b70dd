// Comparisons and short-circuit operators, both as values and as the conditions of jumps.

import type { CompareOperator, Expr, NodeOf } from "../../syntax/ast.ts";
import type { Block } from "../flowgraph/graph.ts";
import { NO_POSITION, type Position } from "../location-table.ts";
import { Op } from "../opcodes.ts";
import { label } from "./emitter.ts";
import type { Unit } from "./unit.ts";
import { checkComparison } from "./warnings.ts";

/** The low bits of COMPARE_OP's argument: the outcomes that make the comparison true. */
enum Outcome {
  Unordered = 1,
  Less = 2,
  Greater = 4,
  Equal = 8,
}

const COMPARISONS: Record<CompareOperator, readonly [Op, number]> = {
  Lt: [Op.COMPARE_OP, (0 << 4) | Outcome.Less],
  LtE: [Op.COMPARE_OP, (1 << 4) | Outcome.Less | Outcome.Equal],
  Eq: [Op.COMPARE_OP, (2 << 4) | Outcome.Equal],
  NotEq: [Op.COMPARE_OP, (3 << 4) | Outcome.Less | Outcome.Greater | Outcome.Unordered],
  Gt: [Op.COMPARE_OP, (4 << 4) | Outcome.Greater],
  GtE: [Op.COMPARE_OP, (5 << 4) | Outcome.Greater | Outcome.Equal],
  Is: [Op.IS_OP, 0],
  IsNot: [Op.IS_OP, 1],
  In: [Op.CONTAINS_OP, 0],
  NotIn: [Op.CONTAINS_OP, 1],
};

export function compare(u: Unit, at: Position, operator: CompareOperator): void {
  const [op, arg] = COMPARISONS[operator];
  u.emit(at, op, arg);
}

function jumpOp(when: boolean): Op {
  return when ? Op.POP_JUMP_IF_TRUE : Op.POP_JUMP_IF_FALSE;
}

/** Jumps with the top value if its truth is `when`, and otherwise drops it. */
function jumpOrPop(u: Unit, at: Position, when: boolean, target: Block): void {
  u.emit(at, Op.COPY, 1);
  u.jump(at, jumpOp(when), target);
  u.emit(at, Op.POP_TOP);
}

/** `a < b < c`. After each link but the last, `leaveIfFalse` finds the result above the link's right operand. */
function comparisonChain(u: Unit, node: NodeOf<"Compare">, leaveIfFalse: () => void): void {
  checkComparison(u, node);
  u.expression(node.left);
  const last = node.ops.length - 1;
  for (let i = 0; i < last; i++) {
    u.expression(node.comparators[i]);
    u.emit(node, Op.SWAP, 2);
    u.emit(node, Op.COPY, 2);
    compare(u, node, node.ops[i]);
    leaveIfFalse();
  }
  u.expression(node.comparators[last]);
  compare(u, node, node.ops[last]);
}

export function comparison(u: Unit, node: NodeOf<"Compare">): void {
  const failed = label();
  comparisonChain(u, node, () => jumpOrPop(u, node, false, failed));
  if (node.ops.length === 1) return;
  const end = label();
  u.jump(NO_POSITION, Op.JUMP, end);
  u.place(failed);
  u.emit(node, Op.SWAP, 2);
  u.emit(node, Op.POP_TOP);
  u.place(end);
}

export function booleanOperation(u: Unit, node: NodeOf<"BoolOp">): void {
  const end = label();
  node.values.forEach((value, index) => {
    if (index > 0) jumpOrPop(u, node, node.op === "Or", end);
    u.expression(value);
  });
  u.place(end);
}

/** `body if test else orelse`, where `branch` generates each of the two. */
export function conditional(u: Unit, node: NodeOf<"IfExp">, branch: (value: Expr) => void): void {
  const otherwise = label();
  const end = label();
  jumpIf(u, node.test, false, otherwise);
  branch(node.body);
  u.jump(NO_POSITION, Op.JUMP, end);
  u.place(otherwise);
  branch(node.orelse);
  u.place(end);
}

/** Jumps if the truth of `test` is `when`, without computing values that only decide the way. */
export function jumpIf(u: Unit, test: Expr, when: boolean, target: Block): void {
  if (test.kind === "UnaryOp" && test.op === "Not") {
    jumpIf(u, test.operand, !when, target);
  } else if (test.kind === "BoolOp") {
    const decisive = test.op === "Or";
    const decided = decisive === when ? target : label();
    const last = test.values.length - 1;
    for (let i = 0; i < last; i++) jumpIf(u, test.values[i], decisive, decided);
    jumpIf(u, test.values[last], when, target);
    if (decided !== target) u.place(decided);
  } else if (test.kind === "IfExp") {
    conditional(u, test, (value) => jumpIf(u, value, when, target));
  } else if (test.kind === "Compare" && test.ops.length > 1) {
    const failed = label();
    const end = label();
    comparisonChain(u, test, () => u.jump(test, Op.POP_JUMP_IF_FALSE, failed));
    u.jump(test, jumpOp(when), target);
    u.jump(NO_POSITION, Op.JUMP, end);
    u.place(failed);
    u.emit(test, Op.POP_TOP);
    if (!when) u.jump(NO_POSITION, Op.JUMP, target);
    u.place(end);
  } else {
    u.expression(test);
    u.jump(test, jumpOp(when), target);
  }
}
