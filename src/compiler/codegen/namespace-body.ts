// The body of a module or class, which keeps its docstring and annotations in its namespace.

import type { Stmt } from "../../syntax/ast.ts";
import { docstringOf } from "../constants.ts";
import { NO_POSITION, type Position } from "../location-table.ts";
import { Op } from "../opcodes.ts";
import { accessName } from "./names.ts";
import type { Unit } from "./unit.ts";

function isOrHoldsAnnotation(node: Stmt): boolean {
  switch (node.kind) {
    case "AnnAssign":
      return true;
    case "For":
    case "AsyncFor":
    case "While":
    case "If":
      return hasAnnotations(node.body) || hasAnnotations(node.orelse);
    case "With":
    case "AsyncWith":
      return hasAnnotations(node.body);
    case "Try":
    case "TryStar":
      return [node.body, node.orelse, node.finalbody, ...node.handlers.map(({ body }) => body)].some(
        hasAnnotations,
      );
    case "Match":
      return node.cases.some(({ body }) => hasAnnotations(body));
    default:
      return false;
  }
}

export function hasAnnotations(body: readonly Stmt[]): boolean {
  return body.some(isOrHoldsAnnotation);
}

export function namespaceBody(u: Unit, at: Position, body: readonly Stmt[]): void {
  if (hasAnnotations(body)) u.emit(at, Op.SETUP_ANNOTATIONS);
  const docstring = u.compilation.options.optimize < 2 ? docstringOf(body) : undefined;
  if (docstring) {
    u.expression(docstring);
    accessName(u, NO_POSITION, "__doc__", "Store");
  }
  u.statements(docstring ? body.slice(1) : body);
}
