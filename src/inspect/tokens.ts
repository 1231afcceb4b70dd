// The tokens that the parser is given, named as the `token` module names them.

import { characterOffset } from "../syntax/source.ts";
import { isOperator, keywordKind } from "../syntax/tokenizer/token.ts";
import { isAscii } from "../unicode/text.ts";
import type { Source } from "./source.ts";

export interface TokenFacts {
  readonly type: string;
  readonly string: string;
  readonly isKeyword: boolean;
  readonly line: number;
  /** Columns count characters from 0. */
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

export interface TokenListFacts {
  readonly tokens: readonly TokenFacts[];
  readonly lines: readonly string[];
}

export function tokenFacts(source: Source): TokenListFacts {
  const { lines } = source;
  const isPlain = lines.map(isAscii);
  const column = (line: number, bytes: number) =>
    isPlain[line - 1] === false ? characterOffset(lines[line - 1], Math.max(bytes, 0)) : Math.max(bytes, 0);
  const tokens = source.tokens().map(({ kind, text, lineno, col_offset, end_lineno, end_col_offset }) => {
    const isKeyword = keywordKind(kind) !== undefined;
    return {
      type: isKeyword ? "NAME" : isOperator(kind) ? "OP" : kind,
      string: text,
      isKeyword,
      line: lineno,
      column: column(lineno, col_offset),
      endLine: end_lineno,
      endColumn: column(end_lineno, end_col_offset),
    };
  });
  return { tokens, lines };
}
