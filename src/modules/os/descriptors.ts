// File descriptors. Node has no `dup`, `dup2`, `lseek` or `pipe`, so Python's descriptors are numbers
// in a table of our own, each naming an `OpenFile`. That also keeps Node's own out of Python's reach.

import type { BigIntStats } from "node:fs";
import { osError } from "./errno.ts";
import { waitFor } from "./waiting.ts";

export const SEEK_SET = 0;
export const SEEK_CUR = 1;
export const SEEK_END = 2;

const MAX_DESCRIPTORS = 1 << 20;

/** An open file description, which several descriptors may share. */
export abstract class OpenFile {
  references = 0;
  blocking = true;

  /** How many bytes were read: 0 at the end, undefined if none have come yet. */
  abstract tryRead(target: Uint8Array): number | undefined;
  /** How many bytes were written, or undefined if there is no room yet. */
  abstract tryWrite(source: Uint8Array): number | undefined;
  abstract close(): void;
  /** The descriptor of Node's behind this file. */
  abstract get hostFd(): number;
  abstract stat(): BigIntStats;

  /** A descriptor of Node's for a child process to inherit. `release` is called once the child has it. */
  lend(_isInput: boolean): { fd: number; release?: () => void } {
    return { fd: this.hostFd };
  }

  /** Gives undefined only if the file is not blocking. So does `write`. */
  read(target: Uint8Array): number | undefined {
    return this.tryRead(target) ?? (this.blocking ? waitFor(() => this.tryRead(target)) : undefined);
  }

  write(source: Uint8Array): number | undefined {
    let written = this.tryWrite(source);
    if (!this.blocking || written === source.length) return written;
    // Signal handlers run during the wait, and could change the source.
    const copy = source.slice();
    while (written === undefined || written < copy.length) {
      const rest = copy.subarray(written);
      written = copy.length - rest.length + waitFor(() => this.tryWrite(rest));
    }
    return written;
  }

  seek(_offset: number, _whence: number): number {
    throw osError("ESPIPE");
  }

  /** Whether a read would return at once, as `select` reports it. */
  isReadable(): boolean {
    return true;
  }

  isWritable(): boolean {
    return true;
  }

  get isRegular(): boolean {
    return false;
  }

  /** A guess at how much is left to read. */
  get expectedBytes(): number {
    return 0;
  }

  get isFolder(): boolean {
    return false;
  }

  get isTerminal(): boolean {
    return false;
  }
}

interface Descriptor {
  readonly file: OpenFile;
  inheritable: boolean;
}

const table: (Descriptor | undefined)[] = [];

export function descriptorAt(fd: number): Descriptor {
  const descriptor = table[fd];
  if (descriptor === undefined) throw osError("EBADF");
  return descriptor;
}

export function fileAt(fd: number): OpenFile {
  return descriptorAt(fd).file;
}

export function tryFileAt(fd: number): OpenFile | undefined {
  return table[fd]?.file;
}

/** Gives the file the lowest free descriptor. */
export function addDescriptor(file: OpenFile): number {
  let fd = 0;
  while (table[fd] !== undefined) fd++;
  setDescriptor(fd, file, false);
  return fd;
}

/** Makes `fd` name the file, in place of any other. */
export function setDescriptor(fd: number, file: OpenFile, inheritable: boolean): void {
  if (fd < 0 || fd >= MAX_DESCRIPTORS) throw osError("EBADF");
  file.references++;
  if (table[fd] !== undefined) closeDescriptor(fd);
  table[fd] = { file, inheritable };
}

export function closeDescriptor(fd: number): void {
  const file = fileAt(fd);
  table[fd] = undefined;
  if (--file.references === 0) file.close();
}

export function openDescriptors(): number[] {
  return table.flatMap((descriptor, fd) => (descriptor === undefined ? [] : [fd]));
}
