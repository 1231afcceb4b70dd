// What `iter(x)` gives when `x` has only `__getitem__` (Objects/iterobject.c).

import { isError } from "./errors.ts";
import { Exc } from "./exception.ts";
import { PyObject, type Value } from "./object.ts";
import { staticType, TypeFlag } from "./type.ts";
import { typeOf } from "./type-of.ts";

export class PySequenceIterator extends PyObject {
  index = 0;

  /** `sequence` is dropped at the end. */
  constructor(public sequence: Value | undefined) {
    super();
  }

  override next(): Value | undefined {
    if (this.sequence === undefined) return undefined;
    try {
      const item = typeOf(this.sequence).sq_item?.(this.sequence, this.index);
      this.index++;
      return item;
    } catch (thrown) {
      if (!isError(thrown, Exc.IndexError) && !isError(thrown, Exc.StopIteration)) throw thrown;
      this.sequence = undefined;
      return undefined;
    }
  }
}

export const sequenceIteratorType = staticType("iterator", PySequenceIterator, {
  flags: TypeFlag.HAVE_GC,
  basicsize: 32,
});
