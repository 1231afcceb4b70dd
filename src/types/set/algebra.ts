// Union, intersection and the differences. Each visits keys and sizes tables just as CPython does,
// since both decide the order of the result.

import { PyDict } from "../../core/dict.ts";
import { hashOf, hashRegister } from "../../core/hash.ts";
import { isExact, type Value } from "../../core/object.ts";
import { PyFrozenSet, PySet } from "../../core/set.ts";
import { poll } from "../../core/thread.ts";
import { getIter } from "../../protocols/iteration.ts";

/** An empty set or frozenset, as `model` is. Results are never of a subclass. */
export function emptyLike(model: PySet): PySet {
  return model instanceof PyFrozenSet ? new PyFrozenSet() : new PySet();
}

export function copyLike(model: PySet, iterable: Value = model): PySet {
  return updateSet(emptyLike(model), iterable);
}

/** `set(iterable)`. */
export function setFrom(iterable: Value): PySet {
  return updateSet(new PySet(), iterable);
}

export function frozensetOf(items: readonly Value[]): PyFrozenSet {
  const set = new PyFrozenSet();
  for (const item of items) set.add(item);
  return set;
}

type KeyAction = (key: Value, low: number, high: number) => unknown;

/** Calls `action` on each key with its hash, until it returns true; says whether it did. Stored hashes are reused. */
function someKey(iterable: Value, action: KeyAction): boolean {
  if (iterable instanceof PySet) {
    for (let slot = iterable.nextSlot(0); slot >= 0; slot = iterable.nextSlot(slot + 1)) {
      if (action(iterable.keyAt(slot), iterable.lowAt(slot), iterable.highAt(slot)) === true) return true;
    }
  } else if (isExact(iterable, PyDict) && iterable.hashes !== undefined) {
    for (let entry = 0; entry < iterable.keys.length && iterable.hashes !== undefined; entry++) {
      const key = iterable.keys[entry];
      if (
        key !== undefined &&
        action(key, iterable.hashes[2 * entry], iterable.hashes[2 * entry + 1]) === true
      )
        return true;
    }
  } else {
    const iterator = getIter(iterable);
    for (let key = iterator.next(); key !== undefined; key = iterator.next()) {
      if (action(key, hashOf(key), hashRegister.high) === true) return true;
      poll();
    }
  }
  return false;
}

export function updateSet<T extends PySet>(set: T, iterable: Value): T {
  if (iterable instanceof PySet) {
    if (iterable === set || iterable.size === 0) return set;
    expect(set, iterable.size);
    if (set.fill === 0) {
      const isSameShape = set.mask === iterable.mask && iterable.fill === iterable.size;
      if (isSameShape)
        set.adopt(iterable.table.slice(), iterable.hashes?.slice(), iterable.size, iterable.size);
      else set.insertDistinct(iterable.table, iterable.hashes);
      return set;
    }
  } else if (isExact(iterable, PyDict)) {
    expect(set, iterable.size);
  } else {
    const iterator = getIter(iterable);
    for (let key = iterator.next(); key !== undefined; key = iterator.next()) {
      set.add(key);
      poll();
    }
    return set;
  }
  if (iterable instanceof PySet) copyKeys(set, iterable, undefined, false);
  else someKey(iterable, (key, low, high) => set.addHashed(key, low, high));
  return set;
}

/** Adds the keys of `source` to `result`: all of them, or those whose presence in `other` is as wanted. */
function copyKeys(result: PySet, source: PySet, other: PySet | undefined, isWanted: boolean): PySet {
  for (let slot = source.nextSlot(0); slot >= 0; slot = source.nextSlot(slot + 1)) {
    const key = source.keyAt(slot);
    const low = source.lowAt(slot);
    const high = source.highAt(slot);
    if (other === undefined || other.find(key, low, high) >= 0 === isWanted) result.addHashed(key, low, high);
  }
  return result;
}

function expect(set: PySet, count: number): void {
  if ((set.fill + count) * 5 >= set.mask * 3) set.resize((set.size + count) * 2);
}

export function intersection(set: PySet, other: Value): PySet {
  if (set === other) return copyLike(set);
  const result = emptyLike(set);
  if (other instanceof PySet)
    return other.size > set.size ? copyKeys(result, set, other, true) : copyKeys(result, other, set, true);
  someKey(other, (key, low, high) => {
    if (set.find(key, low, high) < 0) return false;
    result.addHashed(key, low, high);
    return result.size >= set.size;
  });
  return result;
}

export function replaceContents(set: PySet, { table, hashes, size, fill }: PySet): void {
  set.adopt(table, hashes, size, fill);
}

export function isDisjoint(set: PySet, other: Value): boolean {
  if (set === other) return set.size === 0;
  const isPlainSet = isExact(other, PySet) || isExact(other, PyFrozenSet);
  if (isPlainSet && other.size > set.size)
    return !someKey(set, (key, low, high) => other.find(key, low, high) >= 0);
  return !someKey(
    other instanceof PySet && !isPlainSet ? getIter(other) : other,
    (key, low, high) => set.find(key, low, high) >= 0,
  );
}

export function isSubset(set: PySet, other: Value): boolean {
  return other instanceof PySet ? isSuperset(other, set) : intersection(set, other).size === set.size;
}

export function isSuperset(set: PySet, other: Value): boolean {
  if (other instanceof PySet && other.size > set.size) return false;
  return !someKey(other, (key, low, high) => set.find(key, low, high) < 0);
}

export function subtract(set: PySet, other: Value): PySet {
  if (set === other) {
    set.clear();
    return set;
  }
  const removed = other instanceof PySet && other.size >> 3 > set.size ? intersection(set, other) : other;
  someKey(removed, (key, low, high) => void set.discardHashed(key, low, high));
  if (set.fill - set.size > set.mask >> 2) set.rebuild();
  return set;
}

export function difference(set: PySet, other: Value): PySet {
  const isSearchable = other instanceof PySet || isExact(other, PyDict);
  if (!isSearchable || set.size >> 2 > other.size) return subtract(copyLike(set), other);
  const result = emptyLike(set);
  if (other instanceof PySet) return copyKeys(result, set, other, false);
  someKey(set, (key, low, high) => {
    if (other.findHashed(key, low, high) < 0) result.addHashed(key, low, high);
  });
  return result;
}

/** Removes each key of `other` that the set has, and adds each that it lacks. */
export function toggle(set: PySet, other: Value): PySet {
  if (set === other) return subtract(set, other);
  const distinct = other instanceof PySet || isExact(other, PyDict) ? other : setFrom(other);
  someKey(distinct, (key, low, high) => {
    if (!set.discardHashed(key, low, high)) set.addHashed(key, low, high);
  });
  return set;
}

export function symmetricDifference(set: PySet, other: Value): PySet {
  return toggle(copyLike(set, other), set);
}

export function union(set: PySet, others: Value[]): PySet {
  const result = copyLike(set);
  for (const other of others) if (other !== set) updateSet(result, other);
  return result;
}
