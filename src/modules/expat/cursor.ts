// The smallest parts of XML: characters, names and references. Any method throws UNFINISHED if the text ends first.

import { unitAt, unitCount } from "../../unicode/text.ts";
import { UNFINISHED, XmlError } from "./errors.ts";

export enum Char {
  TAB = 0x09,
  LINE_FEED = 0x0a,
  RETURN = 0x0d,
  SPACE = 0x20,
  BANG = 0x21,
  QUOTE = 0x22,
  HASH = 0x23,
  AMPERSAND = 0x26,
  APOSTROPHE = 0x27,
  SLASH = 0x2f,
  COLON = 0x3a,
  LESS = 0x3c,
  GREATER = 0x3e,
  QUESTION = 0x3f,
  CLOSE_BRACKET = 0x5d,
}

const NAME_START =
  /[:A-Z_a-z\xc0-\xd6\xd8-\xf6\xf8-\u02ff\u0370-\u1fff\u2070-\u218f\u2c00-\u2fef\u3001-\ud7ff\uf900-\ufffd]/;
const NAME_REST = /[-.0-9\xb7]|[\u0300-\u036f]/;

enum InName {
  NEVER,
  LATER,
  ANYWHERE,
}

function classify(code: number): InName {
  const character = String.fromCharCode(code);
  if (NAME_START.test(character)) return InName.ANYWHERE;
  return NAME_REST.test(character) ? InName.LATER : InName.NEVER;
}

const ASCII_IN_NAME = Uint8Array.from({ length: 128 }, (_, code) => classify(code));

function placeInName(code: number): InName {
  return code < 128 ? ASCII_IN_NAME[code] : classify(code);
}

export function startsName(code: number): boolean {
  return placeInName(code) === InName.ANYWHERE;
}

export function continuesName(code: number): boolean {
  return placeInName(code) !== InName.NEVER;
}

export function isSpace(code: number): boolean {
  return code === Char.SPACE || code === Char.LINE_FEED || code === Char.TAB || code === Char.RETURN;
}

/** Whether XML allows the code point. */
export function isAllowed(code: number): boolean {
  if (code < 0xd800) return code >= Char.SPACE || isSpace(code);
  return code >= 0xe000 && code !== 0xfffe && code !== 0xffff && code < 0x110000;
}

export function withLineFeeds(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

export class Cursor {
  at = 0;
  readonly length: number;

  /** With namespaces, a colon may only stand once, inside the name of an element or an attribute. */
  constructor(
    readonly text: string,
    readonly isFinal: boolean,
    readonly hasNamespaces: boolean,
  ) {
    this.length = unitCount(text);
  }

  get isAtEnd(): boolean {
    return this.at >= this.length;
  }

  invalid(at = this.at): XmlError {
    return new XmlError("INVALID_TOKEN", at);
  }

  peek(ahead = 0): number {
    if (this.at + ahead >= this.length) throw UNFINISHED;
    return unitAt(this.text, this.at + ahead);
  }

  since(start: number): string {
    return this.text.slice(start, this.at);
  }

  /** Moves past the word, if that comes next. */
  skip(word: string): boolean {
    for (let i = 0; i < word.length; i++) if (this.peek(i) !== unitAt(word, i)) return false;
    this.at += word.length;
    return true;
  }

  expect(word: string): void {
    for (let i = 0; i < word.length; i++, this.at++)
      if (this.peek() !== unitAt(word, i)) throw this.invalid();
  }

  /** Gives whether there were any. */
  skipSpaces(): boolean {
    const start = this.at;
    while (!this.isAtEnd && isSpace(this.peek())) this.at++;
    return this.at > start;
  }

  /** How many units the next character takes, or 0 if XML forbids it. */
  characterWidth(): number {
    const code = this.peek();
    if (isAllowed(code)) return 1;
    return code >> 10 === 0xd800 >> 10 && this.peek(1) >> 10 === 0xdc00 >> 10 ? 2 : 0;
  }

  skipCharacter(): void {
    const width = this.characterWidth();
    if (width === 0) throw this.invalid();
    this.at += width;
  }

  /** The text before `end`. The cursor moves past both. */
  until(end: string): string {
    const start = this.at;
    while (!this.skip(end)) this.skipCharacter();
    return this.text.slice(start, this.at - end.length);
  }

  name(): string {
    const start = this.at;
    this.skipNamePart();
    return this.since(start);
  }

  qualifiedName(): string {
    const start = this.at;
    this.skipNamePart();
    if (this.peek() === Char.COLON) {
      this.at++;
      this.skipNamePart();
    }
    return this.since(start);
  }

  /** The name in an end tag, which only has to equal the start tag's. */
  nameWithColons(): string {
    const start = this.at;
    this.skipNamePart();
    while (continuesName(this.peek())) this.at++;
    return this.since(start);
  }

  private skipNamePart(): void {
    const stop = this.hasNamespaces ? Char.COLON : -1;
    let code = this.peek();
    if (!startsName(code) || code === stop) throw this.invalid();
    do {
      this.at++;
      code = this.peek();
    } while (continuesName(code) && code !== stop);
  }

  /** Reads from an "&" or a "%" to the ";", and gives the entity's name or the character's code. */
  reference(): string | number {
    this.at++;
    const target = this.skip("#") ? this.characterCode() : this.name();
    this.expect(";");
    return target;
  }

  private characterCode(): number {
    const radix = this.skip("x") ? 16 : 10;
    const start = this.at;
    while (!Number.isNaN(Number.parseInt(String.fromCharCode(this.peek()), radix))) this.at++;
    if (this.at === start) throw this.invalid();
    return Number.parseInt(this.since(start), radix);
  }
}

/** The character of a reference that starts at `at`. */
export function referencedCharacter(code: number, at: number): string {
  if (!isAllowed(code)) throw new XmlError("BAD_CHAR_REF", at);
  return String.fromCodePoint(code);
}
