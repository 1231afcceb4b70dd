// How the library's archive holds one module's code.
//
// Most functions of an imported module are never called, so a code object starts as its header, and
// its body is unpacked when first read. Importing is mostly start-up, when JavaScript still runs
// slowly, so the structure is JSON for V8's native parser: several times quicker than `marshal` there.
//
//   4 bytes   the length of the JSON
//   JSON      a `Body`, or for the whole module its `Header`, in ASCII
//   the rest  byte strings, in the order in which unpacking meets their lengths

import { type CodeFields, PyCode } from "../core/code.ts";
import type { Value } from "../core/object.ts";
import { None } from "../core/singletons.ts";
import { PyTuple, tuple } from "../core/tuple.ts";
import { unmarshal } from "./marshal/read.ts";
import { marshal } from "./marshal/write.ts";

/** An array is a tuple. A value that JSON cannot hold is marshalled, and leaves its length here. */
type Packed = null | boolean | number | string | Packed[] | { c: Header } | { m: number };

// biome-ignore format: a table
type Header = [
  argcount: number, posonlyargcount: number, kwonlyargcount: number, stacksize: number, flags: number,
  firstlineno: number, name: string, qualname: string, body: number,
];

// biome-ignore format: a table
type Body = [
  names: readonly string[], localsplusnames: readonly string[],
  code: number, localspluskinds: number, linetable: number, exceptiontable: number, consts: Packed[],
];

// biome-ignore format: a table
const BODY_FIELDS = [
  "names", "localsplusnames", "code", "localspluskinds", "linetable", "exceptiontable", "consts",
] as const;

const JSON_START = 4;
const NO_BYTES = new Uint8Array(0);

/** Adds bytes after the JSON, and gives their length. */
type Append = (bytes: Uint8Array) => number;

function packRecord(describe: (append: Append) => Header | Body): Uint8Array {
  const tail: Uint8Array[] = [];
  const structure = describe((bytes) => {
    tail.push(bytes);
    return bytes.length;
  });
  const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const json = Buffer.from(JSON.stringify(structure).replace(/[^ -~]/g, escaped));
  const length = Buffer.alloc(JSON_START);
  length.writeUInt32LE(json.length);
  return Buffer.concat([length, json, ...tail]);
}

function packValue(value: Value, append: Append): Packed {
  if (value === None) return null;
  if (typeof value !== "object" && typeof value !== "bigint") return value;
  if (value instanceof PyTuple) return value.items.map((item) => packValue(item, append));
  return value instanceof PyCode ? { c: packHeader(value, append) } : { m: append(marshal(value)) };
}

// biome-ignore format: a table
function packHeader(code: PyCode, append: Append): Header {
  return [
    code.argcount, code.posonlyargcount, code.kwonlyargcount, code.stacksize, code.flags,
    code.firstlineno, code.name, code.qualname, append(packBody(code)),
  ];
}

// biome-ignore format: a table
function packBody(code: PyCode): Uint8Array {
  return packRecord((append) => [
    code.names, code.localsplusnames,
    append(code.code), append(code.localspluskinds), append(code.linetable), append(code.exceptiontable),
    code.consts.map((value) => packValue(value, append)),
  ]);
}

export function packModule(module: PyCode): Uint8Array {
  return packRecord((append) => packHeader(module, append));
}

class RecordReader {
  constructor(
    readonly bytes: Buffer,
    private position: number,
    readonly filename: string,
  ) {}

  structure(): unknown {
    const length = this.bytes.readUInt32LE(this.skip(JSON_START));
    return JSON.parse(this.bytes.toString("latin1", this.skip(length), this.position));
  }

  /** Gives where the bytes start. */
  skip(length: number): number {
    this.position += length;
    return this.position - length;
  }

  take(length: number): Uint8Array {
    return length === 0 ? NO_BYTES : new Uint8Array(this.bytes.buffer, this.skip(length), length);
  }

  /** Strings, ints and bools are values already, so the array is reused. */
  values(items: Packed[]): Value[] {
    const values = items as Value[];
    for (let i = 0; i < items.length; i++) {
      const item = items[i];
      if (typeof item !== "object") continue;
      if (item === null) values[i] = None;
      else if (Array.isArray(item)) values[i] = tuple(this.values(item));
      else values[i] = "c" in item ? new PackedCode(item.c, this) : unmarshal(this.take(item.m));
    }
    return values;
  }
}

class PackedCode extends PyCode {
  private readonly source: Buffer;
  private readonly bodyStart: number;

  constructor(header: Header, reader: RecordReader) {
    super({
      argcount: header[0],
      posonlyargcount: header[1],
      kwonlyargcount: header[2],
      stacksize: header[3],
      flags: header[4],
      firstlineno: header[5],
      name: header[6],
      qualname: header[7],
      filename: reader.filename,
    } as CodeFields);
    this.source = reader.bytes;
    this.bodyStart = reader.skip(header[8]);
  }

  unpack(): void {
    const reader = new RecordReader(this.source, this.bodyStart, this.filename);
    const body = reader.structure() as Body;
    const tables = [reader.take(body[2]), reader.take(body[3]), reader.take(body[4]), reader.take(body[5])];
    const values = [body[0], body[1], ...tables, reader.values(body[6])];
    for (let i = 0; i < values.length; i++)
      Object.defineProperty(this, BODY_FIELDS[i], { value: values[i], enumerable: true });
  }
}

// To a test of its exact type it is a plain `PyCode`. Until it has a body of its own, reading one unpacks it.
PackedCode.prototype.constructor = PyCode;
for (const field of BODY_FIELDS) {
  Object.defineProperty(PackedCode.prototype, field, {
    get(this: PackedCode) {
      this.unpack();
      return this[field];
    },
    set() {},
  });
}

/** The code keeps views of `buffer`. */
export function unpackModule(buffer: ArrayBufferLike, filename: string): PyCode {
  const reader = new RecordReader(Buffer.from(buffer), 0, filename);
  return new PackedCode(reader.structure() as Header, reader);
}
