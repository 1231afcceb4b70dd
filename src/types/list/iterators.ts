// A list's iterators. Each drops its list at the end, so that it stays exhausted if the list grows.

import { PyList } from "../../core/list.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { pour, type Sink } from "../../core/sink.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import { pickSpan } from "../../protocols/slices.ts";
import { defineType } from "../define/type.ts";
import { reduceIterator } from "../reduce-iterator.ts";

export class PyListIterator extends PyObject {
  index = 0;

  constructor(public list: PyList | undefined) {
    super();
  }

  override next(): Value | undefined {
    const { list } = this;
    if (list !== undefined && this.index < list.items.length) return list.items[this.index++];
    this.list = undefined;
    return undefined;
  }

  override nextAfter(sink: Sink): Value | undefined {
    if (this.list !== undefined && this.list !== sink) this.index = pour(this.list.items, this.index, sink);
    return this.next();
  }
}

export class PyListReverseIterator extends PyObject {
  index: number;
  list: PyList | undefined;

  constructor(list: PyList) {
    super();
    this.index = list.items.length - 1;
    this.list = list;
  }

  override next(): Value | undefined {
    const { list } = this;
    if (list !== undefined && this.index >= 0 && this.index < list.items.length)
      return list.items[this.index--];
    this.list = undefined;
    return undefined;
  }

  override takeRest(): Value[] | undefined {
    const { list, index } = this;
    if (list === undefined || index >= list.items.length) return undefined;
    this.list = undefined;
    return pickSpan(list.items, { start: index, stop: -1, step: -1, count: index + 1 });
  }
}

const options = { flags: TypeFlag.HAVE_GC, basicsize: 32 };

defineType(staticType("list_iterator", PyListIterator, options), (t) => {
  t.iterator();
  t.method("__length_hint__()", "How many items are left.", ({ list, index }) =>
    Math.max((list?.items.length ?? 0) - index, 0),
  );
  t.method("__reduce__()", "The state, for pickling.", (self) =>
    reduceIterator("iter", () => (self.list ? [self.list, self.index] : [new PyList([])])),
  );
  t.method("__setstate__(index: ssize, /)", "Restore the position.", (self, index) => {
    if (self.list) self.index = Math.max(0, Math.min(index, self.list.items.length));
  });
});

defineType(staticType("list_reverseiterator", PyListReverseIterator, options), (t) => {
  t.iterator();
  t.method("__length_hint__()", "How many items are left.", ({ list, index }) =>
    list && index < list.items.length ? index + 1 : 0,
  );
  t.method("__reduce__()", "The state, for pickling.", (self) =>
    reduceIterator("reversed", () => (self.list ? [self.list, self.index] : [new PyList([])])),
  );
  t.method("__setstate__(index: ssize, /)", "Restore the position.", (self, index) => {
    if (self.list) self.index = Math.max(-1, Math.min(index, self.list.items.length - 1));
  });
});
