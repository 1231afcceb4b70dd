// The `marshal` module (CPython's Python/marshal.c).

import { PyBytes } from "../../core/bytes.ts";
import { newError, typeError, valueError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import type { Value } from "../../core/object.ts";
import { typeName } from "../../core/type-of.ts";
import { callMethod } from "../../protocols/attribute.ts";
import { defineModule } from "../../types/define/module.ts";
import { VERSION } from "./format.ts";
import { MarshalReader, unmarshal } from "./read.ts";
import { marshal } from "./write.ts";

/** Takes no more from the file than the value needs, so that another can follow it. */
class FileReader extends MarshalReader {
  constructor(private readonly file: Value) {
    super(new Uint8Array(0));
  }

  protected override more(count: number): Uint8Array {
    const data = callMethod(this.file, "read", [count]);
    if (!(data instanceof PyBytes)) throw typeError(`file.read() returned not bytes but ${typeName(data)}`);
    const { length } = data.bytes;
    if (length > count)
      throw valueError(`read() returned too much data: ${count} bytes requested, ${length} returned`);
    if (length < count) throw newError(Exc.EOFError, "EOF read where not expected");
    return data.bytes;
  }
}

defineModule("marshal", "Reads and writes Python's own binary format for values and compiled code.", (m) => {
  m.attribute("version", VERSION);
  m.function(
    "dumps(value, version: int = 4, /)",
    "The value as bytes.",
    (value, version) => new PyBytes(marshal(value, version)),
  );
  m.function(
    "dump(value, file, version: int = 4, /)",
    "Write the value to a binary file.",
    (value, file, version) => callMethod(file, "write", [new PyBytes(marshal(value, version))]),
  );
  m.function("loads(bytes: buffer, /)", "The first value in the bytes.", (bytes) =>
    unmarshal(new Uint8Array(bytes)),
  );
  m.function("load(file, /)", "Read one value from a binary file.", (file) => new FileReader(file).value());
});
