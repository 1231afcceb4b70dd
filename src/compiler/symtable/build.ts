// Builds the symbol table of a tree (CPython's Python/symtable.c).

import type { Mod } from "../../syntax/ast.ts";
import { CodeFlag } from "../code-unit.ts";
import type { SymbolTable } from "./block.ts";
import { SymbolCollector } from "./collect.ts";
import type { MentionListener } from "./recorder.ts";
import { resolveBlock } from "./resolve.ts";

export function buildSymbolTable(tree: Mod, futureFlags: number, onMention?: MentionListener): SymbolTable {
  const collector = new SymbolCollector((futureFlags & CodeFlag.FUTURE_ANNOTATIONS) !== 0);
  collector.onMention = onMention;
  collector.visit(tree);
  resolveBlock(collector.top);
  return { top: collector.top, blocks: collector.blocks };
}
