// Source text to AST: the entry point of the tokenizer and parser.

import type { Mod } from "./ast.ts";
import { explainFailure } from "./diagnostics/failure.ts";
import type { Dialect } from "./dialects/dialect.ts";
import { extendGrammar } from "./dialects/grammar.ts";
import { tokenizerFor } from "./dialects/rewriting-tokenizer.ts";
import { SOFT_ASYNC } from "./dialects/soft-async.ts";
import { SourceError } from "./errors.ts";
import { START_RULES } from "./parser/modes.ts";
import { lambda } from "./parser/parameters.ts";
import { type Grammar, Parser, type ParserOptions } from "./parser/parser.ts";
import { atomWithTrailers } from "./parser/primary.ts";
import { simpleStatement } from "./parser/simple-statements.ts";
import { statement } from "./parser/statements.ts";

export interface ParseOptions extends ParserOptions {
  /** Reports source that merely stops too soon as "incomplete input", for `codeop`. */
  readonly allowIncomplete?: boolean;
  readonly dialects?: readonly Dialect[];
}

const PYTHON: Grammar = { statement, simpleStatement, primary: atomWithTrailers, lambda };

/** Throws a SourceError for source that is not valid. */
export function parse(source: string, options: ParseOptions = { mode: "exec" }): Mod {
  const dialects = (options.featureVersion ?? 12) < 7 ? [SOFT_ASYNC] : (options.dialects ?? []);
  const tokenizer = tokenizerFor(withPlainLineEnds(source, options.mode === "exec"), options, dialects);
  const grammar = dialects.flatMap((dialect) => dialect.statements ?? []).reduce(extendGrammar, PYTHON);
  const tree = parseWith(new Parser(tokenizer, grammar, options), options);
  return dialects
    .flatMap((dialect) => dialect.treeRewrites ?? [])
    .reduce((current, rewrite) => rewrite(current), tree);
}

function parseWith(parser: Parser, options: ParseOptions): Mod {
  const { tokenizer } = parser;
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
