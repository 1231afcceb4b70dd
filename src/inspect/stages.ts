// Every stage of one compilation together, and what dialects changed in each.

import { ignoring } from "../core/errors.ts";
import { Exc } from "../core/exception.ts";

import { type BytecodeFacts, bytecodeFacts, withNestedCode } from "./bytecode.ts";
import { type Change, difference } from "./difference.ts";
import { compileWithScopes, type ScopeFacts, scopeFacts } from "./scopes.ts";
import type { Source } from "./source.ts";
import { flattenTree, type NodeFacts, nodeFacts } from "./syntax-tree.ts";
import { type TokenListFacts, tokenFacts } from "./tokens.ts";

export interface StageDifference {
  readonly stage: string;
  /** Plain Python stops with a SyntaxError before the end of this stage. */
  readonly isRejected: boolean;
  readonly changes: readonly Change[];
}

/** The tree after constant folding. */
export function optimizedTreeOf(source: Source): NodeFacts {
  let tree = source.parse();
  source.compile({
    optimized(result) {
      tree = result;
    },
  });
  return nodeFacts(tree);
}

function bytecodeOf(source: Source): BytecodeFacts {
  return bytecodeFacts(withNestedCode(source.compile()), source.lines);
}

export function nodeLabel({ type, attributes }: NodeFacts): string {
  return [type, ...[...attributes].map(([name, value]) => `${name}=${value}`)].join(" ");
}

/** Each stage as lines that hold no offsets or positions, so that only real changes show. */
const LISTINGS: Record<string, (source: Source) => string[]> = {
  tokens: (source) => tokenFacts(source).tokens.map(({ type, string }) => `${type} ${string}`.trim()),
  "syntax tree": (source) =>
    flattenTree(nodeFacts(source.parse())).map(([node, depth]) => "  ".repeat(depth) + nodeLabel(node)),
  "symbol table": (source) =>
    scopeFacts(source).blocks.flatMap(({ type, name, symbols }) => [
      `${type} ${name}`,
      ...symbols.map((symbol) => `  ${symbol.name}: ${symbol.scope}`),
    ]),
  bytecode: (source) =>
    bytecodeOf(source).codes.flatMap(({ qualname, varnames, instructions }) => [
      `${qualname} (${varnames.join(", ")})`,
      ...instructions.map(({ opname, arg, argrepr, target }) =>
        `  ${opname} ${target === undefined ? argrepr || (arg ?? "") : ""}`.trimEnd(),
      ),
    ]),
};

function dialectDifferences(source: Source): StageDifference[] {
  return Object.entries(LISTINGS).map(([stage, list]) => {
    const plain = ignoring(Exc.SyntaxError, () => list(source.withoutDialects()));
    return { stage, isRejected: plain === undefined, changes: difference(plain ?? [], list(source)) };
  });
}

export interface PipelineFacts extends TokenListFacts, ScopeFacts, BytecodeFacts {
  readonly tree: NodeFacts;
  readonly differences: readonly StageDifference[] | undefined;
}

export function pipelineFacts(source: Source, comparesDialects: boolean): PipelineFacts {
  const [code, scopes] = compileWithScopes(source);
  return {
    ...bytecodeFacts(withNestedCode(code), source.lines),
    ...scopes,
    ...tokenFacts(source),
    tree: nodeFacts(source.parse()),
    differences: comparesDialects ? dialectDifferences(source) : undefined,
  };
}
