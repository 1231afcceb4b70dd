// The code generator's entry: walks a tree and emits instructions (CPython's Python/compile.c).

import type { Expr, Mod, Stmt } from "../../syntax/ast.ts";
import { SourceError } from "../../syntax/errors.ts";
import type { CodeUnit } from "../code-unit.ts";
import { SharedConstants } from "../constants.ts";
import { NO_POSITION } from "../location-table.ts";
import { Op } from "../opcodes.ts";
import { EXPRESSIONS } from "./expressions.ts";
import { hasAnnotations, namespaceBody } from "./namespace-body.ts";
import { STATEMENTS } from "./statements.ts";
import { type Compilation, lineStart, Unit } from "./unit.ts";

type Generate<Node> = (u: Unit, node: Node) => void;

function expression(u: Unit, node: Expr): void {
  (EXPRESSIONS[node.kind] as Generate<Expr>)(u, node);
}

function statement(u: Unit, node: Stmt): void {
  (STATEMENTS[node.kind] as Generate<Stmt>)(u, node);
}

export function generateCode(
  tree: Mod,
  { options, future, table, finish }: Pick<Compilation, "options" | "future" | "table" | "finish">,
): CodeUnit {
  const interactive = tree.kind === "Interactive";
  const shared = new SharedConstants();
  const compilation = { options, future, table, finish, shared, interactive, expression, statement };
  const u = new Unit(compilation, undefined, "module", "<module>", table.top, 1);
  switch (tree.kind) {
    case "Module":
      namespaceBody(u, tree.body.at(0) ?? NO_POSITION, tree.body);
      return u.finish();
    case "Interactive":
      if (hasAnnotations(tree.body)) u.emit(lineStart(1), Op.SETUP_ANNOTATIONS);
      u.statements(tree.body);
      return u.finish();
    case "Expression":
      u.expression(tree.body);
      return u.finishWithValue(NO_POSITION);
    default:
      throw new SourceError("SystemError", `a ${tree.kind} tree cannot be compiled`);
  }
}
