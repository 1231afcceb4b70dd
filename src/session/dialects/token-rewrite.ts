// Runs a Python function over the tokens. It sees `tokenize.TokenInfo`s, and gives back those or source text.

import { typeError, valueError } from "../../core/errors.ts";
import { PyList } from "../../core/list.ts";
import type { Value } from "../../core/object.ts";
import { isStr, str, textValue } from "../../core/str.ts";
import { PyTuple, tuple } from "../../core/tuple.ts";
import { typeName } from "../../core/type-of.ts";
import { call, call1 } from "../../protocols/call.ts";
import { toSsize } from "../../protocols/convert.ts";
import { isIterable, toArray } from "../../protocols/iteration.ts";
import { reprText } from "../../protocols/text.ts";
import type { Location } from "../../syntax/ast.ts";
import { SourceError } from "../../syntax/errors.ts";
import { characterOffset } from "../../syntax/source.ts";
import { isOperator, type Token, type TokenKind, tokenNumber } from "../../syntax/tokenizer/token.ts";
import { Tokenizer } from "../../syntax/tokenizer/tokenizer.ts";
import { START_OF_SOURCE } from "../../syntax/walk.ts";
import { moduleAttribute } from "../python.ts";

/** The kinds that a token's text does not determine. */
const BY_NUMBER: TokenKind[] = [
  "NEWLINE",
  "INDENT",
  "DEDENT",
  "FSTRING_START",
  "FSTRING_MIDDLE",
  "FSTRING_END",
];

export function rewriteTokens(rewrite: Value, tokens: Token[], source: string): Token[] {
  const lines = source.split(/(?<=\n)/);
  const tokenInfo = moduleAttribute("tokenize", "TokenInfo");
  const originals = new Map(tokens.map((token) => [call(tokenInfo, infoFields(token, lines)), token]));
  const result = call1(rewrite, new PyList([...originals.keys()]));
  if (isStr(result) || !isIterable(result))
    throw typeError(`a token rewrite must give tokens, not ${typeName(result)}`);
  // A new token takes the place of the one after the last that was kept, which is the one it replaces.
  const indices = new Map(tokens.map((token, index) => [token, index]));
  let replaced = 0;
  return toArray(result).flatMap((item) => {
    const kept = originals.get(item);
    if (!kept) return newTokens(item, tokens[Math.min(replaced, tokens.length - 1)] ?? START_OF_SOURCE);
    replaced = (indices.get(kept) ?? 0) + 1;
    return [kept];
  });
}

function infoFields(token: Token, lines: string[]): Value[] {
  const place = (lineno: number, column: number) =>
    tuple([lineno, characterOffset(lines[lineno - 1] ?? "", Math.max(column, 0))]);
  return [
    tokenNumber(isOperator(token.kind) ? "OP" : token.kind),
    str(token.text),
    place(token.lineno, token.col_offset),
    place(token.end_lineno, token.end_col_offset),
    str(lines[token.lineno - 1] ?? ""),
  ];
}

function newTokens(item: Value, place: Location): Token[] {
  const [type, text] = item instanceof PyTuple ? item.items : [undefined, item];
  if (!isStr(text)) throw typeError(`a token rewrite must give tokens or strs, not ${typeName(item)}`);
  const { lineno, col_offset, end_lineno, end_col_offset } = place;
  const kind = type === undefined ? undefined : BY_NUMBER.find((name) => tokenNumber(name) === toSsize(type));
  const pieces = kind ? [{ kind, text: textValue(text) }] : scanFragment(textValue(text));
  return pieces.map(({ kind, text }) => ({
    kind,
    text,
    lineno,
    col_offset,
    end_lineno,
    end_col_offset,
    level: 0,
    debugText: undefined,
  }));
}

/** A fragment's brackets need not balance. */
function scanFragment(text: string): Token[] {
  const tokenizer = new Tokenizer(text.trim(), { extraTokens: true });
  const tokens: Token[] = [];
  try {
    while (tokenizer.position < tokenizer.text.length) tokens.push(tokenizer.next());
  } catch (thrown) {
    if (!(thrown instanceof SourceError)) throw thrown;
    throw valueError(`a token rewrite gave ${reprText(str(text))}: ${thrown.message}`);
  }
  return tokens.filter(({ kind }) => kind !== "COMMENT" && kind !== "NL");
}
