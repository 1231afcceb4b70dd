// Source text to tokens, one at a time (Parser/tokenizer.c).

import { isIdentifierContinue, isIdentifierStart, isPrintable } from "../../unicode/character-type.ts";
import { characterOf, codePointAt, lengthOf, unitsOf } from "../../unicode/text.ts";
import * as char from "./characters.ts";
import { Indentation } from "./indentation.ts";
import { scanNumber } from "./numbers.ts";
import { Scanner } from "./scanner.ts";
import { type OpenFString, scanFStringStart, scanFStringText, scanString } from "./strings.ts";
import { keywordKind, operatorKind, type Token, type TokenKind } from "./token.ts";

const MAX_BRACKETS = 200;
const MAX_FSTRINGS = 149;
const TAB_SIZE = 8;
const STRING_PREFIX = /^(?:[bruf]|[bf]r|r[bf])$/i;
const TYPE_COMMENT = /^#[ \t]*type:[ \t]*(ignore(?![A-Za-z\d\x80-\uffff]))?/;
const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}" };

export class Tokenizer extends Scanner {
  readonly indentation = new Indentation();
  /** The innermost open f-string. */
  fstring: OpenFString | undefined = undefined;
  private readonly outerFStrings: (OpenFString | undefined)[] = [];
  private atLineStart = true;
  /** The current line holds at most a comment, so its end is no NEWLINE. */
  private blankLine = false;
  private previousKind: TokenKind = "NEWLINE";

  next(): Token {
    let token = this.fstring?.inLiteralText ? scanFStringText(this, this.fstring) : undefined;
    if (token?.kind === "FSTRING_END") this.fstring = this.outerFStrings.pop();
    while (!token) token = this.scanCode();
    this.previousKind = token.kind;
    return token;
  }

  /** Whether finding the last token meant looking past the end of the source. */
  sawEnd(): boolean {
    if (this.stop) return this.stop === "unfinishedString" || this.stop === "unfinishedStatement";
    const selfDelimiting = ["NEWLINE", "STRING", "FSTRING_END", "..."];
    return this.peek() === char.EOF && !selfDelimiting.includes(this.previousKind);
  }

  /** Returns nothing after skipping a comment or a line ending that makes no token. */
  private scanCode(): Token | undefined {
    if (this.atLineStart) this.scanIndentation();
    if (this.indentation.pending !== 0) return this.takeIndentationToken();
    let code = this.peek();
    while (char.isBlank(code)) {
      this.position++;
      code = this.peek();
    }
    this.beginToken();
    if (char.mayStartName(code)) return this.scanName();
    if (char.isDigit(code) || (code === char.DOT && char.isDigit(this.peek(1)))) {
      scanNumber(this);
      return this.endToken("NUMBER", this.tokenText());
    }
    switch (code) {
      case char.NEWLINE:
        return this.scanLineEnd();
      case char.SINGLE_QUOTE:
      case char.DOUBLE_QUOTE:
        return scanString(this, this.fstring);
      case char.HASH:
        return this.scanComment();
      case char.BACKSLASH:
        return this.skipLineJoin();
      case char.CARRIAGE_RETURN:
        this.position++;
        return this.peek() === char.NEWLINE ? this.scanLineEnd() : this.scanOperator(this.peek());
      case char.EOF:
        return this.endOfSource();
      default:
        return this.scanOperator(code);
    }
  }

  private scanIndentation(): void {
    this.atLineStart = false;
    this.enterLine(this.fstring !== undefined);
    let column = 0;
    let narrowColumn = 0;
    // Indentation cannot be spread over joined lines: the first backslash after any blank fixes it.
    let joinColumn = 0;
    let code = this.peek();
    for (; char.isBlank(code) || code === char.BACKSLASH; code = this.peek()) {
      if (code === char.BACKSLASH) {
        joinColumn ||= column;
        this.skipLineJoin();
        continue;
      }
      this.position++;
      if (code === char.FORM_FEED) {
        column = narrowColumn = 0;
      } else {
        column += code === char.TAB ? TAB_SIZE - (column % TAB_SIZE) : 1;
        narrowColumn++;
      }
    }
    if (code === char.CARRIAGE_RETURN) code = this.peek(1);
    this.blankLine = code === char.HASH || code === char.NEWLINE;
    if (this.blankLine || this.brackets.length > 0) return;
    this.indentation.moveTo(this, joinColumn || column, joinColumn || narrowColumn);
  }

  private takeIndentationToken(): Token {
    const indent = this.indentation.pending > 0;
    this.indentation.pending += indent ? -1 : 1;
    this.beginToken();
    if (!this.options.extraTokens) return unplaced(this.endToken(indent ? "INDENT" : "DEDENT", ""));
    if (!indent) return this.endToken("DEDENT", "");
    return { ...this.endToken("INDENT", this.text.slice(this.lineStart, this.position)), col_offset: 0 };
  }

  private scanLineEnd(): Token | undefined {
    this.position++;
    this.atLineStart = true;
    if (!this.blankLine && this.brackets.length === 0) return this.endToken("NEWLINE", "\n");
    return this.options.extraTokens ? this.endToken("NL", this.tokenText()) : undefined;
  }

  private skipLineJoin(): undefined {
    this.position += this.peek(1) === char.CARRIAGE_RETURN ? 2 : 1;
    if (this.peek() !== char.NEWLINE) {
      const offset = lengthOf(this.text.slice(this.lineStart, this.position + 1));
      this.failInLayout("SyntaxError", "unexpected character after line continuation character", offset, 0);
    }
    this.position++;
    if (!this.enterLine(true)) this.failAtEnd();
  }

  private endOfSource(): Token {
    if (this.brackets.length > 0) this.failAtEnd();
    return unplaced(this.endToken("ENDMARKER", ""));
  }

  private failAtEnd(): never {
    this.stop = "unfinishedStatement";
    this.failInLayout("SyntaxError", "unexpected EOF while parsing", this.lineLength(), -1);
  }

  private scanComment(): Token | undefined {
    let code = this.peek();
    while (code !== char.NEWLINE && code !== char.EOF && code !== char.CARRIAGE_RETURN) {
      this.position++;
      code = this.peek();
    }
    const typeComment = this.options.typeComments ? TYPE_COMMENT.exec(this.tokenText()) : null;
    if (typeComment) {
      const [prefix, ignore] = typeComment;
      const token = this.endToken(
        ignore ? "TYPE_IGNORE" : "TYPE_COMMENT",
        this.tokenText().slice(prefix.length),
      );
      token.col_offset += prefix.length;
      // A type comment alone on its line is followed by a NEWLINE, like a statement.
      if (!ignore) this.blankLine = false;
      return token;
    }
    if (this.options.extraTokens) return this.endToken("COMMENT", this.tokenText());
    // The NEWLINE token takes in the comment before it.
    return code === char.NEWLINE ? this.scanLineEnd() : undefined;
  }

  private scanName(): Token {
    const { text } = this;
    let position = this.position;
    let allBits = 0;
    for (; position < text.length; position++) {
      const code = text.charCodeAt(position);
      if (!char.mayContinueName(code)) break;
      allBits |= code;
    }
    this.position = position;
    const name = this.tokenText();
    if (char.isQuote(this.peek()) && STRING_PREFIX.test(name)) return this.scanPrefixedString(name);
    if (allBits >= 128 && !this.options.extraTokens) this.checkName(name);
    return this.endToken(keywordKind(name) ?? "NAME", name);
  }

  private checkName(name: string): void {
    for (let index = 0; index < name.length;) {
      const code = codePointAt(name, index);
      const valid =
        index === 0 ? code === char.UNDERSCORE || isIdentifierStart(code) : isIdentifierContinue(code);
      index += unitsOf(code);
      if (valid) continue;
      this.position = this.tokenStart + index;
      this.failOnCharacter(code);
    }
  }

  private failOnCharacter(code: number): never {
    const number = `U+${code.toString(16).toUpperCase().padStart(4, "0")}`;
    if (!isPrintable(code)) this.fail(`invalid non-printable character ${number}`);
    this.fail(`invalid character '${characterOf(code)}' (${number})`);
  }

  private scanPrefixedString(prefix: string): Token {
    if (!/f/i.test(prefix)) return scanString(this, this.fstring);
    this.outerFStrings.push(this.fstring);
    this.fstring = scanFStringStart(this, prefix.length === 2);
    if (this.outerFStrings.length > MAX_FSTRINGS) this.fail("too many nested f-strings");
    return this.endToken("FSTRING_START", this.tokenText());
  }

  private scanOperator(code: number): Token {
    const { fstring } = this;
    const endsExpression = code === char.COLON || code === char.BANG || code === char.RIGHT_BRACE;
    if (!fstring || !endsExpression || !this.isDirectlyInField(fstring)) return this.scanPunctuation(code);
    const fieldStart = fstring.fieldStarts[fstring.fieldStarts.length - 1];
    const debugText = this.previousKind === "=" ? this.text.slice(fieldStart, this.position) : undefined;
    const token = code === char.COLON ? this.takeOperator(":") : this.scanPunctuation(code);
    token.debugText = debugText?.replace(/#[^\n]*/g, "");
    if (code === char.BANG) return token;
    if (code === char.RIGHT_BRACE) fstring.fieldStarts.pop();
    fstring.inLiteralText = true;
    fstring.inFormatSpec = code === char.COLON;
    return token;
  }

  /** Whether the innermost open bracket is the brace of one of this f-string's fields. */
  private isDirectlyInField(fstring: OpenFString): boolean {
    const fields = fstring.fieldStarts.length;
    return fields > 0 && this.brackets.length === fstring.outerLevel + fields;
  }

  private scanPunctuation(code: number): Token {
    switch (code) {
      case char.LEFT_PAREN:
        return this.openBracket("(");
      case char.LEFT_BRACKET:
        return this.openBracket("[");
      case char.LEFT_BRACE:
        return this.openBracket("{");
      case char.RIGHT_PAREN:
        return this.closeBracket(")");
      case char.RIGHT_BRACKET:
        return this.closeBracket("]");
      case char.RIGHT_BRACE:
        return this.closeBracket("}");
      case char.COMMA:
        return this.takeOperator(",");
    }
    // Every longer operator goes on with `=`, `>` or its first character again.
    const second = this.peek(1);
    const longest = second === char.EQUALS || second === char.GREATER || second === code ? 3 : 1;
    for (let length = longest; length > 0; length--) {
      const text = this.text.slice(this.position, this.position + length);
      const kind = operatorKind(text);
      if (!kind) continue;
      this.position += text.length;
      return this.endToken(kind, text);
    }
    this.position++;
    if (!isPrintable(code)) this.failOnCharacter(code);
    return this.endToken("OP", this.tokenText());
  }

  private takeOperator(kind: TokenKind): Token {
    this.position++;
    return this.endToken(kind, kind);
  }

  private openBracket(kind: TokenKind): Token {
    const token = this.takeOperator(kind);
    if (this.brackets.length >= MAX_BRACKETS) this.fail("too many nested parentheses");
    this.brackets.push(token);
    return token;
  }

  private closeBracket(kind: TokenKind): Token {
    const { fstring } = this;
    this.position++;
    if (this.brackets.length === fstring?.outerLevel) {
      this.fail(kind === "}" ? "f-string: single '}' is not allowed" : `f-string: unmatched '${kind}'`);
    }
    const closesField = fstring !== undefined && this.isDirectlyInField(fstring);
    const opening = this.brackets.pop();
    if (!this.options.extraTokens) {
      if (!opening) this.fail(`unmatched '${kind}'`);
      if (CLOSERS[opening.kind] !== kind) {
        if (closesField) this.fail(`f-string: unmatched '${kind}'`);
        const where = opening.lineno === this.lineno ? "" : ` on line ${opening.lineno}`;
        this.fail(
          `closing parenthesis '${kind}' does not match opening parenthesis '${opening.kind}'${where}`,
        );
      }
    }
    return this.endToken(kind, kind);
  }
}

/** Tokens that stand for no text have no columns. */
function unplaced(token: Token): Token {
  token.col_offset = token.end_col_offset = -1;
  return token;
}
