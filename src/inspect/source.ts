// Source text as the views see it: something that can be taken through each stage of compilation.

import type { CompileObserver } from "../compiler/compile.ts";
import type { PyCode } from "../core/code.ts";
import type { Mod } from "../syntax/ast.ts";
import type { Token } from "../syntax/tokenizer/token.ts";

/** Each stage follows the active dialects, and raises Python's SyntaxError for invalid source. */
export interface Source {
  readonly text: string;
  readonly filename: string;
  readonly lines: readonly string[];
  tokens(): Token[];
  parse(): Mod;
  compile(observer?: CompileObserver): PyCode;
  /** The same text, read as plain Python. */
  withoutDialects(): Source;
}
