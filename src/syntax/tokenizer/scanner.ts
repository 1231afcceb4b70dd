// The tokenizer's place in the source: lines, columns, open brackets, and errors about that place.

import { isAscii, isSurrogate, lengthOf } from "../../unicode/text.ts";
import { SourceError, type SourceErrorType, type Warn } from "../errors.ts";
import { EOF, utf8Width } from "./characters.ts";
import type { Token, TokenKind } from "./token.ts";

export interface TokenizerOptions {
  readonly warn?: Warn | undefined;
  /** Makes tokens of `# type:` comments. */
  readonly typeComments?: boolean | undefined;
  /** As the `tokenize` module does: keeps comments and blank lines, and lets some faults pass. */
  readonly extraTokens?: boolean | undefined;
  /** Columns count characters instead of UTF-8 bytes. */
  readonly characterColumns?: boolean | undefined;
  /** Supplies the source a line at a time, each with its line ending, then `undefined`. */
  readonly readLine?: (() => string | undefined) | undefined;
}

/** Why the tokenizer stopped. The parser chooses between this error and its own accordingly. */
export type Stop = "badToken" | "badLayout" | "unfinishedString" | "unfinishedStatement";

export class Scanner {
  readonly options: TokenizerOptions;
  /** The whole source, or with `readLine` the lines that the current token needs. */
  text: string;
  position = 0;
  lineno = 0;
  lineStart = 0;
  /** The opening brackets not yet closed, outermost first. */
  readonly brackets: Token[] = [];
  stop: Stop | undefined = undefined;

  tokenStart = 0;
  tokenLineno = 0;
  tokenLineStart = 0;
  private tokenColumn = 0;

  private ascii: boolean;
  /** The last column measured and its position, so that a long line is measured only once. */
  private measuredPosition = 0;
  private measuredColumn = 0;

  constructor(source: string, options: TokenizerOptions) {
    this.options = options;
    this.text = source;
    this.ascii = isAscii(source);
  }

  peek(ahead = 0): number {
    const index = this.position + ahead;
    return index < this.text.length ? this.text.charCodeAt(index) : EOF;
  }

  /** Called just past a line ending. Returns false at the end of the source. */
  enterLine(keepEarlierLines: boolean): boolean {
    if (this.position >= this.text.length) {
      const line = this.options.readLine?.();
      if (line === undefined) return false;
      this.text = keepEarlierLines ? this.text + line : line;
      if (!keepEarlierLines) this.position = 0;
      this.ascii &&= isAscii(line);
    }
    this.lineno++;
    this.lineStart = this.measuredPosition = this.position;
    this.measuredColumn = 0;
    return true;
  }

  /** Fetches the lines of a long string together, since joining them one by one takes quadratic time. */
  readAheadTo(closer: string): void {
    const { readLine } = this.options;
    if (!readLine || this.text.includes(closer, this.position)) return;
    let lines = "";
    for (let line = readLine(); line !== undefined; line = line.includes(closer) ? undefined : readLine())
      lines += line;
    this.text += lines;
    this.ascii &&= isAscii(lines);
  }

  /** The column of the current position. */
  column(): number {
    if (this.ascii) return this.position - this.lineStart;
    if (this.measuredPosition > this.position) {
      this.measuredPosition = this.lineStart;
      this.measuredColumn = 0;
    }
    while (this.measuredPosition < this.position) {
      const unit = this.text.charCodeAt(this.measuredPosition++);
      this.measuredColumn += this.options.characterColumns ? (isSurrogate(unit) ? 0.5 : 1) : utf8Width(unit);
    }
    return this.measuredColumn;
  }

  beginToken(): void {
    this.tokenStart = this.position;
    this.tokenLineno = this.lineno;
    this.tokenLineStart = this.lineStart;
    this.tokenColumn = this.column();
  }

  tokenText(): string {
    return this.text.slice(this.tokenStart, this.position);
  }

  endToken(kind: TokenKind, text: string): Token {
    return {
      kind,
      text,
      lineno: this.tokenLineno,
      col_offset: this.tokenColumn,
      end_lineno: this.lineno,
      end_col_offset: this.column(),
      level: this.brackets.length,
      debugText: undefined,
    };
  }

  /** From `start` to the end of the current line, with its line ending. */
  throughCurrentLine(start: number): string {
    const end = this.text.indexOf("\n", this.lineStart);
    return this.text.slice(start, end < 0 ? this.text.length : end + 1);
  }

  /** An error at the last character read, or between two offsets of this line. */
  fail(message: string, offset?: number, endOffset?: number): never {
    const consumed = this.text.slice(this.lineStart, this.position);
    const line = this.throughCurrentLine(this.lineStart);
    this.stop ??= "badToken";
    throw new SourceError("SyntaxError", message, {
      lineno: this.lineno,
      offset: offset ?? lengthOf(consumed),
      endLineno: this.lineno,
      endOffset: endOffset ?? lengthOf(consumed),
      text: line.endsWith("\n") ? line.slice(0, -1) : line,
    });
  }

  /** An error in how lines are indented or joined. */
  failInLayout(type: SourceErrorType, message: string, offset: number, endOffset: number): never {
    this.stop ??= "badLayout";
    const text = this.throughCurrentLine(this.lineStart);
    throw new SourceError(type, message, {
      lineno: this.lineno,
      offset,
      endLineno: this.lineno,
      endOffset,
      text,
    });
  }

  /** The length of the current line with its ending, in characters. */
  lineLength(): number {
    return lengthOf(this.throughCurrentLine(this.lineStart));
  }

  warn(message: string): void {
    if (this.options.warn?.("SyntaxWarning", message, this.lineno) === false) this.fail(message);
  }
}
