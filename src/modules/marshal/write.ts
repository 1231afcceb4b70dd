// Writes values in the marshal format.

import { PyBytes } from "../../core/bytes.ts";
import { PyCode } from "../../core/code.ts";
import { PyDict } from "../../core/dict.ts";
import { valueError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { PyComplex, PyFloat } from "../../core/float.ts";
import { MAX_ENTRIES } from "../../core/limits.ts";
import { PyList } from "../../core/list.ts";
import { type Int, isExact, type Value } from "../../core/object.ts";
import { PyFrozenSet, PySet } from "../../core/set.ts";
import { Ellipsis, None } from "../../core/singletons.ts";
import { PyStr, str } from "../../core/str.ts";
import { poll } from "../../core/thread.ts";
import { PyTuple } from "../../core/tuple.ts";
import { getBuffer, hasBuffer } from "../../protocols/buffer.ts";
import { itemsOf } from "../../protocols/iteration.ts";
import { format } from "../../protocols/text.ts";
import { ByteWriter, compareBytes, latin1Bytes } from "../../types/bytes/raw.ts";
import { encodeUtf8 } from "../../types/codecs/utf-8.ts";
import { isAscii, unitAt, unitCount } from "../../unicode/text.ts";
import { digitsOf } from "./digits.ts";
import { DOUBLE, MAX_DEPTH, NUMBERED, Tag, VERSION } from "./format.ts";

/** CPython interns the constants that look like names. */
const LOOKS_LIKE_NAME = /^\w*$/;

const MAX_SHORT = 0xff;
const MAX_RECENT = 4096;

function isNameUnit(unit: number): boolean {
  const letter = unit | 0x20;
  return (letter >= 0x61 && letter <= 0x7a) || (unit >= 0x30 && unit <= 0x39) || unit === 0x5f;
}

function singletonTag(value: Value): Tag | undefined {
  if (typeof value === "boolean") return value ? Tag.True : Tag.False;
  if (value === None) return Tag.None;
  if (value === Ellipsis) return Tag.Ellipsis;
  return value === Exc.StopIteration ? Tag.StopIteration : undefined;
}

class MarshalWriter {
  readonly out = new ByteWriter();
  private readonly numbers = new Map<Value, number>();
  private numbered = 0;
  /** Pairs of a short text and its number, by hash. A Map would take several times as long as writing does. */
  private recent: (string | number | undefined)[] = new Array(16);

  /** Version 2 adds binary floats, 3 references, and 4 the short forms. */
  constructor(
    private readonly version: number,
    private depth: number,
  ) {}

  value(value: Value): void {
    if (this.depth >= MAX_DEPTH) throw valueError("object too deeply nested to marshal");
    // Looking a number up would cost more than writing it again.
    if (typeof value === "number") this.integer(value, 0);
    else if (typeof value === "string" && this.tryShortAscii(value)) return;
    else if (isExact(value, PyFloat) && this.version > 1) this.float(value.value);
    else this.shareable(value);
  }

  private shareable(value: Value): void {
    const singleton = singletonTag(value);
    if (singleton !== undefined) {
      this.out.push(singleton);
      return;
    }
    const number = this.numbers.get(value);
    if (number !== undefined) {
      this.sized(Tag.Reference, number);
      return;
    }
    const isNumbered = this.version >= 3 && this.numbers.size < MAX_ENTRIES;
    if (isNumbered) this.numbers.set(value, this.numbered++);
    poll();
    this.depth++;
    this.content(value, isNumbered ? NUMBERED : 0);
    this.depth--;
  }

  /** Copies the text while finding out what it is. A recent one is referred to, and any other written again. */
  private tryShortAscii(text: string): boolean {
    const { out } = this;
    const length = unitCount(text);
    if (length > MAX_SHORT || this.version < 4) return false;
    const bytes = out.room(2 + length);
    const start = out.length;
    let hash = 0;
    let isName = true;
    for (let i = 0; i < length; i++) {
      const unit = unitAt(text, i);
      if (unit > 0x7f) return false;
      if (!isNameUnit(unit)) isName = false;
      hash = (Math.imul(hash, 31) + unit) | 0;
      bytes[start + 2 + i] = unit;
    }
    if (this.numbered >= this.recent.length && this.recent.length < 2 * MAX_RECENT)
      this.recent = new Array(8 * this.recent.length);
    const { recent } = this;
    const slot = (hash << 1) & (recent.length - 2);
    if (recent[slot] === text) {
      this.sized(Tag.Reference, recent[slot + 1] as number);
      return true;
    }
    recent[slot] = text;
    recent[slot + 1] = this.numbered++;
    bytes[start] = (isName ? Tag.ShortInternedAscii : Tag.ShortAscii) | NUMBERED;
    bytes[start + 1] = length;
    out.length = start + 2 + length;
    return true;
  }

  private content(value: Value, mark: number): void {
    if (typeof value === "string") this.text(value, mark);
    else if (typeof value === "bigint") this.integer(value, mark);
    else if (isExact(value, PyTuple)) this.tuple(value.items, mark);
    else if (isExact(value, PyStr)) this.text(value.text, mark);
    else if (isExact(value, PyFloat)) this.doubles(Tag.Float, Tag.TextFloat, mark, value.value);
    else if (isExact(value, PyComplex))
      this.doubles(Tag.Complex, Tag.TextComplex, mark, value.real, value.imag);
    else if (isExact(value, PyList)) this.items(Tag.List | mark, value.items);
    else if (isExact(value, PyDict)) this.dict(value, mark);
    else if (isExact(value, PyCode)) this.code(value, mark);
    else if (isExact(value, PyFrozenSet)) this.items(Tag.FrozenSet | mark, this.sorted(value));
    else if (isExact(value, PySet)) this.items(Tag.Set | mark, this.sorted(value));
    else if (value instanceof PyBytes) this.bytes(Tag.Bytes | mark, value.bytes);
    else if (hasBuffer(value)) this.bytes(Tag.Bytes | mark, getBuffer(value).bytes);
    else throw valueError("unmarshallable object");
  }

  private int32(value: number): void {
    const { out } = this;
    const bytes = out.room(4);
    for (let shift = 0; shift < 32; shift += 8) bytes[out.length++] = value >> shift;
  }

  private sized(tag: number, size: number): void {
    this.out.push(tag);
    this.int32(size);
  }

  private bytes(tag: number, bytes: Uint8Array): void {
    this.sized(tag, bytes.length);
    this.out.write(bytes);
  }

  private shortText(text: string): void {
    this.out.push(text.length);
    this.out.writeLatin1(text);
  }

  private text(text: string, mark: number): void {
    const interned = this.version >= 3 && LOOKS_LIKE_NAME.test(text);
    if (this.version < 4 || !isAscii(text)) {
      this.bytes((interned ? Tag.InternedUtf8 : Tag.Utf8) | mark, encodeUtf8(text, "surrogatepass"));
    } else {
      this.bytes((interned ? Tag.InternedAscii : Tag.Ascii) | mark, latin1Bytes(text));
    }
  }

  private integer(value: Int, mark: number): void {
    if (typeof value === "number" && (value | 0) === value) {
      this.sized(Tag.Int | mark, value);
      return;
    }
    const digits = digitsOf(value < 0 ? -value : value);
    this.sized(Tag.Long | mark, (digits.length / 2) * (value < 0 ? -1 : 1));
    this.out.write(digits);
  }

  private float(value: number): void {
    this.out.push(Tag.Float);
    this.binaryDouble(value);
  }

  private binaryDouble(value: number): void {
    DOUBLE.setFloat64(0, value, true);
    this.int32(DOUBLE.getInt32(0, true));
    this.int32(DOUBLE.getInt32(4, true));
  }

  private doubles(binaryTag: Tag, textTag: Tag, mark: number, ...values: number[]): void {
    this.out.push((this.version > 1 ? binaryTag : textTag) | mark);
    for (const value of values) {
      if (this.version > 1) this.binaryDouble(value);
      else this.shortText(format(new PyFloat(value), ".17g") as string);
    }
  }

  private items(tag: number, items: readonly Value[]): void {
    this.sized(tag, items.length);
    for (let i = 0; i < items.length; i++) this.value(items[i]);
  }

  private tuple(items: readonly Value[], mark: number): void {
    if (this.version < 4 || items.length > 0xff) {
      this.items(Tag.Tuple | mark, items);
      return;
    }
    this.out.push(Tag.SmallTuple | mark);
    this.out.push(items.length);
    for (let i = 0; i < items.length; i++) this.value(items[i]);
  }

  /** A set is written in the order of its items' own encodings, which no hash seed changes. */
  private sorted(set: Value): Value[] {
    return itemsOf(set)
      .map((item) => ({ item, encoded: marshal(item, this.version, this.depth) }))
      .sort((a, b) => compareBytes(a.encoded, b.encoded))
      .map(({ item }) => item);
  }

  private dict(dict: PyDict, mark: number): void {
    this.out.push(Tag.Dict | mark);
    for (let entry = 0; entry < dict.keys.length; entry++) {
      const key = dict.keys[entry];
      const value = dict.values[entry];
      if (key === undefined || value === undefined) continue;
      this.value(key);
      this.value(value);
    }
    this.out.push(Tag.Null);
  }

  private code(code: PyCode, mark: number): void {
    this.out.push(Tag.Code | mark);
    for (const count of [
      code.argcount,
      code.posonlyargcount,
      code.kwonlyargcount,
      code.stacksize,
      code.flags,
    ]) {
      this.int32(count);
    }
    this.bytes(Tag.Bytes, code.code);
    for (const items of [code.consts, code.names.map(str), code.localsplusnames.map(str)])
      this.tuple(items, 0);
    this.bytes(Tag.Bytes, code.localspluskinds);
    for (const name of [code.filename, code.name, code.qualname]) this.value(str(name));
    this.int32(code.firstlineno);
    this.bytes(Tag.Bytes, code.linetable);
    this.bytes(Tag.Bytes, code.exceptiontable);
  }
}

export function marshal(value: Value, version = VERSION, depth = 0): Uint8Array {
  const writer = new MarshalWriter(version, depth);
  writer.value(value);
  return writer.out.finish();
}
