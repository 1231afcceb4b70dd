// The bytearray type (Objects/bytearrayobject.c). What it shares with bytes is in methods.ts and sequence.ts.

import { bytearrayType, PyByteArray, PyBytes } from "../../core/bytes.ts";
import { ignoring, indexError, typeError, valueError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { instantiate } from "../../core/instantiate.ts";
import { isExact, type Value } from "../../core/object.ts";
import { NotImplemented } from "../../core/singletons.ts";
import { PySlice } from "../../core/slice.ts";
import type { BufferView, CompareOp } from "../../core/slots.ts";
import { str } from "../../core/str.ts";
import { PyTuple, tuple } from "../../core/tuple.ts";
import type { PyType } from "../../core/type.ts";
import { typeName } from "../../core/type-of.ts";
import { callMethod, PyObject_GenericGetAttr } from "../../protocols/attribute.ts";
import { getBuffer, hasBuffer } from "../../protocols/buffer.ts";
import { compareWith } from "../../protocols/compare.ts";
import { clampIndex } from "../../protocols/slices.ts";
import { PyObject_HashNotImplemented } from "../define/inherit.ts";
import { defineType } from "../define/type.ts";
import { releaseOwnView } from "../memoryview/view.ts";
import { escapeText, quoteFor } from "../str/repr.ts";
import { bufferContent, collectBytes, copyOf, initialBytes, toByte } from "./convert.ts";
import { appendByte, appendContent, assignSlice, replaceContent, resize, splice } from "./edit.ts";
import { compareBytes } from "./raw.ts";
import { bytes_contains } from "./search.ts";
import {
  bytearray_getitem,
  bytearray_subscript,
  bytes_concat,
  bytes_iter,
  bytes_length,
  bytes_repeat,
  compareSequences,
  formatBytes,
  indexOfKey,
  operandToConcat,
  repeatBytes,
} from "./sequence.ts";

defineType(bytearrayType, (t) => {
  t.doc("Mutable bytes: from a buffer, from ints, from encoded text, or that many zeros.");

  t.slots({
    tp_new: PyType_GenericNew,
    tp_repr: bytearray_repr,
    tp_str: bytearray_repr,
    tp_hash: PyObject_HashNotImplemented,
    tp_getattro: PyObject_GenericGetAttr,
    tp_richcompare: bytearray_richcompare,
    tp_iter: bytes_iter,
    nb_remainder: bytearray_mod,
    mp_length: bytes_length,
    mp_subscript: bytearray_subscript,
    mp_ass_subscript: bytearray_ass_subscript,
    sq_length: bytes_length,
    sq_item: bytearray_getitem,
    sq_ass_item: bytearray_setitem,
    sq_contains: bytes_contains,
    sq_concat: bytes_concat,
    sq_repeat: bytes_repeat,
    sq_inplace_concat: bytearray_iconcat,
    sq_inplace_repeat: bytearray_irepeat,
    bf_getbuffer: bytearray_getbuffer,
  });

  t.onInit("bytearray(source=?, encoding: str = ?, errors: str = ?)", (self, source, encoding, errors) => {
    resize(self, 0);
    const initial = initialBytes("bytearray", source, encoding, errors);
    replaceContent(self, initial instanceof PyBytes ? copyOf(initial) : initial);
  });

  t.method("append(item, /)", "Add a byte at the end.", (self, item) => appendByte(self, toByte(item)));

  t.method(
    "extend(iterable_of_ints, /)",
    "Add the bytes of a buffer or an iterable at the end.",
    (self, source) => {
      const added = hasBuffer(source) ? bufferContent(source) : collectBytes(source, "bytearray");
      if (added === undefined) throw typeError(`can't extend bytearray with ${typeName(source)}`);
      appendContent(self, added);
    },
  );

  t.method("insert(index: ssize, item, /)", "Insert a byte before a position.", (self, index, item) => {
    const inserted = Uint8Array.of(toByte(item));
    splice(self, clampIndex(index, self.length), 0, inserted);
  });

  t.method("pop(index: ssize = -1, /)", "Remove the byte at a position and return it.", (self, index) => {
    if (index < -self.length || index >= self.length)
      throw indexError(self.length === 0 ? "pop from empty bytearray" : "pop index out of range");
    const position = clampIndex(index, self.length);
    const byte = bytearray_getitem(self, position);
    splice(self, position, 1);
    return byte;
  });

  t.method("remove(value, /)", "Remove the first byte with this value.", (self, value) => {
    const byte = toByte(value);
    const index = self.bytes.indexOf(byte);
    if (index < 0) throw valueError("value not found in bytearray");
    splice(self, index, 1);
  });

  t.method("clear()", "Remove every byte.", (self) => resize(self, 0));
  t.method("copy()", "A new bytearray of the same bytes.", (self) => new PyByteArray(copyOf(self)));
  t.method("reverse()", "Reverse the order in place.", (self) => void self.bytes.reverse());
  t.method("__release_buffer__(buffer, /)", "Release a view of this object.", releaseOwnView);
  t.method("__alloc__()", "How many bytes are allocated.", (self) => self.allocated);
  t.method("__sizeof__()", "The size in memory, in bytes.", (self) => self.type.basicsize + self.allocated);
  t.method("__reduce__()", "The state, for pickling.", (self) => reduce(self, 2));
  t.method("__reduce_ex__(proto: int = 0, /)", "The state, for pickling.", reduce);
});

function reduce(self: PyByteArray, protocol: number): Value {
  const state = callMethod(self, "__getstate__");
  const content = protocol < 3 ? [self.toText(), "latin-1"] : [new PyBytes(self.bytes.slice())];
  return new PyTuple([self.type, tuple(self.length === 0 ? [] : content), state]);
}

function PyType_GenericNew(type: PyType): Value {
  return type === bytearrayType ? new PyByteArray("") : instantiate(type, PyByteArray, "");
}

/** Unlike bytes, it escapes a single quote even between double ones. */
function bytearray_repr(self: PyByteArray): Value {
  const text = self.toText();
  const quote = quoteFor(text);
  return str(
    `${self.type.name.slice(self.type.name.lastIndexOf(".") + 1)}(b${quote}${escapeText(text, "'", true)}${quote})`,
  );
}

function bytearray_richcompare(self: PyByteArray, other: Value, op: CompareOp): Value {
  if (isExact(other, PyBytes) || isExact(other, PyByteArray)) return compareSequences(self, other, op);
  const view = hasBuffer(other) ? ignoring(Exc.Exception, () => getBuffer(other)) : undefined;
  return view === undefined ? NotImplemented : compareWith(compareBytes(self.bytes, view.bytes), 0, op);
}

function bytearray_mod(template: Value, values: Value): Value {
  return template instanceof PyByteArray ? formatBytes(template, values) : NotImplemented;
}

/** Converting the value may resize the bytearray, so the index is checked afterwards. */
function bytearray_setitem(self: PyByteArray, index: number, value: Value | undefined): void {
  const byte = value === undefined ? undefined : toByte(value);
  const position = index < 0 ? index + self.length : index;
  if (position < 0 || position >= self.length) throw indexError("bytearray index out of range");
  if (byte === undefined) splice(self, position, 1);
  else self.toMemory()[self.start + position] = byte;
}

function bytearray_ass_subscript(self: PyByteArray, key: Value, value: Value | undefined): void {
  if (key instanceof PySlice) assignSlice(self, key, value);
  else bytearray_setitem(self, indexOfKey(self, key), value);
}

function bytearray_iconcat(self: PyByteArray, other: Value): Value {
  appendContent(self, operandToConcat(self, other));
  return self;
}

function bytearray_irepeat(self: PyByteArray, count: number): Value {
  if (count !== 1) replaceContent(self, repeatBytes(self, count));
  return self;
}

function bytearray_getbuffer(self: PyByteArray): BufferView {
  return { bytes: self.bytes, readonly: false };
}
