// The symbol table's second pass: decides each name's scope.
// Bindings flow down the tree of blocks, and the free variables that need them flow back up.

import { syntaxErrorAt } from "../../syntax/errors.ts";
import { BlockType, DEF_MASK, Def, SCOPE_SHIFT, Scope, type SymbolBlock, scopeOf } from "./block.ts";

/** The blocks around the one being resolved, innermost first. */
interface Surroundings {
  readonly block: SymbolBlock;
  /** The block's own symbols, without those of the comprehensions inlined into it. */
  readonly own: ReadonlyMap<string, number>;
  readonly outer: Surroundings | undefined;
}

/** Whether an enclosing function has a variable of this name. A class offers only its two hidden cells. */
function isBoundAround(name: string, around: Surroundings | undefined): boolean {
  for (; around; around = around.outer) {
    if (around.block.type === BlockType.Class) {
      if (name === "__class__" || name === "__classdict__") return true;
    } else if (around.block.isFunctionLike) {
      const symbol = around.own.get(name) ?? 0;
      if (symbol & Def.GLOBAL) return false;
      if (scopeOf(symbol) === Scope.Local) return true;
    }
  }
  return false;
}

function isTypeParameter(name: string, around: Surroundings | undefined): boolean {
  for (; around; around = around.outer) {
    const symbol = around.own.get(name) ?? 0;
    if (scopeOf(symbol) === Scope.Local) return (symbol & Def.TYPE_PARAM) !== 0;
  }
  return false;
}

function checkNonlocal(
  block: SymbolBlock,
  name: string,
  defs: number,
  around: Surroundings | undefined,
): void {
  const refuse = (message: string) => syntaxErrorAt(message, block.declarations?.get(name) ?? block.location);
  if (defs & Def.GLOBAL) throw refuse(`name '${name}' is nonlocal and global`);
  if (!around) throw refuse("nonlocal declaration not allowed at module level");
  if (!isBoundAround(name, around)) throw refuse(`no binding for nonlocal '${name}' found`);
  if (isTypeParameter(name, around))
    throw refuse(`nonlocal binding not allowed for type parameter '${name}'`);
}

function scopeFor(block: SymbolBlock, name: string, defs: number, around: Surroundings | undefined): Scope {
  if (defs & Def.NONLOCAL) {
    checkNonlocal(block, name, defs, around);
    return Scope.Free;
  }
  if (defs & Def.GLOBAL) return Scope.GlobalExplicit;
  if (defs & Def.BOUND) return Scope.Local;
  if (block.seesClassScope) {
    // What the class binds hides the variables of functions further out, as in the class body itself.
    let owner = around;
    while (owner && owner.block.type !== BlockType.Class) owner = owner.outer;
    const inClass = owner?.own.get(name) ?? 0;
    if (inClass & Def.GLOBAL) return Scope.GlobalExplicit;
    if (inClass & Def.BOUND && !(inClass & Def.NONLOCAL)) return Scope.GlobalImplicit;
  }
  return isBoundAround(name, around) ? Scope.Free : Scope.GlobalImplicit;
}

function withScope(symbol: number, scope: Scope): number {
  return (symbol & DEF_MASK) | (scope << SCOPE_SHIFT);
}

/** Merges a comprehension's names into the block that will run it, and drops from `free` those it now has. */
function inline(comprehension: SymbolBlock, free: Set<string>, block: SymbolBlock, cells: Set<string>): void {
  const inClass = block.type === BlockType.Class;
  for (let [name, symbol] of comprehension.symbols) {
    if (symbol & Def.PARAM) continue;
    if (scopeOf(symbol) === Scope.Cell || symbol & Def.COMP_CELL) cells.add(name);
    if (inClass && name === "__class__" && scopeOf(symbol) === Scope.Free) {
      // The class does not exist yet while its body runs.
      symbol = withScope(symbol, Scope.GlobalImplicit);
      free.delete(name);
      comprehension.symbols.delete(name);
    }
    const existing = block.symbols.get(name);
    if (existing === undefined) {
      block.symbols.set(name, symbol);
    } else if (existing & Def.BOUND && !inClass) {
      const captured = comprehension.children.some(
        (child) => scopeOf(child.symbols.get(name)) === Scope.Free,
      );
      if (!captured) free.delete(name);
    }
  }
}

/** Gives every symbol of the block and of those in it a scope. Returns the names it needs from outside. */
export function resolveBlock(block: SymbolBlock, around?: Surroundings): Set<string> {
  const { symbols } = block;
  const free = new Set<string>();
  symbols.forEach((defs, name) => {
    const scope = scopeFor(block, name, defs, around);
    symbols.set(name, withScope(defs, scope));
    if (scope === Scope.Free) free.add(name);
  });
  if (block.children.length === 0) return free;

  const inlines = block.children.some((child) => child.isInlined);
  const inside: Surroundings = { block, own: inlines ? new Map(symbols) : symbols, outer: around };
  const wanted = new Set<string>();
  const inlinedCells = new Set<string>();
  for (const child of block.children) {
    const childFree = resolveBlock(child, inside);
    if (child.isInlined) inline(child, childFree, block, inlinedCells);
    for (const name of childFree) wanted.add(name);
  }
  if (inlines) block.children = block.children.flatMap((child) => (child.isInlined ? child.children : child));

  for (const name of inlinedCells) symbols.set(name, (symbols.get(name) ?? 0) | Def.COMP_CELL);
  if (block.isFunctionLike) {
    for (const name of [...wanted, ...inlinedCells]) {
      const symbol = symbols.get(name) ?? 0;
      if (scopeOf(symbol) !== Scope.Local) continue;
      symbols.set(name, withScope(symbol, Scope.Cell));
      wanted.delete(name);
    }
  } else if (block.type === BlockType.Class) {
    block.needsClassCell = wanted.delete("__class__");
    block.needsClassDictCell = wanted.delete("__classdict__");
  }

  // What is still wanted passes through this block on its way in.
  for (const name of wanted) {
    const symbol = symbols.get(name);
    if (symbol === undefined) {
      if (!around || isBoundAround(name, around)) symbols.set(name, withScope(0, Scope.Free));
    } else if (block.type === BlockType.Class || block.seesClassScope) {
      symbols.set(name, symbol | Def.FREE_CLASS);
    }
    free.add(name);
  }
  return free;
}
