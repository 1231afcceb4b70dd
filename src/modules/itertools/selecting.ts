// The tools that pass on some of their source's items: islice, takewhile, dropwhile, filterfalse and compress.

import { valueError } from "../../core/errors.ts";
import { instantiate } from "../../core/instantiate.ts";
import { PyList } from "../../core/list.ts";
import { ITEMS_BETWEEN_POLLS, PyObject, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import type { Sink } from "../../core/sink.ts";
import { poll } from "../../core/thread.ts";
import { call1 } from "../../protocols/call.ts";
import { isTrue } from "../../protocols/compare.ts";
import { hasIndex, SSIZE_MAX, toIndex, toSsize } from "../../protocols/convert.ts";
import { endedBy, getIter } from "../../protocols/iteration.ts";
import { PyFilter } from "../../types/iterators/adapters.ts";
import { defineTool, pickling } from "./define.ts";

class PyISlice extends PyObject {
  /** How many items the source has given. */
  position = 0;

  /** `source` is dropped at the end. `stop` is -1 when there is none. */
  constructor(
    public source: PyObject | undefined,
    public wanted: number,
    readonly stop: number,
    readonly step: number,
  ) {
    super();
  }

  override next(): Value | undefined {
    const { source, stop } = this;
    if (source === undefined) return undefined;
    let item: Value | undefined;
    try {
      for (; this.position < this.wanted; this.position++) {
        if (source.next() === undefined) return undefined;
        poll();
      }
      if (stop >= 0 && this.position >= stop) return undefined;
      item = source.next();
    } finally {
      if (item === undefined) this.source = undefined;
    }
    this.position++;
    this.wanted += this.step;
    if (stop >= 0 && this.wanted > stop) this.wanted = stop;
    return item;
  }

  /** The usual loop, in a place where V8 knows which `next` it calls. */
  override nextAfter(sink: Sink): Value | undefined {
    let item = this.next();
    for (let left = ITEMS_BETWEEN_POLLS; left > 0 && item !== undefined && sink.take(item); left--)
      item = this.next();
    return item;
  }
}

/** Undefined for None, and -1 for anything else that is no valid size. */
function sizeOrNone(value: Value): number | undefined {
  if (typeof value === "number") return value;
  if (value === None) return undefined;
  const size = hasIndex(value) ? toIndex(value) : -1;
  return size > SSIZE_MAX ? -1 : Math.min(Number(size), Number.MAX_SAFE_INTEGER);
}

export const isliceType = defineTool(
  "islice",
  PyISlice,
  56,
  "The items that a slice would pick from the iterable.",
  (t) => {
    t.onNew("islice(iterable, start, stop=?, step=None, /)", (type, iterable, first, second, third) => {
      const stop = sizeOrNone(second ?? first);
      const start = second === undefined ? 0 : (sizeOrNone(first) ?? 0);
      const step = sizeOrNone(third) ?? 1;
      const range = "must be None or an integer: 0 <= x <= sys.maxsize.";
      if (stop === -1) throw valueError(`Stop argument for islice() ${range}`);
      if (start < 0 || (stop ?? 0) < 0) throw valueError(`Indices for islice() ${range}`);
      if (step < 1) throw valueError("Step for islice() must be a positive integer or None.");
      return instantiate(type, PyISlice, getIter(iterable), start, stop ?? -1, step);
    });
    pickling(
      t,
      ({ source, wanted, stop, step, position }) =>
        source === undefined
          ? [[getIter(new PyList([])), 0], 0]
          : [[source, wanted, stop < 0 ? None : stop, step], position],
      (self, state) => {
        self.position = toSsize(state);
      },
    );
  },
);

abstract class PyWhile extends PyObject {
  /** Whether the predicate has been false. */
  hasFailed = false;

  constructor(
    readonly predicate: Value,
    readonly source: PyObject,
  ) {
    super();
  }
}

class PyTakeWhile extends PyWhile {
  override next(): Value | undefined {
    const item = this.hasFailed ? undefined : this.source.next();
    try {
      if (item === undefined || isTrue(call1(this.predicate, item))) return item;
    } catch (thrown) {
      return endedBy(thrown);
    }
    this.hasFailed = true;
    return undefined;
  }
}

class PyDropWhile extends PyWhile {
  override next(): Value | undefined {
    try {
      for (;;) {
        const item = this.source.next();
        if (item === undefined) return undefined;
        this.hasFailed ||= !isTrue(call1(this.predicate, item));
        if (this.hasFailed) return item;
        poll();
      }
    } catch (thrown) {
      return endedBy(thrown);
    }
  }
}

function defineWhile(name: "takewhile" | "dropwhile", layout: typeof PyTakeWhile, doc: string): void {
  defineTool(name, layout, 40, doc, (t) => {
    t.onNew(`${name}(predicate, iterable, /)`, (type, predicate, iterable) =>
      instantiate(type, layout, predicate, getIter(iterable)),
    );
    pickling(
      t,
      (self) => [[self.predicate, self.source], +self.hasFailed],
      (self, state) => {
        self.hasFailed = isTrue(state);
      },
    );
  });
}

defineWhile("takewhile", PyTakeWhile, "The items before the first for which the predicate is false.");
defineWhile("dropwhile", PyDropWhile, "The items from the first for which the predicate is false.");

class PyFilterFalse extends PyFilter {}

defineTool("filterfalse", PyFilterFalse, 32, "The items that filter would leave out.", (t) => {
  t.onNew("filterfalse(function, iterable, /)", (type, func, iterable) =>
    instantiate(type, PyFilterFalse, func, getIter(iterable), false),
  );
  pickling(t, (self) => [[self.func, self.source]]);
});

class PyCompress extends PyObject {
  constructor(
    readonly data: PyObject,
    readonly selectors: PyObject,
  ) {
    super();
  }

  override next(): Value | undefined {
    for (let item = this.data.next(); item !== undefined; item = this.data.next()) {
      const selector = this.selectors.next();
      if (selector === undefined) break;
      if (isTrue(selector)) return item;
      poll();
    }
    return undefined;
  }
}

defineTool("compress", PyCompress, 32, "The items of the data whose selectors are true.", (t) => {
  t.onNew("compress(data, selectors)", (type, data, selectors) =>
    instantiate(type, PyCompress, getIter(data), getIter(selectors)),
  );
  pickling(t, (self) => [[self.data, self.selectors]]);
});
