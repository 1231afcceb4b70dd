// Generator expressions, which are functions, and comprehensions, which run in the enclosing frame (PEP 709).

import type { Comprehension, Expr, NodeOf } from "../../syntax/ast.ts";
import { syntaxErrorAt } from "../../syntax/errors.ts";
import { NO_POSITION, type Position } from "../location-table.ts";
import { Op } from "../opcodes.ts";
import { type ComprehensionKind, Def, Scope, type SymbolBlock, scopeOf } from "../symtable/block.ts";
import { makeFunction } from "./closures.ts";
import { jumpIf } from "./conditions.ts";
import { label } from "./emitter.ts";
import { awaitNext, guardStopIteration, yieldValue } from "./suspension.ts";
import type { Unit } from "./unit.ts";

type AnyComprehension = NodeOf<ComprehensionKind>;

const BUILD = { ListComp: Op.BUILD_LIST, SetComp: Op.BUILD_SET, DictComp: Op.BUILD_MAP } as const;

function iterator(u: Unit, { iter, is_async }: Comprehension): void {
  u.expression(iter);
  u.emit(iter, is_async ? Op.GET_AITER : Op.GET_ITER);
}

/** Produces one item, with `iterators` lying above the result on the stack. Returns its position. */
function item(u: Unit, node: AnyComprehension, iterators: number): Position {
  if (node.kind === "DictComp") {
    const { key, value } = node;
    const { end_lineno, end_col_offset } = value;
    const at = { lineno: key.lineno, end_lineno, col_offset: key.col_offset, end_col_offset };
    u.expressions([key, value]);
    u.emit(at, Op.MAP_ADD, iterators + 1);
    return at;
  }
  u.expression(node.elt);
  if (node.kind === "GeneratorExp") {
    yieldValue(u, node.elt);
    u.emit(node.elt, Op.POP_TOP);
  } else {
    u.emit(node.elt, node.kind === "ListComp" ? Op.LIST_APPEND : Op.SET_ADD, iterators + 1);
  }
  return node.elt;
}

/** `for y in [f(x)]` is the idiom for an assignment, and needs no loop. */
function onlyItem({ iter, is_async }: Comprehension): Expr | undefined {
  if (is_async || (iter.kind !== "List" && iter.kind !== "Tuple") || iter.elts.length !== 1) return undefined;
  return iter.elts[0].kind === "Starred" ? undefined : iter.elts[0];
}

/** Generates the loop of the clause at `index` around those after it. The first iterator is on the stack. */
function loop(u: Unit, node: AnyComprehension, index: number, iterators: number): void {
  const clause = node.generators[index];
  const start = label();
  const rejected = label();
  const exhausted = label();
  const body = (depth: number): Position => {
    u.expression(clause.target);
    for (const condition of clause.ifs) jumpIf(u, condition, false, rejected);
    let at: Position = node.kind === "DictComp" ? node.key : node.elt;
    if (index + 1 < node.generators.length) loop(u, node, index + 1, depth);
    else at = item(u, node, depth);
    u.place(rejected);
    return at;
  };

  const assigned = index > 0 ? onlyItem(clause) : undefined;
  if (assigned) {
    u.expression(assigned);
    body(iterators);
    return;
  }
  if (index > 0) iterator(u, clause);
  u.place(start);
  if (clause.is_async) {
    u.within(node, { kind: "async comprehension" }, () => {
      awaitNext(u, node, exhausted);
      u.jump(body(iterators + 1), Op.JUMP, start);
    });
    u.place(exhausted);
    u.emit(node, Op.END_ASYNC_FOR);
  } else {
    u.jump(clause.iter, Op.FOR_ITER, exhausted);
    u.jump(body(iterators + 1), Op.JUMP, start);
    u.place(exhausted);
    u.emit(NO_POSITION, Op.END_FOR);
  }
}

export function generatorExpression(u: Unit, node: NodeOf<"GeneratorExp">): void {
  const inner = u.nested("genexpr", "<genexpr>", node, node.lineno);
  inner.argcount = 1;
  inner.emit(node, Op.LOAD_FAST, 0);
  loop(inner, node, 0, 0);
  guardStopIteration(inner);
  makeFunction(u, node, inner.finish());
  iterator(u, node.generators[0]);
  u.emit(node, Op.CALL, 0);
}

/**
 * Gives names the scopes that they have inside the comprehension, and moves the outer values of its
 * variables onto the stack. Returns the slots of those variables.
 */
function enterInlinedScope(u: Unit, at: Position, block: SymbolBlock): number[] {
  const inClassBody = u.kind === "class" && u.inlineDepth === 0;
  const symbols = new Map(u.inlineSymbols);
  const locals = new Set(u.inlineLocals);
  const saved: number[] = [];
  for (const [name, symbol] of block.symbols) {
    const inside = scopeOf(symbol);
    const outside = u.scopeOf(name);
    // A name that is free on either side keeps the outer way of reaching its cell.
    const sharesCell = inside === Scope.Free || (inside === Scope.Cell && outside === Scope.Free);
    if (inClassBody || (inside !== outside && !sharesCell)) symbols.set(name, symbol);
    const isOwnVariable = symbol & Def.LOCAL && !(symbol & Def.NONLOCAL);
    if (!isOwnVariable && !inClassBody) continue;
    if (!u.block.isFunctionLike) {
      locals.add(name);
      u.hiddenLocals.add(name);
    }
    const slot = u.varnames.add(name);
    saved.push(slot);
    u.emit(at, Op.LOAD_FAST_AND_CLEAR, slot);
    if (inside === Scope.Cell)
      u.emit(at, Op.MAKE_CELL, u.closureIndex(name, outside === Scope.Free ? outside : inside));
  }
  u.inlineDepth++;
  u.inlineSymbols = symbols;
  u.inlineLocals = locals;
  return saved;
}

function restoreVariables(u: Unit, at: Position, saved: readonly number[]): void {
  u.emit(at, Op.SWAP, saved.length + 1);
  for (const slot of saved.toReversed()) u.emit(at, Op.STORE_FAST_MAYBE_NULL, slot);
}

export function inlinedComprehension(u: Unit, node: NodeOf<keyof typeof BUILD>): void {
  const block = u.blockOf(node);
  if (block.isCoroutine && u.kind !== "async function" && u.kind !== "genexpr" && !u.awaitsAtTopLevel) {
    throw syntaxErrorAt("asynchronous comprehension outside of an asynchronous function", node);
  }
  iterator(u, node.generators[0]);
  const { inlineSymbols, inlineLocals } = u;
  const saved = enterInlinedScope(u, node, block);
  const failed = label();
  if (saved.length > 0) {
    u.emit(node, Op.SWAP, saved.length + 1);
    u.jump(node, Op.SETUP_FINALLY, failed);
  }
  u.emit(node, BUILD[node.kind], 0);
  u.emit(node, Op.SWAP, 2);
  loop(u, node, 0, 0);
  u.inlineDepth--;
  u.inlineSymbols = inlineSymbols;
  u.inlineLocals = inlineLocals;
  if (saved.length === 0) return;

  const end = label();
  u.emit(NO_POSITION, Op.POP_BLOCK);
  u.jump(NO_POSITION, Op.JUMP, end);
  u.place(failed);
  u.emit(NO_POSITION, Op.SWAP, 2);
  u.emit(NO_POSITION, Op.POP_TOP);
  restoreVariables(u, node, saved);
  u.emit(NO_POSITION, Op.RERAISE, 0);
  u.place(end);
  restoreVariables(u, node, saved);
}
