// The `_struct` module (Modules/_struct.c): Python values to and from C structs held in bytes.

import { PyBytes } from "../../core/bytes.ts";
import { runtimeError, typeError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { instantiate } from "../../core/instantiate.ts";
import { type Int, PyObject, type Value } from "../../core/object.ts";
import { isStr, textValue } from "../../core/str.ts";
import { tuple } from "../../core/tuple.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import { typeName } from "../../core/type-of.ts";
import { callMethod } from "../../protocols/attribute.ts";
import { getBuffer, hasBuffer } from "../../protocols/buffer.ts";
import { toIndex, toSsize } from "../../protocols/convert.ts";
import { latin1Text, writeBytes } from "../../types/bytes/raw.ts";
import { badArgument } from "../../types/define/converters.ts";
import { defineModule } from "../../types/define/module.ts";
import { defineType } from "../../types/define/type.ts";
import { intAdd } from "../../types/int/arithmetic.ts";
import { isAscii } from "../../unicode/text.ts";
import { StructError, structError } from "./fields.ts";
import { RecordFormat } from "./record.ts";

class PyStruct extends PyObject {
  compiled: RecordFormat | undefined = undefined;

  get format(): RecordFormat {
    if (this.compiled === undefined) throw runtimeError("Struct.__init__() was not called");
    return this.compiled;
  }
}

class PyUnpackIterator extends PyObject {
  offset = 0;

  constructor(
    readonly format: RecordFormat,
    readonly bytes: Uint8Array,
  ) {
    super();
  }

  override next(): Value | undefined {
    const { format, bytes, offset } = this;
    if (offset >= bytes.length) return undefined;
    this.offset += format.size;
    return tuple(format.unpack(bytes, offset));
  }
}

const structType = staticType("_struct.Struct", PyStruct, {
  flags: TypeFlag.BASETYPE | TypeFlag.HAVE_GC,
  basicsize: 56,
  hasWeakrefs: true,
});
const iteratorType = staticType("_struct.unpack_iterator", PyUnpackIterator, {
  flags: TypeFlag.HAVE_GC,
  basicsize: 112,
});

const MAX_CACHED_FORMATS = 100;
const formats = new Map<string, RecordFormat>();

defineModule("_struct", "Convert between Python values and C structs held in bytes.", (m) => {
  m.types(structType, StructError);
  m.function("calcsize(format, /)", "The size of a record, in bytes.", (format) => compile(format).exactSize);
  m.function("pack(format, /, *values)", "The values as bytes.", (format, values) =>
    pack(compile(format), values),
  );
  m.function("pack_into(format, /, *args)", "Pack values into a buffer, at an offset.", (format, args) =>
    packInto(compile(format), args),
  );
  m.function("unpack(format, buffer: buffer, /)", "The values that fill the buffer.", (format, buffer) =>
    unpack(compile(format), buffer),
  );
  m.function(
    "unpack_from(format, /, buffer: buffer, offset: index = 0)",
    "The values at an offset.",
    (format, buffer, offset) => unpackFrom(compile(format), buffer, offset),
  );
  m.function(
    "iter_unpack(format, buffer: buffer, /)",
    "An iterator over the buffer's records.",
    (format, buffer) => iterate(compile(format), buffer),
  );
  m.function("_clearcache()", "Forget the compiled formats.", () => formats.clear());
});

defineType(structType, (t) => {
  t.doc("A compiled format, with methods to pack and unpack records.");
  t.slots({ tp_new: (type) => instantiate(type, PyStruct) });
  t.onInit("Struct(format)", (self, format) => {
    self.compiled = compile(format);
  });
  t.method("pack(*values)", "The values as bytes.", (self, values) => pack(self.format, values));
  t.method("pack_into(*args)", "Pack values into a buffer, at an offset.", (self, args) =>
    packInto(self.format, args),
  );
  t.method("unpack(buffer: buffer, /)", "The values that fill the buffer.", (self, buffer) =>
    unpack(self.format, buffer),
  );
  t.method(
    "unpack_from(buffer: buffer, offset: index = 0)",
    "The values at an offset.",
    (self, buffer, offset) => unpackFrom(self.format, buffer, offset),
  );
  t.method("iter_unpack(buffer: buffer, /)", "An iterator over the buffer's records.", (self, buffer) =>
    iterate(self.format, buffer),
  );
  t.method(
    "__sizeof__()",
    "The size in memory, in bytes.",
    (self) => self.type.basicsize + 32 * (self.format.runs.length + 1),
  );
  t.getset("format", (self) => self.format.text);
  t.getset("size", (self) => self.compiled?.exactSize ?? -1);
});

defineType(iteratorType, (t) => {
  t.iterator();
  t.method(
    "__length_hint__()",
    "How many records are left.",
    ({ format, bytes, offset }) => (bytes.length - offset) / format.size,
  );
});

function formatText(format: Value): string {
  if (format instanceof PyBytes) return latin1Text(format.bytes);
  if (!isStr(format))
    throw typeError(`Struct() argument 1 must be a str or bytes object, not ${typeName(format)}`);
  return isAscii(textValue(format)) ? textValue(format) : formatText(callMethod(format, "encode", ["ascii"]));
}

function compile(format: Value): RecordFormat {
  let compiled = typeof format === "string" ? formats.get(format) : undefined;
  if (compiled !== undefined) return compiled;
  const text = formatText(format);
  compiled = formats.get(text) ?? new RecordFormat(text);
  if (formats.size >= MAX_CACHED_FORMATS) formats.clear();
  formats.set(text, compiled);
  return compiled;
}

function wrongItemCount(name: string, format: RecordFormat, given: number): PyObject {
  return structError(`${name} expected ${format.itemCount} items for packing (got ${given})`);
}

function pack(format: RecordFormat, values: Value[]): Value {
  if (values.length !== format.itemCount) throw wrongItemCount("pack", format, values.length);
  return new PyBytes(format.pack(values));
}

function packInto(format: RecordFormat, args: Value[]): void {
  if (args.length < 2)
    throw structError(`pack_into expected ${args.length === 0 ? "buffer" : "offset"} argument`);
  if (args.length - 2 !== format.itemCount) throw wrongItemCount("pack_into", format, args.length - 2);
  const buffer = hasBuffer(args[0]) ? getBuffer(args[0]) : undefined;
  if (buffer === undefined || buffer.readonly)
    throw badArgument("argument", "read-write bytes-like object", args[0]);
  const offset = toIndex(args[1]);
  const start = locate(format, buffer.bytes.length, toSsize(offset, Exc.IndexError), offset, "pack");
  writeBytes(buffer.bytes, start, format.pack(args.slice(2)));
}

function unpack(format: RecordFormat, bytes: Uint8Array): Value {
  if (bytes.length !== format.size)
    throw structError(`unpack requires a buffer of ${format.exactSize} bytes`);
  return tuple(format.unpack(bytes, 0));
}

function unpackFrom(format: RecordFormat, bytes: Uint8Array, offset: Int): Value {
  return tuple(format.unpack(bytes, locate(format, bytes.length, toSsize(offset), offset, "unpack")));
}

/** Where a record starts, for an offset counted from either end. Errors quote the `exact` offset. */
function locate(
  format: RecordFormat,
  length: number,
  offset: number,
  exact: Int,
  verb: "pack" | "unpack",
): number {
  const { size } = format;
  const start = offset < 0 ? offset + length : offset;
  if (start >= 0 && start + size <= length) return start;
  if (offset < 0 && offset + size > 0) {
    throw structError(
      `${verb === "pack" ? "no space" : "not enough data"} to ${verb} ${size} bytes at offset ${exact}`,
    );
  }
  if (offset < 0) throw structError(`offset ${exact} out of range for ${length}-byte buffer`);
  const needed = `a buffer of at least ${intAdd(format.exactSize, exact)} bytes for ${verb}ing ${size} bytes at offset ${exact}`;
  throw structError(
    `${verb === "pack" ? "pack_into" : "unpack_from"} requires ${needed} (actual buffer size is ${length})`,
  );
}

function iterate(format: RecordFormat, bytes: Uint8Array): Value {
  if (format.size === 0) throw structError("cannot iteratively unpack with a struct of length 0");
  if (bytes.length % format.size !== 0)
    throw structError(`iterative unpacking requires a buffer of a multiple of ${format.size} bytes`);
  return new PyUnpackIterator(format, bytes);
}
