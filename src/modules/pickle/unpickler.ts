// The stack machine that runs a pickle (Modules/_pickle.c).

import { PyByteArray, PyBytes } from "../../core/bytes.ts";
import { PyDict } from "../../core/dict.ts";
import { ignoring, typeError, valueError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { PyFloat } from "../../core/float.ts";
import { PyList } from "../../core/list.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { PyFrozenSet, PySet } from "../../core/set.ts";
import { None } from "../../core/singletons.ts";
import { isExactStr, isStr } from "../../core/str.ts";
import { poll } from "../../core/thread.ts";
import { emptyTuple, PyTuple, tuple } from "../../core/tuple.ts";
import { callMethod } from "../../protocols/attribute.ts";
import { getBuffer } from "../../protocols/buffer.ts";
import { call, call1 } from "../../protocols/call.ts";
import { toSsize } from "../../protocols/convert.ts";
import { escapeCodePoint } from "../../protocols/text.ts";
import { latin1Text } from "../../types/bytes/raw.ts";
import { decodeToStr } from "../../types/codecs/transcode.ts";
import { toFloat } from "../../types/float/float.ts";
import { intFromBytes } from "../../types/int/bytes.ts";
import { toIntInBase } from "../../types/int/convert.ts";
import { newMemoryView } from "../../types/memoryview/view.ts";
import { updateSet } from "../../types/set/algebra.ts";
import { isAscii } from "../../unicode/text.ts";
import { decodeByteEscapes } from "../codecs/escapes.ts";
import { addAll, appendAll, assignAll, makeNew, makeOldStyle, restoreState } from "./building.ts";
import { HIGHEST_PROTOCOL, Pickled, unpicklingError } from "./format.ts";
import type { PickleInput } from "./input.ts";
import { libraryDict } from "./names.ts";

export class PyUnpickler extends PyObject {
  /** Undefined until `__init__` has run. */
  input: PickleInput | undefined = undefined;
  fixImports = true;
  /** How Python 2's strs are decoded; "bytes" leaves them as they are. */
  encoding = "ASCII";
  errors = "strict";
  buffers: PyObject | undefined = undefined;
  persistentLoad: Value | undefined = undefined;
  /** Sparse, if a pickle numbers its objects so. */
  memo: Value[] = [];
  memoCount = 0;
  protocol = 0;
  private stack: Value[] = [];
  /** The height of the stack at each open MARK. Nothing below the last can be popped. */
  private marks: number[] = [];

  load(input: PickleInput): Value {
    this.stack = [];
    this.marks = [];
    this.protocol = 0;
    for (let opcode = input.opcode(); opcode !== Pickled.STOP; opcode = input.opcode()) {
      if (opcode === Pickled.MEMOIZE) this.remember(this.memoCount, this.top());
      else if (opcode === Pickled.MARK) this.marks.push(this.stack.length);
      else {
        const made = this.constant(opcode, input) ?? this.construct(opcode, input);
        if (made !== undefined) this.stack.push(made);
        else this.act(opcode, input);
      }
      poll();
    }
    return this.pop();
  }

  private require(count: number): void {
    const { marks } = this;
    if (this.stack.length - count >= (marks.length === 0 ? 0 : marks[marks.length - 1])) return;
    throw unpicklingError(marks.length === 0 ? "unpickling stack underflow" : "unexpected MARK found");
  }

  private top(): Value {
    this.require(1);
    return this.stack[this.stack.length - 1];
  }

  private pop(): Value {
    this.require(1);
    return this.stack.pop() as Value;
  }

  private popMany(count: number): Value[] {
    this.require(count);
    return this.takeTop(count);
  }

  private popToMark(): Value[] {
    const mark = this.marks.pop();
    if (mark === undefined) throw unpicklingError("could not find MARK");
    return this.takeTop(this.stack.length - mark);
  }

  /** `splice` is slow to start. */
  private takeTop(count: number): Value[] {
    const items = new Array<Value>(count);
    for (let i = count - 1; i >= 0; i--) items[i] = this.stack.pop() as Value;
    return items;
  }

  remember(number: number, object: Value): void {
    if (number >= this.memo.length || this.memo[number] === undefined) this.memoCount++;
    this.memo[number] = object;
  }

  private recall(number: number): Value {
    const object = this.memo[number];
    if (object === undefined) throw unpicklingError(`Memo value not found at index ${number}`);
    return object;
  }

  /** The opcodes whose value is all in their operand. */
  private constant(opcode: Pickled, input: PickleInput): Value | undefined {
    switch (opcode) {
      case Pickled.NONE:
        return None;
      case Pickled.NEWTRUE:
        return true;
      case Pickled.NEWFALSE:
        return false;
      case Pickled.BININT1:
        return input.byte();
      case Pickled.BININT2:
        return input.unsigned(2);
      case Pickled.BININT:
        return input.unsigned(4) | 0;
      case Pickled.LONG1:
        return intFromBytes(input.take(input.byte()), true, true);
      case Pickled.LONG4:
        return intFromBytes(input.take(signedSize(input, "LONG")), true, true);
      case Pickled.INT:
        return parseIntLine(latin1Text(input.line()));
      case Pickled.LONG:
        return toIntInBase(latin1Text(input.line()).replace(/L$/, ""), 0);
      case Pickled.BINFLOAT:
        return new PyFloat(input.double());
      case Pickled.FLOAT:
        return toFloat(latin1Text(input.line()));
      case Pickled.SHORT_BINUNICODE:
        return input.utf8(input.byte());
      case Pickled.BINUNICODE:
        return input.utf8(input.unsigned(4));
      case Pickled.BINUNICODE8:
        return input.utf8(input.size(8, "BINUNICODE"));
      case Pickled.UNICODE:
        return decodeToStr(input.line(true), "raw-unicode-escape");
      case Pickled.SHORT_BINBYTES:
        return new PyBytes(input.take(input.byte()).slice());
      case Pickled.BINBYTES:
        return new PyBytes(input.take(input.unsigned(4)).slice());
      case Pickled.BINBYTES8:
        return new PyBytes(input.take(input.size(8, "BINBYTES")).slice());
      case Pickled.BYTEARRAY8:
        return new PyByteArray(input.take(input.size(8, "BYTEARRAY8")).slice());
      case Pickled.SHORT_BINSTRING:
        return this.oldStr(input.take(input.byte()));
      case Pickled.BINSTRING:
        return this.oldStr(input.take(signedSize(input, "BINSTRING")));
      case Pickled.STRING:
        return this.oldStr(unquote(input.line(true)));
      case Pickled.BINGET:
        return this.recall(input.byte());
      case Pickled.LONG_BINGET:
        return this.recall(input.unsigned(4));
      case Pickled.GET:
        return this.recall(memoNumber(input));
      default:
        return undefined;
    }
  }

  /** The other opcodes that push something. */
  private construct(opcode: Pickled, input: PickleInput): Value | undefined {
    switch (opcode) {
      case Pickled.EMPTY_TUPLE:
        return emptyTuple;
      case Pickled.EMPTY_LIST:
        return new PyList([]);
      case Pickled.EMPTY_DICT:
        return new PyDict();
      case Pickled.EMPTY_SET:
        return new PySet();
      case Pickled.TUPLE1:
      case Pickled.TUPLE2:
      case Pickled.TUPLE3:
        return new PyTuple(this.popMany(opcode - Pickled.TUPLE1 + 1));
      case Pickled.TUPLE:
        return tuple(this.popToMark());
      case Pickled.LIST:
        return new PyList(this.popToMark());
      case Pickled.DICT:
        return assignAll(new PyDict(), this.popToMark(), "DICT");
      case Pickled.FROZENSET:
        return updateSet(new PyFrozenSet(), tuple(this.popToMark()));
      case Pickled.DUP:
        return this.top();
      case Pickled.GLOBAL:
        return this.findClass([input.line(), input.line()].map((line) => decodeToStr(line)));
      case Pickled.EXT1:
        return this.extension(input.byte());
      case Pickled.EXT2:
        return this.extension(input.unsigned(2));
      case Pickled.EXT4:
        return this.extension(input.unsigned(4) | 0);
      case Pickled.BINPERSID:
        return this.persistent(this.pop());
      case Pickled.PERSID: {
        const id = latin1Text(input.line(true));
        if (!isAscii(id)) throw unpicklingError("persistent IDs in protocol 0 must be ASCII strings");
        return this.persistent(id);
      }
      case Pickled.STACK_GLOBAL: {
        const place = this.popMany(2);
        if (!place.every(isExactStr)) throw unpicklingError("STACK_GLOBAL requires str");
        return this.findClass(place);
      }
      case Pickled.REDUCE: {
        const [callable, args] = this.popMany(2);
        if (!(args instanceof PyTuple)) throw typeError("argument list must be a tuple");
        return call(callable, args.items);
      }
      case Pickled.NEWOBJ:
      case Pickled.NEWOBJ_EX: {
        const [type, args, keywords] = this.popMany(opcode === Pickled.NEWOBJ ? 2 : 3);
        return makeNew(type, args, keywords);
      }
      case Pickled.INST: {
        const args = this.popToMark();
        return makeOldStyle(
          this.findClass([input.line(), input.line()].map((line) => decodeToStr(line, "ascii"))),
          args,
        );
      }
      case Pickled.OBJ: {
        const parts = this.popToMark();
        if (parts.length === 0) throw unpicklingError("unpickling stack underflow");
        return makeOldStyle(parts[0], parts.slice(1));
      }
      case Pickled.NEXT_BUFFER: {
        if (this.buffers === undefined)
          throw unpicklingError(
            "pickle stream refers to out-of-band data but no *buffers* argument was given",
          );
        const buffer = this.buffers.next();
        if (buffer === undefined) throw unpicklingError("not enough out-of-band buffers");
        return buffer;
      }
      case Pickled.READONLY_BUFFER: {
        const buffer = this.pop();
        const lent = getBuffer(buffer);
        return lent.readonly ? buffer : newMemoryView(buffer, { ...lent, readonly: true });
      }
      default:
        return undefined;
    }
  }

  /** The other opcodes that push nothing. */
  private act(opcode: Pickled, input: PickleInput): unknown {
    switch (opcode) {
      case Pickled.POP:
        return this.marks.at(-1) === this.stack.length ? this.marks.pop() : this.pop();
      case Pickled.POP_MARK:
        return this.popToMark();
      case Pickled.BINPUT:
        return this.remember(input.byte(), this.top());
      case Pickled.LONG_BINPUT:
        return this.remember(input.unsigned(4), this.top());
      case Pickled.PUT: {
        const [number, object] = [memoNumber(input), this.top()];
        if (number < 0) throw valueError("negative PUT argument");
        return this.remember(number, object);
      }
      case Pickled.APPEND:
      case Pickled.APPENDS: {
        const items = opcode === Pickled.APPEND ? [this.pop()] : this.popToMark();
        return appendAll(this.top(), items);
      }
      case Pickled.SETITEM:
      case Pickled.SETITEMS: {
        const items = opcode === Pickled.SETITEM ? this.popMany(2) : this.popToMark();
        return assignAll(this.top(), items, "SETITEMS");
      }
      case Pickled.ADDITEMS: {
        const keys = this.popToMark();
        return addAll(this.top(), keys);
      }
      case Pickled.BUILD: {
        const state = this.pop();
        return restoreState(this.top(), state);
      }
      case Pickled.FRAME:
        return input.require(input.size(8, "FRAME length"));
      case Pickled.PROTO:
        this.protocol = input.byte();
        if (this.protocol > HIGHEST_PROTOCOL)
          throw valueError(`unsupported pickle protocol: ${this.protocol}`);
        return undefined;
      default: {
        const character = String.fromCharCode(opcode);
        const isShown = opcode >= 0x20 && opcode < 0x7f && !"'\\".includes(character);
        throw unpicklingError(`invalid load key, '${isShown ? character : escapeCodePoint(opcode)}'.`);
      }
    }
  }

  private oldStr(bytes: Uint8Array): Value {
    return this.encoding === "bytes"
      ? new PyBytes(bytes.slice())
      : decodeToStr(bytes, this.encoding, this.errors);
  }

  /** Through the method, which a subclass may override to refuse some names. */
  private findClass(place: Value[]): Value {
    return callMethod(this, "find_class", place);
  }

  private extension(code: number): Value {
    if (code <= 0) throw unpicklingError("EXT specifies code <= 0");
    const cache = libraryDict("copyreg", "_extension_cache");
    const cached = cache.get(code);
    if (cached !== undefined) return cached;
    const place = libraryDict("copyreg", "_inverted_registry").get(code);
    if (place === undefined) throw valueError(`unregistered extension code ${code}`);
    if (!(place instanceof PyTuple) || place.items.length !== 2 || !place.items.every(isStr)) {
      throw valueError(`_inverted_registry[${code}] isn't a 2-tuple of strings`);
    }
    const found = this.findClass(place.items);
    cache.set(code, found);
    return found;
  }

  private persistent(id: Value): Value {
    if (this.persistentLoad !== undefined) return call1(this.persistentLoad, id);
    throw unpicklingError(
      "A load persistent id instruction was encountered, but no persistent_load function was specified.",
    );
  }
}

function signedSize(input: PickleInput, name: string): number {
  const size = input.unsigned(4) | 0;
  if (size < 0) throw unpicklingError(`${name} pickle has negative byte count`);
  return size;
}

function memoNumber(input: PickleInput): number {
  return toSsize(toIntInBase(latin1Text(input.line()), 10));
}

function parseIntLine(text: string): Value {
  if (text === "00" || text === "01") return text === "01";
  const value = ignoring(Exc.ValueError, () => toIntInBase(text, 0));
  if (value === undefined) throw valueError("could not convert string to int");
  return value;
}

function unquote(line: Uint8Array): Uint8Array {
  const isQuoted = line.length >= 2 && line[0] === line.at(-1) && (line[0] === 0x22 || line[0] === 0x27);
  if (!isQuoted) throw unpicklingError("the STRING opcode argument must be quoted");
  return decodeByteEscapes(line.subarray(1, -1), "strict");
}
