// list. `allocated` is the capacity that CPython's list would have after the same operations.

import { reserveItems } from "./limits.ts";
import { PyObject, type Value } from "./object.ts";
import type { Sink } from "./sink.ts";
import { staticType, TypeFlag } from "./type.ts";

export class PyList extends PyObject implements Sink {
  allocated: number;

  /** Takes the array over. */
  constructor(public items: Value[]) {
    super();
    this.allocated = items.length;
  }

  append(item: Value): void {
    const { items } = this;
    if (items.length >= this.allocated) this.reserve(items.length + 1);
    // `push` turns into a call for good once it has met an array that must change its kind.
    items[items.length] = item;
  }

  take(item: Value): true {
    this.append(item);
    return true;
  }

  /** `list_resize`'s bookkeeping. Call it just before the length changes to `size`. */
  reserve(size: number): void {
    if (size <= this.allocated && size >= this.allocated >> 1 && size > 0) return;
    if (size > this.allocated) reserveItems(size);
    const roomy = roomFor(size);
    const isLeap = size - this.items.length > roomy - size;
    this.allocated = size === 0 ? 0 : isLeap ? (size + 3) & ~3 : roomy;
  }
}

function roomFor(size: number): number {
  return (size + (size >> 3) + 6) & ~3;
}

/** The list that CPython would have built by appending the items to one with `preallocated` cells. */
export function appendedList(items: Value[], preallocated = 0): PyList {
  const list = new PyList(items);
  let allocated = preallocated;
  while (allocated < items.length) allocated = roomFor(allocated + 1);
  list.allocated = allocated;
  return list;
}

export const listType = staticType("list", PyList, {
  flags: TypeFlag.BASETYPE | TypeFlag.HAVE_GC | TypeFlag.SEQUENCE | TypeFlag.MATCH_SELF,
  basicsize: 40,
});
