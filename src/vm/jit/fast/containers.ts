// Subscripts, slices and unpacking of the built-in containers.

import { bytearrayType, bytesType } from "../../../core/bytes.ts";
import type { PyType } from "../../../core/type.ts";
import { sliceBytes } from "../../../types/bytes/sequence.ts";
import type { Builder } from "../builder.ts";
import { Kind, widen, within } from "../kinds.ts";
import type { Operand } from "../operand.ts";
import { Owner } from "../profile.ts";
import { dictDelete, dictStore, dictSubscript, isLikelyDict } from "./dicts.ts";
import { expectType } from "./exact-type.ts";
import { likely } from "./likely.ts";
import { objectSubscript } from "./operators.ts";
import { characterOf, sliceOf } from "./strs.ts";
import { lengthOf, tupleItem } from "./tuples.ts";

/** The position that an index names in a sequence of this length, counted from the end if need be. */
function positionIn(b: Builder, length: string, index: Operand, seen: Kind): string {
  const js = b.expect(index, Kind.NUMBER);
  const { constant } = b.factOf(index);
  if (typeof constant === "number") return constant < 0 ? `${length} + ${js}` : js;
  return seen === Kind.NATURAL ? js : `${js} < 0 ? ${js} + ${length} : ${js}`;
}

function itemOfTuple(b: Builder, tuple: string, index: Operand, position: string): string {
  const { constant } = b.factOf(index);
  return typeof constant === "number" && constant >= 0
    ? tupleItem(tuple, constant)
    : `rt.itemOrNothing(${tuple}, ${position})`;
}

export function loadSubscript(b: Builder): boolean {
  const site = b.instruction.site;
  const [owner, key] = b.popMany(2);
  const kinds = likely(b, owner, b.site?.left);
  const keyKinds = likely(b, key, site?.right);
  if (isLikelyDict(b, kinds)) return dictSubscript(b, owner, key, keyKinds);
  const isSequence = kinds === Kind.STR || within(kinds, Kind.LIST | Kind.TUPLE);
  if (b.site === undefined || !isSequence || !within(keyKinds, Kind.NUMBER))
    return objectSubscript(b, owner, key);
  const js = b.expect(owner, kinds);
  const { hasRaised } = b.site;
  const position = positionIn(b, lengthOf(js, kinds), key, hasRaised ? Kind.NUMBER : keyKinds);
  const item =
    kinds === Kind.STR
      ? b.bind(characterOf(b, js, position, hasRaised || keyKinds !== Kind.NATURAL), kinds)
      : b.bind(kinds === Kind.TUPLE ? itemOfTuple(b, js, key, position) : `${js}.items[${position}]`);
  if (hasRaised) b.emit(`if (${item.js} === undefined) { ${b.raise(`rt.outOfRange(${owner.js})`)} }`);
  else b.guard(`${item.js} !== undefined`);
  return b.push(item);
}

export function storeSubscript(b: Builder): boolean {
  const [item, owner, key] = b.popMany(3);
  const kinds = likely(b, owner, b.site?.left);
  const keyKinds = likely(b, key, b.site?.right);
  if (isLikelyDict(b, kinds)) return dictStore(b, owner, key, keyKinds, item);
  if (b.site === undefined || kinds !== Kind.LIST || !within(keyKinds, Kind.NUMBER))
    return objectSubscript(b, owner, key, item);
  const items = `${b.expect(owner, kinds)}.items`;
  const position = b.bind(positionIn(b, `${items}.length`, key, keyKinds)).js;
  b.guard(`${position} >= 0 && ${position} < ${items}.length`);
  b.emit(`${items}[${position}] = ${b.boxed(item)};`);
  return true;
}

export function deleteSubscript(b: Builder): boolean {
  const [owner, key] = b.popMany(2);
  return b.site?.left === Kind.DICT && dictDelete(b, owner, key, likely(b, key, b.site.right));
}

/** JavaScript's `slice` reads its bounds as Python does. */
export function loadSlice(b: Builder): boolean {
  const { site } = b;
  const [owner, ...bounds] = b.popMany(3);
  const kinds = likely(b, owner, site?.left);
  if (site === undefined || !within(site.right, Kind.NUMBER | Kind.NONE)) return false;
  const isBytes = site.ways === Owner.STATIC && (site.only === bytesType || site.only === bytearrayType);
  if (isBytes) expectType(b, owner, site.only as PyType);
  else if (kinds !== Kind.STR && kinds !== Kind.LIST && kinds !== Kind.TUPLE) return false;
  const js = isBytes ? owner.js : b.expect(owner, kinds);
  const [start, stop] = bounds.map((bound, i) => {
    // V8 would throw away its inlined `slice` on meeting a bound that is undefined.
    const omitted = i === 0 ? "0" : isBytes ? `${js}.length` : lengthOf(js, kinds);
    if (b.is(bound, Kind.NONE)) return omitted;
    const value = b.expect(bound, widen(site.right));
    return b.is(bound, Kind.NUMBER) ? value : `${value} === rt.None ? ${omitted} : ${value}`;
  });
  if (isBytes) return b.pushCall(`${b.constant(sliceBytes)}(${js}, ${start}, ${stop})`, Kind.OTHER);
  if (kinds === Kind.STR) return sliceOf(b, js, `${start}, ${stop}`);
  if (kinds === Kind.LIST)
    return b.push(b.bind(`new rt.PyList(${js}.items.slice(${start}, ${stop}))`, kinds));
  return b.push(b.bind(`rt.sliceTuple(${js}, ${start}, ${stop})`, kinds));
}

export function unpackSequence(b: Builder, count: number): boolean {
  const sequence = b.pop();
  if (sequence.deferred?.operator === "," && count === 2)
    return b.push(sequence.deferred.right, sequence.deferred.left);
  const kinds = likely(b, sequence, b.site?.left);
  if (b.site === undefined || !within(kinds, Kind.LIST | Kind.TUPLE)) return false;
  const js = b.expect(sequence, kinds);
  b.guard(`${lengthOf(js, kinds)} === ${count}`);
  for (let i = count - 1; i >= 0; i--)
    b.push(b.bind(kinds === Kind.TUPLE ? tupleItem(js, i) : `${js}.items[${i}]`));
  return true;
}
