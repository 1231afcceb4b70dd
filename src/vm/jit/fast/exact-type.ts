// Guarding that an operand is exactly of a static type.

import { dictType } from "../../../core/dict.ts";
import { floatType } from "../../../core/float.ts";
import { instanceClassOf } from "../../../core/instantiate.ts";
import { boolType, intType } from "../../../core/int.ts";
import { listType } from "../../../core/list.ts";
import { setType } from "../../../core/set.ts";
import type { SlotName } from "../../../core/slots.ts";
import { strType } from "../../../core/str.ts";
import { tupleType } from "../../../core/tuple.ts";
import { PyType, TypeFlag } from "../../../core/type.ts";
import type { Builder } from "../builder.ts";
import { Kind, within } from "../kinds.ts";
import type { Operand } from "../operand.ts";
import { Owner } from "../profile.ts";

const KINDS = new Map<PyType, Kind>([
  [intType, Kind.INT],
  [boolType, Kind.BOOL],
  [floatType, Kind.FLOAT],
  [listType, Kind.LIST],
  [tupleType, Kind.TUPLE],
  [dictType, Kind.DICT],
  [setType, Kind.SET],
]);

/** The one type that all values of these kinds have, if there is one. */
export function typeOfKinds(kinds: Kind): PyType | undefined {
  if (kinds === Kind.STR) return strType;
  for (const [type, own] of KINDS) if (within(kinds, own)) return type;
  return undefined;
}

/** Gives false, and guards nothing, for `type` itself: all types share one JS class. */
export function expectType(b: Builder, operand: Operand, type: PyType): boolean {
  if (type.layout === PyType) return false;
  const js = b.value(operand);
  const kinds = KINDS.get(type);
  if (kinds !== undefined) b.expect(operand, kinds);
  else if (type !== strType) b.guard(`${js}.constructor === ${b.constant(instanceClassOf(type))}`);
  else if (!b.is(operand, Kind.STR)) b.guard(`(typeof ${js} === "string" || ${js}.constructor === rt.PyStr)`);
  return true;
}

/** The one static type that the instruction's first operand has had, if there has been no other. */
export function usualType({ site }: Builder): PyType | undefined {
  return site?.ways === Owner.STATIC && site.only instanceof PyType ? site.only : undefined;
}

/** If the type is static and has the slot, guards that the operand is of it, and gives the slot's function. */
export function expectSlot(
  b: Builder,
  operand: Operand,
  type: PyType | undefined,
  name: SlotName,
): string | undefined {
  const slot = type?.hasFlag(TypeFlag.HEAPTYPE) ? undefined : type?.[name];
  return slot !== undefined && expectType(b, operand, type as PyType) ? b.constant(slot) : undefined;
}
