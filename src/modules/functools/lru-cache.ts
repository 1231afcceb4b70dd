// What `functools.lru_cache` wraps a function in (Modules/_functoolsmodule.c).

import { PyDict } from "../../core/dict.ts";
import { typeError } from "../../core/errors.ts";
import { PyMethod } from "../../core/function.ts";
import { hashOf, hashRegister } from "../../core/hash.ts";
import { int, isExactInt } from "../../core/int.ts";
import { type Keywords, PyObject, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { isExactStr, str } from "../../core/str.ts";
import { PyTuple } from "../../core/tuple.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import { typeOf } from "../../core/type-of.ts";
import { getAttr } from "../../protocols/attribute.ts";
import { call, isCallable, positionalCount } from "../../protocols/call.ts";
import { hasIndex, toSsize } from "../../protocols/convert.ts";
import { defineType } from "../../types/define/type.ts";
import { PyOrderedDict } from "../collections/linked-dict.ts";

class PyCacheWrapper extends PyObject {
  /** With a limit, it is ordered from the least recently used. */
  readonly cache: PyDict;
  hits = 0;
  misses = 0;

  constructor(
    readonly func: Value,
    readonly limit: number | undefined,
    readonly isTyped: boolean,
    readonly infoType: Value,
  ) {
    super();
    this.cache = limit === undefined ? new PyDict() : new PyOrderedDict();
  }
}

export const cacheWrapperType = staticType("functools._lru_cache_wrapper", PyCacheWrapper, {
  flags: TypeFlag.HAVE_GC,
  basicsize: 152,
  hasDict: true,
  hasWeakrefs: true,
});

defineType(cacheWrapperType, (t) => {
  t.doc("A function that remembers its results.");
  t.slots({
    tp_call: lru_cache_call,
    tp_descr_get: (self, instance) =>
      instance === undefined || instance === None ? self : new PyMethod(self, instance),
  });

  t.onNew(
    "lru_cache(user_function, maxsize, typed: bool, cache_info_type)",
    (_type, func, maxsize, isTyped, infoType) => {
      if (!isCallable(func)) throw typeError("the first argument must be callable");
      if (maxsize !== None && !hasIndex(maxsize)) throw typeError("maxsize should be integer or None");
      return new PyCacheWrapper(
        func,
        maxsize === None ? undefined : Math.max(toSsize(maxsize), 0),
        isTyped,
        infoType,
      );
    },
  );

  t.method("cache_info()", "The hits, misses, limit and size.", ({ infoType, hits, misses, limit, cache }) =>
    call(infoType, [hits, misses, limit === undefined ? None : int(BigInt(limit)), cache.size]),
  );

  t.method("cache_clear()", "Forget the results and the counts.", (self) => {
    self.cache.clear();
    self.hits = self.misses = 0;
  });

  t.method("__reduce__()", "The function's name, by which it is pickled.", (self) =>
    getAttr(self, "__qualname__"),
  );
  t.method("__copy__()", "The function itself.", (self) => self);
  t.method("__deepcopy__(memo, /)", "The function itself.", (self) => self);
  t.instanceDict();
});

/** Stands in a key between the positional and the keyword arguments. */
const KEYWORD_MARK = new PyObject();

function keyFor(args: Value[], keywords: Keywords, isTyped: boolean): Value {
  if (keywords === undefined && !isTyped) {
    return args.length === 1 && (isExactInt(args[0]) || isExactStr(args[0])) ? args[0] : new PyTuple(args);
  }
  const positional = positionalCount(args, keywords);
  const parts = args.slice(0, positional);
  if (keywords !== undefined) {
    parts.push(KEYWORD_MARK);
    for (let i = 0; i < keywords.length; i++) parts.push(str(keywords[i]), args[positional + i]);
  }
  if (isTyped) for (let i = 0; i < args.length; i++) parts.push(typeOf(args[i]));
  return new PyTuple(parts);
}

function lru_cache_call(self: PyCacheWrapper, args: Value[], keywords: Keywords): Value {
  const { cache, limit } = self;
  if (limit === 0) {
    self.misses++;
    return call(self.func, args, keywords);
  }
  const key = keyFor(args, keywords, self.isTyped);
  // The key is hashed once, as `__hash__` can tell. A plain str may need no hash at all.
  const low = typeof key === "string" ? 0 : hashOf(key);
  const { high } = hashRegister;
  const entry = lookUp(cache, key, low, high);
  if (entry >= 0) {
    self.hits++;
    if (limit !== undefined) (cache as PyOrderedDict).moveToEnd(entry, true);
    return cache.values[entry] as Value;
  }
  self.misses++;
  const result = call(self.func, args, keywords);
  // The call may have cached this very key.
  if (lookUp(cache, key, low, high) >= 0) return result;
  if (cache.size === limit) cache.removeEntry((cache as PyOrderedDict).root.next.entry, false);
  cache.insert(key, result);
  return result;
}

function lookUp(cache: PyDict, key: Value, low: number, high: number): number {
  return typeof key === "string" ? cache.find(key) : cache.findHashed(key, low, high);
}
