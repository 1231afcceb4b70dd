// An OrderedDict's storage (Objects/odictobject.c): a dict, and a linked list through its entries.
// The list follows every change to the table, so even `dict`'s own methods keep the two in step.

import { dictType, PyDict } from "../../core/dict.ts";
import { runtimeError } from "../../core/errors.ts";
import type { Value } from "../../core/object.ts";
import { staticType, TypeFlag } from "../../core/type.ts";

export class Link {
  static readonly isPlainData = true;
  previous: Link = this;
  next: Link = this;

  /** `entry` is -1 for the link that closes the ring. */
  constructor(public entry: number) {}

  detach(): void {
    this.previous.next = this.next;
    this.next.previous = this.previous;
  }

  attachAfter(previous: Link): void {
    this.previous = previous;
    this.next = previous.next;
    previous.next.previous = this;
    previous.next = this;
  }
}

export class PyOrderedDict extends PyDict {
  /** Its `next` is the first item's link, and its `previous` the last's. */
  root = new Link(-1);
  /** Beside `keys`. */
  links: (Link | undefined)[] = [];
  /** Changes with the order, so that iterators can tell. */
  state = 0;

  override insert(key: Value, value: Value): void {
    super.insert(key, value);
    this.link(this.keys.length - 1);
  }

  private link(entry: number): void {
    const link = new Link(entry);
    this.links[entry] = link;
    link.attachAfter(this.root.previous);
    this.state = (this.state + 1) | 0;
  }

  override removeEntry(entry: number, popped: boolean): Value {
    this.links[entry]?.detach();
    this.links[entry] = undefined;
    this.state = (this.state + 1) | 0;
    return super.removeEntry(entry, popped);
  }

  override resize(log2Size: number, general: boolean, coming?: Value): void {
    super.resize(log2Size, general, coming);
    const { links } = this;
    let kept = 0;
    for (const link of links) {
      if (link === undefined) continue;
      link.entry = kept;
      links[kept++] = link;
    }
    links.length = kept;
  }

  override clear(): void {
    super.clear();
    this.root = new Link(-1);
    this.links = [];
    this.state = (this.state + 1) | 0;
  }

  override cloneFrom(source: PyDict): void {
    this.clear();
    super.cloneFrom(source);
    for (let entry = 0; entry < this.keys.length; entry++)
      if (this.keys[entry] !== undefined) this.link(entry);
  }

  copy(): PyOrderedDict {
    const copy = new PyOrderedDict();
    const { state } = this;
    for (let link = this.root.next; link !== this.root; link = link.next) {
      copy.set(this.keys[link.entry] as Value, this.values[link.entry] as Value);
      if (this.state !== state) throw runtimeError("OrderedDict mutated during iteration");
    }
    return copy;
  }

  moveToEnd(entry: number, last: boolean): void {
    const link = this.links[entry] as Link;
    if ((last ? link.next : link.previous) === this.root) return;
    link.detach();
    link.attachAfter(last ? this.root.previous : this.root);
    this.state = (this.state + 1) | 0;
  }
}

export const orderedDictType = staticType("collections.OrderedDict", PyOrderedDict, {
  base: dictType,
  flags: TypeFlag.BASETYPE | TypeFlag.HAVE_GC,
  basicsize: 112,
  hasDict: true,
  hasWeakrefs: true,
});
