// `BytesIO`: a binary stream in memory (Modules/_io/bytesio.c).

import { PyByteArray, PyBytes, TEXT_SIZE } from "../../core/bytes.ts";
import { newError, overflowError, typeError, valueError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { hooks } from "../../core/hooks.ts";
import { instantiate } from "../../core/instantiate.ts";
import { isInt } from "../../core/int.ts";
import { PyList } from "../../core/list.ts";
import { isExact, PyObject, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { staticType } from "../../core/type.ts";
import { typeName } from "../../core/type-of.ts";
import { call1 } from "../../protocols/call.ts";
import { toSsize } from "../../protocols/convert.ts";
import { forEach } from "../../protocols/iteration.ts";
import { bufferContent } from "../../types/bytes/convert.ts";
import {
  allocateBytes,
  copyContent,
  copyRange,
  indexOfByte,
  SHORT_RUN,
  writeContent,
} from "../../types/bytes/raw.ts";
import { defineType } from "../../types/define/type.ts";
import { isExported } from "../../types/memoryview/exports.ts";
import { cutText } from "../../unicode/long-text.ts";
import { SEEK_CUR, SEEK_END, SEEK_SET } from "../os/descriptors.ts";
import {
  bufferedIOBaseType,
  closedFileError,
  NEWLINE,
  optionalSize,
  STREAM_FLAGS,
  writableBuffer,
} from "./base.ts";
import { packState, unpackState } from "./memory-state.ts";

const NO_BYTES = new Uint8Array(0);

export class PyBytesIO extends PyObject {
  /** The content is the first `size` bytes. Those after it are zero. */
  memory: Uint8Array = NO_BYTES;
  size = 0;
  position = 0;
  isClosed = false;
  /** The bytes object that has `memory` too, so that it must be copied before a change. */
  shared: PyBytes | undefined = undefined;
  /** What `getbuffer` made its views of. */
  exported: PyByteArray | undefined = undefined;

  checkOpen(): void {
    if (this.isClosed) throw closedFileError();
  }

  checkUnexported(): void {
    if (this.exported === undefined) return;
    if (isExported(this.exported))
      throw newError(Exc.BufferError, "Existing exports of data: object cannot be re-sized");
    this.exported = undefined;
  }

  /** Makes `memory` this stream's own, with room for `size` bytes. */
  reserve(size: number): void {
    if (size <= this.memory.length && this.shared === undefined) return;
    const memory = allocateBytes(Math.max(size, this.size + (this.size >> 1), 64));
    memory.set(this.size === this.memory.length ? this.memory : this.memory.subarray(0, this.size));
    this.memory = memory;
    this.shared = undefined;
  }

  replaceContent(content: Value): void {
    this.checkUnexported();
    this.memory = NO_BYTES;
    this.shared = undefined;
    this.size = this.position = 0;
    if (isExact(content, PyBytes)) {
      this.memory = content.bytes;
      this.size = content.bytes.length;
      this.shared = content;
    } else if (content !== None) {
      this.write(content);
    }
    this.position = 0;
  }

  write(data: Value): number {
    this.checkOpen();
    this.checkUnexported();
    const bytes = bufferContent(data);
    if (bytes.length === 0) return 0;
    const end = this.position + bytes.length;
    this.reserve(end);
    writeContent(this.memory, this.position, bytes);
    this.position = end;
    if (end > this.size) this.size = end;
    return bytes.length;
  }

  private endOfRead(limit: number): number {
    this.checkOpen();
    return Math.max(limit < 0 ? this.size : Math.min(this.position + limit, this.size), this.position);
  }

  private readTo(end: number): PyBytes {
    const start = this.position;
    this.position = end;
    if (end - start <= SHORT_RUN) return new PyBytes(copyRange(this.memory, start, end));
    return this.shared?.length === end - start
      ? this.shared
      : new PyBytes(copyContent(this.memory, start, end));
  }

  read(limit: number): PyBytes {
    return this.readTo(this.endOfRead(limit));
  }

  readLine(limit: number): PyBytes {
    const end = this.endOfRead(limit);
    const start = this.position;
    if (this.shared !== undefined && end === this.size && end <= TEXT_SIZE) {
      const text = this.shared.toText();
      this.position = text.indexOf("\n", start) + 1 || end;
      return new PyBytes(cutText(text, start, this.position));
    }
    const found = indexOfByte(this.memory, NEWLINE, start, end);
    this.position = found < 0 ? end : found + 1;
    return new PyBytes(copyContent(this.memory, start, this.position));
  }

  value(): PyBytes {
    this.checkOpen();
    return new PyBytes(copyContent(this.memory, 0, this.size));
  }
}

export const bytesIOType = staticType("_io.BytesIO", PyBytesIO, {
  base: bufferedIOBaseType,
  flags: STREAM_FLAGS,
  basicsize: 64,
});

function bytesio_iternext(self: PyBytesIO): Value | undefined {
  const line = self.readLine(-1);
  return line.length > 0 ? line : undefined;
}

function seek(self: PyBytesIO, offset: number, whence: number): number {
  self.checkOpen();
  if (whence === SEEK_SET && offset < 0) throw valueError(`negative seek value ${offset}`);
  if (whence < SEEK_SET || whence > SEEK_END)
    throw valueError(`invalid whence (${whence}, should be 0, 1 or 2)`);
  const position = offset + (whence === SEEK_CUR ? self.position : whence === SEEK_END ? self.size : 0);
  if (position > Number.MAX_SAFE_INTEGER) throw overflowError("new position too large");
  self.position = Math.max(position, 0);
  return self.position;
}

function truncate(self: PyBytesIO, limit: Value): number {
  const size = limit === None ? self.position : optionalSize(limit);
  self.checkOpen();
  self.checkUnexported();
  if (size < 0) throw valueError(`negative size value ${size}`);
  if (size < self.size) {
    self.reserve(0);
    self.memory.fill(0, size, self.size);
    self.size = size;
  }
  return size;
}

function readLines(self: PyBytesIO, hint: Value): PyList {
  self.checkOpen();
  if (hint !== None && !isInt(hint)) throw typeError(`integer argument expected, got '${typeName(hint)}'`);
  const limit = hint === None ? 0 : toSsize(hint);
  const end = limit > 0 ? Math.min(self.position + limit, self.size) : self.size;
  const lines = new PyList([]);
  while (self.position < end) lines.append(self.readLine(-1));
  return lines;
}

defineType(bytesIOType, (t) => {
  t.doc("A binary stream whose content is kept in memory.");
  // Closing a plain BytesIO has no effect to wait for, so it is made without its finaliser.
  t.slots({
    tp_new: (type) => (type === bytesIOType ? new PyBytesIO() : instantiate(type, PyBytesIO)),
    tp_iternext: bytesio_iternext,
  });
  t.onInit("BytesIO(initial_bytes=b'')", (self, content) => self.replaceContent(content));

  t.method("getvalue()", "The whole content.", (self) => self.value());
  t.method("getbuffer()", "A writable view of the content.", (self) => {
    self.checkOpen();
    self.reserve(0);
    self.exported ??= new PyByteArray(self.memory.subarray(0, self.size));
    return call1(hooks.builtins.get("memoryview") as Value, self.exported);
  });
  t.method("read(size=-1, /)", "Read up to a number of bytes.", (self, size) =>
    self.read(optionalSize(size)),
  );
  t.method("read1(size=-1, /)", "The same as read().", (self, size) => self.read(optionalSize(size)));
  t.method("readline(size=-1, /)", "Read one line.", (self, size) => self.readLine(optionalSize(size)));
  t.method("readlines(size=None, /)", "Read a list of lines.", readLines);
  t.method("readinto(buffer, /)", "Read into a buffer.", (self, buffer) => {
    const target = writableBuffer(buffer, "readinto");
    const { bytes } = self.read(target.length);
    target.set(bytes);
    return bytes.length;
  });
  t.method("write(b, /)", "Write bytes and return their number.", (self, data) => self.write(data));
  t.method("writelines(lines, /)", "Write each item, adding no separators.", (self, lines) => {
    self.checkOpen();
    forEach(lines, (line) => self.write(line));
  });
  t.method("seek(pos: ssize, whence: int = 0, /)", "Move to a position and return it.", seek);
  t.method("tell()", "The current position.", (self) => seek(self, 0, SEEK_CUR));
  t.method("truncate(size=None, /)", "Cut the content off at a size, or at the position.", truncate);
  t.method("flush()", "Do nothing.", (self) => self.checkOpen());
  t.method("close()", "Drop the content.", (self) => {
    self.checkUnexported();
    self.isClosed = true;
    self.memory = NO_BYTES;
    self.shared = undefined;
    self.size = 0;
  });
  for (const name of ["readable", "writable", "seekable"]) {
    t.method(`${name}()`, "True.", (self) => {
      self.checkOpen();
      return true;
    });
  }
  t.getset("closed", (self) => self.isClosed);
  t.method("__getstate__()", "The state, for pickling.", (self) => packState(self, [self.value()]));
  t.method("__setstate__(state, /)", "Restore a pickled state.", (self, state) =>
    unpackState(self, state, 3, ([content]) => {
      self.replaceContent(None);
      self.write(content);
    }),
  );
  t.method(
    "__sizeof__()",
    "The size in memory, in bytes.",
    (self) =>
      self.type.basicsize + (self.shared !== undefined || self.size === 0 ? 0 : 33 + self.memory.length),
  );
});
