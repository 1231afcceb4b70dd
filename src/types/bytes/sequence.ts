// The slots that bytes and bytearray share. Each result is of the same kind as its subject.

import { PyByteArray, PyBytes } from "../../core/bytes.ts";
import { indexError, memoryError, overflowError, typeError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { isExact, PyObject, type Value } from "../../core/object.ts";
import { PySlice } from "../../core/slice.ts";
import { textValue } from "../../core/str.ts";
import { emptyTuple } from "../../core/tuple.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import { typeName } from "../../core/type-of.ts";
import { getBuffer, hasBuffer } from "../../protocols/buffer.ts";
import { hasIndex, toSsize } from "../../protocols/convert.ts";
import { type Span, sliceSpan } from "../../protocols/slices.ts";
import { defineType } from "../define/type.ts";
import { formatPercent } from "../format/percent.ts";
import { definePositionIterator } from "../position-iterator.ts";
import type { ByteSequence } from "./convert.ts";
import { concatBytes, copyRange, latin1Bytes, latin1Text, newRun } from "./raw.ts";

/** An exact bytes or bytearray, as `model` is, that takes the run over. */
export function like(model: ByteSequence, bytes: Uint8Array): ByteSequence {
  return model instanceof PyBytes ? new PyBytes(bytes) : new PyByteArray(bytes);
}

/** A part of the sequence. The whole of an exact bytes is the object itself. */
export function rangeOf(self: ByteSequence, start: number, end: number): ByteSequence {
  if (end - start === self.bytes.length && isExact(self, PyBytes)) return self;
  return like(self, copyRange(self.bytes, start, end));
}

export function bytes_length(self: ByteSequence): number {
  return self.bytes.length;
}

export function bytes_item(self: ByteSequence, index: number): Value {
  if (index >= 0 && index < self.bytes.length) return self.bytes[index];
  throw indexError(self instanceof PyBytes ? "index out of range" : "bytearray index out of range");
}

export function indexOfKey(self: ByteSequence, key: Value): number {
  if (hasIndex(key)) return toSsize(key, Exc.IndexError);
  const kind = self instanceof PyBytes ? "byte" : "bytearray";
  throw typeError(`${kind} indices must be integers or slices, not ${typeName(key)}`);
}

function pickBytes(self: ByteSequence, { start, step, count }: Span): ByteSequence {
  if (step === 1) return rangeOf(self, start, start + count);
  const { bytes } = self;
  const picked = new Uint8Array(count);
  for (let i = 0; i < count; i++) picked[i] = bytes[start + i * step];
  return like(self, picked);
}

export function bytes_subscript(self: ByteSequence, key: Value): Value {
  if (key instanceof PySlice)
    return pickBytes(
      self,
      sliceSpan(key, () => self.bytes.length),
    );
  const index = indexOfKey(self, key);
  return bytes_item(self, index < 0 ? index + self.bytes.length : index);
}

export function operandToConcat(self: ByteSequence, other: Value): Uint8Array {
  if (other instanceof PyBytes) return other.bytes;
  if (!hasBuffer(other)) throw typeError(`can't concat ${typeName(other)} to ${typeName(self)}`);
  return getBuffer(other).bytes;
}

export function bytes_concat(self: ByteSequence, other: Value): Value {
  return like(self, concatBytes(self.bytes, operandToConcat(self, other)));
}

export function repeatBytes(self: ByteSequence, count: number): Uint8Array {
  const { bytes } = self;
  const size = bytes.length * Math.max(count, 0);
  if (size >= 2 ** 63 && bytes.length > 1)
    throw self instanceof PyBytes ? overflowError("repeated bytes are too long") : memoryError();
  const repeated = newRun(size);
  if (bytes.length === 1) return repeated.fill(bytes[0]);
  if (size > 0) repeated.set(bytes);
  for (let filled = bytes.length; filled < size; filled *= 2) repeated.copyWithin(filled, 0, filled);
  return repeated;
}

export function bytes_repeat(self: ByteSequence, count: number): Value {
  return count === 1 ? rangeOf(self, 0, self.bytes.length) : like(self, repeatBytes(self, count));
}

export function formatBytes(template: ByteSequence, values: Value): Value {
  return like(template, latin1Bytes(textValue(formatPercent(latin1Text(template.bytes), values, true))));
}

class PyBytesIterator extends PyObject {
  index = 0;

  constructor(public source: ByteSequence | undefined) {
    super();
  }

  override next(): Value | undefined {
    const { source } = this;
    if (source !== undefined && this.index < source.bytes.length) return source.bytes[this.index++];
    this.source = undefined;
    return undefined;
  }
}

class PyByteArrayIterator extends PyBytesIterator {}

export function bytes_iter(self: ByteSequence): Value {
  return self instanceof PyBytes ? new PyBytesIterator(self) : new PyByteArrayIterator(self);
}

const options = { flags: TypeFlag.HAVE_GC, basicsize: 32 };
for (const type of [
  staticType("bytes_iterator", PyBytesIterator, options),
  staticType("bytearray_iterator", PyByteArrayIterator, options),
]) {
  defineType(type, (t) => definePositionIterator(t, bytes_length, emptyTuple));
}
