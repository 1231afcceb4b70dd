// Source text to AST: the entry point of the tokenizer and parser.

import type { Mod } from "./ast.ts";
import { explainFailure } from "./diagnostics/failure.ts";
import { SourceError } from "./errors.ts";
import { START_RULES } from "./parser/modes.ts";
import { lambda } from "./parser/parameters.ts";
import { type Grammar, Parser, type ParserOptions } from "./parser/parser.ts";
import { atomWithTrailers } from "./parser/primary.ts";
import { statement } from "./parser/statements.ts";
import { Tokenizer } from "./tokenizer/tokenizer.ts";

export interface ParseOptions extends ParserOptions {
  /** Reports source that merely stops too soon as "incomplete input", for `codeop`. */
  readonly allowIncomplete?: boolean;
}

const PYTHON: Grammar = { statement, primary: atomWithTrailers, lambda };

/** Throws a SourceError for source that is not valid. */
export function parse(source: string, options: ParseOptions = { mode: "exec" }): Mod {
  const tokenizer = new Tokenizer(withPlainLineEnds(source, options.mode === "exec"), options);
  const parser = new Parser(tokenizer, PYTHON, options);
  let tree: Mod | undefined;
  let error: SourceError | undefined;
  try {
    tree = START_RULES[options.mode](parser);
  } catch (thrown) {
    if (!(thrown instanceof SourceError)) throw thrown;
    error = thrown;
  }
  if (!tree) throw explainFailure(parser, error, options.allowIncomplete ?? false);
  if (options.mode === "single" && /^[ \t\f]*[^ \t\f\n#]/m.test(tokenizer.text.slice(tokenizer.position))) {
    parser.failAtFurthest("multiple statements found while compiling a single statement");
  }
  return tree;
}

function withPlainLineEnds(source: string, endLastLine: boolean): string {
  const text = source.includes("\r") ? source.replace(/\r\n?/g, "\n") : source;
  return endLastLine && !text.endsWith("\n") ? `${text}\n` : text;
}
