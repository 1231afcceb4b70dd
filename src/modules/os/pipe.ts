// Pipes. Node cannot make one, so a pipe is a queue in memory until a child process needs an end of it.
// Then it becomes a FIFO, made by the `mkfifo` program and unlinked as soon as both ends are open.

import { type BigIntStats, closeSync, constants, mkdtempSync, openSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { OpenFile } from "./descriptors.ts";
import { osError, systemCall, unsupportedError } from "./errno.ts";
import { StreamFile } from "./host-file.ts";
import { nodeOs } from "./system.ts";
import { pause } from "./waiting.ts";

const { O_RDONLY, O_WRONLY, O_NONBLOCK, S_IFIFO } = constants;
const CAPACITY = 1 << 16;

class Pipe {
  readonly chunks: Uint8Array[] = [];
  size = 0;
  hasReader = true;
  hasWriter = true;
  fifo: { reader: StreamFile; writer: StreamFile } | undefined = undefined;

  becomeFifo(path: string): void {
    const reader = new StreamFile(openSync(path, O_RDONLY | O_NONBLOCK), true);
    const writer = new StreamFile(openSync(path, O_WRONLY | O_NONBLOCK), true);
    for (const chunk of this.chunks.splice(0)) writer.write(chunk);
    if (!this.hasReader) closeSync(reader.hostFd);
    if (!this.hasWriter) closeSync(writer.hostFd);
    this.size = 0;
    this.fifo = { reader, writer };
  }

  take(target: Uint8Array): number {
    let count = 0;
    while (count < target.length && this.chunks.length > 0) {
      const part = this.chunks[0].subarray(0, target.length - count);
      target.set(part, count);
      count += part.length;
      if (part.length === this.chunks[0].length) this.chunks.shift();
      else this.chunks[0] = this.chunks[0].subarray(part.length);
    }
    this.size -= count;
    return count;
  }

  put(chunk: Uint8Array): void {
    if (chunk.length > 0) this.chunks.push(chunk);
    this.size += chunk.length;
  }

  /** Moves what has arrived in the FIFO to the queue. */
  readAhead(): void {
    const chunk = new Uint8Array(CAPACITY);
    this.put(chunk.slice(0, this.fifo?.reader.tryRead(chunk) ?? 0));
  }
}

/**
 * `select` cannot tell that a FIFO is full, so it may send its caller into a write that waits for a
 * child, while the child waits for us to read. A waiting write therefore empties these.
 */
const watchedPipes = new Set<Pipe>();

export class PipeEnd extends OpenFile {
  constructor(
    readonly pipe: Pipe,
    private readonly isReader: boolean,
  ) {
    super();
  }

  tryRead(target: Uint8Array): number | undefined {
    const { pipe } = this;
    if (!this.isReader) throw osError("EBADF");
    if (pipe.size > 0 || target.length === 0) return pipe.take(target);
    if (pipe.fifo !== undefined) return pipe.fifo.reader.tryRead(target);
    return pipe.hasWriter ? undefined : 0;
  }

  tryWrite(source: Uint8Array): number | undefined {
    const { pipe } = this;
    if (this.isReader) throw osError("EBADF");
    if (pipe.fifo !== undefined) {
      const count = pipe.fifo.writer.tryWrite(source);
      if (count === undefined) for (const watched of watchedPipes) watched.readAhead();
      return count;
    }
    if (!pipe.hasReader) throw osError("EPIPE");
    const chunk = source.slice(0, CAPACITY - pipe.size);
    pipe.put(chunk);
    return chunk.length === 0 && source.length > 0 ? undefined : chunk.length;
  }

  override isReadable(): boolean {
    const { pipe } = this;
    if (!this.isReader) return false;
    if (pipe.fifo !== undefined) watchedPipes.add(pipe);
    return pipe.size > 0 || (pipe.fifo?.reader.isReadable() ?? !pipe.hasWriter);
  }

  override isWritable(): boolean {
    const { pipe } = this;
    return !this.isReader && (pipe.fifo !== undefined || pipe.size < CAPACITY || !pipe.hasReader);
  }

  close(): void {
    const { pipe } = this;
    pipe[this.isReader ? "hasReader" : "hasWriter"] = false;
    pipe.fifo?.[this.isReader ? "reader" : "writer"].close();
    if (this.isReader) watchedPipes.delete(pipe);
  }

  get hostFd(): number {
    const { fifo } = this.pipe;
    if (fifo === undefined) throw osError("EINVAL");
    return fifo[this.isReader ? "reader" : "writer"].hostFd;
  }

  stat(): BigIntStats {
    return Object.assign(statSync(__filename, { bigint: true }), {
      mode: BigInt(S_IFIFO | 0o600),
      size: 0n,
      blocks: 0n,
      ino: 0n,
      dev: 0n,
    });
  }
}

export function newPipe(): [reader: PipeEnd, writer: PipeEnd] {
  const pipe = new Pipe();
  return [new PipeEnd(pipe, true), new PipeEnd(pipe, false)];
}

export function makeFifos(paths: string[]): void {
  const { spawnSync } = require("node:child_process") as typeof import("node:child_process");
  const { status, stderr } = spawnSync("mkfifo", paths, {
    encoding: "utf8",
    env: { PATH: `${process.env.PATH}:/usr/bin:/bin` },
  });
  // Ctrl-C reaches the program too, and is no fault of its.
  if (status === null) pause(0.25);
  if (status !== 0)
    throw unsupportedError(stderr?.trim() || "pipes to other programs need the mkfifo program");
}

/** Turns the pipes among these files into FIFOs, which a child process can inherit. */
export function makePipesReal(files: (OpenFile | undefined)[]): void {
  const pipes = [
    ...new Set(files.flatMap((file) => (file instanceof PipeEnd && !file.pipe.fifo ? [file.pipe] : []))),
  ];
  if (pipes.length === 0) return;
  const folder = systemCall(() => mkdtempSync(join(nodeOs().tmpdir(), "pyglass-")));
  try {
    const paths = pipes.map((_, i) => join(folder, `${i}`));
    makeFifos(paths);
    for (const [i, pipe] of pipes.entries()) systemCall(() => pipe.becomeFifo(paths[i]));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
