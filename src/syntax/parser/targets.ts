// Targets of assignment and `del`. Each is parsed as an expression, then checked and marked.

import type { Expr, ExprContext } from "../ast.ts";
import { primary, starred, tupleOf } from "./expressions.ts";
import type { Parser } from "./parser.ts";

type TargetContext = Exclude<ExprContext, "Load">;

/** The first part of `node` that cannot be assigned to, or deleted. */
export function invalidTarget(node: Expr, context: TargetContext): Expr | undefined {
  switch (node.kind) {
    case "Name":
    case "Attribute":
    case "Subscript":
      return undefined;
    case "Starred":
      return context === "Del" ? node : invalidTarget(node.value, context);
    case "Tuple":
    case "List":
      for (const element of node.elts) {
        const invalid = invalidTarget(element, context);
        if (invalid) return invalid;
      }
      return undefined;
    default:
      return node;
  }
}

/** Makes `node` a target, if it can be one. */
export function asTarget(node: Expr | undefined, context: TargetContext): Expr | undefined {
  if (!node || invalidTarget(node, context)) return undefined;
  setContext(node, context);
  return node;
}

function setContext(node: Expr, context: TargetContext): void {
  if ("ctx" in node) node.ctx = context;
  if (node.kind === "Starred") setContext(node.value, context);
  else if (node.kind === "Tuple" || node.kind === "List")
    for (const item of node.elts) setContext(item, context);
}

export function isSingleTarget(node: Expr): boolean {
  return node.kind === "Name" || node.kind === "Attribute" || node.kind === "Subscript";
}

export function starTarget(parser: Parser): Expr | undefined {
  const start = parser.position;
  return (
    asTarget(parser.at("*") ? starred(parser, primary) : primary(parser), "Store") ?? parser.backtrack(start)
  );
}

export function starTargets(parser: Parser): Expr | undefined {
  return asTarget(tupleOf(parser, starTarget), "Store");
}

export function deleteTarget(parser: Parser): Expr | undefined {
  const start = parser.position;
  return asTarget(primary(parser), "Del") ?? parser.backtrack(start);
}
