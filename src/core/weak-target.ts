// What the weak references to one object share.

import type { PyObject } from "./object.ts";

export class WeakTarget {
  readonly referent: WeakRef<PyObject>;
  /** The references and proxies to it, the oldest first. They are held weakly too. */
  private holders: WeakRef<PyObject>[] = [];

  constructor(referent: PyObject) {
    this.referent = new WeakRef(referent);
  }

  add(reference: PyObject): void {
    const count = this.holders.push(new WeakRef(reference));
    if (count >= 16 && (count & (count - 1)) === 0)
      this.holders = this.holders.filter((holder) => holder.deref());
  }

  references(): PyObject[] {
    return this.holders.flatMap((holder) => holder.deref() ?? []);
  }
}

export const weakTargets = new WeakMap<PyObject, WeakTarget>();
