// The reading half of a `TextIOWrapper`: decoded text, and the way back from a character to its byte.
//
// A position in a text file is a *cookie*: a byte offset at which the decoder held nothing, the
// decoder's flags there, and how much to decode and skip after it. In the usual case the last three are
// zero, and the cookie is the plain offset.

import { PyBytes } from "../../core/bytes.ts";
import { newError, overflowError, typeError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { int } from "../../core/int.ts";
import type { Int, Value } from "../../core/object.ts";
import { type Str, str } from "../../core/str.ts";
import { poll } from "../../core/thread.ts";
import { typeName } from "../../core/type-of.ts";
import { getBuffer, hasBuffer } from "../../protocols/buffer.ts";
import { concatBytes } from "../../types/bytes/raw.ts";
import { hasSurrogates, lengthOf, unitIndexOf } from "../../unicode/text.ts";
import { callRetrying } from "./base.ts";
import { endOfLine, type Newline } from "./newlines.ts";
import type { Decoder } from "./text-codec.ts";

export interface Cookie {
  offset: number;
  flags: number;
  bytesToFeed: number;
  unitsToSkip: number;
  needsEnd: boolean;
}

function packCookie({ offset, flags, bytesToFeed, unitsToSkip, needsEnd }: Cookie): Int {
  if (flags === 0 && unitsToSkip === 0) return offset;
  const fields = [flags, bytesToFeed, unitsToSkip, +needsEnd];
  return int(
    fields.reduce((cookie, field, i) => cookie | (BigInt(field) << BigInt(64 + 32 * i)), BigInt(offset)),
  );
}

export function unpackCookie(cookie: Int): Cookie {
  const bits = BigInt(cookie);
  if (bits >> 168n) throw overflowError("int too big to convert");
  const field = (i: number) => Number(BigInt.asUintN(32, bits >> BigInt(64 + 32 * i)));
  const offset = Number(BigInt.asUintN(64, bits));
  return { offset, flags: field(0), bytesToFeed: field(1), unitsToSkip: field(2), needsEnd: field(3) !== 0 };
}

export class TextReader {
  /** The latest chunk, of which `used` units have been handed out. */
  private text = "";
  private used = 0;
  private isPlain = true;
  /** The bytes that `text` came from, and the decoder's flags before them. */
  private snapshot: { flags: number; input: Uint8Array } | undefined = undefined;
  hasRead = false;

  constructor(
    private readonly stream: { buffer: Value; chunkSize: number; isTelling: boolean; hasRead1: boolean },
    readonly decoder: Decoder,
    private readonly newline: Newline,
  ) {}

  forget(): void {
    this.setText("");
    this.snapshot = undefined;
    this.hasRead = false;
  }

  private setText(text: string): void {
    this.text = text;
    this.used = 0;
    this.isPlain = !hasSurrogates(text);
    this.hasRead = true;
  }

  /** Replaces the used-up text with the next chunk. Gives false at the end of the stream. */
  private readChunk(sizeHint: number): boolean {
    const { buffer, chunkSize, isTelling, hasRead1 } = this.stream;
    const before = isTelling ? this.decoder.state() : undefined;
    const method = hasRead1 ? "read1" : "read";
    const chunk = callRetrying(buffer, method, [Math.max(chunkSize, Math.min(sizeHint, 1 << 24))]);
    if (!hasBuffer(chunk))
      throw typeError(
        `underlying ${method}() should have returned a bytes-like object, not '${typeName(chunk)}'`,
      );
    const bytes = chunk instanceof PyBytes ? chunk.bytes : getBuffer(chunk).bytes.slice();
    this.setText(this.decoder.decode(bytes, bytes.length === 0));
    this.snapshot = before && {
      flags: before[1],
      input: before[0].length === 0 ? bytes : concatBytes(before[0], bytes),
    };
    poll();
    return bytes.length > 0 || this.text !== "";
  }

  /** Hands out the text up to the unit `end`, but no more than `limit` characters. */
  private take(end: number, limit: number): string {
    let taken = this.text.slice(this.used, end);
    if (taken.length > limit) taken = taken.slice(0, this.isPlain ? limit : unitIndexOf(taken, limit));
    this.used += taken.length;
    return taken;
  }

  readAll(): Str {
    const rest = this.decoder.decode(getBuffer(callRetrying(this.stream.buffer, "read")).bytes, true);
    const text = this.text.slice(this.used) + rest;
    if (this.snapshot === undefined) this.used = this.text.length;
    else this.forget();
    return str(text);
  }

  read(size: number): Str {
    let text = "";
    for (let left = size; ;) {
      const part = this.take(this.text.length, left);
      text += part;
      left -= this.isPlain ? part.length : lengthOf(part);
      if (left === 0 || !this.readChunk(left)) return str(text);
    }
  }

  readLine(limit: number): Str {
    const end = endOfLine(this.text, this.used, this.newline);
    return end >= 0 && this.isPlain ? this.take(end, limit) : str(this.readLongLine(limit));
  }

  private readLongLine(limit: number): string {
    let line = "";
    for (let left = limit, endsInReturn = false; ;) {
      const completesEnding = endsInReturn && this.newline === "\r\n" && this.text[0] === "\n";
      const end = completesEnding ? 1 : endOfLine(this.text, this.used, this.newline);
      const part = this.take(end < 0 ? this.text.length : end, left);
      line += part;
      left -= this.isPlain ? part.length : lengthOf(part);
      if (part !== "") endsInReturn = part.endsWith("\r");
      if (end >= 0 || left === 0) return line;
      if (!this.readChunk(0)) {
        this.forget();
        return line;
      }
    }
  }

  /** The cookie for the next character, given the buffer's position. */
  tell(position: number): Int {
    const { snapshot, decoder, used } = this;
    if (snapshot === undefined) return position;
    const { input, flags } = snapshot;
    const cookie = {
      offset: position - input.length,
      flags,
      bytesToFeed: 0,
      unitsToSkip: used,
      needsEnd: false,
    };
    if (used === 0) return packCookie(cookie);
    const [waiting, currentFlags] = decoder.state();
    try {
      this.creep(cookie, input.subarray(this.leap(cookie, input)));
    } finally {
      decoder.restart(currentFlags);
      decoder.decode(waiting, false);
    }
    return packCookie(cookie);
  }

  /** Moves the cookie most of the way, by guessing how many bytes the skipped text took. Gives that number. */
  private leap(cookie: Cookie, input: Uint8Array): number {
    const { decoder } = this;
    let count = Math.floor((input.length * cookie.unitsToSkip) / this.text.length);
    for (let retreat = 1; count > 0; retreat *= 2) {
      decoder.restart(cookie.flags);
      const decoded = decoder.decode(input.subarray(0, count), false).length;
      const [waiting, flags] = decoder.state();
      if (decoded <= cookie.unitsToSkip && waiting.length === 0) {
        Object.assign(cookie, {
          offset: cookie.offset + count,
          flags,
          unitsToSkip: cookie.unitsToSkip - decoded,
        });
        return count;
      }
      count -= decoded > cookie.unitsToSkip ? retreat : waiting.length;
    }
    decoder.restart(cookie.flags);
    return 0;
  }

  /** Moves the cookie a byte at a time, to the last point before its target where the decoder holds nothing. */
  private creep(cookie: Cookie, input: Uint8Array): void {
    const { decoder } = this;
    let decoded = 0;
    for (let i = 0; decoded < cookie.unitsToSkip; i++) {
      if (i === input.length) {
        cookie.needsEnd = true;
        if (decoded + decoder.decode(input.subarray(i), true).length >= cookie.unitsToSkip) return;
        throw newError(Exc.OSError, "can't reconstruct logical file position");
      }
      decoded += decoder.decode(input.subarray(i, i + 1), false).length;
      cookie.bytesToFeed++;
      const [waiting, flags] = decoder.state();
      if (waiting.length > 0 || decoded > cookie.unitsToSkip) continue;
      cookie.offset += cookie.bytesToFeed;
      cookie.unitsToSkip -= decoded;
      cookie.flags = flags;
      cookie.bytesToFeed = decoded = 0;
    }
  }

  /** Resumes at a cookie, once the buffer stands at its offset. */
  restore({ offset, flags, bytesToFeed, unitsToSkip, needsEnd }: Cookie): void {
    this.forget();
    this.decoder.restart(offset === 0 && flags === 0 ? undefined : flags);
    this.snapshot = { flags, input: new Uint8Array(0) };
    if (unitsToSkip === 0) return;
    const chunk = callRetrying(this.stream.buffer, "read", [bytesToFeed]);
    if (!(chunk instanceof PyBytes))
      throw typeError(`underlying read() should have returned a bytes object, not '${typeName(chunk)}'`);
    this.snapshot.input = chunk.bytes;
    this.setText(this.decoder.decode(chunk.bytes, needsEnd));
    if (this.text.length < unitsToSkip) throw newError(Exc.OSError, "can't restore logical file position");
    this.used = unitsToSkip;
  }
}
