// Scans string literals and the literal parts of f-strings (PEP 701).

import { BACKSLASH, CARRIAGE_RETURN, EOF, LEFT_BRACE, NEWLINE, RIGHT_BRACE } from "./characters.ts";
import type { Scanner } from "./scanner.ts";
import type { Token } from "./token.ts";

/** Fields nest this deep through format specs: `{a:{b:{c}}}`. */
const MAX_FIELD_NESTING = 3;

interface Opening {
  /** One quote character or three. */
  readonly quotes: string;
  readonly start: number;
  readonly lineno: number;
  readonly lineStart: number;
}

/** An f-string that has begun and not yet ended. */
export interface OpenFString extends Opening {
  readonly raw: boolean;
  /** How many brackets were open when it began. */
  readonly outerLevel: number;
  /** Where the expression of each open `{field}` begins. */
  readonly fieldStarts: number[];
  inLiteralText: boolean;
  inFormatSpec: boolean;
}

function scanOpeningQuotes(scanner: Scanner): Opening {
  const quote = scanner.peek();
  const size = scanner.peek(1) === quote && scanner.peek(2) === quote ? 3 : 1;
  const quotes = scanner.text.slice(scanner.position, scanner.position + size);
  scanner.position += size;
  return { quotes, start: scanner.tokenStart, lineno: scanner.lineno, lineStart: scanner.lineStart };
}

/** Scans from the opening quote. `enclosing` is the f-string whose field this string is in. */
export function scanString(scanner: Scanner, enclosing: OpenFString | undefined): Token {
  const opening = scanOpeningQuotes(scanner);
  const { quotes } = opening;
  const quote = quotes.charCodeAt(0);
  if (quotes.length === 3) scanner.readAheadTo(quotes);
  for (;;) {
    const code = scanner.peek();
    if (code === quote && scanner.text.startsWith(quotes, scanner.position)) break;
    if (code === EOF || (code === NEWLINE && quotes.length === 1)) {
      if (enclosing?.quotes === quotes) failAtOpening(scanner, opening, "f-string: expecting '}'");
      failUnterminated(scanner, opening, "string");
    }
    if (code === BACKSLASH) skipEscape(scanner);
    else skipCharacter(scanner);
  }
  scanner.position += quotes.length;
  return scanner.endToken("STRING", scanner.tokenText());
}

function skipCharacter(scanner: Scanner): void {
  const code = scanner.peek();
  if (code !== EOF) scanner.position++;
  if (code === NEWLINE) scanner.enterLine(true);
}

function skipEscape(scanner: Scanner): void {
  scanner.position++;
  if (scanner.peek() === CARRIAGE_RETURN) scanner.position++;
  skipCharacter(scanner);
}

function failUnterminated(scanner: Scanner, opening: Opening, what: string): never {
  if (scanner.peek() === EOF) scanner.stop = "unfinishedString";
  const triple = opening.quotes.length === 3 ? "triple-quoted " : "";
  failAtOpening(
    scanner,
    opening,
    `unterminated ${triple}${what} literal (detected at line ${scanner.lineno})`,
  );
}

function failAtOpening(scanner: Scanner, opening: Opening, message: string): never {
  scanner.position = opening.start + 1;
  scanner.lineno = opening.lineno;
  scanner.lineStart = opening.lineStart;
  scanner.fail(message);
}

export function scanFStringStart(scanner: Scanner, raw: boolean): OpenFString {
  return {
    ...scanOpeningQuotes(scanner),
    raw,
    outerLevel: scanner.brackets.length,
    fieldStarts: [],
    inLiteralText: true,
    inFormatSpec: false,
  };
}

/** Scans literal text or the closing quotes. Returns nothing where a field begins at once. */
export function scanFStringText(scanner: Scanner, fstring: OpenFString): Token | undefined {
  scanner.beginToken();
  if (scanner.peek() === LEFT_BRACE && scanner.peek(1) !== LEFT_BRACE) {
    openField(scanner, fstring);
    return undefined;
  }
  if (scanner.text.startsWith(fstring.quotes, scanner.position)) {
    scanner.position += fstring.quotes.length;
    return scanner.endToken("FSTRING_END", fstring.quotes);
  }
  const endsInDoubledBrace = skipLiteralText(scanner, fstring);
  const text = scanner.tokenText();
  return scanner.endToken("FSTRING_MIDDLE", endsInDoubledBrace ? text.slice(0, -1) : text);
}

function openField(scanner: Scanner, fstring: OpenFString): void {
  if (fstring.fieldStarts.push(scanner.position + 1) > MAX_FIELD_NESTING) {
    scanner.fail("f-string: expressions nested too deeply");
  }
  fstring.inLiteralText = false;
}

/** Returns whether the text ended in `{{` or `}}`. */
function skipLiteralText(scanner: Scanner, fstring: OpenFString): boolean {
  const inField = fstring.fieldStarts.length > 0;
  const inFormatSpec = inField && fstring.inFormatSpec;
  const quote = fstring.quotes.charCodeAt(0);
  let inCharacterName = false;
  for (;;) {
    const code = scanner.peek();
    if (code === quote && scanner.text.startsWith(fstring.quotes, scanner.position)) return false;
    if (code === EOF || (code === NEWLINE && fstring.quotes.length === 1)) {
      if (code === EOF || !inFormatSpec) failUnterminated(scanner, fstring, "f-string");
      fstring.inLiteralText = fstring.inFormatSpec = false;
      return false;
    }
    if (code === RIGHT_BRACE && inCharacterName) {
      scanner.position++;
      return false;
    }
    if (code === LEFT_BRACE || code === RIGHT_BRACE) {
      if (scanner.peek(1) === code && !(code === LEFT_BRACE ? inFormatSpec : inField)) {
        scanner.position += 2;
        return true;
      }
      if (code === LEFT_BRACE) openField(scanner, fstring);
      fstring.inLiteralText = fstring.inFormatSpec = false;
      return false;
    }
    if (code !== BACKSLASH) {
      skipCharacter(scanner);
    } else if (scanner.peek(1) === LEFT_BRACE || scanner.peek(1) === RIGHT_BRACE) {
      scanner.position += 2;
      if (!fstring.raw) scanner.warn(`invalid escape sequence '\\${scanner.text[scanner.position - 1]}'`);
      scanner.position--;
    } else if (!fstring.raw && scanner.text.startsWith("\\N{", scanner.position)) {
      scanner.position += 3;
      inCharacterName = true;
    } else {
      skipEscape(scanner);
    }
  }
}
