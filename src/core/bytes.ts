// bytes and bytearray.
//
// The content has two forms: a run (a Uint8Array), and Latin-1 text. V8 makes, cuts, joins and compares strings
// many times faster than typed arrays, and ASCII text encodes as itself. So an object starts in the form that
// is at hand, and gains the other when that is asked for.

import { PyObject } from "./object.ts";
import { latin1Bytes, latin1Text } from "./runs.ts";
import { staticType, TypeFlag } from "./type.ts";

/** Either form. An object takes a run over. */
export type Content = Uint8Array | string;

/** Up to this size, content is worth having as text, and may be kept in both forms. */
export const TEXT_SIZE = 65536;

export class PyBytes extends PyObject {
  private run: Uint8Array | undefined;
  /** The text, if it is at hand. */
  text: string | undefined;
  readonly length: number;

  constructor(content: Content) {
    super();
    const isText = typeof content === "string";
    this.run = isText ? undefined : content;
    this.text = isText ? content : undefined;
    this.length = content.length;
  }

  /** Nothing may write to it. */
  get bytes(): Uint8Array {
    return this.run ?? this.makeRun();
  }

  private makeRun(): Uint8Array {
    this.run = latin1Bytes(this.text as string);
    if (this.length > TEXT_SIZE) this.text = undefined;
    return this.run;
  }

  toText(): string {
    if (this.text !== undefined) return this.text;
    const text = latin1Text(this.bytes);
    if (this.length <= TEXT_SIZE) this.text = text;
    return text;
  }
}

const NO_BYTES = new Uint8Array(0);

export class PyByteArray extends PyObject {
  /** How many live views forbid a resize. */
  exports = 0;
  /** The content, until something needs memory that it could change. */
  text: string | undefined = undefined;
  /** After that, the content is `length` bytes of `memory` from `start`. Change them through types/bytes/edit.ts. */
  memory: Uint8Array = NO_BYTES;
  start = 0;
  length = 0;
  /** Just the content, if it has been asked for since the last resize. */
  run: Uint8Array | undefined = undefined;
  /** `ob_alloc`: the capacity that CPython's bytearray would have. */
  allocated: number;

  constructor(content: Content) {
    super();
    this.hold(content);
    this.allocated = content.length && content.length + 1;
  }

  hold(content: Content): void {
    const isText = typeof content === "string";
    this.text = isText ? content : undefined;
    this.memory = isText ? NO_BYTES : content;
    this.start = 0;
    this.length = content.length;
    this.run = isText ? undefined : content;
  }

  get bytes(): Uint8Array {
    this.run ??= this.makeRun();
    return this.run;
  }

  private makeRun(): Uint8Array {
    if (this.text === undefined) return this.memory.subarray(this.start, this.start + this.length);
    this.memory = latin1Bytes(this.text);
    this.text = undefined;
    return this.memory;
  }

  /** `memory`, with the content in it. */
  toMemory(): Uint8Array {
    return this.text === undefined ? this.memory : this.bytes;
  }

  toText(): string {
    return this.text ?? latin1Text(this.memory, this.start, this.start + this.length);
  }
}

const flags = TypeFlag.BASETYPE | TypeFlag.MATCH_SELF;
export const bytesType = staticType("bytes", PyBytes, { flags, basicsize: 33, itemsize: 1 });
export const emptyBytes = new PyBytes(NO_BYTES);
export const bytearrayType = staticType("bytearray", PyByteArray, { flags, basicsize: 56 });
