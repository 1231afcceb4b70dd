// Reading CSV: a state machine that is fed lines until a record is whole.

import { floatType } from "../../core/float.ts";
import { PyList } from "../../core/list.ts";
import { type Int, PyObject, type Value } from "../../core/object.ts";
import { isStr, str, textValue } from "../../core/str.ts";
import { poll } from "../../core/thread.ts";
import { typeName } from "../../core/type-of.ts";
import { call1 } from "../../protocols/call.ts";
import {
  characterOf,
  codePointAt,
  isSurrogate,
  lengthOf,
  unitAt,
  unitCount,
  unitsOf,
} from "../../unicode/text.ts";
import { csvError, NOT_SET, type PyDialect, Quoting } from "./dialect.ts";

export const fieldLimit: { value: Int } = { value: 128 * 1024 };

/** Fed in after each line's last character. */
const END_OF_LINE = -2;

enum State {
  BEFORE_RECORD,
  BEFORE_FIELD,
  IN_FIELD,
  /** Just after the escape character. */
  ESCAPED,
  /** After an escaped line break, where the end of the line does not end the record. */
  CONTINUED,
  IN_QUOTES,
  ESCAPED_IN_QUOTES,
  /** Just after a quote that either closes the field or is doubled. */
  AFTER_QUOTE,
  /** Among the line breaks that end the record. */
  AFTER_RECORD,
}

function isBreak(code: number): boolean {
  return code === 0x0a || code === 0x0d;
}

export class PyCsvReader extends PyObject {
  lineNumber = 0;
  private state = State.BEFORE_RECORD;
  private fields = new PyList([]);
  private field = "";
  private isNumeric = false;
  private readonly quote: number;

  constructor(
    readonly lines: PyObject,
    readonly dialect: PyDialect,
  ) {
    super();
    this.quote = dialect.quoting === Quoting.NONE ? NOT_SET : dialect.quote;
  }

  override next(): Value | undefined {
    this.state = State.BEFORE_RECORD;
    this.fields = new PyList([]);
    this.field = "";
    this.isNumeric = false;
    do {
      poll();
      const line = this.lines.next();
      if (line === undefined) return this.unfinishedRecord();
      if (!isStr(line))
        throw csvError(
          `iterator should return strings, not ${typeName(line)} (the file should be opened in text mode)`,
        );
      this.lineNumber++;
      const start =
        typeof line === "string" && this.state === State.BEFORE_RECORD ? this.readSimpleFields(line) : 0;
      if (start >= 0) this.readLine(textValue(line), start);
    } while (this.state !== State.BEFORE_RECORD);
    return this.fields;
  }

  private unfinishedRecord(): Value | undefined {
    if (this.field === "" && this.state !== State.IN_QUOTES) return undefined;
    if (this.dialect.isStrict) throw csvError("unexpected end of data");
    this.endField();
    return this.fields;
  }

  /**
   * Takes the fields at the start of a record that are only a slice of the line, in quotes or not.
   * Gives where the state machine must go on, or -1 if that was the whole record.
   */
  private readSimpleFields(line: string): number {
    const { quote, fields } = this;
    const { delimiter, escape: escapeCode, quoting, skipsInitialSpace } = this.dialect;
    let length = unitCount(line);
    while (length > 0 && isBreak(unitAt(line, length - 1))) length--;
    if (length === 0 || length > fieldLimit.value || skipsInitialSpace || quoting === Quoting.NONNUMERIC)
      return 0;
    for (let start = 0; ;) {
      const quotes = start < length && unitAt(line, start) === quote ? 1 : 0;
      const closing = quotes === 1 ? quote : delimiter;
      let end = start + quotes;
      for (; end < length; end++) {
        const code = unitAt(line, end);
        if (code === escapeCode || isBreak(code)) return start;
        if (code === closing) break;
      }
      const after = end + quotes;
      if (after > length || (quotes === 1 && after < length && unitAt(line, after) !== delimiter))
        return start;
      fields.append(line.slice(start + quotes, end));
      this.state = after === length ? State.BEFORE_RECORD : State.BEFORE_FIELD;
      if (after === length) return -1;
      start = after + 1;
    }
  }

  private readLine(line: string, start: number): void {
    for (let at = start; at < line.length;) {
      const end = this.endOfPlainText(line, at);
      if (end > at) {
        if (this.state <= State.BEFORE_FIELD) this.startBareField();
        this.add(line.slice(at, end));
        at = end;
      } else {
        const code = codePointAt(line, at);
        this.state = this.step(code);
        at += unitsOf(code);
      }
    }
    this.state = this.step(END_OF_LINE);
  }

  /** How far `step` would do nothing but add characters to the field. */
  private endOfPlainText(line: string, start: number): number {
    const { state, quote } = this;
    if (state > State.IN_FIELD && state !== State.IN_QUOTES) return start;
    if (state <= State.BEFORE_FIELD && unitAt(line, start) === 0x20) return start;
    const { delimiter, escape: escapeCode } = this.dialect;
    let at = start;
    for (; at < line.length; at++) {
      const code = unitAt(line, at);
      if (code === delimiter || code === quote || code === escapeCode || isBreak(code) || isSurrogate(code))
        break;
    }
    return at;
  }

  private startBareField(): void {
    this.isNumeric = this.dialect.quoting === Quoting.NONNUMERIC;
    this.state = State.IN_FIELD;
  }

  private add(text: string): void {
    this.field += text;
    const limit = fieldLimit.value;
    if (this.field.length > limit && lengthOf(this.field) > limit)
      throw csvError(`field larger than field limit (${limit})`);
  }

  private keep(code: number, next: State): State {
    this.add(code === END_OF_LINE ? "\n" : characterOf(code));
    return next;
  }

  private endField(): void {
    const text = str(this.field);
    const { isNumeric } = this;
    this.field = "";
    this.isNumeric = false;
    this.fields.append(isNumeric ? call1(floatType, text) : text);
  }

  /** Ends the field if `code` is a delimiter or ends the line, and gives the state after that. */
  private tryToEndField(code: number): State | undefined {
    if (code !== this.dialect.delimiter && code !== END_OF_LINE && !isBreak(code)) return undefined;
    this.endField();
    return code === END_OF_LINE
      ? State.BEFORE_RECORD
      : isBreak(code)
        ? State.AFTER_RECORD
        : State.BEFORE_FIELD;
  }

  private step(code: number): State {
    const { state, dialect, quote } = this;
    switch (state) {
      case State.BEFORE_RECORD:
        if (code === END_OF_LINE) return state;
        return isBreak(code) ? State.AFTER_RECORD : this.startField(code);
      case State.BEFORE_FIELD:
        return this.startField(code);
      case State.CONTINUED:
      case State.IN_FIELD:
        if (code === END_OF_LINE && state === State.CONTINUED) return state;
        if (code === dialect.escape && !isBreak(code)) return State.ESCAPED;
        return this.tryToEndField(code) ?? this.keep(code, state);
      case State.ESCAPED:
        return this.keep(code, isBreak(code) ? State.CONTINUED : State.IN_FIELD);
      case State.IN_QUOTES:
        if (code === END_OF_LINE) return state;
        if (code === dialect.escape) return State.ESCAPED_IN_QUOTES;
        if (code === quote) return dialect.doublesQuotes ? State.AFTER_QUOTE : State.IN_FIELD;
        return this.keep(code, state);
      case State.ESCAPED_IN_QUOTES:
        return this.keep(code, State.IN_QUOTES);
      case State.AFTER_QUOTE:
        if (code === quote) return this.keep(code, State.IN_QUOTES);
        return this.tryToEndField(code) ?? this.continueAfterQuote(code);
      case State.AFTER_RECORD:
        if (code === END_OF_LINE) return State.BEFORE_RECORD;
        if (isBreak(code)) return state;
        throw csvError(
          "new-line character seen in unquoted field - do you need to open the file with newline=''?",
        );
    }
  }

  private startField(code: number): State {
    const { dialect } = this;
    if (!isBreak(code)) {
      if (code === this.quote) return State.IN_QUOTES;
      if (code === dialect.escape) {
        this.startBareField();
        return State.ESCAPED;
      }
      if (code === 0x20 && dialect.skipsInitialSpace) return State.BEFORE_FIELD;
    }
    const next = this.tryToEndField(code);
    if (next !== undefined) return next;
    this.startBareField();
    return this.keep(code, State.IN_FIELD);
  }

  private continueAfterQuote(code: number): State {
    const { isStrict, delimiter, quote } = this.dialect;
    if (isStrict) throw csvError(`'${characterOf(delimiter)}' expected after '${characterOf(quote)}'`);
    return this.keep(code, State.IN_FIELD);
  }
}
