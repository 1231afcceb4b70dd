// Weak references, and what those to one object share. That stands in for CPython's `tp_weaklist`.

import { PyCode } from "./code.ts";
import { PyModule } from "./module.ts";
import { PyObject, type Value } from "./object.ts";
import { PyType } from "./type.ts";
import { watch } from "./watched.ts";

/** A reference or a proxy. */
export abstract class WeakHolder extends PyObject {
  constructor(
    readonly target: WeakTarget,
    public callback: Value | undefined,
  ) {
    super();
  }

  get referent(): PyObject | undefined {
    return this.target.referent?.deref();
  }
}

/** Translated code and prototypes point at these, so a sweep cannot rebuild one: V8 alone decides its end. */
export function isIrreplaceable(object: object): boolean {
  return object instanceof PyType || object instanceof PyModule || object instanceof PyCode;
}

/** The targets of irreplaceable objects that have references. They never call for a sweep. */
export const irreplaceableTargets = new Set<WeakTarget>();

export class WeakTarget {
  /** Undefined once a sweep has found the object dead. */
  referent: WeakRef<PyObject> | undefined;
  /** The references are held weakly in turn, by targets of their own. Those that are shared come first. */
  private shared: WeakTarget[] = [];
  private others: WeakTarget[] = [];
  private isWatched = false;

  constructor(referent: PyObject) {
    this.referent = new WeakRef(referent);
  }

  /** The holder of this type that has no callback, which is handed out again. */
  findShared(type: PyType): WeakHolder | undefined {
    return this.shared.length === 0 ? undefined : alive(this.shared).find((holder) => holder.type === type);
  }

  add(holder: WeakHolder, isShared: boolean, isReference: boolean): void {
    const link = weakTargetOf(holder);
    if (isShared) {
      const rest = this.shared.filter(isAlive);
      this.shared = isReference ? [link, ...rest] : [...rest, link];
    } else {
      const count = this.others.push(link);
      if (count >= 16 && (count & (count - 1)) === 0) this.others = this.others.filter(isAlive);
    }
    if (this.isWatched) return;
    this.isWatched = true;
    const referent = holder.referent as PyObject;
    if (isIrreplaceable(referent)) irreplaceableTargets.add(this);
    else watch("weaklyReferenced", referent);
  }

  /** In CPython's order: the shared ones, then the others from the newest. */
  references(): WeakHolder[] {
    return alive(this.shared).concat(alive(this.others).reverse());
  }
}

const isAlive = (target: WeakTarget) => target.referent?.deref() !== undefined;

function alive(links: WeakTarget[]): WeakHolder[] {
  return links.map((link) => link.referent?.deref() as WeakHolder).filter((holder) => holder !== undefined);
}

export const weakTargets = new WeakMap<PyObject, WeakTarget>();

export function weakTargetOf(object: PyObject): WeakTarget {
  let target = weakTargets.get(object);
  if (target === undefined) {
    target = new WeakTarget(object);
    weakTargets.set(object, target);
  }
  return target;
}
