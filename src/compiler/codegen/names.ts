// Loads, stores and deletes variables, choosing the instruction by where the symbol table put them.

import type { ExprContext } from "../../syntax/ast.ts";
import { syntaxErrorAt } from "../../syntax/errors.ts";
import type { Position } from "../location-table.ts";
import { Op } from "../opcodes.ts";
import { Scope } from "../symtable/block.ts";
import type { Unit } from "./unit.ts";

export function refuseDebugTarget(at: Position, name: string, ctx: ExprContext = "Store"): void {
  if (name === "__debug__" && ctx !== "Load") {
    throw syntaxErrorAt(ctx === "Store" ? "cannot assign to __debug__" : "cannot delete __debug__", at);
  }
}

function byContext(ctx: ExprContext, load: Op, store: Op, remove: Op): Op {
  return ctx === "Load" ? load : ctx === "Store" ? store : remove;
}

function loadClassNamespace(u: Unit, at: Position): void {
  u.emit(at, Op.LOAD_DEREF, u.closureIndex("__classdict__", Scope.Free));
}

function accessCell(u: Unit, at: Position, index: number, ctx: ExprContext): void {
  const inClassBody = u.kind === "class" && u.inlineDepth === 0;
  if (ctx === "Load" && (inClassBody || u.block.seesClassScope)) {
    // The class's namespace may have gained the name in ways that no compiler can see.
    if (inClassBody) u.emit(at, Op.LOAD_LOCALS);
    else loadClassNamespace(u, at);
    u.emit(at, Op.LOAD_FROM_DICT_OR_DEREF, index);
  } else {
    u.emit(at, byContext(ctx, Op.LOAD_DEREF, Op.STORE_DEREF, Op.DELETE_DEREF), index);
  }
}

export function accessName(u: Unit, at: Position, name: string, ctx: ExprContext): void {
  refuseDebugTarget(at, name, ctx);
  const mangled = u.mangle(name);
  const scope = u.scopeOf(mangled);
  const inFunction = u.block.isFunctionLike;
  if (scope === Scope.Local && (inFunction || u.inlineLocals?.has(mangled))) {
    u.emit(at, byContext(ctx, Op.LOAD_FAST, Op.STORE_FAST, Op.DELETE_FAST), u.varnames.add(mangled));
    return;
  }
  if (scope === Scope.Cell || scope === Scope.Free) {
    accessCell(u, at, u.closureIndex(mangled, scope), ctx);
    return;
  }
  const index = u.names.add(mangled);
  const isGlobal = scope === Scope.GlobalExplicit || (scope === Scope.GlobalImplicit && inFunction);
  if (ctx === "Store") {
    u.emit(at, isGlobal ? Op.STORE_GLOBAL : Op.STORE_NAME, index);
  } else if (ctx === "Del") {
    u.emit(at, isGlobal ? Op.DELETE_GLOBAL : Op.DELETE_NAME, index);
  } else if (u.block.seesClassScope && scope === Scope.GlobalImplicit) {
    loadClassNamespace(u, at);
    u.emit(at, Op.LOAD_FROM_DICT_OR_GLOBALS, index);
  } else if (isGlobal || (u.kind === "class" && u.inlineDepth > 0)) {
    // A comprehension in a class body does not see the class's names.
    u.emit(at, Op.LOAD_GLOBAL, index << 1);
  } else {
    u.emit(at, Op.LOAD_NAME, index);
  }
}

/** The scope through which inner code reaches a name. A class owns the two hidden cells. */
export function closureScopeOf(u: Unit, mangled: string): Scope {
  const isHiddenCell = u.kind === "class" && (mangled === "__class__" || mangled === "__classdict__");
  return isHiddenCell ? Scope.Cell : u.scopeOf(mangled);
}
