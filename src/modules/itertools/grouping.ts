// The tools that gather neighbouring items: pairwise, batched and groupby.

import { valueError } from "../../core/errors.ts";
import { instantiate } from "../../core/instantiate.ts";
import { checkItemCount } from "../../core/limits.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { poll } from "../../core/thread.ts";
import { emptyTuple, PyTuple, pair } from "../../core/tuple.ts";
import { call1 } from "../../protocols/call.ts";
import { equals } from "../../protocols/compare.ts";
import { endedBy, getIter } from "../../protocols/iteration.ts";
import { badArgument } from "../../types/define/converters.ts";
import { reduceIterator } from "../../types/reduce-iterator.ts";
import { defineTool, pickling, stateItems } from "./define.ts";

class PyPairwise extends PyObject {
  previous: Value | undefined = undefined;

  /** `source` is dropped at the end. */
  constructor(public source: PyObject | undefined) {
    super();
  }

  override next(): Value | undefined {
    this.previous ??= this.source?.next();
    const { previous } = this;
    const item = previous === undefined ? undefined : this.source?.next();
    this.previous = item;
    if (previous !== undefined && item !== undefined) return pair(previous, item);
    this.source = undefined;
    return undefined;
  }
}

defineTool("pairwise", PyPairwise, 32, "Each item paired with the next.", (t) => {
  t.onNew("pairwise(iterable, /)", (type, iterable) => instantiate(type, PyPairwise, getIter(iterable)));
});

class PyBatched extends PyObject {
  /** `source` is dropped at the end. */
  constructor(
    public source: PyObject | undefined,
    readonly size: number,
  ) {
    super();
  }

  override next(): Value | undefined {
    const batch: Value[] = [];
    while (batch.length < this.size) {
      const item = this.source?.next();
      if (item === undefined) break;
      checkItemCount(batch.push(item));
      poll();
    }
    if (batch.length > 0) return new PyTuple(batch);
    this.source = undefined;
    return undefined;
  }
}

defineTool("batched", PyBatched, 32, "The items in tuples of n; the last may be shorter.", (t) => {
  t.onNew("batched(iterable, n: ssize)", (type, iterable, size) => {
    if (size < 1) throw valueError("n must be at least one");
    return instantiate(type, PyBatched, getIter(iterable), size);
  });
});

class PyGroupBy extends PyObject {
  /** The item that has been read but not yet given out, and its key. */
  item: Value | undefined = undefined;
  itemKey: Value | undefined = undefined;
  groupKey: Value | undefined = undefined;
  /** Only the latest group can still be read. */
  group: PyGrouper | undefined = undefined;

  constructor(
    readonly source: PyObject,
    readonly key: Value,
  ) {
    super();
  }

  override next(): Value | undefined {
    this.group = undefined;
    while (
      this.itemKey === undefined ||
      (this.groupKey !== undefined && equals(this.groupKey, this.itemKey))
    ) {
      if (!this.readItem()) return undefined;
      poll();
    }
    const key = this.itemKey;
    this.groupKey = key;
    return pair(key, new PyGrouper(this, key));
  }

  readItem(): boolean {
    const item = this.source.next();
    if (item === undefined) return false;
    try {
      this.itemKey = this.key === None ? item : call1(this.key, item);
    } catch (thrown) {
      return endedBy(thrown) ?? false;
    }
    this.item = item;
    return true;
  }
}

class PyGrouper extends PyObject {
  constructor(
    readonly parent: PyGroupBy,
    readonly key: Value,
  ) {
    super();
    parent.group = this;
  }

  override next(): Value | undefined {
    const { parent } = this;
    if (parent.group !== this || (parent.item === undefined && !parent.readItem())) return undefined;
    if (!equals(this.key, parent.itemKey as Value)) return undefined;
    const { item } = parent;
    parent.item = parent.itemKey = undefined;
    return item;
  }
}

defineTool(
  "groupby",
  PyGroupBy,
  72,
  "Each run of items with equal keys, as the key and an iterator.",
  (t) => {
    t.onNew("groupby(iterable, key=None)", (type, iterable, key) =>
      instantiate(type, PyGroupBy, getIter(iterable), key),
    );
    pickling(
      t,
      ({ source, key, itemKey, item, groupKey }) => {
        const state = [itemKey, item, groupKey];
        return [[source, key], state.every((part) => part !== undefined) ? new PyTuple(state) : undefined];
      },
      (self, state) => {
        [self.itemKey, self.item, self.groupKey] = stateItems(state, 3);
      },
    );
  },
);

defineTool("_grouper", PyGrouper, 32, "One of groupby's runs.", (t) => {
  t.onNew("_grouper(parent, tgtkey, /)", (_type, parent, key) => {
    if (parent instanceof PyGroupBy) return new PyGrouper(parent, key);
    throw badArgument("_grouper() argument 1", "itertools.groupby", parent);
  });
  pickling(t, (self) =>
    self.parent.group === self ? [[self.parent, self.key]] : reduceIterator("iter", () => [emptyTuple]),
  );
});
