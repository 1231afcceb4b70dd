// The symbol table, with the reason for each name's scope.

import {
  BlockType,
  Def,
  Scope,
  type SymbolBlock,
  type SymbolTable,
  scopeOf,
} from "../compiler/symtable/block.ts";

import type { PyCode } from "../core/code.ts";
import type { Source } from "./source.ts";

export type ScopeName = "local" | "global" | "implicit global" | "free" | "cell";

export interface SymbolFacts {
  readonly name: string;
  readonly scope: ScopeName;
  readonly reason: string;
  /** CPython's names for the bits, such as DEF_PARAM. */
  readonly flags: readonly string[];
  /** The lines on which the block mentions the name. */
  readonly lines: readonly number[];
}

export interface BlockFacts {
  readonly name: string;
  readonly type: string;
  readonly line: number;
  /** How many blocks enclose it. */
  readonly depth: number;
  readonly symbols: readonly SymbolFacts[];
}

export interface StackEvent {
  readonly action: "enter" | "exit";
  readonly block: string;
  /** The names on the block stack afterwards, outermost first. */
  readonly stack: readonly string[];
}

export interface ScopeFacts {
  /** In the order of entry, so each block is followed by those inside it. */
  readonly blocks: readonly BlockFacts[];
  readonly events: readonly StackEvent[];
}

const SCOPE_NAMES: Record<Scope, ScopeName> = {
  [Scope.Unknown]: "implicit global",
  [Scope.Local]: "local",
  [Scope.GlobalExplicit]: "global",
  [Scope.GlobalImplicit]: "implicit global",
  [Scope.Free]: "free",
  [Scope.Cell]: "cell",
};

const BLOCK_TYPES = [
  "function",
  "class",
  "module",
  "annotation",
  "TypeVar bound",
  "type alias",
  "type parameters",
];

const FLAGS = {
  DEF_GLOBAL: Def.GLOBAL,
  DEF_LOCAL: Def.LOCAL,
  DEF_PARAM: Def.PARAM,
  DEF_NONLOCAL: Def.NONLOCAL,
  USE: Def.USE,
  DEF_FREE_CLASS: Def.FREE_CLASS,
  DEF_IMPORT: Def.IMPORT,
  DEF_ANNOT: Def.ANNOT,
  DEF_COMP_ITER: Def.COMP_ITER,
  DEF_TYPE_PARAM: Def.TYPE_PARAM,
  DEF_COMP_CELL: Def.COMP_CELL,
};

function howBound(name: string, symbol: number): string {
  if (name.startsWith(".")) return "a hidden variable of the compiler's";
  if (symbol & Def.PARAM) return "a parameter";
  if (symbol & Def.TYPE_PARAM) return "a type parameter";
  if (symbol & Def.IMPORT) return "imported here";
  return symbol & Def.COMP_ITER ? "a comprehension's variable" : "bound here";
}

/** The block whose variable a free name is. */
function ownerOf(name: string, block: SymbolBlock): SymbolBlock | undefined {
  for (let outer = block.parent; outer; outer = outer.parent) {
    const scope = scopeOf(outer.symbols.get(name));
    const isHiddenCell = outer.type === BlockType.Class && (name === "__class__" || name === "__classdict__");
    if (isHiddenCell || (outer.isFunctionLike && (scope === Scope.Cell || scope === Scope.Local)))
      return outer;
  }
  return undefined;
}

function reasonFor(name: string, symbol: number, block: SymbolBlock): string {
  switch (scopeOf(symbol)) {
    case Scope.Local:
      return howBound(name, symbol) + (block.parent ? "" : "; the module's locals are its globals");
    case Scope.Cell:
      return `${howBound(name, symbol)}, and used by an inner function`;
    case Scope.GlobalExplicit:
      return block.parent ? "declared global" : "declared global in this or an inner block";
    case Scope.Free: {
      const owner = `belongs to ${ownerOf(name, block)?.name}`;
      if (symbol & Def.NONLOCAL) return `declared nonlocal; ${owner}`;
      return symbol & Def.USE
        ? `used but not bound here; ${owner}`
        : `only passed on to an inner block; ${owner}`;
    }
    default:
      return block.parent ? "bound neither here nor in an enclosing function" : "used but not bound here";
  }
}

type Mentions = Map<SymbolBlock, Map<string, Set<number>>>;

function blockFacts(block: SymbolBlock, depth: number, mentions: Mentions): BlockFacts {
  const symbols = [...block.symbols].map(([name, symbol]) => ({
    name,
    scope: SCOPE_NAMES[scopeOf(symbol)],
    reason: reasonFor(name, symbol, block),
    flags: Object.entries(FLAGS).flatMap(([flag, bit]) => (symbol & bit ? flag : [])),
    lines: [...(mentions.get(block)?.get(name) ?? [])],
  }));
  const type = block.isInlined ? "inlined comprehension" : BLOCK_TYPES[block.type];
  return { name: block.name, type, line: block.location.lineno, depth, symbols };
}

function tableFacts(table: SymbolTable, mentions: Mentions): ScopeFacts {
  const blocks: BlockFacts[] = [];
  const events: StackEvent[] = [];
  const stack: SymbolBlock[] = [];
  const note = (action: StackEvent["action"], block: SymbolBlock): void => {
    events.push({ action, block: block.name, stack: stack.map(({ name }) => name) });
  };
  const exitTo = (parent: SymbolBlock | undefined): void => {
    for (let top = stack.at(-1); top && top !== parent; top = stack.at(-1)) {
      stack.pop();
      note("exit", top);
    }
  };
  for (const block of [table.top, ...table.blocks.values()]) {
    exitTo(block.parent);
    blocks.push(blockFacts(block, stack.length, mentions));
    stack.push(block);
    note("enter", block);
  }
  exitTo(undefined);
  return { blocks, events };
}

/** Also gives the code, so that a caller who needs both compiles once. */
export function compileWithScopes(source: Source): [PyCode, ScopeFacts] {
  const mentions: Mentions = new Map();
  let facts: ScopeFacts = { blocks: [], events: [] };
  const code = source.compile({
    mentioned(block, name, { lineno }) {
      const names = mentions.get(block) ?? new Map<string, Set<number>>();
      mentions.set(block, names.set(name, (names.get(name) ?? new Set<number>()).add(lineno)));
    },
    resolved(table) {
      facts = tableFacts(table, mentions);
    },
  });
  return [code, facts];
}

export function scopeFacts(source: Source): ScopeFacts {
  return compileWithScopes(source)[1];
}
