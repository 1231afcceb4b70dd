// A tokenizer that reads the whole source first, so that dialects can rewrite its tokens.

import type { TokenizerOptions } from "../tokenizer/scanner.ts";
import type { Token } from "../tokenizer/token.ts";
import { Tokenizer } from "../tokenizer/tokenizer.ts";
import type { Dialect } from "./dialect.ts";

class RewritingTokenizer extends Tokenizer {
  private rewritten: Token[] | undefined = undefined;
  private taken = 0;

  constructor(
    source: string,
    options: TokenizerOptions,
    private readonly rewrites: NonNullable<Dialect["tokenRewrites"]>,
  ) {
    super(source, options);
  }

  override next(): Token {
    this.rewritten ??= this.rewriteAll();
    return this.rewritten[Math.min(this.taken++, this.rewritten.length - 1)];
  }

  /** Rewrites are not shown the ENDMARKER, so none can lose it. */
  private rewriteAll(): Token[] {
    const tokens: Token[] = [];
    let token = super.next();
    for (; token.kind !== "ENDMARKER"; token = super.next()) tokens.push(token);
    return [...this.rewrites.reduce((current, rewrite) => rewrite(current, this.text), tokens), token];
  }
}

export function tokenizerFor(
  source: string,
  options: TokenizerOptions,
  dialects: readonly Dialect[],
): Tokenizer {
  const rewrites = dialects.flatMap((dialect) => dialect.tokenRewrites ?? []);
  return rewrites.length > 0
    ? new RewritingTokenizer(source, options, rewrites)
    : new Tokenizer(source, options);
}
