// What `await`, `yield from` and `async for` will accept.

import { CodeFlag } from "../../compiler/code-unit.ts";
import { asException, causedBy, runtimeError, typeError } from "../../core/errors.ts";
import type { Routine } from "../../core/function.ts";
import { isExact, type Value } from "../../core/object.ts";
import { typeName, typeOf } from "../../core/type-of.ts";
import { unwatchIfNewest } from "../../core/watched.ts";
import { getIter, isIterator } from "../../protocols/iteration.ts";
import { PyCoroutine, PyGenerator } from "./layout.ts";

/** A coroutine, or a generator that `types.coroutine` has marked as one. */
function isCoroutine(value: Value): boolean {
  return (
    value instanceof PyCoroutine ||
    (value instanceof PyGenerator && (value.code.flags & CodeFlag.ITERABLE_COROUTINE) !== 0)
  );
}

/** `_PyCoro_GetAwaitableIter`. */
export function awaitableIterator(awaitable: Value): Value {
  if (isCoroutine(awaitable)) return awaitable;
  const iterator = typeOf(awaitable).am_await?.(awaitable);
  if (iterator === undefined)
    throw typeError(`object ${typeName(awaitable)} can't be used in 'await' expression`);
  if (isCoroutine(iterator)) throw typeError("__await__() returned a coroutine");
  if (!isIterator(iterator))
    throw typeError(`__await__() returned non-iterator of type '${typeName(iterator)}'`);
  return iterator;
}

/** `source` is 1 for the result of `__aenter__`, 2 for that of `__aexit__`, else 0. */
export function getAwaitable(awaitable: Value, source: number): Value {
  if (isExact(awaitable, PyCoroutine) && !awaitable.isStarted) {
    // Closing the awaiter closes it.
    unwatchIfNewest(awaitable);
    return awaitable;
  }
  if (source !== 0 && !isCoroutine(awaitable) && typeOf(awaitable).am_await === undefined) {
    const method = source === 1 ? "__aenter__" : "__aexit__";
    throw typeError(
      `'async with' received an object from ${method} that does not implement __await__: ${typeName(awaitable)}`,
    );
  }
  const iterator = awaitableIterator(awaitable);
  if (iterator instanceof PyCoroutine && iterator.delegate !== undefined)
    throw runtimeError("coroutine is being awaited already");
  return iterator;
}

export function getYieldFromIter(routine: Routine, iterable: Value): Value {
  if (isExact(iterable, PyGenerator)) return iterable;
  if (!(iterable instanceof PyCoroutine)) return getIter(iterable);
  if (routine.code.flags & (CodeFlag.COROUTINE | CodeFlag.ITERABLE_COROUTINE)) return iterable;
  throw typeError("cannot 'yield from' a coroutine object in a non-coroutine generator");
}

export function getAsyncIter(iterable: Value): Value {
  const iterator = typeOf(iterable).am_aiter?.(iterable);
  if (iterator === undefined)
    throw typeError(`'async for' requires an object with __aiter__ method, got ${typeName(iterable)}`);
  if (typeOf(iterator).am_anext !== undefined) return iterator;
  throw typeError(
    `'async for' received an object from __aiter__ that does not implement __anext__: ${typeName(iterator)}`,
  );
}

export function getAsyncNext(iterator: Value): Value {
  const next = typeOf(iterator).am_anext?.(iterator);
  if (next === undefined)
    throw typeError(`'async for' requires an iterator with __anext__ method, got ${typeName(iterator)}`);
  try {
    return awaitableIterator(next);
  } catch (thrown) {
    throw causedBy(
      typeError(`'async for' received an invalid object from __anext__: ${typeName(next)}`),
      asException(thrown),
    );
  }
}
