// slice.

import { PyObject, type Value } from "./object.ts";
import { staticType, TypeFlag } from "./type.ts";

export class PySlice extends PyObject {
  constructor(
    readonly start: Value,
    readonly stop: Value,
    readonly step: Value,
  ) {
    super();
  }
}

export const sliceType = staticType("slice", PySlice, { flags: TypeFlag.HAVE_GC, basicsize: 40 });
