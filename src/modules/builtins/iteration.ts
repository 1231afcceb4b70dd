// The builtins that step through an iterable.

import { BinaryOp } from "../../compiler/opcodes.ts";
import { PyByteArray, PyBytes } from "../../core/bytes.ts";
import { isError, typeError, valueError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { PyFloat } from "../../core/float.ts";
import { isExact, type PyObject, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { CompareOp } from "../../core/slots.ts";
import { isStr } from "../../core/str.ts";
import { poll } from "../../core/thread.ts";
import { PyTuple } from "../../core/tuple.ts";
import { typeName, typeOf } from "../../core/type-of.ts";
import { call1, isCallable } from "../../protocols/call.ts";
import { isTrue, richCompare } from "../../protocols/compare.ts";
import { getIter, isIterator, nextOrStop, notAnIterator } from "../../protocols/iteration.ts";
import { binaryOp } from "../../protocols/number.ts";
import type { ModuleBuilder } from "../../types/define/module.ts";
import { PyCallableIterator } from "../../types/iterators/sources.ts";
import { listFrom } from "../../types/list/edit.ts";
import { sortList } from "../../types/list/sort.ts";
import { AnextAwaitable } from "../../vm/generators/anext.ts";

export function defineIterationBuiltins(m: ModuleBuilder): void {
  m.function("all(iterable, /)", "Whether every item is true.", (iterable) => !finds(iterable, false));
  m.function("any(iterable, /)", "Whether some item is true.", (iterable) => finds(iterable, true));
  m.function("sum(iterable, /, start=0)", "The start plus all the items.", sum);
  m.function(
    "min(*args, default=?, key=None)",
    "The least item, or the least argument.",
    (args, fallback, key) => extreme("min", CompareOp.LT, args, fallback, key),
  );
  m.function(
    "max(*args, default=?, key=None)",
    "The greatest item, or the greatest argument.",
    (args, fallback, key) => extreme("max", CompareOp.GT, args, fallback, key),
  );

  m.function(
    "sorted(iterable, /, *, key=None, reverse: bool = False)",
    "A new list of the items in order.",
    (iterable, key, reverse) => {
      const list = listFrom(iterable);
      sortList(list, key, reverse);
      return list;
    },
  );

  m.function(
    "iter(object, sentinel=?, /)",
    "An iterator over an iterable, or over a callable's results.",
    (object, sentinel) => {
      if (sentinel === undefined) return getIter(object);
      if (!isCallable(object)) throw typeError("iter(v, w): v must be callable");
      return new PyCallableIterator(object, sentinel);
    },
  );

  m.function(
    "next(iterator, default=?, /)",
    "The iterator's next item, or the default at its end.",
    (iterator, fallback) => {
      if (!isIterator(iterator)) throw notAnIterator(iterator);
      if (fallback === undefined) return nextOrStop(iterator);
      try {
        return iterator.next() ?? fallback;
      } catch (thrown) {
        if (isError(thrown, Exc.StopIteration)) return fallback;
        throw thrown;
      }
    },
  );

  m.function("aiter(async_iterable, /)", "An async iterator over an async iterable.", (iterable) => {
    const iterator = typeOf(iterable).am_aiter?.(iterable);
    if (iterator === undefined) throw typeError(`'${typeName(iterable)}' object is not an async iterable`);
    if (typeOf(iterator).am_anext !== undefined) return iterator;
    throw typeError(`aiter() returned not an async iterator of type '${typeName(iterator)}'`);
  });

  m.function(
    "anext(aiterator, default=?, /)",
    "An awaitable for the next item, or for the default.",
    (iterator, fallback) => {
      const awaitable = typeOf(iterator).am_anext?.(iterator);
      if (awaitable === undefined) throw typeError(`'${typeName(iterator)}' object is not an async iterator`);
      return fallback === undefined ? awaitable : new AnextAwaitable(awaitable, fallback);
    },
  );
}

function finds(iterable: Value, truth: boolean): boolean {
  const iterator = getIter(iterable);
  for (let item = iterator.next(); item !== undefined; item = iterator.next()) {
    if (isTrue(item) === truth) return true;
    poll();
  }
  return false;
}

function beats(challenger: Value, best: Value, op: CompareOp): boolean {
  if (typeof challenger === "number" && typeof best === "number")
    return op === CompareOp.LT ? challenger < best : challenger > best;
  if (isExact(challenger, PyFloat) && isExact(best, PyFloat))
    return op === CompareOp.LT ? challenger.value < best.value : challenger.value > best.value;
  return isTrue(richCompare(challenger, best, op));
}

function extreme(name: string, op: CompareOp, args: Value[], fallback: Value | undefined, key: Value): Value {
  if (args.length === 0) throw typeError(`${name} expected at least 1 argument, got 0`);
  if (args.length > 1 && fallback !== undefined) {
    throw typeError(`Cannot specify a default for ${name}() with multiple positional arguments`);
  }
  const iterator = getIter(args.length === 1 ? args[0] : new PyTuple(args));
  let best: Value | undefined;
  let bestKey: Value | undefined;
  for (let item = iterator.next(); item !== undefined; item = iterator.next()) {
    const itemKey = key === None ? item : call1(key, item);
    if (bestKey === undefined || beats(itemKey, bestKey, op)) {
      best = item;
      bestKey = itemKey;
    }
    poll();
  }
  best ??= fallback;
  if (best === undefined) throw valueError(`${name}() iterable argument is empty`);
  return best;
}

function sum(iterable: Value, start: Value): Value {
  const iterator = getIter(iterable);
  if (isStr(start)) throw typeError("sum() can't sum strings [use ''.join(seq) instead]");
  if (start instanceof PyBytes) throw typeError("sum() can't sum bytes [use b''.join(seq) instead]");
  if (start instanceof PyByteArray) throw typeError("sum() can't sum bytearray [use b''.join(seq) instead]");
  // As in CPython, floats are compensated only if nothing but small ints came before them.
  let total: Value = start;
  let mayCompensate = true;
  for (;;) {
    if (mayCompensate && isExact(total, PyFloat)) {
      const [partial, other] = sumFloats(iterator, total.value);
      if (other === undefined) return partial;
      total = binaryOp(partial, other, BinaryOp.ADD);
      mayCompensate = false;
    }
    const item = iterator.next();
    if (item === undefined) return total;
    const small: number = typeof total === "number" && typeof item === "number" ? total + item : Infinity;
    total = Math.abs(small) <= Number.MAX_SAFE_INTEGER ? small : binaryOp(total, item, BinaryOp.ADD);
    if (typeof total === "object" && !isExact(total, PyFloat)) mayCompensate = false;
    poll();
  }
}

/** Neumaier's compensated sum, up to the first item that is neither a float nor a small int. */
function sumFloats(iterator: PyObject, total: number): [sum: PyFloat, other: Value | undefined] {
  let lost = 0;
  let item = iterator.next();
  for (; item !== undefined; item = iterator.next()) {
    if (isExact(item, PyFloat)) {
      const next = total + item.value;
      lost += Math.abs(total) >= Math.abs(item.value) ? total - next + item.value : item.value - next + total;
      total = next;
    } else if (typeof item === "number" || typeof item === "boolean") total += +item;
    else break;
    poll();
  }
  return [new PyFloat(lost !== 0 && Number.isFinite(lost) ? total + lost : total), item];
}
