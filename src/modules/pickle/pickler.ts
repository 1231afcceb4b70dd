// Pickling of the built-in types, opcode for opcode as in Modules/_pickle.c.

import { bytearrayType, bytesType, PyByteArray, PyBytes } from "../../core/bytes.ts";
import { PyDict } from "../../core/dict.ts";
import { runtimeError } from "../../core/errors.ts";
import { PyFloat } from "../../core/float.ts";
import { isExactInt } from "../../core/int.ts";
import { PyList } from "../../core/list.ts";
import { type Int, isExact, PyObject, type Value } from "../../core/object.ts";
import { PyFrozenSet, PySet } from "../../core/set.ts";
import { None } from "../../core/singletons.ts";
import { isExactStr, type Str, textValue } from "../../core/str.ts";
import { enterRecursion, leaveRecursion, poll } from "../../core/thread.ts";
import { emptyTuple, PyTuple, tuple } from "../../core/tuple.ts";
import { call1 } from "../../protocols/call.ts";
import { isTrue } from "../../protocols/compare.ts";
import { getIter } from "../../protocols/iteration.ts";
import { escapeCodePoint, reprText, strText } from "../../protocols/text.ts";
import { latin1Text } from "../../types/bytes/raw.ts";
import { encodeUtf8 } from "../../types/codecs/utf-8.ts";
import { PyDictItemIterator } from "../../types/dict/iterators.ts";
import { floatRepr } from "../../types/float/to-string.ts";
import { intToBytes } from "../../types/int/bytes.ts";
import { codePointsOf, isAscii } from "../../unicode/text.ts";
import { PyPickleBuffer } from "./buffer.ts";
import { Pickled, picklingError } from "./format.ts";
import { libraryAttribute } from "./names.ts";
import { PickleOutput } from "./output.ts";
import { BATCH_SIZE, saveBatches, saveInstance, saveReduction } from "./reduce.ts";

const NO_OUTPUT = new PickleOutput(undefined);

export class PyPickler extends PyObject {
  protocol = 0;
  fixImports = false;
  /** Without a memo, which is quicker but cannot describe cycles. */
  fast = 0;
  write: Value | undefined = undefined;
  bufferCallback: Value | undefined = undefined;
  persistentId: Value | undefined = undefined;
  dispatchTable: Value | undefined = undefined;
  reducerOverride: Value | undefined = undefined;
  /** The number of each object that has been written. */
  memo = new Map<Value, number>();
  out = NO_OUTPUT;

  dump(object: Value): PyBytes {
    const out = new PickleOutput(this.write);
    this.out = out;
    if (this.protocol >= 2) out.opWith(Pickled.PROTO, this.protocol, 1);
    if (this.protocol >= 4) out.openFrame();
    this.save(object);
    out.op(Pickled.STOP);
    return out.finish();
  }

  save(object: Value): void {
    this.out.boundary();
    poll();
    const id = this.persistentId === undefined ? None : call1(this.persistentId, object);
    if (id === None) this.saveContent(object);
    else if (this.protocol > 0) {
      this.saveContent(id);
      this.out.op(Pickled.BINPERSID);
    } else {
      const text = strText(id);
      if (!isAscii(text)) throw picklingError("persistent IDs in protocol 0 must be ASCII strings");
      this.out.line(Pickled.PERSID, text);
    }
  }

  private saveContent(object: Value): void {
    if (typeof object === "string") {
      if (!this.recall(object)) this.saveStr(object);
    } else if (isExactInt(object)) this.saveInt(object);
    else if (typeof object === "boolean") this.saveBool(object);
    else if (object === None) this.out.op(Pickled.NONE);
    else if (isExact(object, PyFloat)) this.saveFloat(object.value);
    else if (this.recall(object)) return;
    else if (isExactStr(object)) this.saveStr(object);
    else {
      enterRecursion(" while pickling an object");
      try {
        this.saveObject(object);
      } finally {
        leaveRecursion();
      }
    }
  }

  private saveObject(object: Value): void {
    if (isExact(object, PyDict)) this.saveDict(object);
    else if (isExact(object, PyList)) this.saveList(object);
    else if (isExact(object, PyTuple)) this.saveTuple(object);
    else if (isExact(object, PySet) || isExact(object, PyFrozenSet)) this.saveSet(object);
    else if (isExact(object, PyBytes)) this.saveBytes(object, object.bytes);
    else if (isExact(object, PyByteArray)) this.saveByteArray(object, object.bytes);
    else if (isExact(object, PyPickleBuffer)) this.saveBuffer(object);
    else saveInstance(this, object);
  }

  memoize(object: Value): void {
    if (this.fast) return;
    const number = this.memo.size;
    this.memo.set(object, number);
    if (this.protocol >= 4) this.out.op(Pickled.MEMOIZE);
    else this.memoOp(number, Pickled.PUT, Pickled.BINPUT, Pickled.LONG_BINPUT);
  }

  /** Refers back to the object if it has been written, and says whether it has. */
  recall(object: Value): boolean {
    const number = this.memo.get(object);
    if (number !== undefined) this.memoOp(number, Pickled.GET, Pickled.BINGET, Pickled.LONG_BINGET);
    return number !== undefined;
  }

  private memoOp(number: number, asText: Pickled, short: Pickled, long: Pickled): void {
    if (this.protocol === 0) this.out.line(asText, `${number}`);
    else if (number < 256) this.out.opWith(short, number, 1);
    else this.out.opWith(long, number, 4);
  }

  private saveBool(value: boolean): void {
    if (this.protocol >= 2) this.out.op(value ? Pickled.NEWTRUE : Pickled.NEWFALSE);
    else this.out.line(Pickled.INT, value ? "01" : "00");
  }

  private saveInt(value: Int): void {
    const { out, protocol } = this;
    if (typeof value === "number" && (value | 0) === value) {
      if (protocol === 0) out.line(Pickled.INT, `${value}`);
      else if (value >>> 8 === 0) out.opWith(Pickled.BININT1, value, 1);
      else if (value >>> 16 === 0) out.opWith(Pickled.BININT2, value, 2);
      else out.opWith(Pickled.BININT, value, 4);
    } else if (protocol >= 2) {
      const digits = (value < 0 ? ~BigInt(value) : value).toString(16);
      const size = (digits.length + (digits[0] >= "8" ? 2 : 1)) >> 1;
      out.opWith(size < 256 ? Pickled.LONG1 : Pickled.LONG4, size, size < 256 ? 1 : 4);
      out.raw(intToBytes(value, size, true));
    } else out.line(Pickled.LONG, `${reprText(value)}L`);
  }

  private saveFloat(value: number): void {
    if (this.protocol === 0) this.out.line(Pickled.FLOAT, floatRepr(value));
    else this.out.double(value);
  }

  private saveStr(object: Str): void {
    const text = textValue(object);
    if (this.protocol === 0) this.out.line(Pickled.UNICODE, escapeLine(text));
    else {
      const encoded = text.length < 256 && isAscii(text) ? text : encodeUtf8(text, "surrogatepass");
      const isShort = encoded.length < 256 && this.protocol >= 4;
      const opcode = isShort ? Pickled.SHORT_BINUNICODE : Pickled.BINUNICODE;
      if (typeof encoded === "string") this.out.countedAscii(opcode, isShort ? 1 : 4, encoded);
      else this.out.counted(opcode, isShort ? 1 : 4, encoded);
    }
    this.memoize(object);
  }

  private saveBytes(object: Value, bytes: Uint8Array): void {
    if (this.protocol >= 3) {
      const isShort = bytes.length < 256;
      this.out.counted(isShort ? Pickled.SHORT_BINBYTES : Pickled.BINBYTES, isShort ? 1 : 4, bytes);
      this.memoize(object);
    } else if (bytes.length === 0) saveReduction(this, [bytesType, emptyTuple], object);
    else
      saveReduction(
        this,
        [libraryAttribute("codecs", "encode"), tuple([latin1Text(bytes), "latin1"])],
        object,
      );
  }

  private saveByteArray(object: Value, bytes: Uint8Array): void {
    if (this.protocol >= 5) {
      this.out.counted(Pickled.BYTEARRAY8, 8, bytes);
      this.memoize(object);
    } else
      saveReduction(
        this,
        [bytearrayType, tuple(bytes.length === 0 ? [] : [new PyBytes(bytes.slice())])],
        object,
      );
  }

  private saveBuffer(buffer: PyPickleBuffer): void {
    if (this.protocol < 5) throw picklingError("PickleBuffer can only be pickled with protocol >= 5");
    const view = buffer.heldView;
    if (!view.isContiguous("C"))
      throw picklingError("PickleBuffer can not be pickled when pointing to a non-contiguous buffer");
    const { readonly } = view.geometry;
    if (this.bufferCallback !== undefined && !isTrue(call1(this.bufferCallback, buffer))) {
      this.out.op(Pickled.NEXT_BUFFER);
      if (readonly) this.out.op(Pickled.READONLY_BUFFER);
    } else if (readonly) this.saveBytes(buffer, view.gather());
    else this.saveByteArray(buffer, view.gather());
  }

  private saveTuple(object: PyTuple): void {
    const { out, protocol } = this;
    const { items } = object;
    if (items.length === 0 && protocol > 0) {
      out.op(Pickled.EMPTY_TUPLE);
      return;
    }
    const isMarked = items.length > 3 || protocol < 2;
    if (isMarked) out.op(Pickled.MARK);
    for (let i = 0; i < items.length; i++) this.save(items[i]);
    if (!this.memo.has(object)) {
      out.op(isMarked ? Pickled.TUPLE : Pickled.TUPLE1 + items.length - 1);
      if (items.length > 0) this.memoize(object);
      return;
    }
    // The tuple contains itself, and has been built on the way: drop the items and use that one.
    if (isMarked && protocol > 0) out.op(Pickled.POP_MARK);
    else for (let i = items.length + +isMarked; i > 0; i--) out.op(Pickled.POP);
    this.recall(object);
  }

  private saveEmpty(object: Value, binary: Pickled, fromMark: Pickled): void {
    if (this.protocol === 0) this.out.op(Pickled.MARK);
    this.out.op(this.protocol === 0 ? fromMark : binary);
    this.memoize(object);
  }

  private saveList(list: PyList): void {
    this.saveEmpty(list, Pickled.EMPTY_LIST, Pickled.LIST);
    if (this.protocol === 0 || list.items.length <= 1) {
      saveBatches(this, getIter(list), false);
      return;
    }
    for (let i = 0; i < list.items.length;) {
      this.out.op(Pickled.MARK);
      for (const end = i + BATCH_SIZE; i < end && i < list.items.length; i++) this.save(list.items[i]);
      this.out.op(Pickled.APPENDS);
    }
  }

  private saveDict(dict: PyDict): void {
    this.saveEmpty(dict, Pickled.EMPTY_DICT, Pickled.DICT);
    const iterator = new PyDictItemIterator(dict);
    if (this.protocol === 0 || dict.size <= 1) {
      saveBatches(this, iterator, true);
      return;
    }
    for (let left = dict.size; left >= 0; left -= BATCH_SIZE) {
      this.out.op(Pickled.MARK);
      for (let count = 0; count < BATCH_SIZE; count++) {
        const entry = iterator.advance(dict);
        if (entry < 0) break;
        const value = dict.values[entry] as Value;
        this.save(dict.keys[entry] as Value);
        this.save(value);
      }
      this.out.op(Pickled.SETITEMS);
    }
  }

  private saveSet(set: PySet): void {
    const { out } = this;
    const keys = set.keys();
    if (this.protocol < 4) saveReduction(this, [set.type, tuple([new PyList(keys)])], set);
    else if (set instanceof PyFrozenSet) {
      out.op(Pickled.MARK);
      for (const key of keys) this.save(key);
      out.op(this.memo.has(set) ? Pickled.POP_MARK : Pickled.FROZENSET);
      if (!this.recall(set)) this.memoize(set);
    } else {
      this.saveEmpty(set, Pickled.EMPTY_SET, Pickled.EMPTY_SET);
      for (let start = 0; start <= keys.length && keys.length > 0; start += BATCH_SIZE) {
        out.op(Pickled.MARK);
        for (const key of keys.slice(start, start + BATCH_SIZE)) this.save(key);
        out.op(Pickled.ADDITEMS);
        if ((set as PySet).size !== keys.length) throw runtimeError("set changed size during iteration");
      }
    }
  }
}

/** Raw-unicode-escape, with whatever could end or upset a line escaped too. */
function escapeLine(text: string): string {
  return Array.from(codePointsOf(text), (code) => {
    const character = String.fromCharCode(code);
    if (code > 0xff) return escapeCodePoint(code);
    return "\\\0\n\r\x1a".includes(character) ? `\\u${code.toString(16).padStart(4, "0")}` : character;
  }).join("");
}
