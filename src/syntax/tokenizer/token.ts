// Tokens (Grammar/Tokens). An operator's or keyword's kind is its own spelling.

import type { Location } from "../ast.ts";

// biome-ignore format: a table
const KEYWORDS = [
  "False", "None", "True", "and", "as", "assert", "async", "await", "break", "class", "continue", "def",
  "del", "elif", "else", "except", "finally", "for", "from", "global", "if", "import", "in", "is",
  "lambda", "nonlocal", "not", "or", "pass", "raise", "return", "try", "while", "with", "yield",
] as const;

/** The other kinds, each at the index that is its number in the `token` module. */
// biome-ignore format: a table
const NUMBERED_KINDS = [
  "ENDMARKER", "NAME", "NUMBER", "STRING", "NEWLINE", "INDENT", "DEDENT",
  "(", ")", "[", "]", ":", ",", ";", "+", "-", "*", "/", "|", "&", "<", ">", "=", ".", "%", "{", "}",
  "==", "!=", "<=", ">=", "~", "^", "<<", ">>", "**", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=",
  "<<=", ">>=", "**=", "//", "//=", "@", "@=", "->", "...", ":=", "!",
  "OP", "AWAIT", "ASYNC", "TYPE_IGNORE", "TYPE_COMMENT", "SOFT_KEYWORD",
  "FSTRING_START", "FSTRING_MIDDLE", "FSTRING_END", "COMMENT", "NL",
] as const;

type Keyword = (typeof KEYWORDS)[number];

/** `OP` is a stray character such as `$`. */
export type TokenKind = Keyword | (typeof NUMBERED_KINDS)[number];

export interface Token extends Location {
  readonly kind: TokenKind;
  readonly text: string;
  /** How many brackets are open after this token. */
  readonly level: number;
  /** On the token that ends an f-string's `{expression=`: that source text. */
  debugText: string | undefined;
}

let keywords: Map<string, Keyword> | undefined;
let operators: Map<string, TokenKind> | undefined;

export function keywordKind(text: string): TokenKind | undefined {
  keywords ??= new Map(KEYWORDS.map((keyword) => [keyword, keyword]));
  return keywords.get(text);
}

export function operatorKind(text: string): TokenKind | undefined {
  operators ??= new Map<string, TokenKind>(
    NUMBERED_KINDS.filter((kind) => !/^[A-Z]/.test(kind)).map((kind) => [kind, kind]),
  ).set("<>", "!=");
  return operators.get(text);
}

export function isOperator(kind: TokenKind): boolean {
  return kind === "OP" || operatorKind(kind) !== undefined;
}

/** The kind's number in the `token` module, where keywords count as names. */
export function tokenNumber(kind: TokenKind): number {
  const kinds: readonly string[] = NUMBERED_KINDS;
  return kinds.indexOf(keywordKind(kind) ? "NAME" : kind);
}
