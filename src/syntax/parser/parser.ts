// The parser's state: a cursor over tokens that are read on demand (Parser/pegen.c).
//
// A rule is a function that returns a node, or returns `undefined` and leaves the cursor where it was.
// As in CPython's PEG grammar, a rule takes the longest valid prefix: `a + )` parses as `a`.
// Source that does not parse is parsed again with `diagnostics` set, and `check()` then looks for known mistakes.

import { normalize } from "../../unicode/properties.ts";
import { isAscii } from "../../unicode/text.ts";
import type { Expr, Location, Stmt, TypeIgnore } from "../ast.ts";
import { SourceError, type SourceErrorType, type Warn } from "../errors.ts";
import { characterOffset } from "../source.ts";
import type { Token, TokenKind } from "../tokenizer/token.ts";
import type { Tokenizer } from "../tokenizer/tokenizer.ts";

const MAX_DEPTH = 6000;

export type Rule<Result> = (parser: Parser) => Result | undefined;

export type ParseMode = "exec" | "eval" | "single" | "func_type";

export interface ParserOptions {
  readonly mode: ParseMode;
  readonly warn?: Warn;
  readonly typeComments?: boolean;
  /** Refuses syntax newer than Python 3.N. */
  readonly featureVersion?: number;
  /** `from __future__ import barry_as_FLUFL` is in force. */
  readonly barryAsFlufl?: boolean;
  /** In `single` mode, the end of the source does not close open blocks. */
  readonly dontImplyDedent?: boolean;
  /** `sys.get_int_max_str_digits()`. */
  readonly maxIntDigits?: number;
}

/** The rules that close the grammar's cycles. A dialect extends the first two. */
export interface Grammar {
  readonly statement: Rule<Stmt[]>;
  readonly simpleStatement: Rule<Stmt[]>;
  readonly primary: Rule<Expr>;
  readonly lambda: Rule<Expr>;
}

/** The places where the second pass looks for a known mistake. */
// biome-ignore format: a table
export type Checkpoint =
  | "expression" | "namedExpression" | "group" | "comprehension" | "dict"
  | "arguments" | "keywordArgument" | "starredArgument" | "replacementField" | "parameters" | "lambdaParameters"
  | "assignment" | "del" | "import" | "importTargets" | "forTarget" | "withItem"
  | "except" | "afterExcept" | "afterExceptStar" | "asPattern" | "classPattern";

export type Diagnostics = Record<Checkpoint, (parser: Parser) => void>;

interface Memo {
  readonly result: unknown;
  readonly end: number;
}

export class Parser {
  readonly tokenizer: Tokenizer;
  readonly options: ParserOptions;
  readonly grammar: Grammar;
  /** Every token read so far. The last is the furthest that any rule has looked. */
  tokens: Token[] = [];
  position = 0;
  readonly typeIgnores: TypeIgnore[] = [];
  /** Backtracking must not repeat a warning. */
  readonly warnedTokens = new Set<Token>();
  barryAsFlufl: boolean;
  diagnostics: Diagnostics | undefined = undefined;
  /** Set for the second pass, whose checks would otherwise parse nested code exponentially often. */
  memos: Map<Rule<unknown>, Memo[]> | undefined = undefined;
  private depth = 0;
  /** In `single` mode the end of the source first counts as a NEWLINE. */
  private endMeansNewline = false;
  private readonly identifiers = new Map<string, string>();

  constructor(tokenizer: Tokenizer, grammar: Grammar, options: ParserOptions) {
    this.tokenizer = tokenizer;
    this.grammar = grammar;
    this.options = options;
    this.barryAsFlufl = options.barryAsFlufl ?? false;
  }

  peek(): Token {
    return this.position < this.tokens.length ? this.tokens[this.position] : this.readToken();
  }

  /** The token after the next. */
  peekSecond(): Token {
    this.next();
    const token = this.peek();
    this.position--;
    return token;
  }

  next(): Token {
    const token = this.peek();
    this.position++;
    return token;
  }

  at(kind: TokenKind): boolean {
    return this.peek().kind === kind;
  }

  /** Whether a soft keyword, such as `match`, comes next. */
  atWord(word: string): boolean {
    const token = this.peek();
    return token.kind === "NAME" && token.text === word;
  }

  accept(kind: TokenKind): Token | undefined {
    return this.at(kind) ? this.tokens[this.position++] : undefined;
  }

  /** Takes a token that nothing else could follow here, or fails at once. */
  require(kind: TokenKind): void {
    if (!this.accept(kind)) this.fail(`expected '${kind}'`, this.peek());
  }

  /** Gives up a rule that began at `start`. */
  backtrack(start: number): undefined {
    this.position = start;
  }

  name(): string | undefined {
    const token = this.accept("NAME");
    if (!token) return undefined;
    let name = this.identifiers.get(token.text);
    if (name === undefined) {
      name = isAscii(token.text) ? token.text : normalize("NFKC", token.text);
      this.identifiers.set(token.text, name);
    }
    return name;
  }

  /** `kind rule`, or nothing. */
  after<Result>(kind: TokenKind, rule: Rule<Result>): Result | undefined {
    if (!this.accept(kind)) return undefined;
    return rule(this) ?? this.backtrack(this.position - 1);
  }

  /** Adds each further `, rule` to `items`. */
  moreItems<Result>(items: Result[], rule: Rule<Result>): Result[] {
    for (let item = this.after(",", rule); item !== undefined; item = this.after(",", rule)) items.push(item);
    return items;
  }

  /** One or more of `rule`, between commas. */
  commaList<Result>(rule: Rule<Result>): Result[] | undefined {
    const first = rule(this);
    return first === undefined ? undefined : this.moreItems([first], rule);
  }

  /** Zero or more of `rule`. */
  repeat<Result>(rule: Rule<Result>): Result[] {
    const items: Result[] = [];
    for (let item = rule(this); item !== undefined; item = rule(this)) items.push(item);
    return items;
  }

  /** Gives a node the range from the token at `start` to the last one taken. */
  locate<const Fields extends object>(start: number, fields: Fields): Mutable<Fields> & Location {
    const first = this.tokens[start];
    let end = this.position - 1;
    while (end > start && isLayout(this.tokens[end].kind)) end--;
    const last = this.tokens[end];
    const node = fields as Mutable<Fields> & Location;
    node.lineno = first.lineno;
    node.col_offset = first.col_offset;
    node.end_lineno = last.end_lineno;
    node.end_col_offset = last.end_col_offset;
    return node;
  }

  /** Runs a rule that may recur without any bracket or block to limit it. */
  nested<Result>(rule: Rule<Result>): Result | undefined {
    if (++this.depth > MAX_DEPTH) {
      throw new SourceError("MemoryError", "Parser stack overflowed - Python source too complex to parse");
    }
    const result = rule(this);
    this.depth--;
    return result;
  }

  memoized<Result>(rule: Rule<Result>): Result | undefined {
    if (!this.memos) return rule(this);
    const memos = this.memos.get(rule) ?? [];
    this.memos.set(rule, memos);
    const start = this.position;
    memos[start] ??= { result: rule(this), end: this.position };
    this.position = memos[start].end;
    return memos[start].result as Result | undefined;
  }

  /** On the second pass, throws if a known mistake begins at `start`. Leaves the cursor there. */
  check(checkpoint: Checkpoint, start: number): undefined {
    this.position = start;
    if (!this.diagnostics) return;
    this.diagnostics[checkpoint](this);
    this.position = start;
  }

  /** `feature` ends in its verb: "Pattern matching is". */
  requireVersion(minor: number, feature: string): void {
    if ((this.options.featureVersion ?? minor) >= minor) return;
    this.failAtFurthest(`${feature} only supported in Python 3.${minor} and greater`);
  }

  furthestToken(): Token {
    return this.tokens[this.tokens.length - 1];
  }

  /** A SyntaxError from the start of `first` to the end of `last`. */
  fail(message: string, first: Location, last = first): never {
    const { lineno, col_offset } = first;
    throw this.errorAt(
      "SyntaxError",
      message,
      lineno,
      col_offset + 1,
      last.end_lineno,
      last.end_col_offset + 1,
    );
  }

  /** A SyntaxError from `first` to where the tokenizer stands. */
  failFrom(message: string, first: Location): never {
    const { tokenizer } = this;
    throw this.errorAt(
      "SyntaxError",
      message,
      first.lineno,
      first.col_offset + 1,
      tokenizer.lineno,
      tokenizer.column(),
    );
  }

  failAtFurthest(message: string, type: SourceErrorType = "SyntaxError"): never {
    throw this.errorAtFurthest(message, type);
  }

  errorAtFurthest(message: string, type: SourceErrorType = "SyntaxError"): SourceError {
    const { tokenizer } = this;
    const token = this.furthestToken();
    if (tokenizer.stop || token.col_offset < 0) {
      return this.errorAt(type, message, tokenizer.lineno, tokenizer.column(), tokenizer.lineno, -1);
    }
    return this.errorAt(
      type,
      message,
      token.lineno,
      token.col_offset + 1,
      token.end_lineno,
      token.end_col_offset + 1,
    );
  }

  /** Offsets here count UTF-8 bytes from 1. */
  errorAt(
    type: SourceErrorType,
    message: string,
    lineno: number,
    offset: number,
    endLineno: number,
    endOffset: number,
  ): SourceError {
    const { tokenizer } = this;
    const text =
      lineno >= tokenizer.lineno
        ? tokenizer.throughCurrentLine(tokenizer.lineStart)
        : tokenizer.text.split("\n", lineno)[lineno - 1];
    return new SourceError(type, message, {
      lineno,
      offset: characterOffset(text, offset),
      endLineno,
      endOffset: characterOffset(text, endOffset),
      text,
    });
  }

  private readToken(): Token {
    let token = this.tokenizer.next();
    for (; token.kind === "TYPE_IGNORE"; token = this.tokenizer.next()) {
      this.typeIgnores.push({ kind: "TypeIgnore", lineno: token.lineno, tag: token.text });
    }
    if (this.options.mode === "single") {
      const endsLine = token.kind === "ENDMARKER" && this.endMeansNewline;
      this.endMeansNewline = !endsLine;
      if (endsLine) token = { ...token, kind: "NEWLINE" };
      if (endsLine && !this.options.dontImplyDedent) this.tokenizer.indentation.closeAllBlocks();
    }
    this.tokens.push(token);
    return token;
  }
}

type Mutable<Fields> = {
  -readonly [Key in keyof Fields]: Fields[Key] extends readonly [] ? never[] : Fields[Key];
};

function isLayout(kind: TokenKind): boolean {
  return kind === "NEWLINE" || kind === "DEDENT";
}

export function name(parser: Parser): string | undefined {
  return parser.name();
}
