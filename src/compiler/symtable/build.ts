// Builds the symbol table of a tree (CPython's Python/symtable.c).

import type { Mod } from "../../syntax/ast.ts";
import { CodeFlag } from "../code-unit.ts";
import type { SymbolTable } from "./block.ts";
import { SymbolCollector } from "./collect.ts";
import { resolveBlock } from "./resolve.ts";

export function buildSymbolTable(tree: Mod, futureFlags: number): SymbolTable {
  const collector = new SymbolCollector((futureFlags & CodeFlag.FUTURE_ANNOTATIONS) !== 0);
  collector.visit(tree);
  resolveBlock(collector.top);
  return { top: collector.top, blocks: collector.blocks };
}
