// A start tag, and the values of its attributes.

import { Char, type Cursor } from "./cursor.ts";
import { collapseSpaces, type Dtd } from "./dtd.ts";
import { XmlError } from "./errors.ts";
import type { Attributes } from "./listener.ts";

interface WrittenAttribute {
  readonly name: string;
  readonly nameAt: number;
  readonly literal: string;
  readonly literalAt: number;
  /** Whether the literal is the value. */
  readonly isPlain: boolean;
}

/** Up to this many attributes, comparing names costs less than a set of them. */
const FEW_ATTRIBUTES = 8;

export class StartTag {
  readonly name: string;
  readonly isEmpty: boolean;
  private readonly written: WrittenAttribute[] = [];

  /** Reads from after the "<". Nothing is replaced yet, since the tag may prove unfinished. */
  constructor(cursor: Cursor) {
    this.name = cursor.qualifiedName();
    while (cursor.skipSpaces() && cursor.peek() !== Char.GREATER && cursor.peek() !== Char.SLASH)
      this.written.push(readAttribute(cursor));
    this.isEmpty = cursor.skip("/");
    cursor.expect(">");
  }

  /** Those that are written in the tag. */
  attributes(dtd: Dtd): Attributes {
    const { written } = this;
    const rules = dtd.attributeRules.size === 0 ? undefined : dtd.attributeRules.get(this.name);
    const names = written.length > FEW_ATTRIBUTES ? new Set<string>() : undefined;
    const attributes: Attributes = [];
    for (let i = 0; i < written.length; i++) {
      const { name, nameAt, literal, literalAt, isPlain } = written[i];
      if (names === undefined ? hasAttribute(attributes, name) : names.add(name).size === i)
        throw new XmlError("DUPLICATE_ATTRIBUTE", nameAt);
      const value = isPlain ? literal : dtd.attributeValue(literal, literalAt);
      attributes.push(name, rules?.get(name)?.isCdata === false ? collapseSpaces(value) : value);
    }
    return attributes;
  }

  /** Those that only a declaration gives. */
  defaults(dtd: Dtd): Attributes | undefined {
    const rules = dtd.attributeRules.size === 0 ? undefined : dtd.attributeRules.get(this.name);
    if (rules === undefined) return undefined;
    const given = new Set(this.written.map(({ name }) => name));
    return [...rules].flatMap(([name, { fallback }]) =>
      fallback === undefined || given.has(name) ? [] : [name, fallback],
    );
  }
}

function hasAttribute(attributes: Attributes, name: string): boolean {
  for (let i = 0; i < attributes.length; i += 2) if (attributes[i] === name) return true;
  return false;
}

function readAttribute(cursor: Cursor): WrittenAttribute {
  const nameAt = cursor.at;
  const name = cursor.qualifiedName();
  cursor.skipSpaces();
  cursor.expect("=");
  cursor.skipSpaces();
  const quote = cursor.peek();
  if (quote !== Char.QUOTE && quote !== Char.APOSTROPHE) throw cursor.invalid();
  const literalAt = ++cursor.at;
  let isPlain = true;
  for (let code = cursor.peek(); code !== quote; code = cursor.peek()) {
    if (code === Char.LESS) throw cursor.invalid();
    if (code === Char.AMPERSAND || code < Char.SPACE) isPlain = false;
    if (code === Char.AMPERSAND) cursor.reference();
    else cursor.skipCharacter();
  }
  const literal = cursor.since(literalAt);
  cursor.at++;
  return { name, nameAt, literal, literalAt, isPlain };
}
