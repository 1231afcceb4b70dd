// A dialect changes the language at up to three points: the tokens, the grammar of statements, and the tree.

import type { Expr, Location, Mod, Stmt } from "../ast.ts";
import type { Token } from "../tokenizer/token.ts";

/** What one part of a rule matched: an expression, a block, a name, or nothing for a part in `[...]`. */
export type Capture = Expr | Stmt[] | string | undefined;

export interface StatementRule {
  /** Such as `'unless' named_expression ':' block`; see notation.ts. */
  readonly grammar: string;
  /** The ordinary statements that the new one stands for. `at` is its place in the source. */
  build(captures: Capture[], at: Location): Stmt[];
}

export interface Dialect {
  readonly name: string;
  readonly doc: string;
  readonly tokenRewrites?: readonly ((tokens: Token[], source: string) => Token[])[];
  readonly statements?: readonly StatementRule[];
  readonly treeRewrites?: readonly ((tree: Mod) => Mod)[];
}
