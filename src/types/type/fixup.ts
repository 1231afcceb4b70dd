// Keeps a class's slots in step with its special methods (`updateSlot` in Objects/typeobject.c).

import { PyBuiltin, PyMethodDescriptor, PySlotWrapper } from "../../core/descriptors.ts";
import type { Value } from "../../core/object.ts";
import { subclassesOf } from "../../core/shortcuts.ts";
import { None } from "../../core/singletons.ts";
import type { SlotName } from "../../core/slots.ts";
import type { PyType } from "../../core/type.ts";
import { PyObject_HashNotImplemented, setSlot } from "../define/inherit.ts";
import { SLOT_DEFINITIONS } from "../define/slot-wrappers.ts";
import { tp_new_wrapper } from "../define/type.ts";
import {
  slot_bf_getbuffer,
  slot_mp_ass_subscript,
  slot_mp_subscript,
  slot_nb_bool,
  slot_sq_ass_item,
  slot_sq_contains,
  slot_sq_item,
  slot_sq_length,
  slot_tp_call,
  slot_tp_descr_get,
  slot_tp_descr_set,
  slot_tp_finalize,
  slot_tp_getattr_hook,
  slot_tp_hash,
  slot_tp_init,
  slot_tp_iter,
  slot_tp_iternext,
  slot_tp_new,
  slot_tp_richcompare,
  slot_tp_setattro,
} from "./dispatchers.ts";
import { staticBase } from "./instance-layout.ts";
import { binaryDispatcher, inplaceDispatcher, unaryDispatcher } from "./operator-dispatchers.ts";

/** A slot, the special methods that feed it, and the function that calls them. */
export interface Dispatch {
  readonly slot: SlotName;
  readonly names: readonly string[];
  readonly dispatcher: unknown;
}

/** The slots that no macro covers. A class's `+` and `*` go through the number slots alone. */
const HAND_WRITTEN: Partial<Record<SlotName, unknown>> = {
  tp_hash: slot_tp_hash,
  tp_call: slot_tp_call,
  tp_getattro: slot_tp_getattr_hook,
  tp_setattro: slot_tp_setattro,
  tp_richcompare: slot_tp_richcompare,
  tp_iter: slot_tp_iter,
  tp_iternext: slot_tp_iternext,
  tp_descr_get: slot_tp_descr_get,
  tp_descr_set: slot_tp_descr_set,
  tp_init: slot_tp_init,
  tp_new: slot_tp_new,
  tp_finalize: slot_tp_finalize,
  nb_bool: slot_nb_bool,
  mp_length: slot_sq_length,
  mp_subscript: slot_mp_subscript,
  mp_ass_subscript: slot_mp_ass_subscript,
  sq_length: slot_sq_length,
  sq_item: slot_sq_item,
  sq_ass_item: slot_sq_ass_item,
  sq_contains: slot_sq_contains,
  sq_concat: undefined,
  sq_repeat: undefined,
  sq_inplace_concat: undefined,
  sq_inplace_repeat: undefined,
  bf_getbuffer: slot_bf_getbuffer,
};

function dispatcherFor(slot: SlotName, [name, reflected]: string[]): unknown {
  if (slot in HAND_WRITTEN) return HAND_WRITTEN[slot];
  if (reflected !== undefined) return binaryDispatcher(slot, name, reflected);
  return slot.startsWith("nb_inplace") ? inplaceDispatcher(slot, name) : unaryDispatcher(slot, name);
}

let table: Dispatch[] | undefined;

export function dispatchTable(): readonly Dispatch[] {
  if (table !== undefined) return table;
  const names = new Map<SlotName, string[]>([
    ["tp_new", ["__new__"]],
    ["tp_getattro", ["__getattr__"]],
  ]);
  for (const { slot, name } of SLOT_DEFINITIONS) names.getOrInsert(slot, []).push(name);
  table = Array.from(names, ([slot, names]) => ({ slot, names, dispatcher: dispatcherFor(slot, names) }));
  return table;
}

const NOT_NATIVE = Symbol();

/** The native function that `method` stands for in this slot, which may be none at all. */
function nativeBehind(type: PyType, slot: SlotName, name: string, method: Value): unknown {
  if (slot === "tp_hash" && method === None) return PyObject_HashNotImplemented;
  if (slot === "tp_new" && method instanceof PyBuiltin && method.native === tp_new_wrapper)
    return staticBase(type).tp_new;
  const isWrapper = method instanceof PySlotWrapper;
  if (!(isWrapper || method instanceof PyMethodDescriptor)) return NOT_NATIVE;
  if (method.name !== name || !type.isSubtypeOf(method.owner)) return NOT_NATIVE;
  if (!isWrapper) return method.owner[slot] ?? NOT_NATIVE;
  // A list's `+=` must come before a subclass's `__add__`, so it moves up to the number slot.
  return slot === "nb_inplace_add" ? method.wrapped : method.owner[slot];
}

/** `update_one_slot`: a slot holds a native function while all of its special methods are that function's wrappers. */
function updateSlot(type: PyType, { slot, names, dispatcher }: Dispatch): void {
  let chosen: unknown;
  for (const name of names) {
    const method = type.findInMro(name);
    if (method === undefined) continue;
    const native = nativeBehind(type, slot, name, method);
    const agrees = native !== NOT_NATIVE && (chosen === undefined || chosen === native);
    chosen = agrees ? native : dispatcher;
    if (!agrees) break;
  }
  setSlot(type, slot, chosen);
}

let dispatchesByName: Map<unknown, Dispatch[]> | undefined;

function dispatchesFor(name: Value | undefined): Dispatch[] | undefined {
  if (dispatchesByName === undefined) {
    dispatchesByName = new Map();
    for (const dispatch of dispatchTable()) {
      for (const each of dispatch.names) dispatchesByName.getOrInsert(each, []).push(dispatch);
    }
  }
  return dispatchesByName.get(name);
}

export function updateAllSlots(type: PyType): void {
  for (const dispatch of dispatchTable()) updateSlot(type, dispatch);
}

/** The slots that inheritance alone does not settle, whatever a class defines. */
const ALWAYS_UPDATED = ["__hash__", "__eq__", "__iadd__"];

/** A new class has its base's slots. Only the classes that its MRO adds to the base's can make a difference. */
export function fixup_slot_dispatchers(type: PyType): void {
  const inherited = type.base?.mro ?? [];
  let matched = 0;
  for (const cls of type.mro) {
    if (cls === inherited[matched]) matched++;
    else for (const name of cls.dict.keys) updateSlotsOf(type, name);
  }
  if (matched < inherited.length) updateAllSlots(type);
  else for (const name of ALWAYS_UPDATED) updateSlotsOf(type, name);
}

function updateSlotsOf(type: PyType, name: Value | undefined): void {
  const dispatches = dispatchesFor(name);
  if (dispatches !== undefined) for (const dispatch of dispatches) updateSlot(type, dispatch);
}

/** Follows an assignment to a class's special method, in the class and in all that descend from it. */
export function update_slot(type: PyType, name: string): void {
  if (dispatchesFor(name) === undefined) return;
  updateSlotsOf(type, name);
  for (const subclass of subclassesOf(type)) update_slot(subclass, name);
}
