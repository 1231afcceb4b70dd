// The compiler from end to end: a syntax tree in, a code unit out.
//
//   tree → optimizeTree → buildSymbolTable → generateCode → PASSES → assemble
//
// The last three run once for each code object, innermost first, since inner code is a constant of the outer.

import type { Mod } from "../syntax/ast.ts";
import { assemble } from "./assemble.ts";
import type { CodeUnit } from "./code-unit.ts";
import { generateCode } from "./codegen/generate.ts";
import type { FlowGraph } from "./flowgraph/graph.ts";
import { PASSES, type Pass } from "./flowgraph/passes.ts";
import { findFutureFeatures } from "./future.ts";
import { optimizeTree } from "./optimize-ast.ts";
import type { CompileOptions } from "./options.ts";
import type { SymbolTable } from "./symtable/block.ts";
import { buildSymbolTable } from "./symtable/build.ts";
import type { MentionListener } from "./symtable/recorder.ts";

/** Is shown what each stage makes. A graph goes on changing, so an observer copies what it wants to keep. */
export interface CompileObserver {
  optimized?(tree: Mod): void;
  mentioned?: MentionListener;
  resolved?(table: SymbolTable): void;
  generated?(graph: FlowGraph): void;
  passed?(graph: FlowGraph, pass: Pass): void;
  assembled?(graph: FlowGraph, unit: CodeUnit): void;
}

/** Throws a `SourceError` for a tree that is not a valid program. */
export function compileTree(source: Mod, options: CompileOptions, observer?: CompileObserver): CodeUnit {
  const future = findFutureFeatures(source, options.futureFlags);
  const tree = optimizeTree(source, future.flags, options);
  observer?.optimized?.(tree);
  const table = buildSymbolTable(tree, future.flags, observer?.mentioned);
  observer?.resolved?.(table);

  const finish = (graph: FlowGraph): CodeUnit => {
    observer?.generated?.(graph);
    for (const pass of PASSES) {
      pass.run(graph);
      observer?.passed?.(graph, pass);
    }
    const unit = assemble(graph);
    observer?.assembled?.(graph, unit);
    return unit;
  };
  return generateCode(tree, { options, future, table, finish });
}
