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

/** Fills the type's empty slots from its MRO. */
export function inherit_slots(type: PyType): void {
  const { base, mro, dict } = type;
  for (let i = 1; i < mro.length; i++) inheritFrom(type, mro[i]);
  if (type.tp_hash === undefined && !dict.has("__hash__")) type.tp_hash = PyObject_HashNotImplemented;
  if (
    type.tp_hash === PyObject_HashNotImplemented &&
    (base?.tp_hash !== type.tp_hash || dict.has("__eq__"))
  ) {
    if (!dict.has("__hash__")) dict.set("__hash__", None);
  }
  if (base === undefined) return;
  type.flags |= base.flags & (TypeFlag.MATCH_SELF | TypeFlag.HAVE_GC);
  // A static type does not get `object.__new__`, which could not make its layout.
  if (type.tp_new === undefined && base === objectType && !type.hasFlag(TypeFlag.HEAPTYPE)) {
    type.flags |= TypeFlag.DISALLOW_INSTANTIATION;
  }
  if (!type.hasFlag(TypeFlag.DISALLOW_INSTANTIATION)) type.tp_new ??= base.tp_new;
}

function inheritFrom(type: PyType, ancestor: PyType): void {
  if (!(type.flags & COLLECTION_FLAGS)) type.flags |= ancestor.flags & COLLECTION_FLAGS;
  // Equality and hash must agree, so they come as a pair or not at all.
  const hasEither = type.tp_richcompare !== undefined || type.tp_hash !== undefined;
  if (!hasEither && !type.dict.has("__eq__") && !type.dict.has("__hash__")) {
    type.tp_richcompare = ancestor.tp_richcompare;
    type.tp_hash = ancestor.tp_hash;
  }
  for (const slot of SLOT_NAMES) {
    const offered = ancestor[slot];
    if (offered === undefined || type[slot] !== undefined) continue;
    if (slot === "tp_new" || slot === "tp_hash" || slot === "tp_richcompare") continue;
    // What the ancestor only inherited comes later in the MRO, after any sibling's own.
    if (offered !== ancestor.base?.[slot]) setSlot(type, slot, offered);
  }
}
