// Where a pickle's bytes come from: memory, or a file that is never read past the pickle's end.

import { newError, overflowError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import type { Value } from "../../core/object.ts";
import { type Str, str } from "../../core/str.ts";
import { getBuffer } from "../../protocols/buffer.ts";
import { call0, call1 } from "../../protocols/call.ts";
import { SSIZE_MAX } from "../../protocols/convert.ts";
import { latin1Text } from "../../types/bytes/raw.ts";
import { decodeUtf8 } from "../../types/codecs/utf-8.ts";
import { doubleView, type Pickled, unpicklingError } from "./format.ts";

const truncated = () => unpicklingError("pickle data was truncated");

export class PickleInput {
  private at = 0;

  /** `bytes` is what has been fetched: all of the pickle, or the latest frame from the file. */
  constructor(
    private bytes: Uint8Array,
    private readonly file?: { read: Value; readline: Value },
  ) {}

  /** Whether `count` bytes are at hand, after asking the file for them if need be. */
  private fetch(count: number): boolean {
    if (count <= this.bytes.length - this.at) return true;
    if (this.file === undefined) return false;
    this.bytes = getBuffer(call1(this.file.read, count)).bytes;
    this.at = 0;
    return count <= this.bytes.length;
  }

  require(count: number): void {
    if (!this.fetch(count)) throw truncated();
  }

  opcode(): Pickled {
    if (this.at >= this.bytes.length && !this.fetch(1)) throw newError(Exc.EOFError, "Ran out of input");
    return this.bytes[this.at++];
  }

  byte(): number {
    if (this.at >= this.bytes.length) this.require(1);
    return this.bytes[this.at++];
  }

  /** A little-endian number. */
  unsigned(width: number): number {
    this.require(width);
    let value = 0;
    for (let i = width - 1; i >= 0; i--) value = value * 256 + this.bytes[this.at + i];
    this.at += width;
    return value;
  }

  /** A count of bytes, for the opcode called `name`. */
  size(width: number, name: string): number {
    const size = this.unsigned(width);
    if (size >= 2 ** 63) throw overflowError(`${name} exceeds system's maximum size of ${SSIZE_MAX} bytes`);
    if (size > Number.MAX_SAFE_INTEGER) throw truncated();
    return size;
  }

  /** A view of the input: copy what you keep. */
  take(count: number): Uint8Array {
    this.require(count);
    this.at += count;
    return this.bytes.subarray(this.at - count, this.at);
  }

  double(): number {
    this.require(8);
    const { bytes, at } = this;
    for (let i = 0; i < 8; i += 4)
      doubleView.setInt32(
        i,
        (bytes[at + i] << 24) | (bytes[at + i + 1] << 16) | (bytes[at + i + 2] << 8) | bytes[at + i + 3],
      );
    this.at += 8;
    return doubleView.getFloat64(0);
  }

  utf8(count: number): Str {
    this.require(count);
    const { bytes, at } = this;
    for (let i = at; i < at + count; i++)
      if (bytes[i] > 127) return str(decodeUtf8(this.take(count), "surrogatepass"));
    this.at += count;
    return latin1Text(bytes, at, at + count);
  }

  /** A line, without its newline. */
  line(mayBeEmpty = false): Uint8Array {
    if (this.bytes.indexOf(10, this.at) < 0 && this.file !== undefined) {
      this.bytes = getBuffer(call0(this.file.readline)).bytes;
      this.at = 0;
    }
    const size = this.bytes.indexOf(10, this.at) - this.at;
    if (size < (mayBeEmpty ? 0 : 1)) throw truncated();
    return this.take(size + 1).subarray(0, size);
  }
}
