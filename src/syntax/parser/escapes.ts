// Backslash escapes in string and bytes literals (Parser/string_parser.c).

import { codePointsOf } from "../../unicode/text.ts";
import { readBytesEscape, readStrEscape } from "../escape-sequence.ts";
import type { Token } from "../tokenizer/token.ts";
import type { Parser } from "./parser.ts";

/** Decodes the body of `token`. For bytes, each character of the result is one byte. */
export function decodeEscapes(parser: Parser, token: Token, body: string, isBytes: boolean): string {
  let decoded = "";
  let copied = 0;
  let warning: string | undefined;
  // A part of an f-string may end in a backslash, which stands for itself.
  for (let at = body.indexOf("\\"); at >= 0 && at + 1 < body.length; at = body.indexOf("\\", copied)) {
    const sequence = (isBytes ? readBytesEscape : readStrEscape)(body, at + 1);
    if ("fault" in sequence) {
      if (isBytes) parser.failAtFurthest(`(value error) ${sequence.fault}`);
      failToDecode(parser, body, at, sequence.end, sequence.fault);
    }
    const letter = body[at + 1];
    // The tokenizer has already warned of a backslash before an f-string's brace.
    const beforeBrace = token.kind === "FSTRING_MIDDLE" && "{}".includes(letter);
    if (letter < "\x80" && !beforeBrace) warning ??= sequence.warning;
    decoded += body.slice(copied, at) + sequence.text;
    copied = sequence.end;
  }
  if (warning !== undefined) warn(parser, token, warning);
  return decoded + body.slice(copied);
}

function failToDecode(parser: Parser, body: string, start: number, end: number, reason: string): never {
  // CPython counts positions after spelling each non-ASCII character as \UXXXXXXXX.
  const position = (unit: number) =>
    codePointsOf(body.slice(0, unit)).reduce((sum, code) => sum + (code < 128 ? 1 : 10), 0);
  const range = `${position(start)}-${position(end) - 1}`;
  parser.failAtFurthest(
    `(unicode error) 'unicodeescape' codec can't decode bytes in position ${range}: ${reason}`,
  );
}

function warn(parser: Parser, token: Token, message: string): void {
  const isSecondPass = parser.memos !== undefined;
  if (isSecondPass || parser.warnedTokens.has(token)) return;
  parser.warnedTokens.add(token);
  const category = (parser.options.featureVersion ?? 12) >= 12 ? "SyntaxWarning" : "DeprecationWarning";
  if (parser.options.warn?.(category, message, token.lineno) === false) parser.fail(message, token);
}
