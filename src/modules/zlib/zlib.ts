// The `zlib` module (Modules/zlibmodule.c), on Node's copy of zlib. A stream cannot be copied.

import { PyBytes } from "../../core/bytes.ts";
import { newError, typeError, valueError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import { getBuffer, hasBuffer } from "../../protocols/buffer.ts";
import { concatBytes } from "../../types/bytes/raw.ts";
import { defineModule } from "../../types/define/module.ts";
import { defineType } from "../../types/define/type.ts";
import { adler32, crc32 } from "../binascii/checksums.ts";
import {
  describingFailure,
  Engine,
  inconsistentState,
  Z_FINISH,
  Z_NO_FLUSH,
  Z_SYNC_FLUSH,
  ZlibError,
} from "./engine.ts";
import { Inflater, isInflateWindow } from "./inflater.ts";

const DEFLATED = 8;
const DECOMPRESSING = "while decompressing data";

class PyCompressor extends PyObject {
  constructor(readonly engine: Engine) {
    super();
  }
}

class PyDecompressor extends PyObject {
  /** Input that a limit on the output left over. */
  tail: Uint8Array = new Uint8Array(0);
  /** What came after the end of the stream. */
  unused: Uint8Array = new Uint8Array(0);

  constructor(readonly inflater: Inflater) {
    super();
  }

  decompress(input: Uint8Array, limit: number): PyBytes {
    const [output, rest] = describingFailure(DECOMPRESSING, () => this.inflater.inflate(input, limit));
    const { isFinished } = this.inflater;
    if (isFinished) this.unused = concatBytes(this.unused, rest);
    this.tail = rest.slice(0, isFinished ? 0 : rest.length);
    return new PyBytes(output);
  }
}

/** It keeps its own tail, where `Decompress` hands it back. */
class PyBufferedDecompressor extends PyDecompressor {
  needsInput = true;
}

const options = { flags: TypeFlag.DISALLOW_INSTANTIATION, basicsize: 168 };
const compressorType = staticType("zlib.Compress", PyCompressor, options);
const decompressorType = staticType("zlib.Decompress", PyDecompressor, options);
const bufferedType = staticType("zlib._ZlibDecompressor", PyBufferedDecompressor, { basicsize: 184 });

defineModule("zlib", "Compression with DEFLATE, and its checksums.", (m) => {
  const version = process.versions.zlib;
  m.types(ZlibError, bufferedType);
  m.attributes({
    ZLIB_VERSION: version,
    ZLIB_RUNTIME_VERSION: version,
    __version__: "1.0",
    MAX_WBITS: 15,
    DEFLATED,
    DEF_MEM_LEVEL: 8,
    DEF_BUF_SIZE: 16384,
    Z_NO_COMPRESSION: 0,
    Z_BEST_SPEED: 1,
    Z_BEST_COMPRESSION: 9,
    Z_DEFAULT_COMPRESSION: -1,
    Z_DEFAULT_STRATEGY: 0,
    Z_FILTERED: 1,
    Z_HUFFMAN_ONLY: 2,
    Z_RLE: 3,
    Z_FIXED: 4,
    Z_NO_FLUSH,
    Z_PARTIAL_FLUSH: 1,
    Z_SYNC_FLUSH,
    Z_FULL_FLUSH: 3,
    Z_FINISH,
    Z_BLOCK: 5,
    Z_TREES: 6,
  });

  m.function("crc32(data: buffer, value: index = 0, /)", "The CRC-32, continuing from `value`.", crc32);
  m.function("adler32(data: buffer, value: index = 1, /)", "The Adler-32, continuing from `value`.", adler32);

  m.function(
    "compress(data: buffer, /, level: int = -1, wbits: int = 15)",
    "The data, compressed.",
    (data, level, wbits) => {
      const engine = newDeflater(level, wbits);
      if (engine === undefined) throw newError(ZlibError, "Bad compression level");
      return deflate(engine, data, Z_FINISH);
    },
  );

  m.function(
    "decompress(data: buffer, /, wbits: int = 15, bufsize: ssize = 16384)",
    "The data, decompressed.",
    (data, wbits, size) => {
      if (size < 0) throw valueError("bufsize must be non-negative");
      if (!isInflateWindow(wbits)) throw inconsistentState().during("while preparing to decompress data");
      return new PyBytes(describingFailure(DECOMPRESSING, () => new Inflater(wbits).inflateAll(data)));
    },
  );

  m.function(
    "compressobj(level: int = -1, method: int = 8, wbits: int = 15, memLevel: int = 8, strategy: int = 0, zdict: buffer = ?)",
    "An object that compresses a stream.",
    (level, method, wbits, memLevel, strategy, dictionary) => {
      const engine =
        method === DEFLATED ? newDeflater(level, wbits, memLevel, strategy, dictionary) : undefined;
      if (engine === undefined) throw valueError("Invalid initialization option");
      return new PyCompressor(engine);
    },
  );

  m.function(
    "decompressobj(wbits: int = 15, zdict=?)",
    "An object that decompresses a stream.",
    (wbits, dictionary) => new PyDecompressor(newInflater(wbits, dictionary)),
  );
});

/** Undefined if an option is out of range. */
function newDeflater(
  level: number,
  wbits: number,
  memLevel = 8,
  strategy = 0,
  dictionary?: Uint8Array,
): Engine | undefined {
  const kind = wbits < 0 ? "DeflateRaw" : wbits > 15 ? "Gzip" : "Deflate";
  const windowBits = kind === "Gzip" ? wbits - 16 : Math.abs(wbits);
  const isWithin = (value: number, least: number, most: number) => value >= least && value <= most;
  const isValid =
    isWithin(level, -1, 9) &&
    isWithin(windowBits, kind === "Deflate" ? 8 : 9, 15) &&
    isWithin(memLevel, 1, 9) &&
    isWithin(strategy, 0, 4);
  if (!isValid) return undefined;
  return new Engine(kind, { level, windowBits, memLevel, strategy, dictionary });
}

function newInflater(wbits: number, dictionary: Value | undefined): Inflater {
  if (dictionary !== undefined && !hasBuffer(dictionary))
    throw typeError("zdict argument must support the buffer protocol");
  if (!isInflateWindow(wbits)) throw valueError("Invalid initialization option");
  return new Inflater(wbits, dictionary === undefined ? undefined : getBuffer(dictionary).bytes.slice());
}

function deflate(
  engine: Engine,
  input: Uint8Array,
  flush: number,
  activity = "while compressing data",
): PyBytes {
  const [output] = describingFailure(activity, () => engine.run(input, flush));
  if (flush === Z_FINISH) engine.close();
  return new PyBytes(output);
}

defineType(compressorType, (t) => {
  t.method("compress(data: buffer, /)", "Take in data, and return what output is ready.", (self, data) =>
    deflate(self.engine, data, Z_NO_FLUSH),
  );
  t.method(
    "flush(mode: int = 4, /)",
    "Return the remaining output. By default this ends the stream.",
    (self, mode) => {
      if (mode < 0 || mode > 5) throw inconsistentState().during("while flushing");
      return mode === Z_NO_FLUSH
        ? new PyBytes(new Uint8Array(0))
        : deflate(self.engine, new Uint8Array(0), mode, "while flushing");
    },
  );
});

defineType(decompressorType, (t) => {
  t.member("eof", (self) => self.inflater.isFinished);
  t.member("unused_data", (self) => new PyBytes(self.unused));
  t.member("unconsumed_tail", (self) => new PyBytes(self.tail));
  t.method(
    "decompress(data: buffer, /, max_length: ssize = 0)",
    "Take in data, and return at most `max_length` bytes.",
    (self, data, limit) => {
      if (limit < 0) throw valueError("max_length must be non-negative");
      return self.decompress(data, limit || Infinity);
    },
  );
  t.method("flush(length: ssize = 16384, /)", "Return the remaining output.", (self, length) => {
    if (length <= 0) throw valueError("length must be greater than zero");
    return self.decompress(self.tail, Infinity);
  });
});

defineType(bufferedType, (t) => {
  t.onNew(
    "_ZlibDecompressor(wbits: int = 15, zdict=?)",
    (_type, wbits, dictionary) => new PyBufferedDecompressor(newInflater(wbits, dictionary)),
  );
  t.member("eof", (self) => self.inflater.isFinished);
  t.member("unused_data", (self) => new PyBytes(self.unused));
  t.member("needs_input", (self) => self.needsInput);
  t.method(
    "decompress(data: buffer, max_length: ssize = -1)",
    "Take in data, and return at most `max_length` bytes.",
    (self, data, limit) => {
      if (self.inflater.isFinished) throw newError(Exc.EOFError, "End of stream already reached");
      const input = data.length === 0 ? self.tail : concatBytes(self.tail, data);
      const output = self.decompress(input, limit < 0 ? Infinity : limit);
      self.needsInput = !self.inflater.isFinished && self.tail.length === 0 && output.bytes.length !== limit;
      return output;
    },
  );
});
