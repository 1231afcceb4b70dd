// Hashing and comparing for views, which give up wherever the real thing could reach Python code.

import { bytesType } from "../core/bytes.ts";
import { complexType, floatType } from "../core/float.ts";
import { hashAsInt, hashOf } from "../core/hash.ts";
import { isSame } from "../core/identity.ts";
import { intType } from "../core/int.ts";
import type { Int, Value } from "../core/object.ts";
import { frozensetType, PySet } from "../core/set.ts";
import { None } from "../core/singletons.ts";
import { strType } from "../core/str.ts";
import { PyTuple, tupleType } from "../core/tuple.ts";
import { objectType } from "../core/type.ts";
import { typeOf } from "../core/type-of.ts";
import { equals } from "../protocols/compare.ts";

/** Tuples can share their parts, so a small one can take exponential time to hash. */
const MAX_PARTS = 2_000_000;
const MAX_NESTING = 200;

/** Whether the slot is a plain native one in the value, and in all that the slot would visit. */
function isQuiet(value: Value, slot: "tp_hash" | "tp_richcompare"): boolean {
  const leaves = [objectType, typeOf(None), intType, floatType, complexType, strType, bytesType];
  const natives = new Set<unknown>(leaves.map((type) => type[slot]));
  let parts = 0;
  const check = (part: Value, depth: number): boolean => {
    if (++parts > MAX_PARTS || depth > MAX_NESTING) return false;
    const native = typeOf(part)[slot];
    if (part instanceof PyTuple && native === tupleType[slot])
      return part.items.every((item) => check(item, depth + 1));
    // A frozenset's hash is made from the hashes that it has stored.
    if (part instanceof PySet && native === frozensetType[slot])
      return slot === "tp_hash" || part.keys().every((key) => check(key, depth + 1));
    return natives.has(native);
  };
  return check(value, 0);
}

/** `hash(value)`, or undefined if it has none or only Python code could tell. */
export function quietHash(value: Value): Int | undefined {
  return isQuiet(value, "tp_hash") ? hashAsInt(hashOf(value)) : undefined;
}

export function comparesQuietly(value: Value): boolean {
  return isQuiet(value, "tp_richcompare");
}

/** Whether a container takes the two for the same, or undefined if only Python code could tell. */
export function quietEquals(left: Value, right: Value): boolean | undefined {
  if (isSame(left, right)) return true;
  return comparesQuietly(left) && comparesQuietly(right) ? equals(left, right) : undefined;
}
