// Which objects a view may hash and compare: those for which doing so cannot reach Python code.

import { bytesType } from "../core/bytes.ts";
import { complexType, floatType } from "../core/float.ts";
import { hashAsInt, hashOf } from "../core/hash.ts";
import { intType } from "../core/int.ts";
import type { Int, Value } from "../core/object.ts";
import { frozensetType } from "../core/set.ts";
import { None } from "../core/singletons.ts";
import { strType } from "../core/str.ts";
import { PyTuple, tupleType } from "../core/tuple.ts";
import { objectType } from "../core/type.ts";
import { typeOf } from "../core/type-of.ts";

/** Tuples can share their parts, so a small one can take exponential time to hash. */
const MAX_PARTS = 2_000_000;
const MAX_NESTING = 200;

/** `hash(value)`, or undefined if it has none or only Python code could tell. */
export function quietHash(value: Value): Int | undefined {
  const leaves = [
    objectType,
    typeOf(None),
    intType,
    floatType,
    complexType,
    strType,
    bytesType,
    frozensetType,
  ];
  const hashers = new Set(leaves.map((type) => type.tp_hash));
  let parts = 0;
  const isQuiet = (part: Value, depth: number): boolean => {
    if (++parts > MAX_PARTS || depth > MAX_NESTING) return false;
    const { tp_hash } = typeOf(part);
    if (part instanceof PyTuple && tp_hash === tupleType.tp_hash)
      return part.items.every((item) => isQuiet(item, depth + 1));
    return hashers.has(tp_hash);
  };
  return isQuiet(value, 0) ? hashAsInt(hashOf(value)) : undefined;
}
