// Plain operations on runs of bytes (see core/runs.ts).

import { type Content, TEXT_SIZE } from "../../core/bytes.ts";
import { reserveItems } from "../../core/limits.ts";
import { latin1Bytes, latin1Text, MAX_BYTES, newRun, SHORT_RUN } from "../../core/runs.ts";
import { latin1Write, type Writer } from "../../unicode/converters.ts";

export { allocateBytes, latin1Bytes, latin1Text, newRun, SHORT_RUN } from "../../core/runs.ts";

/** The same memory, with Node's methods. */
export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** The same memory, as a true Uint8Array. */
export function fromBuffer(buffer: Uint8Array): Uint8Array {
  return new Uint8Array(buffer.buffer, buffer.byteOffset, buffer.length);
}

export function copyBytes(
  target: Uint8Array,
  offset: number,
  source: Uint8Array,
  start: number,
  end: number,
): void {
  if (end - start > SHORT_RUN) target.set(source.subarray(start, end), offset);
  else for (let at = start; at < end; at++) target[offset + at - start] = source[at];
}

export function copyRange(bytes: Uint8Array, start: number, end: number): Uint8Array {
  const copy = newRun(Math.max(end - start, 0));
  copyBytes(copy, 0, bytes, start, end);
  return copy;
}

/** `source` must not overlap the target. */
export function writeBytes(target: Uint8Array, offset: number, source: Uint8Array): void {
  if (source.length > 16) target.set(source, offset);
  else for (let i = 0; i < source.length; i++) target[offset + i] = source[i];
}

export function writeContent(target: Uint8Array, offset: number, source: Content): void {
  if (typeof source !== "string") writeBytes(target, offset, source);
  else if (source.length > 24 && target.length > SHORT_RUN)
    latin1Write.call(target, source, offset, source.length);
  else for (let i = 0; i < source.length; i++) target[offset + i] = source.charCodeAt(i);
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

/** A copy of a part, in the form that is quickest to make. */
export function copyContent(bytes: Uint8Array, start: number, end: number): Content {
  return end - start > TEXT_SIZE ? copyRange(bytes, start, end) : latin1Text(bytes, start, end);
}

/** The first `byte` within `start..end`, or -1. */
export function indexOfByte(bytes: Uint8Array, byte: number, start: number, end: number): number {
  const nearby = Math.min(end, start + SHORT_RUN);
  for (let at = start; at < nearby; at++) if (bytes[at] === byte) return at;
  const found = nearby < end ? Buffer.prototype.indexOf.call(bytes.subarray(nearby, end), byte) : -1;
  return found < 0 ? -1 : nearby + found;
}

export function arrayOfBytes(bytes: Uint8Array, start: number): number[] {
  reserveItems(bytes.length - start);
  const items = new Array<number>(bytes.length - start);
  for (let i = 0; i < items.length; i++) items[i] = bytes[start + i];
  return items;
}

let scratch: Uint8Array | undefined;

/** What one of Node's writers makes of a text, given the most that it could come to. */
export function writtenBy(write: Writer, text: string, room: number): Content {
  scratch ??= new Uint8Array(TEXT_SIZE);
  const target = room > TEXT_SIZE ? newRun(room) : scratch;
  const size = write.call(target, text, 0, room);
  return target !== scratch && size === room ? target : copyContent(target, 0, size);
}

export function runOf(content: Content): Uint8Array {
  return typeof content === "string" ? latin1Bytes(content) : content;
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

  /** The array to put `extra` more bytes in, from `length` on. The caller then moves `length`. */
  room(extra: number): Uint8Array {
    this.reserve(extra);
    return this.bytes;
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
