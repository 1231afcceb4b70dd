// Making tuples and reading their items, through their fields where those will do (see core/tuple.ts).

import { ITEM_FIELDS, SHORT_TUPLE } from "../../../core/tuple.ts";
import { Kind } from "../kinds.ts";

export function newTuple(items: readonly string[]): string {
  if (items.length === 0) return "rt.emptyTuple";
  return items.length > SHORT_TUPLE
    ? `new rt.PyTuple([${items}])`
    : `new rt.PyTuple(undefined, ${items.length}, ${items})`;
}

/** Undefined if the tuple is too short. */
export function tupleItem(tuple: string, index: number): string {
  return index < SHORT_TUPLE ? `${tuple}.${ITEM_FIELDS[index]}` : `${tuple}.items[${index}]`;
}

/** Of a str, a list or a tuple. */
export function lengthOf(sequence: string, kinds: Kind): string {
  return `${sequence}.${kinds === Kind.TUPLE ? "size" : kinds === Kind.STR ? "length" : "items.length"}`;
}
