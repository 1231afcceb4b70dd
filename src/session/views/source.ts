// The source that a view is asked about, joined to the real parser and compiler.

import type { Source } from "../../inspect/source.ts";
import { activeDialects } from "../../modules/compile/dialects.ts";
import { CompileFlag, compileSyntaxTree, parseSource } from "../../modules/compile/pipeline.ts";
import { raisingSourceErrors } from "../../modules/compile/source-errors.ts";
import { sourceText } from "../../modules/compile/source-text.ts";
import type { Mod } from "../../syntax/ast.ts";
import type { Dialect } from "../../syntax/dialects/dialect.ts";
import { tokenizerFor } from "../../syntax/dialects/rewriting-tokenizer.ts";
import type { Token } from "../../syntax/tokenizer/token.ts";

const flags = CompileFlag.ALLOW_TOP_LEVEL_AWAIT;

function tokenize(text: string, dialects: readonly Dialect[]): Token[] {
  const tokenizer = tokenizerFor(`${text}\n`, {}, dialects);
  const tokens = [tokenizer.next()];
  while (tokens[tokens.length - 1].kind !== "ENDMARKER") tokens.push(tokenizer.next());
  return tokens;
}

export function sourceOf(
  written: string | Uint8Array,
  filename: string,
  dialects = activeDialects(),
): Source {
  const text = raisingSourceErrors(filename, () => sourceText(written))
    .replace(/\r\n?/g, "\n")
    .replace(/\n$/, "");
  let tree: Mod | undefined;
  const source: Source = {
    text,
    filename,
    lines: text.split("\n"),
    tokens: () => raisingSourceErrors(filename, () => tokenize(text, dialects)),
    parse() {
      tree ??= parseSource(text, filename, "exec", { flags, dialects });
      return tree;
    },
    compile: (observer) => compileSyntaxTree(source.parse(), filename, { flags, observer }),
    withoutDialects: () => sourceOf(written, filename, []),
  };
  return source;
}
