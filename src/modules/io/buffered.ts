// The buffered stream types (Modules/_io/bufferedio.c). The buffering itself is in buffer.ts.

import { PyBytes } from "../../core/bytes.ts";
import { ignoring, newError, runtimeError, valueError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { instantiate } from "../../core/instantiate.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { type StaticType, staticType, TypeFlag } from "../../core/type.ts";
import { typeName } from "../../core/type-of.ts";
import { callMethod, getAttr, tryGetAttr } from "../../protocols/attribute.ts";
import { isTrue } from "../../protocols/compare.ts";
import { toSsize } from "../../protocols/convert.ts";
import { reprText } from "../../protocols/text.ts";
import { defineType, type TypeBuilder } from "../../types/define/type.ts";
import {
  bufferedIOBaseType,
  checkAble,
  optionalSize,
  refusePickling,
  runBoth,
  STREAM_FLAGS,
  unsupported,
  writableBuffer,
} from "./base.ts";
import { PyBuffered } from "./buffer.ts";
import { FINALIZING_ACCESSORS, streamRepr } from "./file-io.ts";

class PyBufferedPair extends PyObject {
  reader: PyBuffered | undefined = undefined;
  writer: PyBuffered | undefined = undefined;
}

export class PyBufferedReader extends PyBuffered {}
export class PyBufferedWriter extends PyBuffered {}
export class PyBufferedRandom extends PyBuffered {}

const options = { base: bufferedIOBaseType, flags: STREAM_FLAGS, basicsize: 152 };
export const bufferedReaderType = staticType("_io.BufferedReader", PyBufferedReader, options);
export const bufferedWriterType = staticType("_io.BufferedWriter", PyBufferedWriter, options);
export const bufferedRandomType = staticType("_io.BufferedRandom", PyBufferedRandom, options);
export const bufferedPairType = staticType("_io.BufferedRWPair", PyBufferedPair, {
  ...options,
  basicsize: 48,
});

export function initBuffered(
  self: PyBuffered,
  raw: Value,
  size: number,
  readable: boolean,
  writable: boolean,
): PyBuffered {
  self.attached = self.fileIO = undefined;
  self.isDetached = false;
  if (readable && writable) checkAble(raw, "seekable");
  if (readable) checkAble(raw, "readable");
  if (writable) checkAble(raw, "writable");
  self.attach(raw, size, readable, writable);
  return self;
}

function buffered_repr(self: PyBuffered): Value {
  const name = ignoring(Exc.ValueError, () => tryGetAttr(self, "name"));
  if (name === undefined) return `<${self.type.name}>`;
  return streamRepr(self, () => `<${self.type.name} name=${reprText(name)}>`);
}

function readLine(self: PyBuffered, limit: number): PyBytes {
  self.checkOpen("readline of closed file");
  return new PyBytes(self.readLine(limit));
}

function buffered_iternext(self: PyBuffered): Value | undefined {
  const line = self.type.hasFlag(TypeFlag.HEAPTYPE) ? callMethod(self, "readline") : readLine(self, -1);
  if (!(line instanceof PyBytes))
    throw newError(Exc.OSError, `readline() should have returned a bytes object, not '${typeName(line)}'`);
  return line.length > 0 ? line : undefined;
}

function warnUnclosed(self: PyBuffered, source: Value): void {
  const raw = self.attached;
  if (raw !== undefined) ignoring(Exc.Exception, () => callMethod(raw, "_dealloc_warn", [source]));
}

function close(self: PyBuffered): void {
  if (self.isClosed) return;
  if (self.finalizing) warnUnclosed(self, self);
  runBoth(
    () => callMethod(self, "flush"),
    () => {
      self.discard();
      callMethod(self.raw, "close");
    },
  );
}

function flush(self: PyBuffered): void {
  self.checkOpen("flush of closed file");
  self.drain();
  self.rewind();
}

function defineCommon(t: TypeBuilder<PyBuffered>): void {
  const delegate = (name: string, doc: string) =>
    t.method(`${name}()`, doc, (self) => callMethod(self.raw, name));
  t.slots({ tp_new: (type) => instantiate(type, PyBuffered), tp_repr: buffered_repr });
  delegate("seekable", "Whether the raw stream allows random access.");
  delegate("fileno", "The raw stream's file descriptor.");
  delegate("isatty", "Whether the raw stream is a terminal.");
  t.method("close()", "Flush, and close the raw stream.", close);
  t.method("detach()", "Flush, give up the raw stream and return it.", (self) => {
    const { raw } = self;
    callMethod(self, "flush");
    self.attached = self.fileIO = undefined;
    self.isDetached = true;
    return raw;
  });
  t.method("tell()", "The current position.", (self) => self.tell());
  t.method(
    "seek(target, whence: int = 0, /)",
    "Move to a position and return it.",
    (self, target, whence) => {
      const { raw } = self;
      if (whence < 0 || whence > 2) throw valueError(`whence value ${whence} unsupported`);
      self.checkOpen("seek of closed file");
      checkAble(raw, "seekable");
      return self.seek(toSsize(target, Exc.ValueError), whence);
    },
  );
  t.method("truncate(pos=None, /)", "Cut the stream off at a size, or at the position.", (self, size) => {
    self.checkOpen("truncate of closed file");
    if (!self.writable) throw unsupported("truncate");
    flush(self);
    return callMethod(self.raw, "truncate", [size]);
  });
  t.method("_dealloc_warn(source, /)", "Warn that the stream was left open.", warnUnclosed);
  t.method(
    "__sizeof__()",
    "The size in memory, in bytes.",
    (self) => self.type.basicsize + (self.attached === undefined || self.isClosed ? 0 : self.capacity),
  );
  t.method("__reduce__()", "Refuse to be pickled.", refusePickling);
  t.method("__reduce_ex__(protocol, /)", "Refuse to be pickled.", refusePickling);
  for (const name of ["closed", "name", "mode"]) t.getset(name, (self) => getAttr(self.raw, name));
  t.member("raw", (self) => self.attached ?? None);
  t.member("_finalizing", ...FINALIZING_ACCESSORS);
}

function defineReading(t: TypeBuilder<PyBuffered>): void {
  t.slots({ tp_iternext: buffered_iternext });
  t.method("readable()", "Whether the raw stream can be read.", (self) => callMethod(self.raw, "readable"));
  t.method("read(size=-1, /)", "Read a number of bytes, or to the end.", (self, limit) => {
    const size = optionalSize(limit);
    if (size < -1) throw valueError("read length must be non-negative or -1");
    self.checkOpen("read of closed file");
    const bytes = size < 0 ? self.readAll() : self.read(size);
    return bytes && new PyBytes(bytes);
  });
  t.method("read1(size: ssize = -1, /)", "Read with at most one raw read.", (self, size) => {
    self.checkOpen("read of closed file");
    return new PyBytes(self.read1(size < 0 ? self.capacity : size));
  });
  t.method("peek(size: ssize = 0, /)", "Some of the next bytes, which stay unread.", (self) => {
    self.checkOpen("peek of closed file");
    return new PyBytes(self.peek());
  });
  t.method("readline(size=-1, /)", "Read one line.", (self, size) => readLine(self, optionalSize(size)));
  for (const name of ["readinto", "readinto1"]) {
    t.method(`${name}(buffer, /)`, "Read into a buffer.", (self, buffer) => {
      const target = writableBuffer(buffer, name);
      self.checkOpen("readinto of closed file");
      return self.readInto(target, name === "readinto1");
    });
  }
}

function defineWriting(t: TypeBuilder<PyBuffered>): void {
  t.method("writable()", "Whether the raw stream can be written.", (self) =>
    callMethod(self.raw, "writable"),
  );
  t.method("flush()", "Write what is buffered to the raw stream.", flush);
  t.method("write(buffer: buffer, /)", "Write bytes and return their number.", (self, bytes) => {
    if (self.isClosed) throw valueError("write to closed file");
    return self.write(bytes);
  });
}

function defineBuffered(
  type: StaticType<PyBuffered>,
  doc: string,
  readable: boolean,
  writable: boolean,
): void {
  defineType(type, (t) => {
    t.doc(doc);
    t.onInit(
      `${type.qualname}(raw, buffer_size: ssize = 8192)` as "_(raw, buffer_size: ssize = 8192)",
      (self, raw, size) => {
        initBuffered(self, raw, size, readable, writable);
      },
    );
    defineCommon(t);
    if (readable) defineReading(t);
    if (writable) defineWriting(t);
    else t.method("flush()", "Flush the raw stream.", (self) => callMethod(self.raw, "flush"));
  });
}

defineBuffered(bufferedReaderType, "A buffer over a readable raw stream.", true, false);
defineBuffered(bufferedWriterType, "A buffer over a writable raw stream.", false, true);
defineBuffered(
  bufferedRandomType,
  "A buffer over a seekable raw stream, for reading and writing.",
  true,
  true,
);

function forward(side: PyBuffered | undefined, name: string, args: Value[] = []): Value {
  if (side === undefined) throw valueError("I/O operation on uninitialized object");
  return callMethod(side, name, args);
}

defineType(bufferedPairType, (t) => {
  t.doc("One buffered stream made of a reader and a separate writer.");
  t.slots({ tp_new: (type) => instantiate(type, PyBufferedPair) });
  t.onInit("BufferedRWPair(reader, writer, buffer_size: ssize = 8192, /)", (self, reader, writer, size) => {
    checkAble(writer, "writable");
    self.reader = initBuffered(new PyBufferedReader(), reader, size, true, false);
    self.writer = initBuffered(new PyBufferedWriter(), writer, size, false, true);
  });
  for (const name of ["read", "peek", "read1", "readinto", "readinto1", "readable"])
    t.method(`${name}(*args)`, "As the reader does.", (self, args) => forward(self.reader, name, args));
  for (const name of ["write", "flush", "writable"])
    t.method(`${name}(*args)`, "As the writer does.", (self, args) => forward(self.writer, name, args));
  t.method("close()", "Close both sides.", (self) =>
    runBoth(
      () => forward(self.writer, "close"),
      () => forward(self.reader, "close"),
    ),
  );
  t.method(
    "isatty()",
    "Whether either side is a terminal.",
    (self) => isTrue(forward(self.writer, "isatty")) || forward(self.reader, "isatty"),
  );
  t.getset("closed", (self) => {
    if (self.writer === undefined) throw runtimeError("the BufferedRWPair object is being garbage-collected");
    return getAttr(self.writer, "closed");
  });
});
