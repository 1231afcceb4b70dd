// Displays, f-strings and unpacking.

import { FormatFlag } from "../../compiler/opcodes.ts";
import { arrayFor } from "../../core/arrays.ts";
import { PyDict } from "../../core/dict.ts";
import { isError, typeError, valueError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { PyList } from "../../core/list.ts";
import { isExact, type PyObject, type Value } from "../../core/object.ts";
import { PySet } from "../../core/set.ts";
import { None } from "../../core/singletons.ts";
import { PySlice } from "../../core/slice.ts";
import { isExactStr, type Str, textValue } from "../../core/str.ts";
import { PyTuple, tupleType } from "../../core/tuple.ts";
import { typeName } from "../../core/type-of.ts";
import { getIter, isIterable } from "../../protocols/iteration.ts";
import { asciiText, repr, toStr } from "../../protocols/text.ts";
import { log2SizeToHold, mergeMapping } from "../../types/dict/merge.ts";
import { formatAny } from "../../types/format/str-format.ts";
import { extendList, listFrom } from "../../types/list/edit.ts";
import { countedStr } from "../../types/str/indexing.ts";

export function buildSet(items: Value[]): PySet {
  const set = new PySet();
  for (let i = 0; i < items.length; i++) set.add(items[i]);
  return set;
}

/** `items` holds keys and values by turns. */
export function buildDict(items: Value[]): PyDict {
  const dict = dictFor(items, 2);
  for (let i = 0; i < items.length; i += 2) dict.set(items[i], items[i + 1]);
  return dict;
}

/** A dict for each constant tuple of distinct keys, whose table every later display copies. */
const templates = new WeakMap<PyTuple, PyDict>();

export function buildDictWithKeys(constant: PyTuple, values: Value[]): PyDict {
  const keys = constant.items;
  const template = templates.get(constant);
  const dict = template === undefined ? dictFor(keys, 1) : new PyDict();
  if (template !== undefined) {
    dict.cloneFrom(template);
    for (let i = 0; i < values.length; i++) dict.values[i] = values[i];
    return dict;
  }
  for (let i = 0; i < keys.length; i++) dict.set(keys[i], values[i]);
  if (dict.size === keys.length) {
    const blank = new PyDict();
    blank.cloneFrom(dict);
    blank.values.fill(None);
    templates.set(constant, blank);
  }
  return dict;
}

/** Up to five keys fit the smallest table, which the first insertion makes. */
function dictFor(keys: Value[], stride: number): PyDict {
  const count = keys.length / stride;
  const dict = new PyDict();
  if (count > 5)
    dict.resize(
      log2SizeToHold(count),
      keys.some((key, i) => i % stride === 0 && !isExactStr(key)),
    );
  return dict;
}

export function buildSlice(bounds: Value[]): PySlice {
  return new PySlice(bounds[0], bounds[1], bounds.length > 2 ? bounds[2] : None);
}

export function buildString(parts: Value[]): Str {
  let text = "";
  let length = 0;
  for (let i = 0; i < parts.length; i++) {
    const part = parts[i] as Str;
    length += part.length;
    text += textValue(part);
  }
  return countedStr(text, length);
}

export function formatValue(value: Value, flags: number, spec: Value): Str {
  const conversion = flags & ~FormatFlag.HAS_SPEC;
  if (conversion === FormatFlag.STR) value = toStr(value);
  else if (conversion === FormatFlag.REPR) value = repr(value);
  else if (conversion === FormatFlag.ASCII) value = asciiText(value);
  return formatAny(value, textValue(spec as Str));
}

export function extendFromStar(list: PyList, iterable: Value): void {
  if (!isExact(iterable, PyTuple) && !isIterable(iterable))
    throw typeError(`Value after * must be an iterable, not ${typeName(iterable)}`);
  extendList(list, iterable);
}

export function updateFromStars(dict: PyDict, mapping: Value): void {
  try {
    mergeMapping(dict, mapping);
  } catch (thrown) {
    throw isError(thrown, Exc.AttributeError)
      ? typeError(`'${typeName(mapping)}' object is not a mapping`)
      : thrown;
  }
}

/** Exactly `count` items. The array may be the sequence's own. */
export function unpack(iterable: Value, count: number): readonly Value[] {
  const isTuple = iterable instanceof PyTuple && iterable.type.tp_iter === tupleType.tp_iter;
  if ((isTuple || isExact(iterable, PyList)) && iterable.items.length === count) return iterable.items;
  const iterator = unpackingIterator(iterable);
  const items = take(iterator, count);
  if (items.length < count)
    throw valueError(`not enough values to unpack (expected ${count}, got ${items.length})`);
  if (iterator.next() !== undefined) throw valueError(`too many values to unpack (expected ${count})`);
  return items;
}

/** `before` items, a list of those in the middle, then `after` items. */
export function unpackWithStar(iterable: Value, before: number, after: number): readonly Value[] {
  if ((isExact(iterable, PyTuple) || isExact(iterable, PyList)) && iterable.items.length >= before + after)
    return splitItems(iterable.items, before, after);
  const iterator = unpackingIterator(iterable);
  const items = take(iterator, before);
  const rest = items.length < before ? new PyList([]) : listFrom(iterator);
  const found = items.length + rest.items.length;
  if (found < before + after) {
    throw valueError(`not enough values to unpack (expected at least ${before + after}, got ${found})`);
  }
  items.push(rest);
  return after === 0 ? items : items.concat(rest.items.splice(-after));
}

function unpackingIterator(iterable: Value): PyObject {
  if (!isIterable(iterable)) throw typeError(`cannot unpack non-iterable ${typeName(iterable)} object`);
  return getIter(iterable);
}

function take(iterator: PyObject, count: number): Value[] {
  const items: Value[] = [];
  while (items.length < count) {
    const item = iterator.next();
    if (item === undefined) break;
    items.push(item);
  }
  return items;
}

function splitItems(items: Value[], before: number, after: number): Value[] {
  const parts = arrayFor<Value>(before + 1 + after);
  const middle = new PyList(items.slice(before, items.length - after));
  // CPython lists all that follow, and then takes the last ones back.
  middle.allocated = (items.length - before + 1) & ~1;
  for (let i = 0; i < before; i++) parts[i] = items[i];
  parts[before] = middle;
  for (let i = 1; i <= after; i++) parts[before + i] = items[items.length - after - 1 + i];
  return parts;
}
