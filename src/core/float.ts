// float and complex. A float is boxed, because a bare JS number is an int.

import { PyObject } from "./object.ts";
import { staticType, TypeFlag } from "./type.ts";

export class PyFloat extends PyObject {
  constructor(readonly value: number) {
    super();
  }
}

export class PyComplex extends PyObject {
  constructor(
    readonly real: number,
    readonly imag: number,
  ) {
    super();
  }
}

export const floatType = staticType("float", PyFloat, {
  flags: TypeFlag.BASETYPE | TypeFlag.MATCH_SELF,
  basicsize: 24,
});
export const complexType = staticType("complex", PyComplex, { flags: TypeFlag.BASETYPE, basicsize: 32 });

// V8 picks a field's representation from its first value: make it a double from the start.
new PyFloat(0.5);
