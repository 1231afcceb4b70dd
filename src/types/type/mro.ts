// The method resolution order: C3 linearisation, or what a metaclass's `mro()` says (Objects/typeobject.c).

import { typeError } from "../../core/errors.ts";
import { PyType, typeType } from "../../core/type.ts";
import { typeName } from "../../core/type-of.ts";
import { callOn } from "../../protocols/attribute.ts";
import { toArray } from "../../protocols/iteration.ts";
import { lookup_method } from "./dispatchers.ts";
import { solid_base } from "./instance-layout.ts";
import { shortName } from "./names.ts";

/** Each class comes before its bases, and bases keep the order in which they were listed. */
export function mro_implementation(type: PyType): PyType[] {
  const { bases } = type;
  for (const base of bases) {
    if (base.mro.length === 0) throw typeError(`Cannot extend an incomplete type '${base.name}'`);
  }
  if (bases.length === 1) return [type, ...bases[0].mro];
  const repeated = bases.find((base, index) => bases.includes(base, index + 1));
  if (repeated !== undefined) throw typeError(`duplicate base class ${shortName(repeated)}`);

  const order = [type];
  let pending = [...bases.map((base) => base.mro), bases].filter((list) => list.length > 0);
  while (pending.length > 0) {
    const heads = pending.map((list) => list[0]);
    const next = heads.find((head) => pending.every((list) => !list.includes(head, 1)));
    if (next === undefined) {
      const names = [...new Set(heads)].map(shortName).join(", ");
      throw typeError(`Cannot create a consistent method resolution\norder (MRO) for bases ${names}`);
    }
    order.push(next);
    pending = pending.map((list) => (list[0] === next ? list.slice(1) : list)).filter((list) => list.length);
  }
  return order;
}

export function mro_invoke(type: PyType): PyType[] {
  if (type.type === typeType) return mro_implementation(type);
  const order = toArray(callOn(lookup_method(type, "mro"), type, []));
  if (order.length === 0) throw typeError("type MRO must not be empty");
  const solid = solid_base(type);
  return order.map((entry) => {
    if (!(entry instanceof PyType)) throw typeError(`mro() returned a non-class ('${typeName(entry)}')`);
    if (!descendsByBase(solid, solid_base(entry)))
      throw typeError(`mro() returned base with unsuitable layout ('${entry.name}')`);
    return entry;
  });
}

/** Follows `tp_base` alone, which works while the MRO is missing or about to change. */
export function descendsByBase(type: PyType, ancestor: PyType): boolean {
  return type === ancestor || (type.base !== undefined && descendsByBase(type.base, ancestor));
}
