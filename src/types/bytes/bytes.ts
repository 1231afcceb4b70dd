// The bytes type (Objects/bytesobject.c). What it shares with bytearray is in methods.ts and sequence.ts.

import { bytesType, PyBytes } from "../../core/bytes.ts";
import { hashRegister, hashResult } from "../../core/hash.ts";
import { instantiate } from "../../core/instantiate.ts";
import { isExact, type Value } from "../../core/object.ts";
import { NotImplemented } from "../../core/singletons.ts";
import type { BufferView, CompareOp } from "../../core/slots.ts";
import { PyTuple } from "../../core/tuple.ts";
import { PyObject_GenericGetAttr } from "../../protocols/attribute.ts";
import { defineType } from "../define/type.ts";
import { hashBytes, hashText } from "../str/hash.ts";
import { quoteBytes } from "../str/repr.ts";
import { initialBytes } from "./convert.ts";
import { SHORT_RUN } from "./raw.ts";
import { bytes_contains } from "./search.ts";
import {
  bytes_concat,
  bytes_item,
  bytes_iter,
  bytes_length,
  bytes_repeat,
  bytes_subscript,
  compareSequences,
  formatBytes,
  rangeOf,
} from "./sequence.ts";

defineType(bytesType, (t) => {
  t.doc("Immutable bytes: from a buffer, from ints, from encoded text, or that many zeros.");

  t.slots({
    tp_repr: bytes_repr,
    tp_str: bytes_repr,
    tp_hash: bytes_hash,
    tp_getattro: PyObject_GenericGetAttr,
    tp_richcompare: bytes_richcompare,
    tp_iter: bytes_iter,
    nb_remainder: bytes_mod,
    mp_length: bytes_length,
    mp_subscript: bytes_subscript,
    sq_length: bytes_length,
    sq_item: bytes_item,
    sq_contains: bytes_contains,
    sq_concat: bytes_concat,
    sq_repeat: bytes_repeat,
    bf_getbuffer: bytes_buffer_getbuffer,
  });

  t.onNew("bytes(source=?, encoding: str = ?, errors: str = ?)", (type, source, encoding, errors) => {
    const initial = initialBytes("bytes", source, encoding, errors);
    if (!(initial instanceof PyBytes))
      return type === bytesType ? new PyBytes(initial) : instantiate(type, PyBytes, initial);
    return type === bytesType ? initial : instantiate(type, PyBytes, initial.bytes);
  });

  t.method("__bytes__()", "The value as exact bytes.", (self) => rangeOf(self, 0, self.length));
  t.method(
    "__getnewargs__()",
    "The arguments that rebuild it, for pickling.",
    (self) => new PyTuple([new PyBytes(self.bytes)]),
  );
});

function bytes_repr(self: PyBytes): Value {
  return quoteBytes(self.toText());
}

const longHashes = new WeakMap<PyBytes, { low: number; high: number }>();

function bytes_hash(self: PyBytes): number {
  // As in CPython, bytes hash as their Latin-1 text does.
  if (self.length <= SHORT_RUN) return self.text === undefined ? hashBytes(self.bytes) : hashText(self.text);
  const hash = longHashes.get(self) ?? { low: hashBytes(self.bytes), high: hashRegister.high };
  longHashes.set(self, hash);
  return hashResult(hash.high, hash.low);
}

function bytes_richcompare(self: PyBytes, other: Value, op: CompareOp): Value {
  return isExact(other, PyBytes) || other instanceof PyBytes
    ? compareSequences(self, other, op)
    : NotImplemented;
}

function bytes_mod(template: Value, values: Value): Value {
  return template instanceof PyBytes ? formatBytes(template, values) : NotImplemented;
}

function bytes_buffer_getbuffer(self: PyBytes): BufferView {
  return { bytes: self.bytes, readonly: true };
}
