// A file of the operating system's, through one of Node's descriptors.

import {
  type BigIntStats,
  closeSync,
  constants,
  fstatSync,
  openSync,
  readSync,
  type Stats,
  statSync,
  writeSync,
} from "node:fs";
import type { Value } from "../../core/object.ts";
import { addDescriptor, OpenFile, SEEK_CUR, SEEK_END, SEEK_SET, setDescriptor } from "./descriptors.ts";
import { attempt, errorNameOf, osError, systemCall } from "./errno.ts";
import type { NodePath } from "./paths.ts";
import { flushUnclosedFiles } from "./unclosed.ts";

const { O_RDONLY, O_WRONLY, O_RDWR, O_APPEND, O_NONBLOCK } = constants;
const CHUNK = 1 << 16;
const LARGEST_TRANSFER = 1 << 30;

/** Runs a read or a write, giving undefined if it would block. */
function transfer(action: () => number): number | undefined {
  try {
    return action();
  } catch (thrown) {
    const name = errorNameOf(thrown);
    if (name === "EAGAIN" || name === "EINTR") return undefined;
    throw name === undefined ? thrown : osError(name);
  }
}

abstract class HostFile extends OpenFile {
  constructor(readonly hostFd: number) {
    super();
  }

  stat(): BigIntStats {
    return systemCall(() => fstatSync(this.hostFd, { bigint: true }));
  }

  /** The standard descriptors stay Node's to the end, or its next file would take their number. */
  close(): void {
    if (this.hostFd > 2) systemCall(() => closeSync(this.hostFd));
  }

  protected readAt(target: Uint8Array, position: number | null, fd = this.hostFd): number | undefined {
    return transfer(() => readSync(fd, target, 0, Math.min(target.length, LARGEST_TRANSFER), position));
  }

  protected writeAt(source: Uint8Array, position: number | null): number | undefined {
    return transfer(() =>
      writeSync(this.hostFd, source, 0, Math.min(source.length, LARGEST_TRANSFER), position),
    );
  }
}

/** The system's own offset serves until the first seek. After that, each transfer names its position. */
class SeekableFile extends HostFile {
  private position = 0;
  private hasSought = false;
  /** Set when the system or another process has been writing at the end. */
  private isAtEnd = false;

  constructor(
    hostFd: number,
    private readonly flags: number,
    private readonly opened: Stats,
  ) {
    super(hostFd);
  }

  override get isRegular(): boolean {
    return this.opened.isFile();
  }

  override get isFolder(): boolean {
    return this.opened.isDirectory();
  }

  override get expectedBytes(): number {
    return this.opened.size - this.offset;
  }

  private get size(): number {
    return systemCall(() => fstatSync(this.hostFd)).size;
  }

  private get offset(): number {
    if (this.isAtEnd) this.position = this.size;
    this.isAtEnd = false;
    return this.position;
  }

  tryRead(target: Uint8Array): number | undefined {
    const count = this.readAt(target, this.hasSought ? this.offset : null);
    this.position += count ?? 0;
    return count;
  }

  tryWrite(source: Uint8Array): number | undefined {
    const appends = (this.flags & O_APPEND) !== 0;
    const count = this.writeAt(source, this.hasSought && !appends ? this.offset : null);
    this.position += count ?? 0;
    this.isAtEnd ||= appends;
    return count;
  }

  override seek(offset: number, whence: number): number {
    if (whence < SEEK_SET || whence > SEEK_END) throw osError("EINVAL");
    const current = this.offset;
    const target = offset + (whence === SEEK_CUR ? current : whence === SEEK_END ? this.size : 0);
    if (target < 0 || target > Number.MAX_SAFE_INTEGER) throw osError("EINVAL");
    this.hasSought ||= target !== current;
    this.position = target;
    return target;
  }

  /** A child uses the system's offset, so after a seek it gets the file opened anew and wound forward. */
  override lend(isInput: boolean): { fd: number; release?: () => void } {
    let left = this.offset;
    this.isAtEnd = true;
    if (!this.hasSought) return { fd: this.hostFd };
    const fd = systemCall(() => openSync(`/dev/fd/${this.hostFd}`, isInput ? O_RDONLY : O_RDWR));
    for (const scrap = new Uint8Array(CHUNK); left > 0;)
      left -= this.readAt(scrap.subarray(0, left), null, fd) || left;
    return { fd, release: () => closeSync(fd) };
  }
}

/** A pipe, a socket or a terminal. */
export class StreamFile extends HostFile {
  /** What `isReadable` had to read to find out; empty for the end of the file. */
  private ahead: Uint8Array | undefined = undefined;
  private readerFd: number | undefined = undefined;

  /** Unless `neverBlocks`, Node's descriptor may hold the thread in a read. */
  constructor(
    hostFd: number,
    private readonly neverBlocks: boolean,
  ) {
    super(hostFd);
  }

  /** On Linux a stream can be opened again without blocking, and nobody who shares it is affected. */
  private get reader(): number {
    if (this.readerFd === undefined && !this.neverBlocks && process.platform === "linux")
      this.readerFd = attempt(() => openSync(`/dev/fd/${this.hostFd}`, O_RDONLY | O_NONBLOCK));
    this.readerFd ??= this.hostFd;
    return this.readerFd;
  }

  tryRead(target: Uint8Array): number | undefined {
    const { ahead } = this;
    if (ahead === undefined) return this.readAt(target, null, this.reader);
    const count = Math.min(ahead.length, target.length);
    target.set(ahead.subarray(0, count));
    this.ahead = count < ahead.length ? ahead.subarray(count) : undefined;
    return count;
  }

  tryWrite(source: Uint8Array): number | undefined {
    return this.writeAt(source, null);
  }

  override isReadable(): boolean {
    if (this.ahead === undefined) {
      const chunk = new Uint8Array(CHUNK);
      const count = this.tryRead(chunk);
      if (count !== undefined) this.ahead = chunk.subarray(0, count);
    }
    return this.ahead !== undefined;
  }

  override get isTerminal(): boolean {
    return (
      this.stat().isCharacterDevice() &&
      (require("node:tty") as typeof import("node:tty")).isatty(this.hostFd)
    );
  }

  override close(): void {
    if (this.readerFd !== undefined && this.readerFd !== this.hostFd) closeSync(this.readerFd);
    super.close();
  }
}

/** Asking this first saves loading `node:tty`. */
function isNullDevice({ rdev }: Stats): boolean {
  return rdev === statSync("/dev/null", { throwIfNoEntry: false })?.rdev;
}

function adopt(hostFd: number, flags: number): OpenFile {
  const stats = fstatSync(hostFd);
  if (stats.isFile() || stats.isDirectory() || stats.isBlockDevice())
    return new SeekableFile(hostFd, flags, stats);
  const stream = new StreamFile(hostFd, (flags & O_NONBLOCK) !== 0);
  return stats.isCharacterDevice() && (isNullDevice(stats) || !stream.isTerminal)
    ? new SeekableFile(hostFd, flags, stats)
    : stream;
}

/** `open(2)`: gives a descriptor of Python's. */
export function openPath(path: NodePath, flags: number, mode: number, filename: Value): number {
  flushUnclosedFiles();
  const hostFd = systemCall(() => openSync(path, flags, mode), filename);
  const file = adopt(hostFd, flags);
  file.blocking = (flags & O_NONBLOCK) === 0;
  return addDescriptor(file);
}

export function adoptStandardDescriptors(): void {
  for (const fd of [0, 1, 2]) {
    const file = attempt(() => adopt(fd, fd === 0 ? O_RDONLY : O_WRONLY | O_APPEND));
    if (file !== undefined) setDescriptor(fd, file, true);
  }
}
