// `class`: the body becomes a function, and the statement a call of `__build_class__(body, name, *bases)`.

import type { Expr, NodeOf } from "../../syntax/ast.ts";
import type { CodeUnit } from "../code-unit.ts";
import { NONE, strConstant } from "../constants.ts";
import { NO_POSITION } from "../location-table.ts";
import { Intrinsic1, Op } from "../opcodes.ts";
import { Scope } from "../symtable/block.ts";
import { callWith, checkKeywords } from "./calls.ts";
import { makeFunction } from "./closures.ts";
import { decorated } from "./functions.ts";
import { genericScope, typeParameters } from "./generics.ts";
import { accessName } from "./names.ts";
import { namespaceBody } from "./namespace-body.ts";
import { lineStart, type Unit } from "./unit.ts";

function classBody(outer: Unit, node: NodeOf<"ClassDef">, firstlineno: number): CodeUnit {
  const u = outer.nested("class", node.name, node, firstlineno);
  const at = lineStart(firstlineno);
  u.className = node.name;
  accessName(u, at, "__name__", "Load");
  accessName(u, at, "__module__", "Store");
  u.load(at, strConstant(u.qualname));
  accessName(u, at, "__qualname__", "Store");
  if (node.type_params.length > 0) {
    accessName(u, at, ".type_params", "Load");
    accessName(u, at, "__type_params__", "Store");
  }
  if (u.block.needsClassDictCell) {
    u.emit(at, Op.LOAD_LOCALS);
    u.emit(at, Op.STORE_DEREF, u.closureIndex("__classdict__", Scope.Cell));
  }
  namespaceBody(u, at, node.body);

  // `type.__new__` finds the hidden cells in the namespace, and fills them.
  if (u.block.needsClassDictCell) {
    u.emit(NO_POSITION, Op.LOAD_CLOSURE, u.closureIndex("__classdict__", Scope.Cell));
    accessName(u, NO_POSITION, "__classdictcell__", "Store");
  }
  if (u.block.needsClassCell) {
    u.emit(NO_POSITION, Op.LOAD_CLOSURE, u.closureIndex("__class__", Scope.Cell));
    u.emit(NO_POSITION, Op.COPY, 1);
    accessName(u, NO_POSITION, "__classcell__", "Store");
  } else {
    u.load(NO_POSITION, NONE);
  }
  return u.finishWithValue(NO_POSITION);
}

function startBuildClass(u: Unit, node: NodeOf<"ClassDef">, firstlineno: number): void {
  const body = classBody(u, node, firstlineno);
  u.emit(node, Op.PUSH_NULL);
  u.emit(node, Op.LOAD_BUILD_CLASS);
  makeFunction(u, node, body);
  u.load(node, strConstant(node.name));
  checkKeywords(node.keywords);
}

/** `class C[T]` gains the base `Generic[T]`. */
function genericClass(u: Unit, node: NodeOf<"ClassDef">, firstlineno: number): void {
  const { lineno, col_offset, end_lineno, end_col_offset } = node;
  const base: Expr = {
    kind: "Name",
    id: ".generic_base",
    ctx: "Load",
    lineno,
    col_offset,
    end_lineno,
    end_col_offset,
  };
  const scope = genericScope(u, node.name, node.type_params, firstlineno);
  scope.className = node.name;
  typeParameters(scope, node.type_params);
  accessName(scope, node, ".type_params", "Store");
  startBuildClass(scope, node, firstlineno);
  accessName(scope, node, ".type_params", "Load");
  scope.emit(node, Op.CALL_INTRINSIC_1, Intrinsic1.SUBSCRIPT_GENERIC);
  accessName(scope, node, base.id, "Store");
  callWith(scope, node, 2, [...node.bases, base], node.keywords);

  u.emit(node, Op.PUSH_NULL);
  makeFunction(u, node, scope.finishWithValue(NO_POSITION));
  u.emit(node, Op.CALL, 0);
}

export function classDefinition(u: Unit, node: NodeOf<"ClassDef">): void {
  decorated(u, node, (firstlineno) => {
    if (node.type_params.length > 0) {
      genericClass(u, node, firstlineno);
    } else {
      startBuildClass(u, node, firstlineno);
      callWith(u, node, 2, node.bases, node.keywords);
    }
  });
}
