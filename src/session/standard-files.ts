// Descriptors 1 and 2 in a kernel: what Python or a child process writes to them shows in the cell.

import { type BigIntStats, fstatSync, openSync, readSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { StringDecoder } from "node:string_decoder";
import { OpenFile } from "../modules/os/descriptors.ts";
import { osError } from "../modules/os/errno.ts";
import { newId } from "./ids.ts";
import type { OutboxWriter } from "./thread/outbox.ts";
import type { StreamName } from "./thread/protocol.ts";

const CHUNK = 1 << 16;

export class CellOutput extends OpenFile {
  private readonly decoder = new StringDecoder();
  /** An unlinked file for children to write to. Unlike a pipe, it cannot stall them between cells. */
  private spool: { fd: number; position: number; chunk: Buffer } | undefined;
  /** Whether a child may be writing. Looking costs a system call, so most cells do not. */
  isLent = false;

  constructor(
    readonly name: StreamName,
    private readonly outbox: OutboxWriter,
  ) {
    super();
  }

  print(text: string): void {
    if (this.isLent) this.collect();
    this.outbox.print(this.name, text);
  }

  /** Shows what children have written since the last look. */
  collect(): void {
    const { spool } = this;
    if (spool === undefined) return;
    for (const { size } = fstatSync(spool.fd); spool.position < size;) {
      const count = readSync(spool.fd, spool.chunk, 0, CHUNK, spool.position);
      if (count === 0) return;
      spool.position += count;
      this.outbox.print(this.name, this.decoder.write(spool.chunk.subarray(0, count)));
    }
  }

  override lend(): { fd: number } {
    if (this.spool === undefined) {
      const path = join(tmpdir(), `pyglass-${newId()}`);
      this.spool = { fd: openSync(path, "ax+", 0o600), position: 0, chunk: Buffer.alloc(CHUNK) };
      rmSync(path);
    }
    this.isLent = true;
    return this.spool;
  }

  tryWrite(source: Uint8Array): number {
    this.print(this.decoder.write(Buffer.from(source)));
    return source.length;
  }

  tryRead(): never {
    throw osError("EBADF");
  }

  override isReadable(): boolean {
    return false;
  }

  /** The session's own streams go on using the file. */
  close(): void {}

  get hostFd(): number {
    return this.name === "stdout" ? 1 : 2;
  }

  stat(): BigIntStats {
    return fstatSync(this.hostFd, { bigint: true });
  }
}
