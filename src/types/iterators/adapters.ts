// enumerate, zip, map and filter (Objects/enumobject.c and Python/bltinmodule.c).

import { arrayFor } from "../../core/arrays.ts";
import { typeError, valueError } from "../../core/errors.ts";
import { instantiate } from "../../core/instantiate.ts";
import { int } from "../../core/int.ts";
import { type Int, ITEMS_BETWEEN_POLLS, PyObject, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import type { Sink } from "../../core/sink.ts";
import { poll } from "../../core/thread.ts";
import { pair, single, tuple } from "../../core/tuple.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import { call, call1, call2 } from "../../protocols/call.ts";
import { isTrue } from "../../protocols/compare.ts";
import { endedBy, getIter } from "../../protocols/iteration.ts";
import { defineType } from "../define/type.ts";
import { reduction } from "../reduce-iterator.ts";

const flags = TypeFlag.BASETYPE | TypeFlag.HAVE_GC;

/** The int after this one. */
export function successor(value: Int): Int {
  return typeof value === "number" && value < Number.MAX_SAFE_INTEGER ? value + 1 : int(BigInt(value) + 1n);
}

export class PyEnumerate extends PyObject {
  constructor(
    readonly source: PyObject,
    public index: Int,
  ) {
    super();
  }

  override next(): Value | undefined {
    const item = this.source.next();
    if (item === undefined) return undefined;
    const { index } = this;
    this.index = successor(index);
    return pair(index, item);
  }
}

export const enumerateType = staticType("enumerate", PyEnumerate, { flags, basicsize: 56 });

defineType(enumerateType, (t) => {
  t.doc("Pairs of a count and an item of the iterable.");
  t.iterator();
  t.onNew("enumerate(iterable, start: index = 0)", (type, iterable, start) =>
    instantiate(type, PyEnumerate, getIter(iterable), start),
  );
  t.method("__reduce__()", "The state, for pickling.", (self) =>
    reduction(self.type, [self.source, self.index]),
  );
  t.generic();
});

export class PyZip extends PyObject {
  constructor(
    readonly sources: PyObject[],
    public strict: boolean,
  ) {
    super();
  }

  override next(): Value | undefined {
    const { sources } = this;
    if (sources.length === 0) return undefined;
    const first = sources[0].next();
    if (first === undefined) return this.end(0);
    if (sources.length === 1) return single(first);
    const second = sources[1].next();
    if (second === undefined) return this.end(1);
    if (sources.length === 2) return pair(first, second);
    const items = arrayFor<Value>(sources.length);
    items[0] = first;
    items[1] = second;
    for (let i = 2; i < sources.length; i++) {
      const item = sources[i].next();
      if (item === undefined) return this.end(i);
      items[i] = item;
    }
    return tuple(items);
  }

  /** The source at `index` has run out. */
  end(index: number): undefined {
    if (!this.strict) return undefined;
    const odd =
      index > 0 ? index : this.sources.findIndex((source, i) => i > 0 && source.next() !== undefined);
    if (odd < 0) return undefined;
    const others = odd === 1 ? "argument 1" : `arguments 1-${odd}`;
    throw valueError(`zip() argument ${odd + 1} is ${index > 0 ? "shorter" : "longer"} than ${others}`);
  }
}

export const zipType = staticType("zip", PyZip, { flags, basicsize: 48 });

defineType(zipType, (t) => {
  t.doc("Tuples of one item from each iterable, until the shortest ends. If strict, all must end together.");
  t.iterator();
  t.onNew("zip(*iterables, strict: bool = False)", (type, iterables, strict) =>
    instantiate(type, PyZip, iterables.map(getIter), strict),
  );
  t.method("__reduce__()", "The state, for pickling.", (self) =>
    reduction(self.type, self.sources, self.strict || undefined),
  );
  t.method("__setstate__(strict: bool, /)", "Restore the state.", (self, strict) => {
    self.strict = strict;
  });
});

export class PyMap extends PyObject {
  constructor(
    readonly func: Value,
    readonly sources: PyObject[],
  ) {
    super();
  }

  override next(): Value | undefined {
    const { sources } = this;
    try {
      const first = sources[0].next();
      if (first === undefined) return undefined;
      if (sources.length === 1) return call1(this.func, first);
      const second = sources[1].next();
      if (second === undefined) return undefined;
      if (sources.length === 2) return call2(this.func, first, second);
      const args = [first, second];
      for (let i = 2; i < sources.length; i++) {
        const item = sources[i].next();
        if (item === undefined) return undefined;
        args.push(item);
      }
      return call(this.func, args);
    } catch (thrown) {
      return endedBy(thrown);
    }
  }

  /** The usual loop, in a place where V8 knows which `next` it calls. */
  override nextAfter(sink: Sink): Value | undefined {
    let item = this.next();
    for (let left = ITEMS_BETWEEN_POLLS; left > 0 && item !== undefined && sink.take(item); left--)
      item = this.next();
    return item;
  }
}

export const mapType = staticType("map", PyMap, { flags, basicsize: 32 });

defineType(mapType, (t) => {
  t.doc("The function's result for one item from each iterable, until the shortest ends.");
  t.iterator();
  t.onNew("map(*args)", (type, args) => {
    if (args.length < 2) throw typeError("map() must have at least two arguments.");
    return instantiate(type, PyMap, args[0], args.slice(1).map(getIter));
  });
  t.method("__reduce__()", "The state, for pickling.", (self) =>
    reduction(self.type, [self.func, ...self.sources]),
  );
});

export class PyFilter extends PyObject {
  /** Keeps the items for which the truth of `func` is `wanted`. A `func` of None stands for the item itself. */
  constructor(
    readonly func: Value,
    readonly source: PyObject,
    readonly wanted: boolean,
  ) {
    super();
  }

  override next(): Value | undefined {
    const { func, source } = this;
    try {
      for (let item = source.next(); item !== undefined; item = source.next()) {
        if (isTrue(func === None ? item : call1(func, item)) === this.wanted) return item;
        poll();
      }
      return undefined;
    } catch (thrown) {
      return endedBy(thrown);
    }
  }
}

export const filterType = staticType("filter", PyFilter, { flags, basicsize: 32 });

defineType(filterType, (t) => {
  t.doc("The items for which the function gives true or, if it is None, that are true themselves.");
  t.iterator();
  t.onNew("filter(function, iterable, /)", (type, func, iterable) =>
    instantiate(type, PyFilter, func, getIter(iterable), true),
  );
  t.method("__reduce__()", "The state, for pickling.", (self) =>
    reduction(self.type, [self.func, self.source]),
  );
});
