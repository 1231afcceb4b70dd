// `getAttr` for one name and many objects, which remembers where the latest class keeps it.

import { PyTupleGetter } from "../../core/descriptors.ts";
import type { Properties } from "../../core/instance-attributes.ts";
import type { Value } from "../../core/object.ts";
import { classChanges } from "../../core/shortcuts.ts";
import { PyTuple } from "../../core/tuple.ts";
import type { PyType } from "../../core/type.ts";
import { getAttr, PyObject_GenericGetAttr } from "../../protocols/attribute.ts";

export class AttributeReader {
  private type: PyType | undefined = undefined;
  private changes = -1;
  /** The JS property of an inline attribute, or the position of a named tuple's field. */
  private place: string | number | undefined = undefined;

  constructor(private readonly name: string) {}

  read(object: Value): Value {
    if (typeof object !== "object") return getAttr(object, this.name);
    const { type } = object;
    if (type !== this.type || this.changes !== classChanges.count) {
      this.type = type;
      this.changes = classChanges.count;
      this.place = this.placeIn(type);
    }
    const { place } = this;
    let found: Value | undefined;
    if (typeof place === "string") found = (object as Properties)[place];
    else if (place !== undefined && object instanceof PyTuple) found = object.items[place];
    return found ?? getAttr(object, this.name);
  }

  private placeIn(type: PyType): string | number | undefined {
    if (type.tp_getattro !== PyObject_GenericGetAttr) return undefined;
    const inherited = type.lookup(this.name);
    if (inherited instanceof PyTupleGetter) return inherited.index;
    return inherited === undefined || typeof inherited !== "object"
      ? type.sharedKeys?.get(this.name)
      : undefined;
  }
}
