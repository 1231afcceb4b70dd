// The functions of `posix` that take a file descriptor.

import { fchmodSync, fchownSync, fsyncSync, ftruncateSync } from "node:fs";
import { PyBytes } from "../../core/bytes.ts";
import { ignoring, newError, typeError, valueError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { isInt } from "../../core/int.ts";
import type { Value } from "../../core/object.ts";
import { PyTuple } from "../../core/tuple.ts";
import { tryGetAttr } from "../../protocols/attribute.ts";
import { getBuffer } from "../../protocols/buffer.ts";
import { call0 } from "../../protocols/call.ts";
import { itemsOf } from "../../protocols/iteration.ts";
import { allocateBytes } from "../../types/bytes/raw.ts";
import { CONVERTERS } from "../../types/define/converters.ts";
import type { ModuleBuilder } from "../../types/define/module.ts";
import { structSequence } from "../../types/struct-sequence.ts";
import { LOCALE_ENCODING } from "../startup/config.ts";
import {
  addDescriptor,
  closeDescriptor,
  descriptorAt,
  fileAt,
  openDescriptors,
  setDescriptor,
  tryFileAt,
} from "./descriptors.ts";
import { osError, systemCall } from "./errno.ts";
import { host } from "./host.ts";
import { newPipe } from "./pipe.ts";
import { toStatResult } from "./stat.ts";

const terminalSize = structSequence("os.terminal_size", "The size of a terminal, in characters.", [
  "columns",
  "lines",
]);

/** `PyObject_AsFileDescriptor`. */
export function toDescriptor(value: Value): number {
  const method = isInt(value) ? undefined : tryGetAttr(value, "fileno");
  const given = method === undefined ? value : call0(method);
  if (!isInt(given))
    throw typeError(
      method ? "fileno() returned a non-integer" : "argument must be an int, or have a fileno() method.",
    );
  const fd = CONVERTERS.int(given, "fd");
  if (fd < 0) throw valueError(`file descriptor cannot be a negative integer (${fd})`);
  return fd;
}

export function orWouldBlock(count: number | undefined): number {
  if (count === undefined) throw osError("EAGAIN");
  return count;
}

export function readBytes(fd: number, length: number): PyBytes {
  if (length < 0) throw osError("EINVAL");
  const bytes = allocateBytes(length);
  const count = orWouldBlock(fileAt(fd).read(bytes));
  return new PyBytes(count < length ? bytes.slice(0, count) : bytes);
}

function onHostFd(fd: number, action: (hostFd: number) => void): void {
  systemCall(() => action(fileAt(fd).hostFd));
}

function isTerminal(fd: number): boolean {
  return tryFileAt(fd)?.isTerminal ?? false;
}

export function defineDescriptorFunctions(m: ModuleBuilder): void {
  m.function("close(fd: int)", "Close a descriptor.", closeDescriptor);
  m.function(
    "closerange(fd_low: int, fd_high: int, /)",
    "Close every descriptor in a range.",
    (low, high) => {
      for (const fd of openDescriptors())
        if (fd >= low && fd < high) ignoring(Exc.OSError, () => closeDescriptor(fd));
    },
  );
  m.function("dup(fd: int, /)", "A second descriptor for the same file.", (fd) => addDescriptor(fileAt(fd)));
  m.function(
    "dup2(fd: int, fd2: int, inheritable: bool = True)",
    "Make fd2 name the same file as fd.",
    (fd, target, inheritable) => {
      setDescriptor(target, fileAt(fd), inheritable);
      return target;
    },
  );
  m.function(
    "pipe()",
    "The descriptors of a new pipe: for reading, and for writing.",
    () => new PyTuple(newPipe().map(addDescriptor)),
  );
  m.function("read(fd: int, length: ssize, /)", "Read up to a number of bytes.", readBytes);
  m.function("write(fd: int, data: buffer, /)", "Write bytes, and return how many went.", (fd, data) =>
    orWouldBlock(fileAt(fd).write(data)),
  );
  m.function(
    "readv(fd: int, buffers, /)",
    "Fill buffers in turn from one read, and return how many bytes came.",
    (fd, buffers) => {
      const targets = itemsOf(buffers).map(getBuffer);
      if (targets.some((target) => target.readonly))
        throw newError(Exc.BufferError, "Object is not writable.");
      const { bytes } = readBytes(
        fd,
        targets.reduce((size, target) => size + target.bytes.length, 0),
      );
      let rest = bytes;
      for (const target of targets) {
        target.bytes.set(rest.subarray(0, target.bytes.length));
        rest = rest.subarray(target.bytes.length);
      }
      return bytes.length;
    },
  );
  m.function(
    "writev(fd: int, buffers, /)",
    "Write buffers as one, and return how many bytes went.",
    (fd, buffers) =>
      orWouldBlock(fileAt(fd).write(Buffer.concat(itemsOf(buffers).map((item) => getBuffer(item).bytes)))),
  );
  m.function(
    "lseek(fd: int, position: ssize, whence: int, /)",
    "Move to a position and return it.",
    (fd, offset, whence) => fileAt(fd).seek(offset, whence),
  );

  m.function("fstat(fd: int)", "Facts about an open file.", (fd) => toStatResult(fileAt(fd).stat()));
  m.function("fchmod(fd: int, mode: int)", "Set an open file's permissions.", (fd, mode) =>
    onHostFd(fd, (own) => fchmodSync(own, mode & 0o7777)),
  );
  m.function(
    "fchown(fd: int, uid: ssize, gid: ssize)",
    "Set an open file's owner and group.",
    (fd, uid, gid) => onHostFd(fd, (own) => fchownSync(own, uid, gid)),
  );
  m.function("ftruncate(fd: int, length: ssize, /)", "Cut an open file off at a size.", (fd, length) => {
    if (length < 0) throw osError("EINVAL");
    onHostFd(fd, (own) => ftruncateSync(own, length));
  });
  for (const name of ["fsync", "fdatasync"])
    m.function(`${name}(fd)`, "Wait until a file is on the disk.", (fd) =>
      onHostFd(toDescriptor(fd), fsyncSync),
    );

  m.function(
    "get_inheritable(fd: int, /)",
    "Whether child processes get the descriptor.",
    (fd) => descriptorAt(fd).inheritable,
  );
  m.function(
    "set_inheritable(fd: int, inheritable: int, /)",
    "Set whether child processes get the descriptor.",
    (fd, inheritable) => {
      descriptorAt(fd).inheritable = inheritable !== 0;
    },
  );
  m.function("get_blocking(fd: int, /)", "Whether reads and writes wait.", (fd) => fileAt(fd).blocking);
  m.function(
    "set_blocking(fd: int, blocking: bool, /)",
    "Set whether reads and writes wait.",
    (fd, blocking) => {
      fileAt(fd).blocking = blocking;
    },
  );

  m.types(terminalSize.type);
  m.function("isatty(fd: int, /)", "Whether the descriptor is a terminal.", isTerminal);
  m.function("device_encoding(fd: int)", "A terminal's encoding, or None.", (fd) =>
    isTerminal(fd) ? LOCALE_ENCODING : undefined,
  );
  m.function("get_terminal_size(fd: int = 1, /)", "The size of a terminal.", (fd) => {
    if (!fileAt(fd).isTerminal) throw osError("ENOTTY");
    return terminalSize.make(systemCall(() => host.terminalSize(fileAt(fd).hostFd)));
  });
}
