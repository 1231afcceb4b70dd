// Plain, augmented and annotated assignment.

import type { Expr, NodeOf } from "../../syntax/ast.ts";
import { SourceError } from "../../syntax/errors.ts";
import { strConstant } from "../constants.ts";
import { BinaryOp, Op } from "../opcodes.ts";
import { fromAttributeName, subscriptOperands } from "./attributes.ts";
import { BINARY_OPS } from "./expressions.ts";
import { annotation } from "./functions.ts";
import { accessName, refuseDebugTarget } from "./names.ts";
import type { Unit } from "./unit.ts";

export function assignment(u: Unit, node: NodeOf<"Assign">): void {
  u.expression(node.value);
  node.targets.forEach((target, index) => {
    if (index + 1 < node.targets.length) u.emit(node, Op.COPY, 1);
    u.expression(target);
  });
}

function invalidTarget(target: Expr, form: string): SourceError {
  return new SourceError("SystemError", `invalid node type (${target.kind}) for ${form} assignment`);
}

/** The parts of the target are evaluated once, and copied for the load and the store. */
export function augmentedAssignment(u: Unit, node: NodeOf<"AugAssign">): void {
  const { target } = node;
  const operate = (): void => {
    u.expression(node.value);
    u.emit(node, Op.BINARY_OP, BINARY_OPS[node.op] + BinaryOp.INPLACE);
  };
  if (target.kind === "Name") {
    accessName(u, target, target.id, "Load");
    operate();
    accessName(u, target, target.id, "Store");
  } else if (target.kind === "Attribute") {
    const at = fromAttributeName(target, target);
    u.expression(target.value);
    u.emit(target, Op.COPY, 1);
    u.emit(at, Op.LOAD_ATTR, u.nameIndex(target.attr) << 1);
    operate();
    u.emit(at, Op.SWAP, 2);
    u.emit(at, Op.STORE_ATTR, u.nameIndex(target.attr));
  } else if (target.kind === "Subscript") {
    const isSlice = subscriptOperands(u, target);
    const operands = isSlice ? 3 : 2;
    for (let i = 0; i < operands; i++) u.emit(target, Op.COPY, operands);
    u.emit(target, isSlice ? Op.BINARY_SLICE : Op.BINARY_SUBSCR);
    operate();
    for (let depth = operands + 1; depth > 1; depth--) u.emit(target, Op.SWAP, depth);
    u.emit(target, isSlice ? Op.STORE_SLICE : Op.STORE_SUBSCR);
  } else {
    throw invalidTarget(target, "augmented");
  }
}

function evaluateAndDrop(u: Unit, node: Expr): void {
  u.expression(node);
  u.emit(node, Op.POP_TOP);
}

function evaluateIndexParts(u: Unit, index: Expr): void {
  if (index.kind === "Slice") {
    for (const bound of [index.lower, index.upper, index.step]) if (bound) evaluateAndDrop(u, bound);
  } else if (index.kind === "Tuple") {
    for (const item of index.elts) evaluateIndexParts(u, item);
  } else {
    evaluateAndDrop(u, index);
  }
}

/** Only a module or class evaluates annotations, and it keeps those of plain names. */
export function annotatedAssignment(u: Unit, node: NodeOf<"AnnAssign">): void {
  const { target, value } = node;
  const evaluatesAnnotations = u.kind === "module" || u.kind === "class";
  if (value) u.expressions([value, target]);
  if (target.kind === "Name") {
    refuseDebugTarget(node, target.id);
    if (node.simple && evaluatesAnnotations) {
      annotation(u, node, node.annotation);
      u.emit(node, Op.LOAD_NAME, u.nameIndex("__annotations__"));
      u.load(node, strConstant(u.mangle(target.id)));
      u.emit(node, Op.STORE_SUBSCR);
    }
  } else if (target.kind === "Attribute") {
    refuseDebugTarget(node, target.attr);
    if (!value) evaluateAndDrop(u, target.value);
  } else if (target.kind !== "Subscript") {
    throw invalidTarget(target, "annotated");
  } else if (!value) {
    evaluateAndDrop(u, target.value);
    evaluateIndexParts(u, target.slice);
  }
  if (!node.simple && evaluatesAnnotations && !u.keepsAnnotationsAsText) evaluateAndDrop(u, node.annotation);
}
