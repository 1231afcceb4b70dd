// `_tokenize`: our tokenizer as the iterator behind the `tokenize` module (Python/Python-tokenize.c).

import { PyBytes } from "../core/bytes.ts";
import { ignoring, typeError } from "../core/errors.ts";
import { Exc } from "../core/exception.ts";
import { instantiate } from "../core/instantiate.ts";
import { PyObject, type Value } from "../core/object.ts";
import { isStr, str, textValue } from "../core/str.ts";
import { tuple } from "../core/tuple.ts";
import { staticType } from "../core/type.ts";
import { call0 } from "../protocols/call.ts";
import { SourceError } from "../syntax/errors.ts";
import { isOperator, type Token, type TokenKind, tokenNumber } from "../syntax/tokenizer/token.ts";
import { Tokenizer } from "../syntax/tokenizer/tokenizer.ts";
import { decode } from "../types/codecs/transcode.ts";
import { defineModule } from "../types/define/module.ts";
import { defineType } from "../types/define/type.ts";
import { lengthOf } from "../unicode/text.ts";
import { raisingSourceErrors, warningsFor } from "./compile/source-errors.ts";

const FILENAME = "<string>";

class PyTokenizerIter extends PyObject {
  private readonly tokenizer: Tokenizer;
  private finished = false;
  /** The last line read had no line ending, and we gave it one. */
  private addedNewline = false;
  /** The `line` of the last token, which its neighbours share. */
  private shown = { lineno: 0, end_lineno: 0, lines: str("") };

  constructor(
    private readonly readline: Value,
    private readonly extraTokens: boolean,
    private readonly encoding: string | undefined,
  ) {
    super();
    this.tokenizer = new Tokenizer("", {
      extraTokens,
      characterColumns: true,
      readLine: () => this.readLine(),
      warn: warningsFor(FILENAME),
    });
  }

  override next(): Value | undefined {
    if (this.finished) return undefined;
    const token = raisingSourceErrors(FILENAME, () => this.nextToken());
    this.finished = token.kind === "ENDMARKER";
    return this.describe(token);
  }

  private readLine(): string | undefined {
    const line = ignoring(Exc.StopIteration, () => call0(this.readline));
    const text = line === undefined ? "" : this.textOfLine(line);
    if (text === "") return undefined;
    if (text.includes("\0")) {
      const lineno = this.tokenizer.lineno + 1;
      const position = { lineno, offset: 0, endLineno: lineno, endOffset: 0, text: text.split("\0")[0] };
      this.tokenizer.stop = "badToken";
      throw new SourceError("SyntaxError", "source code cannot contain null bytes", position);
    }
    this.addedNewline = !text.endsWith("\n");
    return this.addedNewline ? `${text}\n` : text;
  }

  private textOfLine(line: Value): string {
    if (this.encoding === undefined) {
      if (isStr(line)) return textValue(line);
      throw typeError("readline() returned a non-string object");
    }
    if (line instanceof PyBytes) return decode(line.bytes, this.encoding, "replace");
    throw typeError("readline() returned a non-bytes object");
  }

  private nextToken(): Token {
    const { tokenizer } = this;
    try {
      return tokenizer.next();
    } catch (thrown) {
      if (
        !(thrown instanceof SourceError) ||
        !thrown.position ||
        tokenizer.stop === "badToken" ||
        tokenizer.stop === "unfinishedString"
      )
        throw thrown;
      const { lineno, text = "" } = thrown.position;
      const atEnd = tokenizer.stop === "unfinishedStatement";
      const line = text.replace(/\n$/, "");
      throw new SourceError(thrown.type, atEnd ? "unexpected EOF in multi-line statement" : thrown.message, {
        lineno,
        offset: atEnd && !line.endsWith("\\") ? 0 : lengthOf(line) + 1,
        endLineno: undefined,
        endOffset: undefined,
        text: atEnd ? undefined : line,
      });
    }
  }

  /** `(type, string, start, end, line)`, with columns in characters. */
  private describe(token: Token): Value {
    const { tokenizer, extraTokens } = this;
    const { kind, lineno, end_lineno } = token;
    if (extraTokens && (kind === "ENDMARKER" || (kind === "DEDENT" && tokenizer.sawEnd()))) {
      return tuple([tokenNumber(kind), "", tuple([lineno + 1, 0]), tuple([lineno + 1, 0]), ""]);
    }
    let end = token.end_col_offset;
    let { text } = token;
    if (kind === "NEWLINE" || kind === "NL") {
      text = tokenizer.tokenText().slice(0, this.addedNewline || !extraTokens ? -1 : undefined);
      if (!extraTokens) end--;
    } else if (kind === "FSTRING_MIDDLE") {
      // A doubled brace counts once.
      end -= tokenizer.tokenText().length - text.length;
    }
    return tuple([
      tokenNumber(this.reportedKind(kind)),
      str(text),
      tuple([lineno, token.col_offset]),
      tuple([end_lineno, end]),
      this.linesOf(token),
    ]);
  }

  private linesOf({ lineno, end_lineno }: Token): Value {
    if (this.shown.lineno !== lineno || this.shown.end_lineno !== end_lineno) {
      const lines = this.tokenizer.throughCurrentLine(this.tokenizer.tokenLineStart);
      this.shown = { lineno, end_lineno, lines: str(this.addedNewline ? lines.slice(0, -1) : lines) };
    }
    return this.shown.lines;
  }

  private reportedKind(kind: TokenKind): TokenKind {
    if (this.extraTokens) return isOperator(kind) ? "OP" : kind;
    return kind === "async" ? "ASYNC" : kind === "await" ? "AWAIT" : kind;
  }
}

const tokenizerIterType = staticType("_tokenize.TokenizerIter", PyTokenizerIter, { basicsize: 64 });

defineType(tokenizerIterType, (t) => {
  t.onNew(
    "tokenizeriter(readline, /, *, extra_tokens: bool, encoding: str = ?)",
    (type, readline, extra, encoding) => instantiate(type, PyTokenizerIter, readline, extra, encoding),
  );
  t.iterator();
});

defineModule("_tokenize", "The tokenizer behind the tokenize module.", (m) => m.types(tokenizerIterType));
