// Backslash escapes in string and bytes literals (Parser/string_parser.c).

import { lookupCharacter } from "../../unicode/names.ts";
import { characterOf, codePointsOf, MAX_CODE_POINT } from "../../unicode/text.ts";
import type { Token } from "../tokenizer/token.ts";
import type { Parser } from "./parser.ts";

export const SIMPLE_ESCAPES: Record<string, string | undefined> = {
  "\n": "",
  "\\": "\\",
  "'": "'",
  '"': '"',
  a: "\x07",
  b: "\b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
};

const HEX_FORMS: Record<string, string> = { x: "\\xXX", u: "\\uXXXX", U: "\\UXXXXXXXX" };

const BYTES_ESCAPE = /\\(?:[0-7]{1,3}|x[\da-fA-F]{0,2}|.)/gs;
const TEXT_ESCAPE = /\\(?:[0-7]{1,3}|x[\da-fA-F]{0,2}|u[\da-fA-F]{0,4}|U[\da-fA-F]{0,8}|N\{[^}]*\}?|.)/gs;

/** Decodes the body of `token`. For bytes, each character of the result is one byte. */
export function decodeEscapes(parser: Parser, token: Token, body: string, isBytes: boolean): string {
  if (!body.includes("\\")) return body;
  let warning: string | undefined;
  const decoded = body.replace(isBytes ? BYTES_ESCAPE : TEXT_ESCAPE, (sequence: string, index: number) => {
    const letter = sequence[1];
    const simple = SIMPLE_ESCAPES[letter];
    if (simple !== undefined) return simple;
    if (letter >= "0" && letter <= "7") {
      const code = Number.parseInt(sequence.slice(1), 8);
      if (code > 0xff) warning ??= `invalid octal escape sequence '${sequence}'`;
      return String.fromCharCode(isBytes ? code & 0xff : code);
    }
    if (isBytes && letter === "x" && sequence.length < 4) {
      parser.failAtFurthest(`(value error) invalid \\x escape at position ${index}`);
    }
    if (letter === "x" || (!isBytes && "uUN".includes(letter))) {
      return characterOf(
        escapedCodePoint(sequence, (reason, length) => fail(parser, body, index, length, reason)),
      );
    }
    // The tokenizer has already warned of a backslash before an f-string's brace.
    const beforeBrace = token.kind === "FSTRING_MIDDLE" && "{}".includes(letter);
    if (letter < "\x80" && !beforeBrace) warning ??= `invalid escape sequence '${sequence}'`;
    return sequence;
  });
  if (warning !== undefined) warn(parser, token, warning);
  return decoded;
}

function escapedCodePoint(sequence: string, refuse: (reason: string, length: number) => never): number {
  if (sequence[1] === "N") {
    if (sequence === "\\N{}") refuse("malformed \\N character escape", 3);
    if (!sequence.endsWith("}")) refuse("malformed \\N character escape", sequence.length);
    return (
      lookupCharacter(sequence.slice(3, -1)) ?? refuse("unknown Unicode character name", sequence.length)
    );
  }
  const form = HEX_FORMS[sequence[1]];
  if (sequence.length < form.length) refuse(`truncated ${form} escape`, sequence.length);
  const code = Number.parseInt(sequence.slice(2), 16);
  return code <= MAX_CODE_POINT ? code : refuse("illegal Unicode character", sequence.length);
}

function fail(parser: Parser, body: string, index: number, length: number, reason: string): never {
  // CPython counts positions after spelling each non-ASCII character as \UXXXXXXXX.
  const position = (end: number) =>
    codePointsOf(body.slice(0, end)).reduce((sum, code) => sum + (code < 128 ? 1 : 10), 0);
  const range = `${position(index)}-${position(index + length) - 1}`;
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
