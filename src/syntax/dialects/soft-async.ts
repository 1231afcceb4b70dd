// Before Python 3.7, `async` and `await` were names except in an `async def`. `ast.parse` can ask for that.

import type { Token } from "../tokenizer/token.ts";
import type { Dialect } from "./dialect.ts";

export const SOFT_ASYNC: Dialect = {
  name: "soft_async",
  doc: "`async` and `await` are keywords only in a coroutine.",
  tokenRewrites: [demoteKeywords],
};

function demoteKeywords(tokens: Token[]): Token[] {
  let depth = 0;
  let coroutineDepth: number | undefined;
  return tokens.map((token, index): Token => {
    const following = tokens[index + 1]?.kind;
    if (token.kind === "INDENT") depth++;
    if (token.kind === "DEDENT") depth--;
    const endsStatement =
      token.kind === "DEDENT" ||
      (token.kind === "NEWLINE" && following !== "INDENT" && following !== "TYPE_COMMENT");
    if (endsStatement && depth === coroutineDepth) coroutineDepth = undefined;
    if (token.kind === "async" && following === "def") coroutineDepth ??= depth;
    const isName = (token.kind === "async" || token.kind === "await") && coroutineDepth === undefined;
    return isName ? { ...token, kind: "NAME" } : token;
  });
}
