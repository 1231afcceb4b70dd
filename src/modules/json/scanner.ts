// Reading JSON. Positions count units from where the scan starts, and character indices to Python.

import { PyDict } from "../../core/dict.ts";
import { stopIteration } from "../../core/errors.ts";
import type { PyException } from "../../core/exception.ts";
import { floatType, PyFloat } from "../../core/float.ts";
import { hooks } from "../../core/hooks.ts";
import { intType } from "../../core/int.ts";
import { PyList } from "../../core/list.ts";
import { reserveMemory } from "../../core/memory.ts";
import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { type Str, str, textValue } from "../../core/str.ts";
import { enterRecursion, leaveRecursion, poll } from "../../core/thread.ts";
import { PyTuple } from "../../core/tuple.ts";
import { callMethod } from "../../protocols/attribute.ts";
import { call1 } from "../../protocols/call.ts";
import { hexDigitValue } from "../../types/bytes/hex.ts";
import { indexOfUnit, unitOfIndex } from "../../types/str/indexing.ts";
import { ucs2Write } from "../../unicode/converters.ts";
import { isSurrogate, unitAt, unitCount } from "../../unicode/text.ts";
import { borrowUnits, releaseUnits, SPARE_UNITS, textOfUnits } from "../../unicode/units.ts";

const QUOTE = 0x22;
const COMMA = 0x2c;
const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;
const COLON = 0x3a;
const OPEN_ARRAY = 0x5b;
const BACKSLASH = 0x5c;
const CLOSE_ARRAY = 0x5d;
const OPEN_OBJECT = 0x7b;
const CLOSE_OBJECT = 0x7d;
const END = -1;

const LETTER_U = 0x75;

const unitsIn = (text: string) => Array.from(text, (character) => character.charCodeAt(0));
const ESCAPE_LETTERS = unitsIn('"\\/bfnrt');
const ESCAPED_UNITS = unitsIn('"\\/\b\f\n\r\t');
const SAFE_DIGITS = 15;

/** The attributes of a `JSONDecoder` that steer the scanner. */
export interface ScanOptions {
  readonly strict: boolean;
  readonly object_hook: Value;
  readonly object_pairs_hook: Value;
  readonly parse_float: Value;
  readonly parse_int: Value;
  readonly parse_constant: Value;
}

function isDigit(code: number): boolean {
  return code >= ZERO && code <= ZERO + 9;
}

/** How many units are copied out at first, when the value may be only a small part of the document. */
const FIRST_WINDOW = 256;

export class StringScanner {
  /** The document from where the scan starts. */
  protected readonly text: string;
  protected position = 0;
  private readonly offset: number;
  /** The first `loaded` units of `text`, and then a zero, which stops every loop. */
  protected units = borrowUnits(0);
  private loaded = 0;

  constructor(
    private readonly document: Str,
    index: number,
    private readonly isStrict: boolean,
  ) {
    this.offset = unitOfIndex(document, index);
    this.text = textValue(document).slice(this.offset);
    this.load(index === 0 ? SPARE_UNITS - 1 : FIRST_WINDOW);
  }

  get index(): number {
    return indexOfUnit(this.document, this.offset + this.position);
  }

  /** The scanner cannot be used afterwards. */
  release(): void {
    releaseUnits(this.units);
  }

  private load(wanted: number): void {
    const { text, loaded } = this;
    const count = Math.min(wanted, unitCount(text));
    if (count >= this.units.length) {
      reserveMemory(2 * count);
      const larger = borrowUnits(count + 1);
      larger.set(this.units.subarray(0, loaded));
      this.release();
      this.units = larger;
    }
    ucs2Write.call(this.units, text.slice(loaded), 2 * loaded, 2 * (count - loaded));
    this.units[count] = 0;
    this.loaded = count;
  }

  protected codeAt(unit: number): number {
    return unit < this.loaded ? this.units[unit] : this.codeBeyond(unit);
  }

  private codeBeyond(unit: number): number {
    if (unit >= unitCount(this.text)) return END;
    this.load(4 * unit);
    return this.units[unit];
  }

  protected error(message: string, unit = this.position): PyException {
    const args = [message, this.document, indexOfUnit(this.document, this.offset + unit)];
    return callMethod(hooks.importModule("json.decoder"), "JSONDecodeError", args) as PyException;
  }

  /** The rest of a string whose opening quote has been passed. */
  string(): Str {
    const { units, position: start } = this;
    let end = start;
    for (
      let code = units[end];
      code > QUOTE ? code !== BACKSLASH : code >= 0x20 && code < QUOTE;
      code = units[end]
    )
      end++;
    if (units[end] !== QUOTE) return this.unusualString(start, end);
    this.position = end + 1;
    const text = this.text.slice(start, end);
    return typeof this.document === "string" ? text : str(text);
  }

  /** From `from` on, the string is decoded in place: no escape is shorter than what it stands for. */
  private unusualString(start: number, from: number): Str {
    let end = from;
    for (let at = from; ;) {
      const code = this.codeAt(at);
      if (code === QUOTE) {
        this.position = at + 1;
        return str(at === end ? this.text.slice(start, end) : textOfUnits(this.units, end - start, start));
      }
      if (code === END) throw this.error("Unterminated string starting at", start - 1);
      if (code < 0x20 && this.isStrict) throw this.error("Invalid control character at", at);
      if (code === BACKSLASH && this.codeAt(at + 1) !== END) {
        end = this.escape(at, end);
        at = this.position;
      } else {
        this.units[end++] = code;
        at++;
      }
    }
  }

  /** Reads the escape whose backslash is at `at`, and writes its units at `end`. Gives the end of those. */
  private escape(at: number, end: number): number {
    const letter = this.codeAt(at + 1);
    if (letter !== LETTER_U) {
      const known = ESCAPE_LETTERS.indexOf(letter);
      if (known < 0) throw this.error("Invalid \\escape", at);
      this.position = at + 2;
      this.units[end] = ESCAPED_UNITS[known];
      return end + 1;
    }
    const first = this.hexUnit(at + 1);
    const mayPair =
      first >> 10 === 0xd800 >> 10 &&
      this.codeAt(at + 12) !== END &&
      this.codeAt(at + 6) === BACKSLASH &&
      this.codeAt(at + 7) === LETTER_U;
    const second = mayPair ? this.hexUnit(at + 7) : 0;
    const isPair = second >> 10 === 0xdc00 >> 10;
    this.position = at + (isPair ? 12 : 6);
    this.units[end] = first;
    if (!isSurrogate(first)) return end + 1;
    this.units[end + 1] = isPair ? second : first;
    return end + 2;
  }

  /** The four digits after the `u` at `at`. At least a closing quote must follow them. */
  private hexUnit(at: number): number {
    let unit = 0;
    for (let i = 1; i <= 4; i++) unit = (unit << 4) | hexDigitValue(this.codeAt(at + i));
    if (unit < 0 || this.codeAt(at + 5) === END) throw this.error("Invalid \\uXXXX escape", at);
    return unit;
  }
}

/** A document shorter than this has too few keys to repay remembering them. */
const LONG_DOCUMENT = 1000;

export class ValueScanner extends StringScanner {
  private readonly recentKeys: string[] | undefined;

  constructor(
    document: Str,
    index: number,
    private readonly options: ScanOptions,
  ) {
    super(document, index, options.strict);
    this.recentKeys =
      index > 0 || document.length < LONG_DOCUMENT ? undefined : new Array<string>(128).fill("");
  }

  /** Where no value starts, raises StopIteration with the position, as `json.decoder` expects. */
  value(): Value {
    const code = this.codeAt(this.position);
    if (code === QUOTE) {
      this.position++;
      return this.string();
    }
    if (isDigit(code) || (code === MINUS && isDigit(this.codeAt(this.position + 1)))) return this.number();
    if (code === OPEN_OBJECT || code === OPEN_ARRAY) return this.container(code === OPEN_OBJECT);
    if (code === 0x74 && this.skip("true")) return true;
    if (code === 0x66 && this.skip("false")) return false;
    if (code === 0x6e && this.skip("null")) return None;
    return this.constant();
  }

  private constant(): Value {
    const constant = ["NaN", "Infinity", "-Infinity"].find((word) => this.skip(word));
    if (constant === undefined) throw stopIteration(this.index);
    return call1(this.options.parse_constant, constant);
  }

  private skip(word: string): boolean {
    const count = unitCount(word);
    for (let i = 0; i < count; i++) if (this.codeAt(this.position + i) !== unitAt(word, i)) return false;
    this.position += count;
    return true;
  }

  /** Moves past white space, and gives what comes next. */
  private peek(): number {
    for (;;) {
      const { units } = this;
      let at = this.position;
      while (units[at] === 0x20) at++;
      this.position = at;
      if (units[at] > 0x20) return units[at];
      const code = this.codeAt(at);
      if (code !== 0x20 && code !== 0x0a && code !== 0x09 && code !== 0x0d) return code;
      this.position++;
    }
  }

  private endOfDigits(from: number): number {
    let end = from;
    while (isDigit(this.codeAt(end))) end++;
    return end;
  }

  private number(): Value {
    const { text, position: start, options } = this;
    const first = this.units[start] === MINUS ? start + 1 : start;
    const wholeEnd = this.units[first] === ZERO ? first + 1 : this.endOfDigits(first);
    const hasFraction = this.codeAt(wholeEnd) === POINT && isDigit(this.codeAt(wholeEnd + 1));
    const digitsEnd = hasFraction ? this.endOfDigits(wholeEnd + 1) : wholeEnd;
    let end = digitsEnd;
    if ((this.codeAt(end) | 0x20) === 0x65) {
      const exponent = "+-".includes(text.charAt(end + 1)) ? end + 2 : end + 1;
      if (isDigit(this.codeAt(exponent))) end = this.endOfDigits(exponent);
    }
    this.position = end;
    const isFloat = end > wholeEnd;
    const parse = isFloat ? options.parse_float : options.parse_int;
    if (parse !== (isFloat ? floatType : intType)) return call1(parse, text.slice(start, end));
    if (end > digitsEnd || end - first > SAFE_DIGITS) {
      return isFloat ? new PyFloat(Number(text.slice(start, end))) : call1(parse, text.slice(start, end));
    }
    // So few digits and their power of ten are both exact, so one division rounds correctly.
    let digits = 0;
    let scale = 1;
    for (let at = first; at < end; at++) {
      if (at !== wholeEnd) digits = digits * 10 + (this.units[at] - ZERO);
      if (at > wholeEnd) scale *= 10;
    }
    if (isFloat) return new PyFloat(first > start ? -digits / scale : digits / scale);
    return first > start ? 0 - digits : digits;
  }

  private container(isObject: boolean): Value {
    enterRecursion(
      isObject
        ? " while decoding a JSON object from a unicode string"
        : " while decoding a JSON array from a unicode string",
    );
    try {
      this.position++;
      return isObject ? this.object() : this.array();
    } finally {
      leaveRecursion();
    }
  }

  /** Moves past the comma and the space before another member, or past the closing bracket. */
  private hasMember(isFirst: boolean, closing: number): boolean {
    poll();
    const code = this.peek();
    if (code === closing) {
      this.position++;
      return false;
    }
    if (isFirst) return true;
    if (code !== COMMA) throw this.error("Expecting ',' delimiter");
    this.position++;
    this.peek();
    return true;
  }

  private array(): Value {
    const list = new PyList([]);
    while (this.hasMember(list.items.length === 0, CLOSE_ARRAY)) list.append(this.value());
    return list;
  }

  /** Objects in one document mostly have the same keys, so a recent one is looked for first, and shared. */
  private key(): Str {
    const { position, recentKeys } = this;
    if (recentKeys === undefined) return this.string();
    const slot =
      (this.codeAt(position) * 31 + this.codeAt(position + 1) * 7 + this.codeAt(position + 3)) &
      (recentKeys.length - 1);
    const known = recentKeys[slot];
    if (this.codeAt(position + unitCount(known)) === QUOTE && this.skip(known)) {
      this.position++;
      return known;
    }
    const key = this.string();
    const isVerbatim = typeof key === "string" && this.position === position + key.length + 1;
    if (isVerbatim) recentKeys[slot] = key;
    return key;
  }

  private object(): Value {
    const { object_hook, object_pairs_hook } = this.options;
    const members = object_pairs_hook === None ? new PyDict() : new PyList([]);
    for (let isFirst = true; this.hasMember(isFirst, CLOSE_OBJECT); isFirst = false) {
      if (this.codeAt(this.position) !== QUOTE)
        throw this.error("Expecting property name enclosed in double quotes");
      this.position++;
      const key = this.key();
      if (this.peek() !== COLON) throw this.error("Expecting ':' delimiter");
      this.position++;
      this.peek();
      const value = this.value();
      if (members instanceof PyDict) members.set(key, value);
      else members.append(new PyTuple([key, value]));
    }
    const hook = object_pairs_hook === None ? object_hook : object_pairs_hook;
    return hook === None ? members : call1(hook, members);
  }
}
