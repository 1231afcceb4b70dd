// The operations that change a bytearray's length. Each keeps `allocated` as CPython's would be.

import { type Content, type PyByteArray, PyBytes } from "../../core/bytes.ts";
import { newError, typeError, valueError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import type { Value } from "../../core/object.ts";
import type { PySlice } from "../../core/slice.ts";
import { isStr } from "../../core/str.ts";
import { typeName } from "../../core/type-of.ts";
import { isNumber } from "../../protocols/convert.ts";
import { sliceSpan } from "../../protocols/slices.ts";
import { isExported } from "../memoryview/exports.ts";
import { collectBytes } from "./convert.ts";
import { copyBytes, newRun, runOf, writeContent } from "./raw.ts";

const SMALLEST_STORAGE = 128;
const LARGEST_SPARE = 2 ** 27;

function checkResizable(self: PyByteArray): void {
  if (isExported(self))
    throw newError(Exc.BufferError, "Existing exports of data: object cannot be re-sized");
}

/** `PyByteArray_Resize`'s bookkeeping. */
function nextAllocation(allocated: number, size: number): number {
  if (size < allocated) return size < allocated >> 1 ? size + 1 : allocated;
  return size <= allocated * 1.125 ? size + (size >> 3) + (size < 9 ? 3 : 6) : size + 1;
}

/** Keeps the bytes from `skipped` on, as many as fit. Any further ones hold nothing in particular. */
export function resize(self: PyByteArray, size: number, skipped = 0): void {
  if (size === self.length) return;
  if (self.exports > 0) checkResizable(self);
  const memory = self.toMemory();
  const start = self.start + skipped;
  if (start + size <= memory.length && 4 * (size + SMALLEST_STORAGE) > memory.length) {
    self.start = start;
  } else {
    // Growing always copies here, so it leaves more room than CPython does.
    self.memory = newRun(size + Math.min(Math.max(size >> 1, SMALLEST_STORAGE), LARGEST_SPARE));
    copyBytes(self.memory, 0, memory, start, start + Math.min(size, self.length - skipped));
    self.start = 0;
  }
  self.length = size;
  self.run = undefined;
  self.allocated = nextAllocation(self.allocated, size);
}

export function replaceContent(self: PyByteArray, content: Content): void {
  if (content.length === 0 && self.length === 0) return;
  checkResizable(self);
  self.hold(content);
  self.allocated = nextAllocation(self.allocated, content.length);
}

export function appendByte(self: PyByteArray, byte: number): void {
  resize(self, self.length + 1);
  self.memory[self.start + self.length - 1] = byte;
}

export function appendContent(self: PyByteArray, added: Content): void {
  const { length } = self;
  if (added.length === 0) return;
  resize(self, length + added.length);
  writeContent(self.memory, self.start + length, added);
}

/** `self[start:start + count] = replacement`, which must not be the bytearray's own memory. */
export function splice(self: PyByteArray, start: number, count: number, replacement?: Content): void {
  const { length } = self;
  const growth = (replacement?.length ?? 0) - count;
  const end = start + count;
  if (growth > 0) {
    resize(self, length + growth);
    moveWithin(self, end, length, growth);
  } else if (growth < 0) {
    checkResizable(self);
    // Removing from the front only moves the start, so that a bytearray makes a cheap queue.
    if (start > 0) moveWithin(self, end, length, growth);
    resize(self, length + growth, start === 0 ? -growth : 0);
  }
  if (replacement !== undefined) writeContent(self.toMemory(), self.start + start, replacement);
}

function moveWithin(self: PyByteArray, from: number, to: number, distance: number): void {
  const { start } = self;
  if (from < to) self.toMemory().copyWithin(start + from + distance, start + from, start + to);
}

function replacementBytes(value: Value): Content {
  if (value instanceof PyBytes) return value.text ?? value.bytes;
  if (isStr(value) || isNumber(value)) {
    throw typeError("can assign only bytes, buffers, or iterables of ints in range(0, 256)");
  }
  const bytes = collectBytes(value, "bytearray");
  if (bytes === undefined) throw typeError(`cannot convert '${typeName(value)}' object to bytearray`);
  return bytes;
}

/** `self[slice] = value`, or `del self[slice]` when `value` is undefined. */
export function assignSlice(self: PyByteArray, slice: PySlice, value: Value | undefined): void {
  const replacement = value === undefined ? undefined : replacementBytes(value);
  const { start, step, count } = sliceSpan(slice, () => self.length);
  if (step === 1) {
    splice(self, start, count, replacement);
  } else if (replacement === undefined || replacement.length === 0) {
    const isKept = (index: number) =>
      (index - start) % step !== 0 || (index - start) / step < 0 || (index - start) / step >= count;
    checkResizable(self);
    replaceContent(
      self,
      self.bytes.filter((_, index) => isKept(index)),
    );
  } else if (replacement.length === count) {
    const [target, source] = [self.bytes, runOf(replacement)];
    for (let i = 0; i < count; i++) target[start + i * step] = source[i];
  } else {
    throw valueError(
      `attempt to assign bytes of size ${replacement.length} to extended slice of size ${count}`,
    );
  }
}
