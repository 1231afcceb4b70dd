// What a type takes from its bases when it is made ready (`inherit_slots` in Objects/typeobject.c).

import { typeError } from "../../core/errors.ts";
import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { SLOT_NAMES, type SlotName } from "../../core/slots.ts";
import { objectType, type PyType, TypeFlag } from "../../core/type.ts";
import { typeName } from "../../core/type-of.ts";

export function PyObject_HashNotImplemented(self: Value): never {
  throw typeError(`unhashable type: '${typeName(self)}'`);
}

/** Sets a slot whose name is known only at run time. */
export function setSlot(type: PyType, slot: SlotName, implementation: unknown): void {
  (type as Partial<Record<SlotName, unknown>>)[slot] = implementation;
}

const COLLECTION_FLAGS = TypeFlag.SEQUENCE | TypeFlag.MAPPING;

/** Named loads and stores are many times quicker than a loop over the names. */
const copyEmptySlots = new Function(
  "type",
  "base",
  SLOT_NAMES.filter((slot) => !["tp_new", "tp_hash", "tp_richcompare"].includes(slot))
    .map((slot) => `type.${slot} ??= base.${slot};`)
    .join(""),
) as (type: PyType, base: PyType) => void;

/** Fills the type's empty slots from its base. `fixup_slot_dispatchers` lets any other bases have their say. */
export function inherit_slots(type: PyType): void {
  const { base, mro, dict } = type;
  if (base === undefined) return;
  copyEmptySlots(type, base);
  // Equality and hash must agree, so they come as a pair or not at all.
  if ((type.tp_richcompare ?? type.tp_hash ?? dict.get("__eq__") ?? dict.get("__hash__")) === undefined) {
    type.tp_richcompare = base.tp_richcompare;
    type.tp_hash = base.tp_hash;
  } else if (type.tp_hash === undefined && !dict.has("__hash__")) {
    type.tp_hash = PyObject_HashNotImplemented;
    dict.set("__hash__", None);
  }
  for (let i = 1; i < mro.length && !(type.flags & COLLECTION_FLAGS); i++)
    type.flags |= mro[i].flags & COLLECTION_FLAGS;
  type.flags |= base.flags & (TypeFlag.MATCH_SELF | TypeFlag.HAVE_GC);
  // A static type does not get `object.__new__`, which could not make its layout.
  if (type.tp_new === undefined && base === objectType && !type.hasFlag(TypeFlag.HEAPTYPE)) {
    type.flags |= TypeFlag.DISALLOW_INSTANTIATION;
  }
  if (!type.hasFlag(TypeFlag.DISALLOW_INSTANTIATION)) type.tp_new ??= base.tp_new;
}
