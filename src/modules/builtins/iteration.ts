// The builtins that step through an iterable.

import { isError, typeError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { typeName, typeOf } from "../../core/type-of.ts";
import { isCallable } from "../../protocols/call.ts";
import { getIter, isIterator, nextOrStop, notAnIterator } from "../../protocols/iteration.ts";
import type { ModuleBuilder } from "../../types/define/module.ts";
import { PyCallableIterator } from "../../types/iterators/sources.ts";
import { listFrom } from "../../types/list/edit.ts";
import { sortList } from "../../types/list/sort.ts";
import { AnextAwaitable } from "../../vm/generators/anext.ts";
import { extreme, finds, sum } from "./reductions.ts";

export function defineIterationBuiltins(m: ModuleBuilder): void {
  m.function("all(iterable, /)", "Whether every item is true.", (iterable) => !finds(iterable, false));
  m.function("any(iterable, /)", "Whether some item is true.", (iterable) => finds(iterable, true));
  m.function("sum(iterable, /, start=0)", "The start plus all the items.", sum);
  m.function(
    "min(*args, default=?, key=None)",
    "The least item, or the least argument.",
    (args, fallback, key) => extreme("min", args, fallback, key),
  );
  m.function(
    "max(*args, default=?, key=None)",
    "The greatest item, or the greatest argument.",
    (args, fallback, key) => extreme("max", args, fallback, key),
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
