// How the library's archive holds one module's code. Importing is mostly start-up, when JavaScript still
// runs slowly, so the structure is JSON for V8's native parser: several times quicker than `marshal` there.
//
//   4 bytes   the length of the JSON
//   JSON      the outermost `PackedCode`, in ASCII
//   the rest  byte strings, in the order in which unpacking meets their lengths

import { PyCode } from "../core/code.ts";
import type { Value } from "../core/object.ts";
import { None } from "../core/singletons.ts";
import { PyTuple, tuple } from "../core/tuple.ts";
import { asBuffer } from "../types/bytes/raw.ts";
import { unmarshal } from "./marshal/read.ts";
import { marshal } from "./marshal/write.ts";

/** An array is a tuple. A value that JSON cannot hold is marshalled, and leaves its length here. */
type Packed = null | boolean | number | string | Packed[] | { c: PackedCode } | { m: number };

// biome-ignore format: a table
type PackedCode = [
  argcount: number, posonlyargcount: number, kwonlyargcount: number, stacksize: number, flags: number,
  firstlineno: number, name: string, qualname: string, names: readonly string[], localsplusnames: readonly string[],
  code: number, localspluskinds: number, linetable: number, exceptiontable: number, consts: Packed[],
];

const JSON_START = 4;
const NO_BYTES = new Uint8Array(0);

export function packModule(module: PyCode): Uint8Array {
  const tail: Uint8Array[] = [];
  const append = (bytes: Uint8Array): number => {
    tail.push(bytes);
    return bytes.length;
  };
  const packValue = (value: Value): Packed => {
    if (value === None) return null;
    if (typeof value !== "object" && typeof value !== "bigint") return value;
    if (value instanceof PyTuple) return value.items.map(packValue);
    return value instanceof PyCode ? { c: packCode(value) } : { m: append(marshal(value)) };
  };
  // biome-ignore format: a table
  const packCode = (code: PyCode): PackedCode => [
    code.argcount, code.posonlyargcount, code.kwonlyargcount, code.stacksize, code.flags,
    code.firstlineno, code.name, code.qualname, code.names, code.localsplusnames,
    append(code.code), append(code.localspluskinds), append(code.linetable), append(code.exceptiontable),
    code.consts.map(packValue),
  ];
  const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const json = Buffer.from(JSON.stringify(packCode(module)).replace(/[^ -~]/g, escaped));
  const header = Buffer.alloc(JSON_START);
  header.writeUInt32LE(json.length);
  return Buffer.concat([header, json, ...tail]);
}

/** The code keeps views of `bytes`. */
export function unpackModule(bytes: Uint8Array, filename: string): PyCode {
  const { buffer, byteOffset } = bytes;
  const jsonEnd = JSON_START + asBuffer(bytes).readUInt32LE();
  let position = byteOffset + jsonEnd;

  function take(length: number): Uint8Array {
    position += length;
    return length === 0 ? NO_BYTES : new Uint8Array(buffer, position - length, length);
  }

  /** Strings, ints and bools are values already, so the array is reused. */
  function unpackValues(items: Packed[]): Value[] {
    const values = items as Value[];
    for (let i = 0; i < items.length; i++) {
      const item = items[i];
      if (typeof item !== "object") continue;
      if (item === null) values[i] = None;
      else if (Array.isArray(item)) values[i] = tuple(unpackValues(item));
      else values[i] = "c" in item ? unpackCode(item.c) : unmarshal(take(item.m));
    }
    return values;
  }

  function unpackCode(packed: PackedCode): PyCode {
    return new PyCode({
      argcount: packed[0],
      posonlyargcount: packed[1],
      kwonlyargcount: packed[2],
      stacksize: packed[3],
      flags: packed[4],
      firstlineno: packed[5],
      name: packed[6],
      qualname: packed[7],
      names: packed[8],
      localsplusnames: packed[9],
      code: take(packed[10]),
      localspluskinds: take(packed[11]),
      linetable: take(packed[12]),
      exceptiontable: take(packed[13]),
      consts: unpackValues(packed[14]),
      filename,
    });
  }

  return unpackCode(JSON.parse(asBuffer(bytes).toString("latin1", JSON_START, jsonEnd)));
}
