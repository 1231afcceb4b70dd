// bytes and bytearray.

import { PyObject } from "./object.ts";
import { staticType, TypeFlag } from "./type.ts";

export class PyBytes extends PyObject {
  /** Nothing may write to `bytes` once it is wrapped. */
  constructor(readonly bytes: Uint8Array) {
    super();
  }
}

export class PyByteArray extends PyObject {
  /** How many live views forbid a resize. */
  exports = 0;
  /** The ArrayBuffer that a resize made for this object alone, and so may grow into. */
  storage: ArrayBuffer | undefined = undefined;
  /** `ob_alloc`: the capacity that CPython's bytearray would have. */
  allocated: number;

  /** `bytes` is exactly the content. Change its length through types/bytes/edit.ts. */
  constructor(public bytes: Uint8Array) {
    super();
    this.allocated = bytes.length && bytes.length + 1;
  }
}

const flags = TypeFlag.BASETYPE | TypeFlag.MATCH_SELF;
export const bytesType = staticType("bytes", PyBytes, { flags, basicsize: 33, itemsize: 1 });
export const emptyBytes = new PyBytes(new Uint8Array(0));
export const bytearrayType = staticType("bytearray", PyByteArray, { flags, basicsize: 56 });
