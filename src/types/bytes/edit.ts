// The operations that change a bytearray's length. Each keeps `allocated` as CPython's would be.

import type { PyByteArray } from "../../core/bytes.ts";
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
import { allocateBytes, writeBytes } from "./raw.ts";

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
  const { bytes, storage } = self;
  if (size === bytes.length) return;
  checkResizable(self);
  const offset = bytes.byteOffset + skipped;
  const fits =
    storage !== undefined &&
    offset + size <= storage.byteLength &&
    4 * (size + SMALLEST_STORAGE) > storage.byteLength;
  if (fits && bytes.buffer === storage) {
    self.bytes = new Uint8Array(storage, offset, size);
  } else {
    // Growing always copies here, so it leaves more room than CPython does.
    const memory = allocateBytes(size + Math.min(Math.max(size >> 1, SMALLEST_STORAGE), LARGEST_SPARE));
    memory.set(bytes.subarray(skipped, skipped + size));
    self.storage = memory.buffer as ArrayBuffer;
    self.bytes = memory.subarray(0, size);
  }
  self.allocated = nextAllocation(self.allocated, size);
}

/** Gives the bytearray a new run, which it takes over. */
export function replaceContent(self: PyByteArray, bytes: Uint8Array): void {
  if (bytes.length === 0 && self.bytes.length === 0) return;
  checkResizable(self);
  self.bytes = bytes;
  self.storage = undefined;
  self.allocated = nextAllocation(self.allocated, bytes.length);
}

export function appendBytes(self: PyByteArray, added: Uint8Array): void {
  const { length } = self.bytes;
  resize(self, length + added.length);
  writeBytes(self.bytes, length, added);
}

/** `self[start:start + count] = replacement`, which must not be the bytearray's own memory. */
export function splice(self: PyByteArray, start: number, count: number, replacement?: Uint8Array): void {
  const { length } = self.bytes;
  const growth = (replacement?.length ?? 0) - count;
  if (growth > 0) {
    resize(self, length + growth);
    self.bytes.copyWithin(start + count + growth, start + count, length);
  } else if (growth < 0) {
    checkResizable(self);
    // Removing from the front only moves the start, so that a bytearray makes a cheap queue.
    if (start > 0) self.bytes.copyWithin(start + count + growth, start + count);
    resize(self, length + growth, start === 0 ? -growth : 0);
  }
  if (replacement !== undefined) writeBytes(self.bytes, start, replacement);
}

function replacementBytes(value: Value): Uint8Array {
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
  const { start, step, count } = sliceSpan(slice, () => self.bytes.length);
  const { bytes } = self;
  if (step === 1) {
    splice(self, start, count, replacement);
  } else if (replacement === undefined || replacement.length === 0) {
    const isKept = (index: number) =>
      (index - start) % step !== 0 || (index - start) / step < 0 || (index - start) / step >= count;
    checkResizable(self);
    replaceContent(
      self,
      bytes.filter((_, index) => isKept(index)),
    );
  } else if (replacement.length === count) {
    for (let i = 0; i < count; i++) bytes[start + i * step] = replacement[i];
  } else {
    throw valueError(
      `attempt to assign bytes of size ${replacement.length} to extended slice of size ${count}`,
    );
  }
}
