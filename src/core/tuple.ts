// tuple.

import { PyObject, type Value } from "./object.ts";
import { staticType, TypeFlag } from "./type.ts";

export class PyTuple extends PyObject {
  /** Takes the array over: nothing may write to it afterwards. */
  constructor(readonly items: Value[]) {
    super();
  }
}

export const tupleType = staticType("tuple", PyTuple, {
  flags: TypeFlag.BASETYPE | TypeFlag.HAVE_GC | TypeFlag.SEQUENCE | TypeFlag.MATCH_SELF,
  basicsize: 24,
  itemsize: 8,
});

export const emptyTuple = new PyTuple([]);

export function tuple(items: Value[]): PyTuple {
  return items.length === 0 ? emptyTuple : new PyTuple(items);
}
