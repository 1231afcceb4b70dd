// Adjacent string literals and f-strings, joined into one node.

import { isAscii } from "../../unicode/text.ts";
import type { Expr, Location, NodeOf } from "../ast.ts";
import type { Token } from "../tokenizer/token.ts";
import { decodeEscapes } from "./escapes.ts";
import { assignedValue } from "./expressions.ts";
import type { Parser } from "./parser.ts";

type Constant = NodeOf<"Constant">;

const NO_CONVERSION = -1;

export function strings(parser: Parser): Expr | undefined {
  const start = parser.position;
  const literals = parser.repeat(stringOrFString);
  if (literals.length === 0) return undefined;
  if (literals.length === 1 && literals[0].kind === "Constant") return literals[0];
  const chunks = literals.flatMap((part) =>
    part.kind === "Constant" && part.value.type === "bytes" ? [part.value.value] : [],
  );
  if (chunks.length === 0) return join(parser, start, literals);
  if (chunks.length < literals.length) parser.failAtFurthest("cannot mix bytes and nonbytes literals");
  const value = new Uint8Array(Buffer.concat(chunks));
  return parser.locate(start, { kind: "Constant", value: { type: "bytes", value }, prefix: undefined });
}

/** Flattens f-strings and merges neighbouring text. */
function join(parser: Parser, start: number, parts: Expr[]): Expr {
  const merged: Expr[] = [];
  for (const part of parts.flatMap((item) => (item.kind === "JoinedStr" ? item.values : [item]))) {
    const previous = merged.at(-1);
    if (previous?.kind === "Constant" && part.kind === "Constant") {
      merged[merged.length - 1] = textNode(textOf(previous) + textOf(part), previous.prefix, previous, part);
    } else {
      merged.push(part);
    }
  }
  if (parts.every((part) => part.kind === "Constant")) return merged[0];
  return parser.locate(start, { kind: "JoinedStr", values: merged.filter(isNotEmpty) });
}

function textOf(node: Constant): string {
  return node.value.type === "str" ? node.value.value : "";
}

function isNotEmpty(node: Expr): boolean {
  return node.kind !== "Constant" || textOf(node) !== "";
}

function textNode(value: string, prefix: string | undefined, first: Location, last = first): Constant {
  const { lineno, col_offset } = first;
  const { end_lineno, end_col_offset } = last;
  return {
    kind: "Constant",
    value: { type: "str", value },
    prefix,
    lineno,
    col_offset,
    end_lineno,
    end_col_offset,
  };
}

function stringOrFString(parser: Parser): Expr | undefined {
  const token = parser.accept("STRING");
  return token ? stringLiteral(parser, token) : fstring(parser);
}

function stringLiteral(parser: Parser, token: Token): Constant {
  const { text } = token;
  const quote = text[text.length - 1];
  const prefixLength = text.indexOf(quote);
  const quotes = text.length - prefixLength >= 6 && text[prefixLength + 1] === quote ? 3 : 1;
  const body = text.slice(prefixLength + quotes, -quotes);
  const prefix = text.slice(0, prefixLength).toLowerCase();
  const isBytes = prefix.includes("b");
  if (isBytes && !isAscii(body)) parser.fail("bytes can only contain ASCII literal characters", token);
  const decoded = prefix.includes("r") ? body : decodeEscapes(parser, token, body, isBytes);
  const node = textNode(decoded, text[0] === "u" ? "u" : undefined, token);
  if (isBytes) node.value = { type: "bytes", value: new Uint8Array(Buffer.from(decoded, "latin1")) };
  return node;
}

function fstring(parser: Parser): Expr | undefined {
  const start = parser.position;
  const opening = parser.accept("FSTRING_START");
  if (!opening) return undefined;
  const parts = parser.repeat(fstringPart);
  if (!parser.accept("FSTRING_END")) return parser.backtrack(start);
  const raw = /r/i.test(opening.text);
  const values = parts.flatMap((part) => {
    if (part.kind === "JoinedStr") return part.values;
    return [isText(part) ? literalText(parser, part, raw) : part];
  });
  return parser.locate(start, { kind: "JoinedStr", values: values.filter(isNotEmpty) });
}

function fstringPart(parser: Parser): Expr | Token | undefined {
  return parser.accept("FSTRING_MIDDLE") ?? replacementField(parser);
}

function isText(part: Expr | Token): part is Token {
  return part.kind === "FSTRING_MIDDLE";
}

function literalText(parser: Parser, token: Token, raw: boolean): Constant {
  return textNode(raw ? token.text : decodeEscapes(parser, token, token.text, false), undefined, token);
}

/** `{value=!r:spec}`. With `=`, the result is a JoinedStr of the source text and the value. */
function replacementField(parser: Parser): Expr | undefined {
  const start = parser.position;
  const brace = parser.accept("{");
  if (!brace) return undefined;
  const value = assignedValue(parser);
  if (!value) return parser.check("replacementField", start);
  const afterDebug = parser.accept("=") && parser.peek();
  const conversionName = conversionSpecifier(parser);
  const format_spec = formatSpec(parser);
  if (!parser.accept("}")) return parser.check("replacementField", start);
  if (conversionName && !/^[sra]$/.test(conversionName.text)) {
    const message = `f-string: invalid conversion character '${conversionName.text}': expected 's', 'r', or 'a'`;
    parser.fail(message, conversionName);
  }
  const letter = conversionName?.text ?? (afterDebug && !format_spec ? "r" : undefined);
  const conversion = letter?.charCodeAt(0) ?? NO_CONVERSION;
  const field = parser.locate(start, { kind: "FormattedValue", value, conversion, format_spec });
  if (!afterDebug) return field;
  const source = textNode(afterDebug.debugText ?? "", undefined, {
    lineno: brace.lineno,
    col_offset: brace.col_offset + 1,
    end_lineno: afterDebug.lineno,
    end_col_offset: afterDebug.col_offset,
  });
  return parser.locate(start, { kind: "JoinedStr", values: [source, field] });
}

function conversionSpecifier(parser: Parser): Token | undefined {
  if (!parser.at("!") || parser.peekSecond().kind !== "NAME") return undefined;
  const bang = parser.next();
  const letter = parser.next();
  if (bang.lineno !== letter.lineno || bang.end_col_offset !== letter.col_offset) {
    parser.fail("f-string: conversion type must come right after the exclamanation mark", bang, letter);
  }
  return letter;
}

export function formatSpec(parser: Parser): Expr | undefined {
  const start = parser.position;
  if (!parser.accept(":")) return undefined;
  const parts = parser
    .repeat(fstringPart)
    .map((part) => (isText(part) ? literalText(parser, part, false) : part));
  if (parts.length > 1 || (parts.length === 1 && parts[0].kind !== "Constant")) {
    const joined = join(parser, start, parts);
    return joined.kind === "Constant" ? parser.locate(start, joined) : joined;
  }
  return parser.locate(start, { kind: "JoinedStr", values: parts.filter(isNotEmpty) });
}
