// Comments and processing instructions, and the small tokens that stand outside the root element.

import { Char, type Cursor, continuesName, isSpace, startsName, withLineFeeds } from "./cursor.ts";

/** After its "<!". */
export function readComment(cursor: Cursor): string {
  cursor.expect("--");
  const comment = cursor.until("--");
  cursor.expect(">");
  return withLineFeeds(comment);
}

/** After its "<?". */
export function readInstruction(cursor: Cursor): [target: string, data: string] {
  const target = cursor.name();
  if (target !== "xml" && target.toLowerCase() === "xml") throw cursor.invalid();
  if (cursor.skipSpaces()) return [target, withLineFeeds(cursor.until("?>"))];
  cursor.expect("?>");
  return [target, ""];
}

export interface Token {
  /** A "word" is like a name but cannot be one. A "symbol" is anything else, such as "(", "#FIXED" or "<!ENTITY". */
  readonly kind: "name" | "word" | "literal" | "symbol";
  readonly text: string;
  /** The "?", "*" or "+" after a name or a ")". */
  readonly repeat: string;
  readonly start: number;
}

/** Checks that one of the characters, or a space, comes next. */
function requireEnding(cursor: Cursor, endings: string): void {
  if (cursor.isAtEnd && cursor.isFinal) return;
  const code = cursor.peek();
  if (!isSpace(code) && !endings.includes(String.fromCharCode(code))) throw cursor.invalid();
}

function readRepeat(cursor: Cursor, endings: string): string {
  const repeat = cursor.isAtEnd ? undefined : ["?", "*", "+"].find((symbol) => cursor.skip(symbol));
  if (repeat === undefined) requireEnding(cursor, endings);
  return repeat ?? "";
}

const QUALIFIED_NAME = /^[^:]+(:[^:]+)?$/;

function readWord(cursor: Cursor): Token {
  const start = cursor.at;
  const mayBeName = startsName(cursor.peek());
  while (!cursor.isAtEnd && continuesName(cursor.peek())) cursor.at++;
  const text = cursor.since(start);
  if (mayBeName && (!cursor.hasNamespaces || QUALIFIED_NAME.test(text)))
    return { kind: "name", text, repeat: readRepeat(cursor, ">),|[%"), start };
  requireEnding(cursor, ">),|[%");
  return { kind: "word", text, repeat: "", start };
}

/** The next token of a declaration. It is no space, comment, instruction or reference. */
export function readToken(cursor: Cursor): Token {
  const start = cursor.at;
  const code = cursor.peek();
  if (continuesName(code)) return readWord(cursor);
  if (cursor.skip(")")) return { kind: "symbol", text: ")", repeat: readRepeat(cursor, ">,|)"), start };
  const first = cursor.text[cursor.at++];
  if (code === Char.QUOTE || code === Char.APOSTROPHE) {
    const text = cursor.until(first);
    requireEnding(cursor, ">%[");
    return { kind: "literal", text, repeat: "", start };
  }
  if (code === Char.LESS) {
    cursor.expect("!");
    if (!cursor.skip("[")) {
      while (/[A-Za-z_]/.test(String.fromCharCode(cursor.peek()))) cursor.at++;
      if (cursor.at === start + "<!".length) throw cursor.invalid();
      requireEnding(cursor, "%");
    }
  } else if (code === Char.HASH) {
    cursor.name();
    requireEnding(cursor, ")>%|");
  } else if (!"%(|,[]>".includes(first)) throw cursor.invalid(start);
  return { kind: "symbol", text: cursor.since(start), repeat: "", start };
}
