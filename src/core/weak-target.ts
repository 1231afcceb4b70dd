// Weak references, and what those to one object share. That stands in for CPython's `tp_weaklist`.
//
// Only a sweep looks for deaths, so between sweeps the links are ordinary ones, which are far cheaper.

import { PyCode } from "./code.ts";
import { releaseWeakRefs } from "./collector.ts";
import { PyModule } from "./module.ts";
import { PyObject, type Value } from "./object.ts";
import { PyType } from "./type.ts";
import { watch } from "./watched.ts";

/** A reference or a proxy. */
export abstract class WeakHolder extends PyObject {
  /** One that is shared has no callback, and is handed out again. */
  isShared = false;

  constructor(
    readonly target: WeakTarget,
    public callback: Value | undefined,
  ) {
    super();
  }

  get referent(): PyObject | undefined {
    return this.target.referent;
  }
}

/** Translated code and prototypes point at these, so a sweep cannot rebuild one: V8 alone decides its end. */
export function isIrreplaceable(object: object): boolean {
  return object instanceof PyType || object instanceof PyModule || object instanceof PyCode;
}

/** The targets that never call for a sweep, though any sweep looks at them. */
export const passiveTargets = new Set<WeakTarget>();

/** A holder, or once it has been loosened, the holder's own target. */
type Link = WeakHolder | WeakTarget;

const holderAt = (link: Link) =>
  link instanceof WeakTarget ? (link.referent as WeakHolder | undefined) : link;

/** With this many references to one object, some are likely to be dead. */
const MANY_HOLDERS = 1024;

export class WeakTarget {
  private weak: WeakRef<PyObject> | undefined = undefined;
  /** The shared holders, then the others from the oldest. */
  private links: Link[] = [];
  /** Whether a sweep has found the object dead. */
  isCleared = false;
  isWatched = false;

  constructor(private strong: PyObject | undefined) {}

  get referent(): PyObject | undefined {
    return this.strong ?? this.weak?.deref();
  }

  /** The object, or its copy after a sweep. Only one that is watched anyway is held strongly. */
  hold(object: PyObject): void {
    this.strong = object;
    this.weak = undefined;
    if (!this.isWatched) this.letGo();
  }

  letGo(): void {
    if (this.strong !== undefined) this.weak = new WeakRef(this.strong);
    this.strong = undefined;
  }

  /** Holds the holders weakly in turn: a reference that has died has no callback to run. */
  loosenHolders(): void {
    const { links } = this;
    for (let i = 0; i < links.length; i++) {
      const link = links[i];
      if (link instanceof WeakTarget) continue;
      const own = weakTargetOf(link);
      if (!own.isWatched) own.letGo();
      links[i] = own;
    }
  }

  /** Gives the references that were there. */
  clear(): WeakHolder[] {
    const holders = this.references();
    this.strong = this.weak = undefined;
    this.links = [];
    this.isCleared = true;
    return holders;
  }

  findShared(type: PyType): WeakHolder | undefined {
    const { links } = this;
    for (let i = 0; i < links.length && i < 2; i++) {
      const holder = holderAt(links[i]);
      if (holder?.isShared && holder.type === type) return holder;
    }
    return undefined;
  }

  /** `isAwaited` says that the program may be waiting for the object's death. */
  add(holder: WeakHolder, isAwaited: boolean): void {
    const count = this.links.length;
    if (count >= MANY_HOLDERS && (count & (count - 1)) === 0) {
      this.links = this.links.filter(holderAt);
      this.loosenHolders();
      releaseWeakRefs();
    }
    if (holder.isShared && count > 0) this.links = [holder, ...this.links.filter(holderAt)];
    else this.links.push(holder);
    const referent = this.referent as PyObject;
    if (this.isWatched) return;
    if (!isAwaited || isIrreplaceable(referent)) {
      passiveTargets.add(this);
      this.letGo();
      this.loosenHolders();
    } else {
      passiveTargets.delete(this);
      this.isWatched = true;
      this.hold(referent);
      watch("weaklyReferenced", referent);
    }
  }

  /** In CPython's order: the shared reference, the shared proxy, then the others from the newest. */
  references(): WeakHolder[] {
    const holders = this.links.map(holderAt).filter((holder) => holder !== undefined);
    const rank = ({ isShared, type }: WeakHolder) => (isShared ? +type.name.endsWith("ProxyType") : 2);
    return holders.reverse().sort((a, b) => rank(a) - rank(b));
  }
}

export function weakTargetOf(object: PyObject): WeakTarget {
  if (object.weakTarget === undefined || object.weakTarget.isCleared)
    object.weakTarget = new WeakTarget(object);
  return object.weakTarget;
}
