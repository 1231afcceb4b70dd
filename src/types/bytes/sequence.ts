// The slots that bytes and bytearray share. Each result is of the same kind as its subject.

import { type Content, PyByteArray, PyBytes, TEXT_SIZE } from "../../core/bytes.ts";
import { indexError, memoryError, overflowError, typeError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { isExact, PyObject, type Value } from "../../core/object.ts";
import type { Sink } from "../../core/sink.ts";
import { PySlice } from "../../core/slice.ts";
import { CompareOp } from "../../core/slots.ts";
import { textValue } from "../../core/str.ts";
import { emptyTuple } from "../../core/tuple.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import { typeName } from "../../core/type-of.ts";
import { hasBuffer } from "../../protocols/buffer.ts";
import { compareWith } from "../../protocols/compare.ts";
import { hasIndex, toSsize } from "../../protocols/convert.ts";
import { clampIndex, sliceSpan } from "../../protocols/slices.ts";
import { appendText, cutText, endOfText, startOfText } from "../../unicode/long-text.ts";
import { unitAt } from "../../unicode/text.ts";
import { defineType } from "../define/type.ts";
import { formatPercent } from "../format/percent.ts";
import { definePositionIterator } from "../position-iterator.ts";
import { type ByteSequence, bufferContent, isByteSequence } from "./convert.ts";
import {
  arrayOfBytes,
  compareBytes,
  concatBytes,
  copyBytes,
  copyContent,
  copyRange,
  latin1Text,
  newRun,
  runOf,
  SHORT_RUN,
} from "./raw.ts";

/** Content that is held as text stays well within the length that V8 allows a string. */
export const LONGEST_TEXT = 2 ** 27;

/** An exact bytes or bytearray, as `model` is. */
export function like(model: ByteSequence, content: Content): ByteSequence {
  return isExact(model, PyBytes) || model instanceof PyBytes
    ? new PyBytes(content)
    : new PyByteArray(content);
}

/** A part of the sequence. The whole of an exact bytes is the object itself. */
export function rangeOf(self: ByteSequence, start: number, end: number): ByteSequence {
  const count = end - start;
  if (count === self.length && isExact(self, PyBytes)) return self;
  if (self.text !== undefined) return like(self, cutText(self.text, start, end));
  if (self instanceof PyByteArray)
    return new PyByteArray(copyContent(self.memory, self.start + start, self.start + end));
  const { bytes } = self;
  if (count <= SHORT_RUN) return new PyBytes(copyRange(bytes, start, end));
  // Only a good part of the memory may keep all of it alive.
  const isShared = 4 * count > bytes.buffer.byteLength;
  return new PyBytes(isShared ? bytes.subarray(start, end) : copyContent(bytes, start, end));
}

export function bytes_length(self: ByteSequence): number {
  return self.length;
}

export function bytes_item(self: PyBytes, index: number): Value {
  if (index < 0 || index >= self.length) throw indexError("index out of range");
  if (self.text === undefined) return self.bytes[index];
  if (index < self.length >> 1) return unitAt(startOfText(self.text, index + 1), index);
  const fromEnd = self.length - index;
  const end = endOfText(self.text, fromEnd);
  return unitAt(end, end.length - fromEnd);
}

export function bytearray_getitem(self: PyByteArray, index: number): Value {
  if (index < 0 || index >= self.length) throw indexError("bytearray index out of range");
  return self.toMemory()[self.start + index];
}

export function indexOfKey(self: ByteSequence, key: Value): number {
  if (typeof key === "number") return key;
  if (hasIndex(key)) return toSsize(key, Exc.IndexError);
  const kind = self instanceof PyBytes ? "byte" : "bytearray";
  throw typeError(`${kind} indices must be integers or slices, not ${typeName(key)}`);
}

function pickBytes(self: ByteSequence, slice: PySlice): ByteSequence {
  const { start, step, count } = sliceSpan(slice, () => self.length);
  if (step === 1) return rangeOf(self, start, start + count);
  const { bytes } = self;
  const picked = newRun(count);
  if (step === -1 && count > SHORT_RUN) {
    copyBytes(picked, 0, bytes, start - count + 1, start + 1);
    return like(self, picked.reverse());
  }
  for (let i = 0; i < count; i++) picked[i] = bytes[start + i * step];
  return like(self, picked);
}

/** `self[start:stop]`, for plain bounds. */
export function sliceBytes(self: ByteSequence, start: number, stop: number): ByteSequence {
  const from = clampIndex(start, self.length);
  return rangeOf(self, from, Math.max(from, clampIndex(stop, self.length)));
}

export function bytes_subscript(self: PyBytes, key: Value): Value {
  if (typeof key !== "number" && key instanceof PySlice) return pickBytes(self, key);
  const index = indexOfKey(self, key);
  return bytes_item(self, index < 0 ? index + self.length : index);
}

export function bytearray_subscript(self: PyByteArray, key: Value): Value {
  if (typeof key !== "number" && key instanceof PySlice) return pickBytes(self, key);
  const index = indexOfKey(self, key);
  return bytearray_getitem(self, index < 0 ? index + self.length : index);
}

export function operandToConcat(self: ByteSequence, other: Value): Content {
  if (isByteSequence(other) || hasBuffer(other)) return bufferContent(other);
  throw typeError(`can't concat ${typeName(other)} to ${typeName(self)}`);
}

/** Whether an operation that makes `size` bytes out of this sequence should do it with text. */
function suitsText(self: ByteSequence, size: number): boolean {
  return size <= (self.text === undefined ? TEXT_SIZE : LONGEST_TEXT);
}

export function bytes_concat(self: ByteSequence, other: Value): Value {
  const added = operandToConcat(self, other);
  const size = self.length + added.length;
  const areShortRuns = size <= SHORT_RUN && self.text === undefined && typeof added !== "string";
  if (areShortRuns || !suitsText(self, size)) return like(self, concatBytes(self.bytes, runOf(added)));
  const text =
    typeof added === "string" ? added : other instanceof PyBytes ? other.toText() : latin1Text(added);
  return like(self, appendText(self.toText(), text));
}

export function repeatBytes(self: ByteSequence, count: number): Content {
  const size = self.length * Math.max(count, 0);
  if (size <= TEXT_SIZE) return size === 0 ? "" : self.toText().repeat(count);
  const { bytes } = self;
  if (size >= 2 ** 63 && bytes.length > 1)
    throw self instanceof PyBytes ? overflowError("repeated bytes are too long") : memoryError();
  const repeated = newRun(size);
  if (bytes.length === 1) return repeated.fill(bytes[0]);
  repeated.set(bytes);
  for (let filled = bytes.length; filled < size; filled *= 2) repeated.copyWithin(filled, 0, filled);
  return repeated;
}

export function bytes_repeat(self: ByteSequence, count: number): Value {
  return count === 1 ? rangeOf(self, 0, self.length) : like(self, repeatBytes(self, count));
}

export function compareSequences(self: ByteSequence, other: ByteSequence, op: CompareOp): boolean {
  const isEquality = op === CompareOp.EQ || op === CompareOp.NE;
  if (isEquality && self.length !== other.length) return op === CompareOp.NE;
  const hasText = self.text !== undefined || other.text !== undefined;
  if (!hasText || self.length + other.length > TEXT_SIZE)
    return compareWith(compareBytes(self.bytes, other.bytes), 0, op);
  const left = self.toText();
  const right = other.toText();
  return isEquality ? (left === right) === (op === CompareOp.EQ) : compareWith(left, right, op);
}

export function formatBytes(template: ByteSequence, values: Value): Value {
  return like(template, textValue(formatPercent(template.toText(), values, true)));
}

class PyBytesIterator extends PyObject {
  index = 0;

  constructor(public source: ByteSequence | undefined) {
    super();
  }

  override next(): Value | undefined {
    const { source } = this;
    if (source !== undefined && this.index < source.length) return source.bytes[this.index++];
    this.source = undefined;
    return undefined;
  }

  override nextAfter(sink: Sink): Value | undefined {
    if (this.source !== undefined) {
      const { bytes } = this.source;
      let { index } = this;
      while (index < bytes.length && sink.take(bytes[index])) index++;
      this.index = index;
    }
    return this.next();
  }

  override takeRest(): Value[] | undefined {
    const { source, index } = this;
    if (source === undefined || index > source.length) return undefined;
    this.source = undefined;
    return arrayOfBytes(source.bytes, index);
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
