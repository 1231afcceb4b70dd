// Where a pickle's bytes go. From protocol 4 on they are cut into frames, so that a reader can fetch many at once.

import { PyBytes } from "../../core/bytes.ts";
import type { Value } from "../../core/object.ts";
import { call1 } from "../../protocols/call.ts";
import { ByteWriter } from "../../types/bytes/raw.ts";
import { Pickled } from "./format.ts";

const FRAME_TARGET = 64 * 1024;
const SMALLEST_FRAME = 4;

function writeUnsigned(writer: ByteWriter, value: number, width: number): void {
  for (let i = 0; i < width; i++) writer.push(i < 4 ? (value >> (8 * i)) & 0xff : 0);
}

export class PickleOutput {
  isFramed = false;
  private frame = new ByteWriter();
  private committed = new ByteWriter();

  /** `write` is a file's method. Without one, everything is kept until `finish`. */
  constructor(private readonly write: Value | undefined) {}

  op(opcode: Pickled): void {
    this.frame.push(opcode);
  }

  /** An opcode with a little-endian operand of `width` bytes. */
  opWith(opcode: Pickled, operand: number, width: number): void {
    this.frame.push(opcode);
    writeUnsigned(this.frame, operand, width);
  }

  /** An opcode with a line of Latin-1 text. */
  line(opcode: Pickled, text: string): void {
    this.frame.push(opcode);
    this.frame.writeLatin1(`${text}\n`);
  }

  raw(bytes: Uint8Array): void {
    this.frame.write(bytes);
  }

  /** An opcode, a length and that many bytes. A large payload stands outside any frame. */
  counted(opcode: Pickled, width: number, payload: Uint8Array): void {
    if (payload.length < FRAME_TARGET) {
      this.opWith(opcode, payload.length, width);
      this.raw(payload);
      return;
    }
    this.commit();
    this.committed.push(opcode);
    writeUnsigned(this.committed, payload.length, width);
    this.flush();
    if (this.write === undefined) this.committed.write(payload);
    else call1(this.write, new PyBytes(payload.slice()));
  }

  /** `counted` for short ASCII text, which needs no encoding. */
  countedAscii(opcode: Pickled, width: number, text: string): void {
    this.opWith(opcode, text.length, width);
    this.frame.writeLatin1(text);
  }

  /** Call this between opcodes, where a frame may end. */
  boundary(): void {
    if (!this.isFramed || this.frame.length < FRAME_TARGET) return;
    this.commit();
    this.flush();
  }

  commit(): void {
    if (this.isFramed && this.frame.length >= SMALLEST_FRAME) {
      this.committed.push(Pickled.FRAME);
      writeUnsigned(this.committed, this.frame.length, 8);
    }
    this.committed.write(this.frame.finish());
    this.frame = new ByteWriter();
  }

  private flush(): void {
    if (this.write === undefined) return;
    const chunk = new PyBytes(this.committed.finish());
    this.committed = new ByteWriter();
    call1(this.write, chunk);
  }

  /** Gives what has not gone to a file. */
  finish(): PyBytes {
    this.commit();
    this.flush();
    return new PyBytes(this.committed.finish());
  }
}
