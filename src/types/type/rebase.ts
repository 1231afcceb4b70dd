// Assigning `__bases__`: all or nothing, for the class and for all that descend from it.

import { typeError } from "../../core/errors.ts";
import type { Value } from "../../core/object.ts";
import { subclassesOf, typeModified } from "../../core/shortcuts.ts";
import { PyTuple } from "../../core/tuple.ts";
import { PyType, TypeFlag } from "../../core/type.ts";
import { typeName } from "../../core/type-of.ts";
import { addSubclass } from "./create.ts";
import { updateAllSlots } from "./fixup.ts";
import { best_base, compatible_for_assignment } from "./instance-layout.ts";
import { descendsByBase, mro_invoke } from "./mro.ts";

function checkedBases(type: PyType, value: Value): PyType[] {
  const attribute = `${type.name}.__bases__`;
  if (!(value instanceof PyTuple))
    throw typeError(`can only assign tuple to ${attribute}, not ${typeName(value)}`);
  if (value.items.length === 0) throw typeError(`can only assign non-empty tuple to ${attribute}, not ()`);
  return value.items.map((base) => {
    if (!(base instanceof PyType))
      throw typeError(`${attribute} must be tuple of classes, not '${typeName(base)}'`);
    if (base.isSubtypeOf(type) || descendsByBase(base, type))
      throw typeError("a __bases__ item causes an inheritance cycle");
    return base;
  });
}

type Change = [type: PyType, old: PyType[], next: PyType[]];

function mro_hierarchy(type: PyType, changes: Change[]): void {
  const old = type.mro;
  const next = mro_invoke(type);
  // A metaclass's `mro()` may have assigned `__bases__` again, which has done the rest.
  if (type.mro !== old) return;
  type.mro = next;
  changes.push([type, old, next]);
  typeModified(type);
  for (const subclass of subclassesOf(type)) mro_hierarchy(subclass, changes);
}

export function type_set_bases(type: PyType, value: Value): void {
  const bases = checkedBases(type, value);
  const base = best_base(bases);
  const old = { bases: type.bases, base: type.base };
  compatible_for_assignment(old.base as PyType, base, "__bases__");
  const changes: Change[] = [];
  type.bases = bases;
  type.base = base;
  try {
    mro_hierarchy(type, changes);
  } catch (thrown) {
    for (const [changed, previous, next] of changes.reverse())
      if (changed.mro === next) changed.mro = previous;
    if (type.bases === bases) Object.assign(type, old);
    typeModified(type);
    throw thrown;
  }
  for (const former of old.bases)
    former.subclasses = former.subclasses.filter((reference) => reference.deref() !== type);
  if (type.bases !== bases || !type.hasFlag(TypeFlag.READY)) return;
  for (const next of bases) addSubclass(next, type);
  for (const [changed] of changes) updateAllSlots(changed);
  typeModified(type);
}
