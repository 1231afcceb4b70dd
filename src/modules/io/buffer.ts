// The buffering behind `BufferedReader`, `BufferedWriter` and `BufferedRandom` (Modules/_io/bufferedio.c).
//
// Bytes that were read ahead are `input[start..end]`; bytes that wait to be written are
// `output[0..pending]`. Only one of the two is ever non-empty.

import { type Content, PyByteArray, PyBytes } from "../../core/bytes.ts";
import { asException, causedBy, newError, runtimeError, typeError, valueError } from "../../core/errors.ts";
import { Exc, type PyException } from "../../core/exception.ts";
import { hooks } from "../../core/hooks.ts";
import { isExact, PyObject, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { poll } from "../../core/thread.ts";
import { callMethod, getAttr, tryGetAttr } from "../../protocols/attribute.ts";
import { call, call1 } from "../../protocols/call.ts";
import { isTrue } from "../../protocols/compare.ts";
import { toSsize } from "../../protocols/convert.ts";
import { reprText } from "../../protocols/text.ts";
import {
  allocateBytes,
  ByteWriter,
  concatBytes,
  copyContent,
  copyRange,
  indexOfByte,
  writeBytes,
} from "../../types/bytes/raw.ts";
import { type OpenFile, SEEK_CUR, SEEK_SET, tryFileAt } from "../os/descriptors.ts";
import { errorNumber } from "../os/errno.ts";
import { type PendingWriter, pendingWriters } from "../os/unclosed.ts";
import { callRetrying, DEFAULT_BUFFER_SIZE, NEWLINE, readToEnd } from "./base.ts";
import { PyFileIO } from "./file-io.ts";

const NO_BYTES = new Uint8Array(0);
/** A `read` of more than this allocates as the bytes arrive, since the stream may hold far fewer. */
const LARGEST_GUESS = 1 << 24;

function memoryViewOf(owner: Value): Value {
  return call1(hooks.builtins.get("memoryview") as Value, owner);
}

function wouldBlockError(written: number): PyException {
  return call(Exc.BlockingIOError, [
    errorNumber("EAGAIN"),
    "write could not complete without blocking",
    written,
  ]) as PyException;
}

function checkedCount(result: Value, method: string, limit: number): number | undefined {
  if (result === None) return undefined;
  let count: number;
  try {
    count = toSsize(result, Exc.ValueError);
  } catch (thrown) {
    throw causedBy(newError(Exc.OSError, `raw ${method}() failed`), asException(thrown));
  }
  if (count >= 0 && count <= limit) return count;
  throw newError(
    Exc.OSError,
    `raw ${method}() returned invalid length ${count} (should have been between 0 and ${limit})`,
  );
}

export class PyBuffered extends PyObject implements PendingWriter {
  /** Undefined before `__init__` and after `detach`. */
  attached: Value | undefined = undefined;
  /** `attached`, when it is exactly a FileIO and so needs no calls through Python. */
  fileIO: PyFileIO | undefined = undefined;
  isDetached = false;
  finalizing = false;
  capacity = 0;
  readable = false;
  writable = false;
  private input: Uint8Array = NO_BYTES;
  private start = 0;
  private end = 0;
  private output: Uint8Array = NO_BYTES;
  private pending = 0;
  private isWritingRaw = false;

  attach(raw: Value, capacity: number, readable: boolean, writable: boolean): void {
    if (capacity <= 0) throw valueError("buffer size must be strictly positive");
    // Many files are read in one go, and never need an input buffer.
    this.input = readable && capacity > DEFAULT_BUFFER_SIZE ? allocateBytes(capacity) : NO_BYTES;
    this.output = writable ? allocateBytes(capacity) : NO_BYTES;
    this.capacity = capacity;
    this.readable = readable;
    this.writable = writable;
    this.discard();
    this.fileIO = isExact(raw, PyFileIO) ? raw : undefined;
    this.attached = raw;
  }

  discard(): void {
    this.start = this.end = this.pending = 0;
    pendingWriters.delete(this);
  }

  get raw(): Value {
    if (this.attached !== undefined) return this.attached;
    throw valueError(
      this.isDetached ? "raw stream has been detached" : "I/O operation on uninitialized object",
    );
  }

  get isClosed(): boolean {
    return this.fileIO === undefined ? isTrue(getAttr(this.raw, "closed")) : this.fileIO.fd < 0;
  }

  /** What was read ahead can still be had after the raw stream has closed. */
  checkOpen(message: string): void {
    if (this.isClosed && this.start === this.end) throw valueError(message);
  }

  get destination(): OpenFile | undefined {
    return this.fileIO && tryFileAt(this.fileIO.fd);
  }

  private readRaw(target: Uint8Array): number | undefined {
    if (this.fileIO !== undefined) return this.fileIO.source.read(target);
    const result = callRetrying(this.raw, "readinto", [memoryViewOf(new PyByteArray(target))]);
    return checkedCount(result, "readinto", target.length);
  }

  private writeRaw(source: Uint8Array): number | undefined {
    if (this.isWritingRaw) throw runtimeError(`reentrant call inside ${reprText(this)}`);
    this.isWritingRaw = true;
    try {
      if (this.fileIO !== undefined) return this.fileIO.sink.write(source);
      return checkedCount(
        callRetrying(this.raw, "write", [memoryViewOf(new PyBytes(source.slice()))]),
        "write",
        source.length,
      );
    } finally {
      this.isWritingRaw = false;
    }
  }

  private rawPosition(method: "seek" | "tell", args: Value[]): number {
    const position = toSsize(callMethod(this.raw, method, args), Exc.ValueError);
    if (position < 0) throw newError(Exc.OSError, `Raw stream returned invalid position ${position}`);
    return position;
  }

  /** Replaces the used-up input with one raw read. */
  private fill(): number | undefined {
    this.drain();
    this.start = this.end = 0;
    if (this.input === NO_BYTES) this.input = allocateBytes(this.capacity);
    const count = this.readRaw(this.input);
    this.end = count ?? 0;
    return count;
  }

  private take(size: number): Uint8Array {
    const { start } = this;
    this.start = Math.min(start + size, this.end);
    return copyRange(this.input, start, this.start);
  }

  peek(): Uint8Array {
    if (this.start === this.end) this.fill();
    return copyRange(this.input, this.start, this.end);
  }

  /** Gives undefined, here and below, if the stream would block before any byte. */
  read(size: number): Uint8Array | undefined {
    if (size <= this.end - this.start) return this.take(size);
    const target = allocateBytes(Math.min(size, LARGEST_GUESS));
    const count = this.readInto(target, false);
    if (count === undefined) return undefined;
    if (count < target.length) return target.slice(0, count);
    if (count === size) return target;
    const all = new ByteWriter();
    for (let chunk: Uint8Array | undefined = target; chunk?.length;) {
      all.write(chunk);
      chunk = this.read(Math.min(size - all.length, LARGEST_GUESS));
    }
    return all.finish();
  }

  read1(size: number): Uint8Array {
    if (size === 0 || this.start < this.end) return this.take(size);
    this.drain();
    this.start = this.end = 0;
    const target = allocateBytes(size);
    const count = this.readRaw(target) ?? 0;
    return count < size ? target.slice(0, count) : target;
  }

  readInto(target: Uint8Array, once: boolean): number | undefined {
    let filled = 0;
    for (let mayRead = true; ; mayRead = !once) {
      const buffered = this.take(target.length - filled);
      writeBytes(target, filled, buffered);
      filled += buffered.length;
      const missing = target.length - filled;
      const isDirect = missing > this.capacity;
      if (missing === 0 || !mayRead || (once && filled > 0 && !isDirect)) return filled;
      this.drain();
      this.start = this.end = 0;
      const count = isDirect ? this.readRaw(target.subarray(filled)) : this.fill();
      if (!count) return filled > 0 ? filled : count;
      if (isDirect) filled += count;
    }
  }

  readAll(): Uint8Array | undefined {
    const buffered = this.take(Infinity);
    this.drain();
    this.start = this.end = 0;
    const rest = this.fileIO === undefined ? this.readAllRaw() : this.fileIO.readAll();
    return buffered.length === 0 ? rest : concatBytes(buffered, rest ?? NO_BYTES);
  }

  private readAllRaw(): Uint8Array | undefined {
    const { raw } = this;
    const rest = tryGetAttr(raw, "readall") === undefined ? readToEnd(raw) : callMethod(raw, "readall");
    if (rest !== None && !(rest instanceof PyBytes)) throw typeError("readall() should return bytes");
    return rest instanceof PyBytes ? rest.bytes : undefined;
  }

  readLine(limit: number): Content {
    let line: ByteWriter | undefined;
    for (let left = limit < 0 ? Infinity : limit; ; poll()) {
      const { input, start } = this;
      const stop = Math.min(this.end, start + left);
      const found = indexOfByte(input, NEWLINE, start, stop);
      this.start = found < 0 ? stop : found + 1;
      left -= this.start - start;
      const isComplete = found >= 0 || left === 0;
      if (isComplete && line === undefined) return copyContent(input, start, this.start);
      line ??= new ByteWriter();
      line.write(input.subarray(start, this.start));
      if (isComplete || !this.fill()) return line.finish();
    }
  }

  write(bytes: Uint8Array): number {
    if (this.end > 0) this.rewind();
    if (bytes.length <= this.capacity - this.pending) return this.store(bytes);
    let rest = bytes;
    let isBlocked = !this.tryDrain();
    while (!isBlocked && rest.length > this.capacity) {
      const count = this.writeRaw(rest);
      isBlocked = count === undefined;
      rest = rest.subarray(count);
    }
    const refused = rest.length - this.store(rest.subarray(0, this.capacity - this.pending));
    if (refused > 0) throw wouldBlockError(bytes.length - refused);
    return bytes.length;
  }

  private store(bytes: Uint8Array): number {
    if (this.pending === 0 && this.fileIO !== undefined) pendingWriters.add(this);
    writeBytes(this.output, this.pending, bytes);
    this.pending += bytes.length;
    return bytes.length;
  }

  /** Whether everything pending could be written without blocking. */
  private tryDrain(): boolean {
    while (this.pending > 0) {
      const count = this.writeRaw(this.output.subarray(0, this.pending));
      if (count === undefined) return false;
      this.output.copyWithin(0, count, this.pending);
      this.pending = Math.max(this.pending - count, 0);
    }
    pendingWriters.delete(this);
    return true;
  }

  drain(): void {
    if (this.pending > 0 && !this.tryDrain()) throw wouldBlockError(0);
  }

  /** Gives back what was read ahead, so that the raw stream stands where this one does. */
  rewind(): void {
    if (this.start < this.end) this.rawPosition("seek", [this.start - this.end, SEEK_CUR]);
    this.start = this.end = 0;
  }

  tell(): number {
    return Math.max(this.rawPosition("tell", []) + this.pending - (this.end - this.start), 0);
  }

  seek(offset: number, whence: number): number {
    if (this.start < this.end && (whence === SEEK_SET || whence === SEEK_CUR)) {
      const current = this.tell();
      const distance = whence === SEEK_SET ? offset - current : offset;
      if (distance >= -this.start && distance <= this.end - this.start) {
        this.start += distance;
        return current + distance;
      }
    }
    this.drain();
    const position = this.rawPosition("seek", [
      whence === SEEK_CUR ? offset - (this.end - this.start) : offset,
      whence,
    ]);
    this.start = this.end = 0;
    return position;
  }
}
