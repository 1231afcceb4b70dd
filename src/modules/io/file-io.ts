// `FileIO`: unbuffered reading and writing of a file descriptor (Modules/_io/fileio.c).

import { constants, ftruncateSync } from "node:fs";
import { PyBytes } from "../../core/bytes.ts";
import { asException, ignoring, newError, runtimeError, typeError, valueError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { hooks } from "../../core/hooks.ts";
import { instantiate } from "../../core/instantiate.ts";
import { isInt } from "../../core/int.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { str } from "../../core/str.ts";
import { staticType } from "../../core/type.ts";
import { setAttr, tryGetAttr } from "../../protocols/attribute.ts";
import { call2 } from "../../protocols/call.ts";
import { isTrue } from "../../protocols/compare.ts";
import { hasIndex, toSsize } from "../../protocols/convert.ts";
import { guardedRepr, reprText } from "../../protocols/text.ts";
import { allocateBytes, concatBytes } from "../../types/bytes/raw.ts";
import { CONVERTERS } from "../../types/define/converters.ts";
import { defineType } from "../../types/define/type.ts";
import { closeDescriptor, fileAt, type OpenFile, SEEK_CUR, SEEK_END } from "../os/descriptors.ts";
import { osError, systemCall } from "../os/errno.ts";
import { openPath } from "../os/host-file.ts";
import { fspath, nodePath } from "../os/paths.ts";
import { audit } from "../sys/audit.ts";
import {
  closeBase,
  DEFAULT_BUFFER_SIZE,
  iobase_finalize,
  optionalSize,
  rawIOBaseType,
  refusePickling,
  runBoth,
  STREAM_FLAGS,
  unsupported,
  writableBuffer,
} from "./base.ts";

const { O_RDONLY, O_WRONLY, O_RDWR, O_CREAT, O_EXCL, O_TRUNC, O_APPEND } = constants;
const CREATION_FLAGS: Record<string, number> = {
  r: 0,
  w: O_CREAT | O_TRUNC,
  x: O_CREAT | O_EXCL,
  a: O_CREAT | O_APPEND,
};

export class PyFileIO extends PyObject {
  /** -1 once closed. */
  fd = -1;
  /** The letter of the mode: r, w, x or a. */
  purpose = "w";
  readable = false;
  writable = false;
  closefd = true;
  finalizing = false;

  checkOpen(): void {
    if (this.fd < 0) throw valueError("I/O operation on closed file");
  }

  get file(): OpenFile {
    this.checkOpen();
    return fileAt(this.fd);
  }

  get source(): OpenFile {
    this.checkOpen();
    if (!this.readable) throw unsupported("File not open for reading");
    return this.file;
  }

  get sink(): OpenFile {
    this.checkOpen();
    if (!this.writable) throw unsupported("File not open for writing");
    return this.file;
  }

  get mode(): string {
    const isUpdating = this.readable && this.writable;
    return `${isUpdating && this.purpose === "w" ? "r" : this.purpose}b${isUpdating ? "+" : ""}`;
  }

  /** Gives undefined if the file would block before any byte. */
  readAll(): Uint8Array | undefined {
    const { file } = this;
    const expected = file.expectedBytes;
    // The extra byte lets the read that finds the end happen without growing.
    let bytes = allocateBytes(expected > 0 ? expected + 1 : DEFAULT_BUFFER_SIZE);
    for (let size = 0; ;) {
      if (size === bytes.length) bytes = concatBytes(bytes, allocateBytes(size));
      const count = file.read(bytes.subarray(size));
      if (count === undefined && size === 0) return undefined;
      if (!count) return size + 1 === bytes.length ? bytes.subarray(0, size) : bytes.slice(0, size);
      size += count;
    }
  }

  release(): void {
    const { fd } = this;
    this.fd = -1;
    if (fd >= 0 && this.closefd) closeDescriptor(fd);
  }
}

export const fileIOType = staticType("_io.FileIO", PyFileIO, {
  base: rawIOBaseType,
  flags: STREAM_FLAGS,
  basicsize: 48,
});

/** Records the mode, and gives the flags to open with. */
function applyMode(self: PyFileIO, mode: string): number {
  if (/[^rwxab+]/.test(mode)) throw valueError(`invalid mode: ${mode}`);
  const purpose = mode.replace(/[b+]/g, "");
  if (purpose.length !== 1 || mode.indexOf("+") !== mode.lastIndexOf("+"))
    throw valueError("Must have exactly one of create/read/write/append mode and at most one plus");
  const isUpdating = mode.includes("+");
  self.purpose = purpose;
  self.readable = isUpdating || purpose === "r";
  self.writable = isUpdating || purpose !== "r";
  return CREATION_FLAGS[purpose] | (isUpdating ? O_RDWR : self.readable ? O_RDONLY : O_WRONLY);
}

function callOpener(opener: Value, name: Value, flags: number): number {
  const result = call2(opener, name, flags);
  if (!isInt(result)) throw typeError("expected integer from opener");
  const fd = CONVERTERS.int(result, "");
  if (fd < 0) throw valueError(`opener returned ${fd}`);
  return fd;
}

export function initFileIO(self: PyFileIO, name: Value, mode: string, closefd: boolean, opener: Value): void {
  self.release();
  const given = hasIndex(name) ? ignoring(Exc.OverflowError, () => CONVERTERS.int(name, "")) : undefined;
  if (given !== undefined && given < 0) throw valueError("negative file descriptor");
  const path = given === undefined ? nodePath(fspath(name)) : undefined;
  const flags = applyMode(self, mode);
  audit("open", [name, mode, flags]);
  if (path !== undefined && !closefd) throw valueError("Cannot use closefd=False with file name");
  self.closefd = closefd;
  if (path === undefined) self.fd = given as number;
  else self.fd = opener === None ? openPath(path, flags, 0o666, name) : callOpener(opener, name, flags);
  try {
    const { file } = self;
    if (file.isFolder) throw osError("EISDIR", name);
    setAttr(self, "name", name);
    if (self.purpose === "a" && file.isRegular) file.seek(0, SEEK_END);
  } catch (thrown) {
    if (path !== undefined) ignoring(Exc.OSError, () => self.release());
    self.fd = -1;
    throw thrown;
  }
}

/** The repr of a stream whose `name` could lead back to it. */
export function streamRepr(self: PyObject, show: () => string): Value {
  const shown = guardedRepr(self, "", show);
  if (shown === "") throw runtimeError(`reentrant call inside ${self.type.name}.__repr__`);
  return shown;
}

function fileio_repr(self: PyFileIO): Value {
  if (self.fd < 0) return "<_io.FileIO [closed]>";
  const name = tryGetAttr(self, "name");
  const details = `mode='${self.mode}' closefd=${self.closefd ? "True" : "False"}`;
  if (name === undefined) return str(`<_io.FileIO fd=${self.fd} ${details}>`);
  return streamRepr(self, () => `<_io.FileIO name=${reprText(name)} ${details}>`);
}

function warnUnclosed(self: PyFileIO, source: Value): void {
  try {
    if (self.fd >= 0 && self.closefd) hooks.warn(Exc.ResourceWarning, `unclosed file ${reprText(source)}`);
  } catch (thrown) {
    hooks.unraisable(asException(thrown), self);
  }
}

/** `_finalizing`, which the finaliser sets so that `close` can warn. */
export const FINALIZING_ACCESSORS = [
  (self: { finalizing: boolean }) => self.finalizing,
  (self: { finalizing: boolean }, value: Value | undefined) => {
    if (value === undefined) throw newError(Exc.TypeError, "can't delete numeric/char attribute");
    self.finalizing = isTrue(value);
  },
] as const;

function readAll(self: PyFileIO): Value {
  const bytes = self.readAll();
  return bytes === undefined ? None : new PyBytes(bytes);
}

function fileio_finalize(self: PyFileIO): void {
  iobase_finalize(self);
}
/** A file that is closed, or whose descriptor is borrowed, has nothing to release. */
fileio_finalize.isSpent = (self: PyFileIO) => self.type === fileIOType && (self.fd < 0 || !self.closefd);

defineType(fileIOType, (t) => {
  t.doc("A file opened by name or descriptor, read and written without a buffer.");
  t.slots({
    tp_new: (type) => instantiate(type, PyFileIO),
    tp_repr: fileio_repr,
    tp_finalize: fileio_finalize,
  });
  t.onInit("FileIO(file, mode: str = 'r', closefd: bool = True, opener=None)", initFileIO);

  t.method("read(size=-1, /)", "Read up to a number of bytes, with one system call.", (self, limit) => {
    const size = optionalSize(limit);
    const { source } = self;
    if (size < 0) return readAll(self);
    const bytes = allocateBytes(size);
    const count = source.read(bytes);
    return count === undefined ? None : new PyBytes(count < size ? bytes.slice(0, count) : bytes);
  });
  t.method("readall()", "Read to the end.", readAll);
  t.method("readinto(buffer, /)", "Read into a buffer.", (self, buffer) => {
    const target = writableBuffer(buffer, "readinto");
    return self.source.read(target);
  });
  t.method("write(b: buffer, /)", "Write bytes and return how many went.", (self, bytes) =>
    self.sink.write(bytes),
  );
  t.method("seek(pos, whence: int = 0, /)", "Move to a position and return it.", (self, position, whence) =>
    self.file.seek(toSsize(position), whence),
  );
  t.method("tell()", "The current position.", (self) => self.file.seek(0, SEEK_CUR));
  t.method("truncate(size=None, /)", "Cut the file off at a size, or at the position.", (self, limit) => {
    const { sink } = self;
    const size = limit === None ? sink.seek(0, SEEK_CUR) : toSsize(limit);
    if (size < 0 || !sink.isRegular) throw osError("EINVAL");
    systemCall(() => ftruncateSync(sink.hostFd, size));
    return size;
  });
  t.method("close()", "Close the file, unless it is closed already.", (self) =>
    runBoth(
      () => closeBase(self),
      () => {
        if (self.finalizing) warnUnclosed(self, self);
        self.release();
      },
    ),
  );

  const query = (name: string, doc: string, answer: (self: PyFileIO) => Value) =>
    t.method(`${name}()`, doc, (self) => {
      self.checkOpen();
      return answer(self);
    });
  query("fileno", "The file descriptor.", (self) => self.fd);
  query("readable", "Whether the file was opened for reading.", (self) => self.readable);
  query("writable", "Whether the file was opened for writing.", (self) => self.writable);
  query(
    "seekable",
    "Whether the file allows random access.",
    (self) => ignoring(Exc.OSError, () => self.file.seek(0, SEEK_CUR)) !== undefined,
  );
  query(
    "isatty",
    "Whether the file is a terminal.",
    (self) => ignoring(Exc.OSError, () => self.file.isTerminal) ?? false,
  );

  t.method("_dealloc_warn(source, /)", "Warn that the file was left open.", warnUnclosed);
  t.method("__reduce__()", "Refuse to be pickled.", refusePickling);
  t.method("__reduce_ex__(protocol, /)", "Refuse to be pickled.", refusePickling);
  t.getset("closed", (self) => self.fd < 0);
  t.getset("closefd", (self) => self.closefd);
  t.getset("mode", (self) => self.mode);
  t.member("_blksize", (self) => Number(self.file.stat().blksize));
  t.member("_finalizing", ...FINALIZING_ACCESSORS);
});
