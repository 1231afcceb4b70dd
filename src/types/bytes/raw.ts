// Plain operations on runs of bytes. A run is always a true Uint8Array, never a Node Buffer, whose
// `slice` does not copy.
//
// V8 keeps an array of up to 64 bytes inside its heap, and moves it out, slowly, when anything asks
// for its `buffer`, as `subarray` and Node's converters do. So short runs are handled by loops.

import { memoryError } from "../../core/errors.ts";
import { reserveMemory } from "../../core/memory.ts";
import { TextWriter } from "../../unicode/text-writer.ts";

export const SHORT_RUN = 64;
const MAX_BYTES = 2 ** 31 - 1;

export function allocateBytes(size: number): Uint8Array {
  if (size > MAX_BYTES) throw memoryError();
  reserveMemory(size);
  return new Uint8Array(size);
}

/** Memory outside V8's heap is slow to get, so runs of middling size are cut from a shared slab. */
const SLAB_SIZE = 16384;
let slab: ArrayBuffer | undefined;
let slabUsed = 0;

/** Like `allocateBytes`, but the run may be only a part of its `buffer`. */
export function newRun(size: number): Uint8Array {
  if (size <= SHORT_RUN || size > SLAB_SIZE / 4) return allocateBytes(size);
  if (slab === undefined || slabUsed + size > SLAB_SIZE) {
    slab = new ArrayBuffer(SLAB_SIZE);
    slabUsed = 0;
  }
  const run = new Uint8Array(slab, slabUsed, size);
  slabUsed += (size + 7) & ~7;
  return run;
}

/** The same memory, with Node's methods. */
export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** The same memory, as a true Uint8Array. */
export function fromBuffer(buffer: Uint8Array): Uint8Array {
  return new Uint8Array(buffer.buffer, buffer.byteOffset, buffer.length);
}

export function copyRange(bytes: Uint8Array, start: number, end: number): Uint8Array {
  const copy = newRun(Math.max(end - start, 0));
  if (copy.length > SHORT_RUN) copy.set(new Uint8Array(bytes.buffer, bytes.byteOffset + start, copy.length));
  else for (let i = 0; i < copy.length; i++) copy[i] = bytes[start + i];
  return copy;
}

/** `source` must not overlap the target. */
export function writeBytes(target: Uint8Array, offset: number, source: Uint8Array): void {
  if (source.length > 16) target.set(source, offset);
  else for (let i = 0; i < source.length; i++) target[offset + i] = source[i];
}

export function concatBytes(left: Uint8Array, right: Uint8Array): Uint8Array {
  const joined = newRun(left.length + right.length);
  writeBytes(joined, 0, left);
  writeBytes(joined, left.length, right);
  return joined;
}

/** Negative, zero or positive. */
export function compareBytes(left: Uint8Array, right: Uint8Array): number {
  const shorter = Math.min(left.length, right.length);
  if (shorter > SHORT_RUN) return Buffer.compare(left, right);
  for (let i = 0; i < shorter; i++) if (left[i] !== right[i]) return left[i] - right[i];
  return left.length - right.length;
}

const shortCopy = Buffer.allocUnsafeSlow(SHORT_RUN);

/** The text with one character for each byte. */
export function latin1Text(bytes: Uint8Array, start = 0, end = bytes.length): string {
  if (end - start > SHORT_RUN) return asBuffer(bytes).toString("latin1", start, end);
  if (end - start === 1) return String.fromCharCode(bytes[start]);
  if (bytes.length > 8 && bytes.length <= SHORT_RUN) {
    shortCopy.set(bytes);
    return shortCopy.toString("latin1", start, end);
  }
  const writer = new TextWriter();
  for (let i = start; i < end; i++) writer.pushUnit(bytes[i]);
  return writer.finish();
}

/** The inverse of `latin1Text`. No character may be above U+00FF. */
export function latin1Bytes(text: string): Uint8Array {
  const bytes = newRun(text.length);
  if (text.length > SHORT_RUN) asBuffer(bytes).write(text, "latin1");
  else for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** Collects output whose size is not known beforehand. */
export class ByteWriter {
  length = 0;
  private bytes: Uint8Array;

  constructor(expectedSize = SHORT_RUN) {
    this.bytes = newRun(expectedSize);
  }

  private reserve(extra: number): void {
    if (this.length + extra <= this.bytes.length) return;
    const larger = newRun(Math.max(this.length + extra, Math.min(2 * this.length, MAX_BYTES)));
    larger.set(this.bytes);
    this.bytes = larger;
  }

  push(byte: number): void {
    if (this.length === this.bytes.length) this.reserve(1);
    this.bytes[this.length++] = byte;
  }

  write(bytes: Uint8Array): void {
    this.reserve(bytes.length);
    writeBytes(this.bytes, this.length, bytes);
    this.length += bytes.length;
  }

  writeLatin1(text: string): void {
    for (let i = 0; i < text.length; i++) this.push(text.charCodeAt(i));
  }

  finish(): Uint8Array {
    return this.length === this.bytes.length ? this.bytes : copyRange(this.bytes, 0, this.length);
  }
}
