// `_IOBase` and the three abstract kinds of stream (Modules/_io/iobase.c).

import { PyByteArray, PyBytes } from "../../core/bytes.ts";
import { PyMethodDescriptor } from "../../core/descriptors.ts";
import { PyDict } from "../../core/dict.ts";
import { asException, isError, newError, typeError, valueError } from "../../core/errors.ts";
import { Exc, type PyException } from "../../core/exception.ts";
import { hooks } from "../../core/hooks.ts";
import { instantiate } from "../../core/instantiate.ts";
import { PyList } from "../../core/list.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { pollNow } from "../../core/thread.ts";
import { PyTuple } from "../../core/tuple.ts";
import { type PyType, staticType, TypeFlag, typeType } from "../../core/type.ts";
import { typeName, typeOf } from "../../core/type-of.ts";
import { callMethod, getAttr, setAttr, tryGetAttr } from "../../protocols/attribute.ts";
import { call, call1 } from "../../protocols/call.ts";
import { isTrue } from "../../protocols/compare.ts";
import { hasIndex, toSsize } from "../../protocols/convert.ts";
import { forEach, getIter, toArray } from "../../protocols/iteration.ts";
import { length } from "../../protocols/sequence.ts";
import { allocateBytes, ByteWriter } from "../../types/bytes/raw.ts";
import { badArgument } from "../../types/define/converters.ts";
import { NativeFunction } from "../../types/define/native.ts";
import { defineType } from "../../types/define/type.ts";

export const DEFAULT_BUFFER_SIZE = 8192;
export const NEWLINE = 10;
export const STREAM_FLAGS = TypeFlag.BASETYPE | TypeFlag.HAVE_GC;

const flags = STREAM_FLAGS;
export const ioBaseType = staticType("_io._IOBase", PyObject, {
  flags,
  basicsize: 32,
  hasDict: true,
  hasWeakrefs: true,
});
export const rawIOBaseType = staticType("_io._RawIOBase", PyObject, { flags, base: ioBaseType });
export const bufferedIOBaseType = staticType("_io._BufferedIOBase", PyObject, { flags, base: ioBaseType });
export const textIOBaseType = staticType("_io._TextIOBase", PyObject, { flags, base: ioBaseType });

let unsupportedOperation: PyType | undefined;

/** It has two bases, so it is made as a class statement would make it. */
export function unsupportedOperationType(): PyType {
  if (unsupportedOperation === undefined) {
    const namespace = new PyDict();
    namespace.set("__module__", "io");
    const bases = new PyTuple([Exc.OSError, Exc.ValueError]);
    unsupportedOperation = call(typeType, ["UnsupportedOperation", bases, namespace]) as PyType;
  }
  return unsupportedOperation;
}

export function unsupported(message: string): PyException {
  return call1(unsupportedOperationType(), message) as PyException;
}

function refusing(operation: string): () => never {
  return () => {
    throw unsupported(operation);
  };
}

export function closedFileError(): PyException {
  return valueError("I/O operation on closed file.");
}

export function checkOpen(stream: Value): void {
  if (isTrue(tryGetAttr(stream, "closed") ?? false)) throw closedFileError();
}

export function checkAble(stream: Value, ability: "readable" | "writable" | "seekable"): true {
  if (callMethod(stream, ability) !== true) throw unsupported(`File or stream is not ${ability}.`);
  return true;
}

/** `_Py_convert_optional_to_ssize_t`: None is -1, which means "no limit". */
export function optionalSize(size: Value): number {
  if (size === None) return -1;
  if (!hasIndex(size)) throw typeError(`argument should be integer or None, not '${typeName(size)}'`);
  return toSsize(size);
}

export function writableBuffer(buffer: Value, method: string): Uint8Array {
  const view = typeOf(buffer).bf_getbuffer?.(buffer);
  if (view === undefined || view.readonly)
    throw badArgument(`${method}() argument`, "read-write bytes-like object", buffer);
  return view.bytes;
}

/** Calls a method again whenever a signal interrupts it. */
export function callRetrying(stream: Value, method: string, args: Value[] = []): Value {
  for (;;) {
    try {
      return callMethod(stream, method, args);
    } catch (thrown) {
      if (!isError(thrown, Exc.InterruptedError)) throw thrown;
      pollNow();
    }
  }
}

/** Runs both steps of a `close`, even if the first fails. A second failure has the first as its context. */
export function runBoth(first: () => void, second: () => void): void {
  try {
    first();
  } catch (thrown) {
    try {
      second();
    } catch (later) {
      const error = asException(later);
      if (error !== thrown) error.context = asException(thrown);
      throw error;
    }
    throw thrown;
  }
  second();
}

/** The lines that iteration gives, stopping once they add up to more than `hint`. */
export function readLines(stream: Value, hint: number): PyList {
  if (hint <= 0) return new PyList(toArray(stream));
  const lines = new PyList([]);
  const iterator = getIter(stream);
  for (let total = 0; total <= hint;) {
    const line = iterator.next();
    if (line === undefined) break;
    lines.append(line);
    total += length(line);
  }
  return lines;
}

export function refusePickling(self: Value): never {
  throw typeError(`cannot pickle '${typeOf(self).qualname}' instances`);
}

const CLOSED_MARK = "__IOBase_closed";

function isMarkedClosed(self: Value): boolean {
  return tryGetAttr(self, CLOSED_MARK) !== undefined;
}

export function closeBase(self: Value): void {
  if (isMarkedClosed(self)) return;
  runBoth(
    () => callMethod(self, "flush"),
    () => setAttr(self, CLOSED_MARK, true),
  );
}

function iobase_iter(self: Value): Value {
  checkOpen(self);
  return self;
}

export function iobase_iternext(self: Value): Value | undefined {
  const line = callMethod(self, "readline");
  return length(line) > 0 ? line : undefined;
}

export function iobase_finalize(self: Value): void {
  try {
    if (isTrue(getAttr(self, "closed"))) return;
    setAttr(self, "_finalizing", true);
    callMethod(self, "close");
  } catch (thrown) {
    if (getAttr(getAttr(hooks.importModule("sys"), "flags"), "dev_mode"))
      hooks.unraisable(asException(thrown), self);
  }
}

function bytesFrom(result: Value, method: string): Uint8Array {
  if (result instanceof PyBytes) return result.bytes;
  throw newError(Exc.OSError, `${method}() should have returned a bytes object, not '${typeName(result)}'`);
}

/** A line from any stream with `read`. `peek`, if it has one, saves reading a byte at a time. */
function readLine(self: Value, limit: number): PyBytes {
  const canPeek = tryGetAttr(self, "peek") !== undefined;
  const line = new ByteWriter();
  while (limit < 0 || line.length < limit) {
    const ahead = canPeek ? bytesFrom(callRetrying(self, "peek", [1]), "peek") : undefined;
    const wanted = ahead === undefined ? 1 : ahead.indexOf(NEWLINE) + 1 || ahead.length || 1;
    const size = limit < 0 ? wanted : Math.min(wanted, limit - line.length);
    const chunk = bytesFrom(callRetrying(self, "read", [size]), "read");
    line.write(chunk);
    if (chunk.length === 0 || chunk.at(-1) === NEWLINE) break;
  }
  return new PyBytes(line.finish());
}

defineType(ioBaseType, (t) => {
  t.doc("The base of all streams.");
  t.slots({
    tp_new: (type) => instantiate(type, PyObject),
    tp_iter: iobase_iter,
    tp_iternext: iobase_iternext,
    tp_finalize: iobase_finalize,
  });
  t.instanceDict();
  t.getset("closed", isMarkedClosed);
  t.method("close()", "Flush and close the stream, unless it is closed already.", closeBase);
  t.method("flush()", "Pass on whatever is buffered for writing.", (self) => {
    if (isMarkedClosed(self)) throw closedFileError();
  });
  t.method("seek(offset: index, whence: int = 0, /)", "Move to a position and return it.", refusing("seek"));
  t.method("tell()", "The current position.", (self) => callMethod(self, "seek", [0, 1]));
  t.method("truncate(size=None, /)", "Cut the stream off at a size.", refusing("truncate"));
  t.method("fileno()", "The file descriptor underneath.", refusing("fileno"));
  t.method("seekable()", "Whether the stream allows random access.", () => false);
  t.method("readable()", "Whether the stream can be read.", () => false);
  t.method("writable()", "Whether the stream can be written.", () => false);
  t.method("_checkClosed(*args)", "Raise ValueError if the stream is closed.", checkOpen);
  t.method("_checkSeekable(*args)", "Raise unless the stream is seekable.", (self) =>
    checkAble(self, "seekable"),
  );
  t.method("_checkReadable(*args)", "Raise unless the stream is readable.", (self) =>
    checkAble(self, "readable"),
  );
  t.method("_checkWritable(*args)", "Raise unless the stream is writable.", (self) =>
    checkAble(self, "writable"),
  );
  t.method("isatty()", "Whether the stream is a terminal.", (self) => {
    checkOpen(self);
    return false;
  });
  t.method("__enter__(*args)", "Return the stream.", iobase_iter);
  t.method("__exit__(*args)", "Close the stream.", (self) => callMethod(self, "close"));
  t.method("readline(size=-1, /)", "Read one line.", (self, size) => readLine(self, optionalSize(size)));
  t.method("readlines(hint=-1, /)", "Read a list of lines.", (self, hint) =>
    readLines(self, optionalSize(hint)),
  );
  t.method("writelines(lines, /)", "Write each item, adding no separators.", (self, lines) => {
    checkOpen(self);
    // The method of a built-in stream cannot change, so it is looked up once.
    const isFixed = self.dict === undefined && !self.type.hasFlag(TypeFlag.HEAPTYPE);
    const write = isFixed ? self.type.lookup("write") : undefined;
    if (write instanceof PyMethodDescriptor && write.native instanceof NativeFunction) {
      const { native } = write;
      forEach(lines, (line) => native.callShort(self, line, undefined));
    } else {
      forEach(lines, (line) => callRetrying(self, "write", [line]));
    }
  });
});

defineType(rawIOBaseType, (t) => {
  t.doc("The base of unbuffered binary streams.");
  t.method("read(size: ssize = -1, /)", "Read up to a number of bytes, with one call.", (self, size) => {
    if (size < 0) return callMethod(self, "readall");
    const target = new PyByteArray(allocateBytes(size));
    const result = callMethod(self, "readinto", [target]);
    if (result === None) return None;
    const count = toSsize(result, Exc.ValueError);
    if (count < 0 || count > target.bytes.length)
      throw valueError(`readinto returned ${count} outside buffer size ${size}`);
    return new PyBytes(target.bytes.slice(0, count));
  });
  t.method("readall()", "Read to the end.", (self) => readToEnd(self, DEFAULT_BUFFER_SIZE));
  for (const name of ["readinto", "write"]) {
    t.method(`${name}(*args)`, "For a subclass to define.", () => {
      throw newError(Exc.NotImplementedError);
    });
  }
});

/** Calls `read` until it gives nothing. None means that the stream would block before any byte. */
export function readToEnd(stream: Value, chunkSize?: number): Value {
  const all = new ByteWriter();
  for (;;) {
    const chunk = callRetrying(stream, "read", chunkSize === undefined ? [] : [chunkSize]);
    if (chunk === None) return all.length === 0 ? None : new PyBytes(all.finish());
    if (!(chunk instanceof PyBytes)) throw typeError("read() should return bytes");
    if (chunk.bytes.length === 0) return new PyBytes(all.finish());
    all.write(chunk.bytes);
  }
}

function readInto(self: Value, target: Uint8Array, method: string): number {
  const data = callMethod(self, method, [target.length]);
  if (!(data instanceof PyBytes)) throw typeError("read() should return bytes");
  const count = data.bytes.length;
  if (count > target.length)
    throw valueError(`read() returned too much data: ${target.length} bytes requested, ${count} returned`);
  target.set(data.bytes);
  return count;
}

defineType(bufferedIOBaseType, (t) => {
  t.doc("The base of buffered binary streams.");
  t.method("detach()", "Give up the raw stream and return it.", refusing("detach"));
  t.method("read(size: int = -1, /)", "Read up to a number of bytes.", refusing("read"));
  t.method("read1(size: int = -1, /)", "Read with at most one raw read.", refusing("read1"));
  t.method("write(b: buffer, /)", "Write bytes and return their number.", refusing("write"));
  t.method("readinto(buffer, /)", "Read into a buffer.", (self, buffer) =>
    readInto(self, writableBuffer(buffer, "readinto"), "read"),
  );
  t.method("readinto1(buffer, /)", "Read into a buffer, with at most one raw read.", (self, buffer) =>
    readInto(self, writableBuffer(buffer, "readinto1"), "read1"),
  );
});

defineType(textIOBaseType, (t) => {
  t.doc("The base of text streams.");
  t.method("detach()", "Give up the binary stream and return it.", refusing("detach"));
  t.method("read(size: int = -1, /)", "Read up to a number of characters.", refusing("read"));
  t.method("readline(size: int = -1, /)", "Read one line.", refusing("readline"));
  t.method("write(s: str, /)", "Write text and return its length.", refusing("write"));
  for (const name of ["encoding", "newlines", "errors"]) t.getset(name, () => None);
});
