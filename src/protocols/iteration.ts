// Iteration. The end is a return of undefined, never a throw:
//
//   const iterator = getIter(iterable);
//   for (let item = iterator.next(); item !== undefined; item = iterator.next()) ...

import { PyDict } from "../core/dict.ts";
import { ignoring, isError, stopIteration, typeError, valueError } from "../core/errors.ts";
import { Exc, type PyException } from "../core/exception.ts";
import { isInt } from "../core/int.ts";
import { listType, PyList } from "../core/list.ts";
import type { PyObject, Value } from "../core/object.ts";
import { PySequenceIterator } from "../core/sequence-iterator.ts";
import { NotImplemented } from "../core/singletons.ts";
import type { Sink } from "../core/sink.ts";
import { poll, thread } from "../core/thread.ts";
import { type PyTuple, tupleType } from "../core/tuple.ts";
import { typeName, typeOf } from "../core/type-of.ts";
import { lookupSpecial } from "./attribute.ts";
import { call0 } from "./call.ts";
import { toSsize } from "./convert.ts";

/** `PyIter_Check`. */
export function isIterator(value: Value): value is PyObject {
  return typeof value === "object" && value.type.tp_iternext !== undefined;
}

export function notAnIterator(value: Value): PyException {
  return typeError(`'${typeName(value)}' object is not an iterator`);
}

/** Whether `getIter` has anything to try. */
export function isIterable(value: Value): boolean {
  const type = typeOf(value);
  return type.tp_iter !== undefined || (type.sq_item !== undefined && !(value instanceof PyDict));
}

/** `iter(iterable)`. Reading a type is slow where so many shapes pass, so the usual cases read only one. */
export function getIter(iterable: Value): PyObject {
  const type = typeOf(iterable);
  if (type === listType) return listType.tp_iter?.(iterable as PyList) as PyObject;
  if (type === tupleType) return tupleType.tp_iter?.(iterable as PyTuple) as PyObject;
  const slot = type.tp_iter;
  if (slot === undefined) {
    if (isIterable(iterable)) return new PySequenceIterator(iterable);
    throw typeError(`'${type.name}' object is not iterable`);
  }
  const iterator = slot(iterable);
  if ((iterator === iterable && type.tp_iternext !== undefined) || isIterator(iterator))
    return iterator as PyObject;
  throw typeError(`iter() returned non-iterator of type '${typeName(iterator)}'`);
}

/** The StopIteration for an iterator that has just ended. Clear `thread.stop` before asking it for an item. */
export function takeStop(): PyException {
  const stop = thread.stop ?? stopIteration();
  thread.stop = undefined;
  return stop;
}

/** `next(iterator)`: the end is a StopIteration, with a generator's return value. */
export function nextOrStop(iterator: PyObject): Value {
  thread.stop = undefined;
  const item = iterator.next();
  if (item === undefined) throw takeStop();
  return item;
}

export function forEach(iterable: Value, action: (item: Value) => void): void {
  const iterator = getIter(iterable);
  for (let item = iterator.next(); item !== undefined; item = iterator.next()) {
    action(item);
    poll();
  }
}

/** The array of an exact list or tuple. */
function ownItems(iterable: Value): Value[] | undefined {
  const type = typeOf(iterable);
  if (type === listType) return (iterable as PyList).items;
  return type === tupleType ? (iterable as PyTuple).items : undefined;
}

/** `PySequence_Fast`: the items to read. For a list or a tuple this is its own array. */
export function itemsOf(iterable: Value): readonly Value[] {
  return ownItems(iterable) ?? drain(getIter(iterable));
}

/** The items, in a new array. */
export function toArray(iterable: Value): Value[] {
  return ownItems(iterable)?.slice() ?? drain(getIter(iterable));
}

export function drain(iterator: PyObject): Value[] {
  const rest = iterator.takeRest();
  if (rest !== undefined) return rest;
  const list = new PyList([]);
  feed(iterator, list);
  return list.items;
}

/** Hands the items to the sink. Gives the first that it refuses, or undefined at the end. */
export function feed(iterator: PyObject, sink: Sink): Value | undefined {
  for (;;) {
    const item = iterator.nextAfter(sink);
    if (item === undefined || !sink.take(item)) return item;
    poll();
  }
}

/** `PyObject_LengthHint`. */
export function lengthHint(value: Value, fallback: number): number {
  const type = typeOf(value);
  const length = type.sq_length ?? type.mp_length;
  const known = length === undefined ? undefined : ignoring(Exc.TypeError, () => length(value));
  if (known !== undefined) return known;
  const method = lookupSpecial(value, "__length_hint__");
  const hint = method === undefined ? undefined : ignoring(Exc.TypeError, () => call0(method));
  if (hint === undefined || hint === NotImplemented) return fallback;
  if (!isInt(hint)) throw typeError(`__length_hint__ must be an integer, not ${typeName(hint)}`);
  const count = toSsize(hint);
  if (count < 0) throw valueError("__length_hint__() should return >= 0");
  return count;
}

/** For the `catch` of an iterator that runs Python code: a StopIteration from that code ends it. */
export function endedBy(thrown: unknown): undefined {
  if (!isError(thrown, Exc.StopIteration)) throw thrown;
  thread.stop = thrown;
  return undefined;
}
