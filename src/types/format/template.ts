// Parsing the templates of `str.format` (Objects/stringlib/unicode_format.h).
//
// CPython parses as it goes, so a mistake is raised only when everything before it has been
// rendered. A parse here likewise keeps what came before its `fault`.

import { valueError } from "../../core/errors.ts";
import { int } from "../../core/int.ts";
import type { Int } from "../../core/object.ts";
import { decimalValue } from "../../unicode/character-type.ts";
import { codePointsOf, unitsOf } from "../../unicode/text.ts";
import { ParseCache } from "./cache.ts";

export interface Parsed<Item> {
  readonly items: Item[];
  fault: string | undefined;
}

/** `{name!conversion:spec}`. */
export interface Field {
  readonly name: string;
  readonly conversion: string | undefined;
  readonly spec: string;
  /** Whether the spec has fields of its own. */
  readonly isNested: boolean;
  /** The name, once it has been split. */
  path: FieldPath | undefined;
}

export interface Piece {
  readonly literal: string;
  readonly field: Field | undefined;
}

/** `.attribute` or `[key]`. */
export interface Accessor {
  readonly isAttribute: boolean;
  readonly key: Int | string;
}

export interface FieldPath extends Parsed<Accessor> {
  /** The argument's position or name, or "" for the next in turn. */
  readonly first: Int | string;
}

function indexOfAny(text: string, characters: string, from: number): number {
  let at = from;
  while (at < text.length && !characters.includes(text[at])) at++;
  return at;
}

class TemplateReader {
  position = 0;

  constructor(private readonly text: string) {}

  /** The next piece, or the message of a fault. */
  piece(): Piece | string {
    const { text, position } = this;
    const at = indexOfAny(text, "{}", position);
    const brace = text.charAt(at);
    if (brace === "" || text[at + 1] === brace) {
      this.position = at + 2;
      return { literal: text.slice(position, at + 1), field: undefined };
    }
    if (brace === "}" || at + 1 === text.length) return `Single '${brace}' encountered in format string`;
    const field = this.field(at + 1);
    return typeof field === "string" ? field : { literal: text.slice(position, at), field };
  }

  private field(start: number): Field | string {
    const { text } = this;
    let at = indexOfAny(text, "{}[:!", start);
    while (text[at] === "[") at = indexOfAny(text, "{}[:!", indexOfAny(text, "]", at));
    if (at === text.length) return "expected '}' before end of string";
    if (text[at] === "{") return "unexpected '{' in field name";
    const name = text.slice(start, at);
    let conversion: string | undefined;
    if (text[at] === "!") {
      if (++at === text.length) return "end of string while looking for conversion specifier";
      conversion = text.slice(at, at + unitsOf(text.charCodeAt(at)));
      at += conversion.length;
      if (!":}".includes(text.charAt(at))) return "expected ':' after conversion specifier";
    }
    const specStart = text[at] === "}" ? at : at + 1;
    for (let depth = 1; text[at] !== "}" || --depth > 0; at++) {
      if (at >= text.length) return "unmatched '{' in format spec";
      if (text[at] === "{") depth++;
    }
    this.position = at + 1;
    const spec = text.slice(specStart, at);
    return {
      name,
      conversion: conversion === "\0" ? undefined : conversion,
      spec,
      isNested: spec.includes("{"),
      path: undefined,
    };
  }
}

function readTemplate(text: string): Parsed<Piece> {
  const items: Piece[] = [];
  for (const reader = new TemplateReader(text); reader.position < text.length;) {
    const piece = reader.piece();
    if (typeof piece === "string") return { items, fault: piece };
    items.push(piece);
  }
  return { items, fault: undefined };
}

const templates = new ParseCache<Parsed<Piece>>();

export function parseTemplate(text: string): Parsed<Piece> {
  return templates.get(text) ?? templates.add(text, readTemplate(text));
}

/** Decimal digits, in any script, are a number. Anything else is a name. */
function keyOf(text: string): Int | string {
  let value = 0n;
  for (const codePoint of codePointsOf(text)) {
    const digit = decimalValue(codePoint);
    if (digit < 0) return text;
    value = value * 10n + BigInt(digit);
    if (value >= 2n ** 63n) throw valueError("Too many decimal digits in format string");
  }
  return text === "" ? text : int(value);
}

export function parseFieldName(name: string): FieldPath {
  let at = indexOfAny(name, ".[", 0);
  const path: FieldPath = { first: keyOf(name.slice(0, at)), items: [], fault: undefined };
  while (at < name.length && path.fault === undefined) {
    const isAttribute = name[at] === ".";
    const end = indexOfAny(name, isAttribute ? ".[" : "]", at + 1);
    const key = name.slice(at + 1, end);
    if (!isAttribute && name[at] !== "[")
      path.fault = "Only '.' or '[' may follow ']' in format field specifier";
    else if (!isAttribute && end === name.length) path.fault = "Missing ']' in format string";
    else if (key === "") path.fault = "Empty attribute in format string";
    else path.items.push({ isAttribute, key: isAttribute ? key : keyOf(key) });
    at = isAttribute ? end : end + 1;
  }
  return path;
}
