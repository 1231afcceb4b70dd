// The `_bz2` module (Modules/_bz2module.c).

import { emptyBytes, PyBytes } from "../../core/bytes.ts";
import { newError, valueError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { PyObject } from "../../core/object.ts";
import { staticType } from "../../core/type.ts";
import { ByteWriter } from "../../types/bytes/raw.ts";
import { defineModule } from "../../types/define/module.ts";
import { defineType } from "../../types/define/type.ts";
import { Compressor } from "./compress.ts";
import { BitReader, decompress } from "./decompress.ts";

class PyCompressor extends PyObject {
  /** Undefined once flushed. */
  constructor(public compressor: Compressor | undefined) {
    super();
  }
}

class PyDecompressor extends PyObject {
  readonly input = new BitReader();
  private readonly blocks = decompress(this.input);
  private unread: Uint8Array = emptyBytes.bytes;
  private hasFailed = false;
  isAtEnd = false;
  needsInput = true;

  take(limit: number): Uint8Array {
    if (this.hasFailed) throw newError(Exc.OSError, "Invalid data stream");
    const output = new ByteWriter();
    this.hasFailed = true;
    for (this.needsInput = false; !this.needsInput && !this.isAtEnd;) {
      const { unread } = this;
      const room = limit - output.length;
      output.write(unread.length <= room ? unread : unread.subarray(0, room));
      this.unread = unread.length <= room ? emptyBytes.bytes : unread.subarray(room);
      if (this.unread.length > 0) break;
      const { done, value } = this.blocks.next();
      if (done) this.isAtEnd = true;
      else if (value === undefined) this.needsInput = true;
      else this.unread = value;
    }
    this.hasFailed = false;
    return output.finish();
  }
}

const compressorType = staticType("_bz2.BZ2Compressor", PyCompressor, { basicsize: 112 });
const decompressorType = staticType("_bz2.BZ2Decompressor", PyDecompressor, { basicsize: 152 });

defineType(compressorType, (t) => {
  t.doc("Compresses data that comes in pieces.");
  t.onNew("BZ2Compressor(compresslevel: int = 9, /)", (_, level) => {
    if (level < 1 || level > 9) throw valueError("compresslevel must be between 1 and 9");
    return new PyCompressor(new Compressor(level));
  });
  t.method(
    "compress(data: buffer, /)",
    "Take more data, and return any output that is ready.",
    ({ compressor }, data) => {
      if (compressor === undefined) throw valueError("Compressor has been flushed");
      return new PyBytes(compressor.compress(data));
    },
  );
  t.method("flush()", "End the stream, and return the rest of it.", (self) => {
    const { compressor } = self;
    if (compressor === undefined) throw valueError("Repeated call to flush()");
    self.compressor = undefined;
    return new PyBytes(compressor.finish());
  });
});

defineType(decompressorType, (t) => {
  t.doc("Decompresses one stream that comes in pieces.");
  t.onNew("BZ2Decompressor()", () => new PyDecompressor());
  t.method(
    "decompress(data: buffer, max_length: ssize = -1)",
    "Take more data, and return the output that is ready.",
    (self, data, limit) => {
      if (self.isAtEnd) throw newError(Exc.EOFError, "End of stream already reached");
      self.input.feed(data);
      return new PyBytes(self.take(limit < 0 ? Infinity : limit));
    },
  );
  t.member("eof", (self) => self.isAtEnd);
  t.member("needs_input", (self) => self.needsInput);
  t.member("unused_data", (self) => new PyBytes(self.isAtEnd ? self.input.unusedBytes : emptyBytes.bytes));
});

defineModule("_bz2", "bzip2 compression. Use it through the bz2 module.", (m) =>
  m.types(compressorType, decompressorType),
);
