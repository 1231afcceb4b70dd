// The tools that join or combine items: chain, zip_longest, starmap and accumulate.

import { BinaryOp } from "../../compiler/opcodes.ts";
import { typeError } from "../../core/errors.ts";
import { instantiate } from "../../core/instantiate.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import type { Sink } from "../../core/sink.ts";
import { poll } from "../../core/thread.ts";
import { emptyTuple, PyTuple, tuple } from "../../core/tuple.ts";
import { call, call2 } from "../../protocols/call.ts";
import { endedBy, getIter, isIterator, toArray } from "../../protocols/iteration.ts";
import { binaryOp } from "../../protocols/number.ts";
import { intAdd } from "../../types/int/arithmetic.ts";
import { reduction } from "../../types/reduce-iterator.ts";
import { iteratesAsTuple, PyTupleIterator } from "../../types/tuple/tuple.ts";
import { defineTool, pickling, stateItems } from "./define.ts";
import { isliceType } from "./selecting.ts";

class PyChain extends PyObject {
  active: PyObject | undefined = undefined;

  /** `iterables` is dropped at its end, or if it fails. */
  constructor(public iterables: PyObject | undefined) {
    super();
  }

  override next(): Value | undefined {
    for (;;) {
      const item = this.active?.next();
      if (item !== undefined || !this.openNext()) return item;
      poll();
    }
  }

  override nextAfter(sink: Sink): Value | undefined {
    for (;;) {
      const item = this.active?.nextAfter(sink);
      if (item !== undefined || !this.openNext()) return item;
      poll();
    }
  }

  private openNext(): boolean {
    this.active = undefined;
    try {
      const iterable = this.iterables?.next();
      if (iterable !== undefined)
        this.active = iteratesAsTuple(iterable) ? new PyTupleIterator(iterable) : getIter(iterable);
      return iterable !== undefined;
    } finally {
      if (this.active === undefined) this.iterables = undefined;
    }
  }
}

defineTool("chain", PyChain, 32, "The items of each iterable in turn.", (t) => {
  t.onNew("chain(*iterables)", (type, iterables) => instantiate(type, PyChain, getIter(tuple(iterables))));
  t.classMethod(
    "from_iterable(iterable, /)",
    "The same, for iterables that come from an iterable.",
    (type, iterables) => instantiate(type, PyChain, getIter(iterables)),
  );
  t.generic();
  pickling(
    t,
    ({ iterables, active }) => [[], iterables && new PyTuple(active ? [iterables, active] : [iterables])],
    (self, state) => {
      const iterators = stateItems(state, 1, 2);
      if (!iterators.every(isIterator)) throw typeError("Arguments must be iterators.");
      [self.iterables, self.active] = iterators;
    },
  );
});

class PyZipLongest extends PyObject {
  activeCount: number;

  /** Each source is dropped at its end. */
  constructor(
    readonly sources: (PyObject | undefined)[],
    public filler: Value,
  ) {
    super();
    this.activeCount = sources.length;
  }

  override next(): Value | undefined {
    const { sources } = this;
    if (this.activeCount === 0) return undefined;
    const items: Value[] = [];
    for (let i = 0; i < sources.length; i++) {
      const item = sources[i]?.next();
      if (item === undefined && sources[i] !== undefined) {
        sources[i] = undefined;
        if (--this.activeCount === 0) return undefined;
      }
      items.push(item ?? this.filler);
    }
    return new PyTuple(items);
  }
}

defineTool("zip_longest", PyZipLongest, 56, "Like zip, but filling in for the shorter iterables.", (t) => {
  t.onNew("zip_longest(*iterables, fillvalue=None)", (type, iterables, filler) =>
    instantiate(type, PyZipLongest, iterables.map(getIter), filler),
  );
  pickling(
    t,
    (self) => [self.sources.map((source) => source ?? emptyTuple), self.filler],
    (self, state) => {
      self.filler = state;
    },
  );
});

class PyStarMap extends PyObject {
  constructor(
    readonly func: Value,
    readonly source: PyObject,
  ) {
    super();
  }

  override next(): Value | undefined {
    const args = this.source.next();
    try {
      if (args === undefined) return undefined;

      const items = iteratesAsTuple(args) ? args.items : toArray(args);
      return items.length === 2 ? call2(this.func, items[0], items[1]) : call(this.func, items);
    } catch (thrown) {
      return endedBy(thrown);
    }
  }
}

defineTool("starmap", PyStarMap, 32, "The function's result for each item, taken as its arguments.", (t) => {
  t.onNew("starmap(function, iterable, /)", (type, func, iterable) =>
    instantiate(type, PyStarMap, func, getIter(iterable)),
  );
  pickling(t, (self) => [[self.func, self.source]]);
});

class PyAccumulate extends PyObject {
  total: Value | undefined = undefined;

  /** `initial` is None once it has been given. */
  constructor(
    readonly source: PyObject,
    readonly func: Value,
    public initial: Value,
  ) {
    super();
  }

  override next(): Value | undefined {
    if (this.initial !== None) {
      this.total = this.initial;
      this.initial = None;
      return this.total;
    }
    const item = this.source.next();
    if (item === undefined) return undefined;
    const { total, func } = this;
    try {
      if (total === undefined) this.total = item;
      else if (func !== None) this.total = call2(func, total, item);
      else
        this.total =
          typeof total === "number" && typeof item === "number"
            ? intAdd(total, item)
            : binaryOp(total, item, BinaryOp.ADD);
      return this.total;
    } catch (thrown) {
      return endedBy(thrown);
    }
  }
}

defineTool("accumulate", PyAccumulate, 56, "Running totals, or the running results of a function.", (t) => {
  t.onNew("accumulate(iterable, func=None, *, initial=None)", (type, iterable, func, initial) =>
    instantiate(type, PyAccumulate, getIter(iterable), func, initial),
  );
  pickling(
    t,
    ({ source, func, initial, total }) => {
      const after = (first: Value) => new PyChain(getIter(new PyTuple([new PyTuple([first]), source])));
      if (initial !== None) return [[after(initial), func], None];
      // A state of None is never restored, so that total is fed in again and skipped.
      if (total === None) return reduction(isliceType, [new PyAccumulate(after(None), func, None), 1, None]);
      return [[source, func], total ?? None];
    },
    (self, state) => {
      self.total = state;
    },
  );
});
