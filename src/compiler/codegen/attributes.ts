// Attribute and subscript access, with the shortcuts for `super().name` and `items[a:b]`.

import type { Expr, NodeOf } from "../../syntax/ast.ts";
import { lengthOf } from "../../unicode/text.ts";
import { NONE } from "../constants.ts";
import type { Position } from "../location-table.ts";
import { Op } from "../opcodes.ts";
import { Scope } from "../symtable/block.ts";
import { isStarred } from "./displays.ts";
import { accessName, closureScopeOf, refuseDebugTarget } from "./names.ts";
import type { Unit } from "./unit.ts";
import { checkSubscript } from "./warnings.ts";

/** In a chain that spans lines, an access is placed on the line of the attribute's name. */
export function fromAttributeName(at: Position, attribute: NodeOf<"Attribute">): Position {
  const lineno = attribute.end_lineno;
  if (at.lineno === lineno) return at;
  const end_lineno = Math.max(lineno, at.end_lineno);
  const col_offset = attribute.end_col_offset - lengthOf(attribute.attr);
  if (col_offset < 0) return { lineno, end_lineno, col_offset: -1, end_col_offset: -1 };
  const end_col_offset = lineno === end_lineno ? Math.max(col_offset, at.end_col_offset) : at.end_col_offset;
  return { lineno, end_lineno, col_offset, end_col_offset };
}

/** Whether this is surely a call of the builtin `super` whose arguments are known here. */
function isPlainSuperCall(u: Unit, node: Expr): node is NodeOf<"Call"> {
  if (node.kind !== "Call" || node.func.kind !== "Name" || node.func.id !== "super") return false;
  if (node.keywords.length > 0 || u.scopeOf("super") !== Scope.GlobalImplicit) return false;
  if (u.moduleSymbol("super") !== 0) return false;
  if (node.args.length === 0) return u.argcount > 0 && closureScopeOf(u, "__class__") === Scope.Free;
  return node.args.length === 2 && !node.args.some(isStarred);
}

/** For a method, leaves the function and `self` apart, so that no bound method is made. */
export function loadAttribute(u: Unit, node: NodeOf<"Attribute">, isMethod: boolean): void {
  const owner = node.value;
  const at = fromAttributeName(node, node);
  if (node.attr === "__class__" || !isPlainSuperCall(u, owner)) {
    u.expression(owner);
    u.emit(at, Op.LOAD_ATTR, (u.nameIndex(node.attr) << 1) | Number(isMethod));
    return;
  }
  const hasArguments = owner.args.length > 0;
  u.expression(owner.func);
  if (hasArguments) {
    u.expressions(owner.args);
  } else {
    accessName(u, owner, "__class__", "Load");
    accessName(u, owner, u.varnames.items[0], "Load");
  }
  u.emit(
    node,
    Op.LOAD_SUPER_ATTR,
    (u.nameIndex(node.attr) << 2) | (Number(hasArguments) << 1) | Number(isMethod),
  );
  u.emit(at, Op.NOP);
}

export function attribute(u: Unit, node: NodeOf<"Attribute">): void {
  if (node.ctx === "Load") {
    loadAttribute(u, node, false);
    return;
  }
  u.expression(node.value);
  const at = fromAttributeName(node, node);
  if (node.ctx === "Store") refuseDebugTarget(at, node.attr);
  u.emit(at, node.ctx === "Store" ? Op.STORE_ATTR : Op.DELETE_ATTR, u.nameIndex(node.attr));
}

function sliceBounds(u: Unit, node: NodeOf<"Slice">): void {
  for (const bound of [node.lower, node.upper]) {
    if (bound) u.expression(bound);
    else u.load(node, NONE);
  }
}

export function slice(u: Unit, node: NodeOf<"Slice">): void {
  sliceBounds(u, node);
  if (node.step) u.expression(node.step);
  u.emit(node, Op.BUILD_SLICE, node.step ? 3 : 2);
}

/** Pushes the container, then the index or else the two bounds of a plain slice. True for the latter. */
export function subscriptOperands(u: Unit, node: NodeOf<"Subscript">): boolean {
  u.expression(node.value);
  if (node.slice.kind === "Slice" && !node.slice.step && node.ctx !== "Del") {
    sliceBounds(u, node.slice);
    return true;
  }
  u.expression(node.slice);
  return false;
}

export function subscript(u: Unit, node: NodeOf<"Subscript">): void {
  if (node.ctx === "Load") checkSubscript(u, node);
  const isSlice = subscriptOperands(u, node);
  if (node.ctx === "Load") u.emit(node, isSlice ? Op.BINARY_SLICE : Op.BINARY_SUBSCR);
  else if (node.ctx === "Store") u.emit(node, isSlice ? Op.STORE_SLICE : Op.STORE_SUBSCR);
  else u.emit(node, Op.DELETE_SUBSCR);
}
