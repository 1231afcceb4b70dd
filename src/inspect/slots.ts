// What each slot of a type holds, and where that came from.

import { PySlotWrapper } from "../core/descriptors.ts";
import type { Value } from "../core/object.ts";
import { SLOT_NAMES, type SlotName } from "../core/slots.ts";
import { str } from "../core/str.ts";
import type { PyType } from "../core/type.ts";
import { PyObject_HashNotImplemented } from "../types/define/inherit.ts";
import type { HasNative } from "../types/define/type.ts";
import { dispatchTable } from "../types/type/fixup.ts";

export interface SlotFacts {
  readonly name: SlotName;
  /** A dispatcher looks a special method up and calls it. The others are native functions. */
  readonly origin: "null" | "own" | "inherited" | "dispatcher";
  readonly function: string | undefined;
  /** The class that supplies the function, or the first of a dispatcher's methods. */
  readonly owner: string | undefined;
  /** The special methods that belong to the slot. For a dispatcher, those written in Python, as `Class.__name__`. */
  readonly methods: readonly string[];
}

export interface SlotTableFacts {
  readonly name: string;
  readonly mro: readonly string[];
  readonly slots: Map<string, SlotFacts>;
}

/** The class along the MRO whose dict has the name. */
export function definerOf(type: PyType, name: string): PyType | undefined {
  return type.mro.find((each) => each.dict.has(str(name)));
}

/** The class that put the function in the slot: the nearest to declare it, or else the furthest to have it. */
function supplierOf(type: PyType, slot: SlotName): PyType {
  if (type[slot] === PyObject_HashNotImplemented) return definerOf(type, "__hash__") ?? type;
  const declares = (value?: Value) =>
    value instanceof PySlotWrapper && value.owner === type && value.definition.slot === slot;
  if (type.dict.values.some(declares)) return type;
  const parent = type.bases.find((base) => base[slot] === type[slot]);
  return parent === undefined ? type : supplierOf(parent, slot);
}

/** A function written in place has no name of its own, so it is called after its type and slot. */
function functionName(owner: PyType, slot: SlotName): string {
  const implementation = owner[slot] as { name: string } & HasNative;
  // The bundler numbers the names that two files share.
  const name = (implementation.native?.implementation ?? implementation).name.replace(/\d+$/, "");
  return name === "" || /^(?:tp|nb|sq|mp|am|bf)_/.test(name) ? `${owner.qualname}_${slot.slice(3)}` : name;
}

export function slotFacts(type: PyType, name: SlotName): SlotFacts {
  const dispatch = dispatchTable().find(({ slot }) => slot === name);
  const methods = [...new Set(dispatch?.names)];
  if (type[name] === undefined)
    return { name, origin: "null", function: undefined, owner: undefined, methods };
  if (type[name] === dispatch?.dispatcher) {
    const found = type.mro.flatMap((owner) =>
      methods
        .filter(
          (method) => definerOf(type, method) === owner && !(type.findInMro(method) instanceof PySlotWrapper),
        )
        .map((method) => ({ owner, method })),
    );
    return {
      name,
      origin: "dispatcher",
      function: functionName(type, name),
      owner: found[0]?.owner.qualname,
      methods: found.map(({ owner, method }) => `${owner.qualname}.${method}`),
    };
  }
  const owner = supplierOf(type, name);
  const origin = owner === type ? "own" : "inherited";
  return { name, origin, function: functionName(owner, name), owner: owner.qualname, methods };
}

export function slotTableFacts(type: PyType): SlotTableFacts {
  return {
    name: type.qualname,
    mro: type.mro.map((each) => each.qualname),
    slots: new Map(SLOT_NAMES.map((name) => [name, slotFacts(type, name)])),
  };
}
