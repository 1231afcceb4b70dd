// Copying entries from one dict to another. Tables are sized in advance exactly when CPython's are.

import { dictType, PyDict } from "../../core/dict.ts";
import { log2SizeFor, MIN_LOG2_SIZE, usableEntries } from "../../core/dict-table.ts";
import { runtimeError, typeError, valueError } from "../../core/errors.ts";
import { isExact, type Value } from "../../core/object.ts";
import { PyFrozenSet, PySet } from "../../core/set.ts";
import { poll } from "../../core/thread.ts";
import { PyTuple, tuple } from "../../core/tuple.ts";
import type { PyType } from "../../core/type.ts";
import { typeName } from "../../core/type-of.ts";
import { callMethod, tryGetAttr } from "../../protocols/attribute.ts";
import { call0 } from "../../protocols/call.ts";
import { forEach, getIter, isIterable, toArray } from "../../protocols/iteration.ts";
import { getItem, setItem } from "../../protocols/sequence.ts";

/** `estimate_log2_keysize`: the table that holds so many entries without a resize. */
export function log2SizeToHold(entries: number): number {
  return log2SizeFor((entries * 3 + 1) >> 1);
}

/** Searches `dict` for the key of one of `source`'s entries, without hashing it again. */
export function findKeyOf(dict: PyDict, source: PyDict, entry: number): number {
  const key = source.keys[entry] as Value;
  const { hashes } = source;
  return hashes === undefined
    ? dict.find(key)
    : dict.findHashed(key, hashes[2 * entry], hashes[2 * entry + 1]);
}

/** Whether the dict's entries are what iterating over it gives: a subclass may say otherwise. */
export function iteratesPlainly(value: Value): value is PyDict {
  return value instanceof PyDict && value.type.tp_iter === dictType.tp_iter;
}

/** `PyDict_Copy`. */
export function copyDict(source: PyDict): PyDict {
  const copy = new PyDict();
  if (source.size === 0) return copy;
  if (iteratesPlainly(source) && source.size >= Math.floor((source.keys.length * 2) / 3))
    copy.cloneFrom(source);
  else mergeMapping(copy, source);
  return copy;
}

/** `PyDict_Merge`. With `onDuplicate`, a key that is there already is reported instead of overwritten. */
export function mergeMapping(dict: PyDict, source: Value, onDuplicate?: (key: Value) => void): void {
  if (iteratesPlainly(source)) {
    mergeEntries(dict.storage, source.storage, onDuplicate);
    return;
  }
  for (const key of mappingKeys(source)) {
    if (onDuplicate !== undefined && dict.has(key)) onDuplicate(key);
    else dict.set(key, getItem(source, key));
  }
}

/** `PyMapping_Keys`. */
export function mappingKeys(mapping: Value): Value[] {
  const keys = callMethod(mapping, "keys");
  if (isIterable(keys)) return toArray(keys);
  throw typeError(`${typeName(mapping)}.keys() returned a non-iterable (type ${typeName(keys)})`);
}

function mergeEntries(dict: PyDict, source: PyDict, onDuplicate: ((key: Value) => void) | undefined): void {
  if (dict === source || source.size === 0) return;
  const count = source.keys.length;
  const isSnug = source.log2Size === MIN_LOG2_SIZE || usableEntries(source.log2Size - 1) < source.size;
  if (dict.size === 0 && source.size === count && isSnug) {
    dict.cloneFrom(source);
    return;
  }
  if (usableEntries(dict.log2Size) < source.size) {
    dict.resize(log2SizeToHold(dict.size + source.size), dict.general || source.general);
  }
  for (let entry = 0; entry < count; entry++) {
    const key = source.keys[entry];
    if (key === undefined) continue;
    const value = source.values[entry] as Value;
    const found = findKeyOf(dict, source, entry);
    if (found < 0) dict.insert(key, value);
    else if (onDuplicate === undefined) dict.replace(found, value);
    else onDuplicate(key);
    if (source.keys.length !== count) throw runtimeError("dict mutated during update");
  }
}

/** `PyDict_MergeFromSeq2`. */
function mergePairs(dict: PyDict, pairs: Value): void {
  const iterator = getIter(pairs);
  for (let index = 0, pair = iterator.next(); pair !== undefined; index++, pair = iterator.next()) {
    if (!isExact(pair, PyTuple) && !isIterable(pair))
      throw typeError(`cannot convert dictionary update sequence element #${index} to a sequence`);
    const { size, first, second } = isExact(pair, PyTuple) ? pair : tuple(toArray(pair));
    if (size !== 2)
      throw valueError(`dictionary update sequence element #${index} has length ${size}; 2 is required`);
    dict.set(first as Value, second as Value);
    poll();
  }
}

/** `dict.update(source, **keywords)`. */
export function updateDict(dict: PyDict, source: Value | undefined, keywords?: PyDict): void {
  if (source !== undefined) {
    if (isExact(source, PyDict) || tryGetAttr(source, "keys") !== undefined) mergeMapping(dict, source);
    else mergePairs(dict.storage, source);
  }
  if (keywords !== undefined) mergeMapping(dict, keywords);
}

/** `type.fromkeys(keys, value)`. */
export function fromKeys(type: PyType, keys: Value, value: Value): Value {
  const result = type === dictType ? new PyDict() : call0(type);
  if (!isExact(result, PyDict)) {
    forEach(keys, (key) => setItem(result, key, value));
    return result;
  }
  const store = (key: Value, found: number) =>
    found < 0 ? result.insert(key, value) : result.replace(found, value);
  if (result.size === 0 && isExact(keys, PyDict)) {
    result.resize(log2SizeToHold(keys.size), keys.general);
    keys.keys.forEach((key, entry) => {
      if (key !== undefined) store(key, findKeyOf(result, keys, entry));
    });
  } else if (result.size === 0 && (isExact(keys, PySet) || isExact(keys, PyFrozenSet))) {
    result.resize(log2SizeToHold(keys.size), true);
    for (let slot = keys.nextSlot(0); slot >= 0; slot = keys.nextSlot(slot + 1)) {
      store(keys.keyAt(slot), result.findHashed(keys.keyAt(slot), keys.lowAt(slot), keys.highAt(slot)));
    }
  } else {
    forEach(keys, (key) => result.set(key, value));
  }
  return result;
}
