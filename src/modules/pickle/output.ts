// Where a pickle's bytes go. From protocol 4 on they are cut into frames, so that a reader can fetch many at once.

import { emptyBytes, PyBytes } from "../../core/bytes.ts";
import type { Value } from "../../core/object.ts";
import { call1 } from "../../protocols/call.ts";
import { allocateBytes, copyRange, writeBytes } from "../../types/bytes/raw.ts";
import { unitAt, unitCount } from "../../unicode/text.ts";
import { doubleView, Pickled } from "./format.ts";

const FRAME_TARGET = 64 * 1024;
const SMALLEST_FRAME = 4;

/** A FRAME opcode and its length. */
const FRAME_HEADER = 9;
const MAX_SPARE_SIZE = 4 * FRAME_TARGET;
const NO_FRAME = -1;

/** What the latest pickle was written in. One that starts while another is under way makes its own. */
let spare: Uint8Array | undefined;

export class PickleOutput {
  private bytes = emptyBytes.bytes;
  private length = 0;
  /** Where room has been left for the header of the open frame. */
  private frameStart = NO_FRAME;

  /** `write` is a file's method. Without one, everything is kept until `finish`. */
  constructor(private readonly write: Value | undefined) {}

  /** Adds so many bytes, to be filled in, and gives the position of the first. */
  private extend(count: number): number {
    const { length } = this;
    if (length + count > this.bytes.length) this.grow(length + count);
    this.length = length + count;
    return length;
  }

  private grow(size: number): void {
    const old = this.bytes;
    if (spare !== undefined && spare.length >= size) {
      this.bytes = spare;
      spare = undefined;
    } else this.bytes = allocateBytes(size + Math.min(size + 1024, 2 ** 28));
    writeBytes(this.bytes, 0, old);
  }

  private setUnsigned(at: number, value: number, width: number): void {
    for (let i = 0; i < width; i++) this.bytes[at + i] = i < 4 ? value >> (8 * i) : 0;
  }

  op(opcode: Pickled): void {
    const at = this.extend(1);
    this.bytes[at] = opcode;
  }

  /** An opcode with a little-endian operand of `width` bytes. */
  opWith(opcode: Pickled, operand: number, width: number): void {
    const at = this.extend(1 + width);
    this.bytes[at] = opcode;
    this.setUnsigned(at + 1, operand, width);
  }

  double(value: number): void {
    const at = this.extend(9);
    const { bytes } = this;
    bytes[at] = Pickled.BINFLOAT;
    doubleView.setFloat64(0, value);
    for (let i = 0; i < 8; i++) bytes[at + 1 + i] = doubleView.getUint8(i);
  }

  private latin1(text: string): void {
    const count = unitCount(text);
    const at = this.extend(count);
    const { bytes } = this;
    for (let i = 0; i < count; i++) bytes[at + i] = unitAt(text, i);
  }

  /** An opcode with a line of Latin-1 text. */
  line(opcode: Pickled, text: string): void {
    this.op(opcode);
    this.latin1(`${text}\n`);
  }

  raw(bytes: Uint8Array): void {
    const at = this.extend(bytes.length);
    writeBytes(this.bytes, at, bytes);
  }

  /** An opcode, a length and that many bytes. A large payload stands outside any frame. */
  counted(opcode: Pickled, width: number, payload: Uint8Array): void {
    const isLarge = payload.length >= FRAME_TARGET;
    const wasFramed = isLarge && this.closeFrame();
    this.opWith(opcode, payload.length, width);
    if (isLarge && this.write !== undefined) {
      this.flush();
      call1(this.write, new PyBytes(payload.slice()));
    } else this.raw(payload);
    if (wasFramed) this.openFrame();
  }

  /** `counted` for short ASCII text, which needs no encoding. */
  countedAscii(opcode: Pickled, width: number, text: string): void {
    this.opWith(opcode, unitCount(text), width);
    this.latin1(text);
  }

  /** Call this between opcodes, where a frame may end. */
  boundary(): void {
    if (this.frameStart === NO_FRAME || this.length - this.frameStart < FRAME_HEADER + FRAME_TARGET) return;
    this.closeFrame();
    this.flush();
    this.openFrame();
  }

  openFrame(): void {
    this.frameStart = this.extend(FRAME_HEADER);
  }

  /** Gives whether one was open. */
  private closeFrame(): boolean {
    const { bytes, frameStart } = this;
    if (frameStart === NO_FRAME) return false;
    const size = this.length - frameStart - FRAME_HEADER;
    if (size >= SMALLEST_FRAME) {
      bytes[frameStart] = Pickled.FRAME;
      this.setUnsigned(frameStart + 1, size, 8);
    } else {
      for (let i = frameStart; i < frameStart + size; i++) bytes[i] = bytes[i + FRAME_HEADER];
      this.length -= FRAME_HEADER;
    }
    this.frameStart = NO_FRAME;
    return true;
  }

  private take(): PyBytes {
    const taken = new PyBytes(copyRange(this.bytes, 0, this.length));
    this.length = 0;
    return taken;
  }

  private flush(): void {
    if (this.write !== undefined) call1(this.write, this.take());
  }

  /** Gives what has not gone to a file. */
  finish(): PyBytes {
    this.closeFrame();
    this.flush();
    const rest = this.take();
    if (this.bytes.length <= MAX_SPARE_SIZE) spare = this.bytes;
    this.bytes = emptyBytes.bytes;
    return rest;
  }
}
