// Decompressing one stream, and knowing exactly where it ends.
//
// Node does not say when a stream has ended, and runs on from one gzip member into the next. So the
// end is found by asking for one more byte, and gzip's header and trailer (RFC 1952) are read here.

import { asBuffer, concatBytes } from "../../types/bytes/raw.ts";
import { crc32 } from "../binascii/checksums.ts";
import { Engine, Z_BUF_ERROR, Z_DATA_ERROR, Z_FINISH, Z_SYNC_FLUSH, ZlibFailure } from "./engine.ts";

const NOTHING = new Uint8Array(0);
const GZIP_BITS = 16;
const DETECT_BITS = 32;
const TRAILER_SIZE = 8;

enum GzipFlag {
  HEADER_CRC = 2,
  EXTRA = 4,
  NAME = 8,
  COMMENT = 16,
  RESERVED = 0xe0,
}

const corrupt = (reason: string) => new ZlibFailure(Z_DATA_ERROR, reason);

function hasGzipMagic(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

/** Undefined until the whole header is there. */
function gzipHeaderSize(bytes: Uint8Array): number | undefined {
  if (!hasGzipMagic(bytes)) throw corrupt("incorrect header check");
  if (bytes.length < 10) return undefined;
  const flags = bytes[3];
  if (bytes[2] !== 8) throw corrupt("unknown compression method");
  if (flags & GzipFlag.RESERVED) throw corrupt("unknown header flags set");
  let size = flags & GzipFlag.EXTRA ? 12 + (bytes[10] | (bytes[11] << 8)) : 10;
  for (const text of [GzipFlag.NAME, GzipFlag.COMMENT])
    if (flags & text) size = bytes.indexOf(0, size) + 1 || Infinity;
  if (flags & GzipFlag.HEADER_CRC) size += 2;
  return size <= bytes.length ? size : undefined;
}

/** `wbits` gives the window's size, plus 16 for gzip or 32 to detect it, and negated for no container. */
export function isInflateWindow(wbits: number): boolean {
  const bits = wbits < 0 ? -wbits : wbits < 48 ? wbits & 15 : wbits;
  return bits === 0 || (bits >= 8 && bits <= 15);
}

export class Inflater {
  isFinished = false;
  private hasAllInput = false;
  private engine: Engine | undefined;
  /** The part of a header or a trailer that has come so far. */
  private framing: Uint8Array = NOTHING;
  /** The byte that asking for one more brought out. */
  private lookahead: Uint8Array = NOTHING;
  private gzipTotals: { crc: number; size: number } | undefined;

  constructor(
    private readonly wbits: number,
    private readonly dictionary?: Uint8Array,
  ) {}

  /** Gives at most `limit` bytes, and the input that was not needed for them. */
  inflate(input: Uint8Array, limit = Infinity): [output: Uint8Array, unused: Uint8Array] {
    if (this.isFinished) return [NOTHING, input];
    const body = this.engine === undefined ? this.open(input) : input;
    if (this.engine === undefined) return [NOTHING, NOTHING];
    const [output, unused] = this.engine.isClosed
      ? [NOTHING, body]
      : this.inflateBody(this.engine, body, limit);
    if (this.gzipTotals !== undefined) {
      this.gzipTotals.crc = crc32(output, this.gzipTotals.crc);
      this.gzipTotals.size += output.length;
    }
    return [output, this.engine.isClosed ? this.finish(unused) : unused];
  }

  /** A whole stream at once, so that its end need not be looked for. */
  inflateAll(input: Uint8Array): Uint8Array {
    this.hasAllInput = true;
    try {
      const [output] = this.inflate(input);
      if (this.isFinished) return output;
    } catch (thrown) {
      if (!(thrown instanceof ZlibFailure && thrown.code === Z_BUF_ERROR)) throw thrown;
    } finally {
      this.engine?.close();
    }
    throw new ZlibFailure(Z_BUF_ERROR, "incomplete or truncated stream");
  }

  /** Starts the engine once the container is known, and gives the input that is for it. */
  private open(input: Uint8Array): Uint8Array {
    const { wbits, dictionary } = this;
    const bytes = this.framing.length === 0 ? input : concatBytes(this.framing, input);
    const isGzip = wbits >= GZIP_BITS && (wbits < DETECT_BITS || hasGzipMagic(bytes));
    const headerSize =
      wbits >= GZIP_BITS && bytes.length < 2 ? undefined : isGzip ? gzipHeaderSize(bytes) : 0;
    this.framing = headerSize === undefined ? bytes.slice() : NOTHING;
    if (headerSize === undefined) return NOTHING;
    const windowBits = Math.abs(wbits) & 15;
    if (isGzip) this.gzipTotals = { crc: 0, size: 0 };
    this.engine = isGzip
      ? new Engine("InflateRaw", {})
      : new Engine(wbits < 0 ? "InflateRaw" : "Inflate", { windowBits, dictionary });
    return headerSize === 0 ? bytes : bytes.subarray(headerSize);
  }

  /** Closes the engine at the end of the compressed data. */
  private inflateBody(engine: Engine, input: Uint8Array, limit: number): [Uint8Array, Uint8Array] {
    if (this.hasAllInput) {
      const result = engine.run(input, Z_FINISH);
      engine.close();
      return result;
    }
    const { lookahead } = this;
    if (limit === 0) return [NOTHING, input];
    const [fresh, unused] = engine.run(input, Z_SYNC_FLUSH, limit - lookahead.length);
    try {
      [this.lookahead] = engine.run(NOTHING, Z_FINISH, 1);
      if (this.lookahead.length === 0) engine.close();
    } catch (thrown) {
      if (!(thrown instanceof ZlibFailure && thrown.code === Z_BUF_ERROR)) throw thrown;
      this.lookahead = NOTHING;
    }
    return [lookahead.length === 0 ? fresh : concatBytes(lookahead, fresh), unused];
  }

  /** Checks the trailer, if there is one, and gives what follows it. */
  private finish(input: Uint8Array): Uint8Array {
    const { gzipTotals } = this;
    if (gzipTotals === undefined) {
      this.isFinished = true;
      return input;
    }
    const size = TRAILER_SIZE - this.framing.length;
    this.framing = concatBytes(this.framing, input.subarray(0, size));
    if (input.length < size) return NOTHING;
    const trailer = asBuffer(this.framing);
    if (trailer.readUInt32LE(0) !== gzipTotals.crc) throw corrupt("incorrect data check");
    if (trailer.readUInt32LE(4) !== gzipTotals.size >>> 0) throw corrupt("incorrect length check");
    this.isFinished = true;
    return input.subarray(size);
  }
}
