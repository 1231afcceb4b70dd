// Reads marshalled values. Every import from a cached `.pyc` file comes through here.

import { PyBytes } from "../../core/bytes.ts";
import type { PyCode } from "../../core/code.ts";
import { PyDict } from "../../core/dict.ts";
import { newError, typeError, valueError } from "../../core/errors.ts";
import { Exc, type PyException } from "../../core/exception.ts";
import { PyComplex, PyFloat } from "../../core/float.ts";
import { int } from "../../core/int.ts";
import { checkItemCount } from "../../core/limits.ts";
import { PyList } from "../../core/list.ts";
import type { Value } from "../../core/object.ts";
import { PySet } from "../../core/set.ts";
import { Ellipsis, None } from "../../core/singletons.ts";
import { PyStr, str } from "../../core/str.ts";
import { emptyTuple, PyTuple } from "../../core/tuple.ts";
import { asBuffer, latin1Text } from "../../types/bytes/raw.ts";
import { checkedCode } from "../../types/code/construct.ts";
import { decodeUtf8 } from "../../types/codecs/utf-8.ts";
import { parseDouble } from "../../types/float/parse.ts";
import { frozensetOf } from "../../types/set/algebra.ts";
import { magnitudeOf } from "./digits.ts";
import { DOUBLE, MAX_DEPTH, NUMBERED, Tag } from "./format.ts";

/** Input up to this size is decoded as text in one go, and its strings are slices of that. */
const MAX_PREDECODED = 1 << 22;

function badData(problem: string): PyException {
  return valueError(`bad marshal data (${problem})`);
}

export class MarshalReader {
  private position = 0;
  private depth = 0;
  private readonly numbered: (Value | undefined)[] = [];
  private text: string | undefined = undefined;

  /** Values keep views of `bytes`, so nothing may change it. */
  constructor(private bytes: Uint8Array) {}

  /** The next `count` bytes after the input, for a reader that has a stream behind it. May give fewer. */
  protected more(_count: number): Uint8Array | undefined {
    return undefined;
  }

  /** Consumes `count` bytes, and gives their offset in `this.bytes`. */
  private take(count: number, problem = "marshal data too short"): number {
    const start = this.position;
    this.position = start + count;
    if (this.position <= this.bytes.length) return start;
    const more = this.more(count);
    if (more === undefined) throw newError(Exc.EOFError, problem);
    this.bytes = more;
    this.text = undefined;
    this.position = count;
    return 0;
  }

  private byte(): number {
    if (this.position < this.bytes.length) return this.bytes[this.position++];
    const at = this.take(1, "EOF read where object expected");
    return this.bytes[at];
  }

  private int32(): number {
    const at = this.take(4);
    const { bytes } = this;
    return bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24);
  }

  private size(what: string): number {
    const size = this.int32();
    if (size < 0) throw badData(`${what} size out of range`);
    return size;
  }

  private view(count: number): Uint8Array {
    const at = this.take(count);
    return this.bytes.subarray(at, at + count);
  }

  private ascii(count: number): string {
    const at = this.take(count);
    if (this.bytes.length > MAX_PREDECODED) return latin1Text(this.bytes, at, at + count);
    this.text ??= latin1Text(this.bytes);
    return this.text.slice(at, at + count);
  }

  private double(isText: boolean): number {
    if (!isText) {
      DOUBLE.setInt32(0, this.int32(), true);
      DOUBLE.setInt32(4, this.int32(), true);
      return DOUBLE.getFloat64(0, true);
    }
    const text = this.ascii(this.byte());
    const value = parseDouble(text);
    if (value === undefined) throw valueError(`could not convert string to float: '${text}'`);
    return value;
  }

  private long(): Value {
    const count = this.int32();
    if (count === -(2 ** 31)) throw badData("long size out of range");
    const size = 2 * Math.abs(count);
    const start = this.take(size);
    const { bytes } = this;
    const end = start + size;
    for (let at = start + 1; at < end; at += 2)
      if (bytes[at] > 0x7f) throw badData("digit out of range in long");
    if (size > 0 && (bytes[end - 2] | bytes[end - 1]) === 0) throw badData("unnormalized long data");
    const magnitude = magnitudeOf(bytes, start, size / 2);
    return count < 0 ? -magnitude : magnitude;
  }

  value(container = "object"): Value {
    const value = this.valueOrEnd();
    if (value === undefined) throw typeError(`NULL object in marshal data for ${container}`);
    return value;
  }

  private valueOrEnd(): Value | undefined {
    const byte = this.byte();
    const tag: Tag = byte & ~NUMBERED;
    switch (tag) {
      case Tag.Reference: {
        const value = this.numbered[this.int32()];
        if (value === undefined) throw badData("invalid reference");
        return value;
      }
      case Tag.Null:
        return undefined;
      case Tag.None:
        return None;
      case Tag.False:
        return false;
      case Tag.True:
        return true;
      case Tag.Ellipsis:
        return Ellipsis;
      case Tag.StopIteration:
        return Exc.StopIteration;
    }
    if (++this.depth >= MAX_DEPTH + 1) throw valueError("recursion limit exceeded");
    const number = byte & NUMBERED ? this.numbered.push(undefined) - 1 : -1;
    const value = this.keep(number, this.content(tag, number));
    this.depth--;
    return value;
  }

  /** A container is kept before it is filled, since it may hold itself. */
  private keep<T extends Value>(number: number, value: T): T {
    if (number >= 0) this.numbered[number] = value;
    return value;
  }

  private fill(items: Value[], count: number, container: string): Value[] {
    for (let i = 0; i < count; i++) {
      checkItemCount(i);
      items.push(this.value(container));
    }
    return items;
  }

  private content(tag: Tag, number: number): Value {
    switch (tag) {
      case Tag.ShortInternedAscii:
      case Tag.ShortAscii:
        return this.ascii(this.byte());
      case Tag.Ascii:
      case Tag.InternedAscii:
        return this.ascii(this.size("string"));
      case Tag.Utf8:
      case Tag.InternedUtf8:
        return str(decodeUtf8(this.view(this.size("string")), "surrogatepass"));
      case Tag.Bytes:
        return new PyBytes(this.view(this.size("bytes object")));
      case Tag.SmallTuple:
      case Tag.Tuple: {
        const count = tag === Tag.Tuple ? this.size("tuple") : this.byte();
        if (count === 0) return emptyTuple;
        const tuple = this.keep(number, new PyTuple([]));
        this.fill(tuple.items, count, "tuple");
        tuple.copyFields(tuple.items);
        return tuple;
      }
      case Tag.Code:
        return this.code();
      case Tag.Int:
        return this.int32();
      case Tag.Int64:
        return int(asBuffer(this.view(8)).readBigInt64LE());
      case Tag.Long:
        return this.long();
      case Tag.Float:
      case Tag.TextFloat:
        return new PyFloat(this.double(tag === Tag.TextFloat));
      case Tag.Complex:
      case Tag.TextComplex:
        return new PyComplex(this.double(tag === Tag.TextComplex), this.double(tag === Tag.TextComplex));
      case Tag.List: {
        const list = this.keep(number, new PyList([]));
        list.allocated = this.fill(list.items, this.size("list"), "list").length;
        return list;
      }
      case Tag.Dict: {
        const dict = this.keep(number, new PyDict());
        for (let key = this.valueOrEnd(); key !== undefined; key = this.valueOrEnd()) {
          const value = this.valueOrEnd();
          if (value === undefined) break;
          dict.set(key, value);
        }
        return dict;
      }
      case Tag.Set: {
        const set = this.keep(number, new PySet());
        for (let left = this.size("set"); left > 0; left--) set.add(this.value("set"));
        return set;
      }
      case Tag.FrozenSet:
        return frozensetOf(this.fill([], this.size("set"), "set"));
      default:
        throw badData("unknown type code");
    }
  }

  private bytesField(): Uint8Array {
    const value = this.value("code");
    if (value instanceof PyBytes) return value.bytes;
    throw badData("code field is not bytes");
  }

  private tupleField(): Value[] {
    const value = this.value("code");
    if (value instanceof PyTuple) return value.items;
    throw badData("code field is not a tuple");
  }

  private textField(): string {
    return textOf(this.value("code"));
  }

  private code(): PyCode {
    return checkedCode({
      argcount: this.int32(),
      posonlyargcount: this.int32(),
      kwonlyargcount: this.int32(),
      stacksize: this.int32(),
      flags: this.int32(),
      code: this.bytesField(),
      consts: this.tupleField(),
      names: this.tupleField().map(textOf),
      localsplusnames: this.tupleField().map(textOf),
      localspluskinds: this.bytesField(),
      filename: this.textField(),
      name: this.textField(),
      qualname: this.textField(),
      firstlineno: this.int32(),
      linetable: this.bytesField(),
      exceptiontable: this.bytesField(),
    });
  }
}

function textOf(name: Value): string {
  if (typeof name === "string") return name;
  if (name instanceof PyStr) return name.text;
  throw badData("name in code is not a string");
}

/** The first value in `bytes`, which must never change afterwards. */
export function unmarshal(bytes: Uint8Array): Value {
  return new MarshalReader(bytes).value();
}
