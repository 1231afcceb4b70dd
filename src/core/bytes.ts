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

  /** `bytes` is exactly the content. Spare capacity lies beyond it, in the same ArrayBuffer. */
  constructor(public bytes: Uint8Array) {
    super();
  }
}

const flags = TypeFlag.BASETYPE | TypeFlag.MATCH_SELF;
export const bytesType = staticType("bytes", PyBytes, { flags, basicsize: 33, itemsize: 1 });
export const bytearrayType = staticType("bytearray", PyByteArray, { flags, basicsize: 56 });
