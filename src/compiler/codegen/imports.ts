// `import` and `from ... import`.

import type { Location, NodeOf } from "../../syntax/ast.ts";
import { syntaxErrorAt } from "../../syntax/errors.ts";
import { intConstant, NONE, strConstant, tupleConstant } from "../constants.ts";
import { NO_POSITION } from "../location-table.ts";
import { Intrinsic1, Op } from "../opcodes.ts";
import { accessName } from "./names.ts";
import type { Unit } from "./unit.ts";

export function importModules(u: Unit, node: NodeOf<"Import">): void {
  for (const { name, asname } of node.names) {
    u.load(node, intConstant(0));
    u.load(node, NONE);
    u.emit(node, Op.IMPORT_NAME, u.nameIndex(name));
    // That gives the top package. `import a.b as c` walks down from it.
    const [top, ...below] = name.split(".");
    const path = asname === undefined ? [] : below;
    path.forEach((part, index) => {
      if (index > 0) {
        u.emit(node, Op.SWAP, 2);
        u.emit(node, Op.POP_TOP);
      }
      u.emit(node, Op.IMPORT_FROM, u.nameIndex(part));
    });
    accessName(u, node, asname ?? top, "Store");
    if (path.length > 0) u.emit(node, Op.POP_TOP);
  }
}

function isAfter(node: Location, other: Location | undefined): boolean {
  if (!other) return true;
  return (
    node.lineno > other.end_lineno ||
    (node.lineno === other.end_lineno && node.col_offset > other.end_col_offset)
  );
}

export function importFrom(u: Unit, node: NodeOf<"ImportFrom">): void {
  if (node.module === "__future__" && isAfter(node, u.compilation.future.lastImport)) {
    throw syntaxErrorAt("from __future__ imports must occur at the beginning of the file", node);
  }
  u.load(node, intConstant(node.level ?? 0));
  u.load(node, tupleConstant(node.names.map(({ name }) => strConstant(name))));
  u.emit(node, Op.IMPORT_NAME, u.nameIndex(node.module ?? ""));
  if (node.names[0].name === "*") {
    u.emit(node, Op.CALL_INTRINSIC_1, Intrinsic1.IMPORT_STAR);
    u.emit(NO_POSITION, Op.POP_TOP);
    return;
  }
  for (const { name, asname } of node.names) {
    u.emit(node, Op.IMPORT_FROM, u.nameIndex(name));
    accessName(u, node, asname ?? name, "Store");
  }
  u.emit(node, Op.POP_TOP);
}
