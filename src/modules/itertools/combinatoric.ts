// product, combinations, combinations_with_replacement and permutations.
// Each counts through arrays of indices in order, and gives the items that they pick.

import { overflowError, typeError, valueError } from "../../core/errors.ts";
import { instantiate } from "../../core/instantiate.ts";
import { isInt } from "../../core/int.ts";
import { checkItemCount } from "../../core/limits.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { emptyTuple, PyTuple, tuple } from "../../core/tuple.ts";
import { toSsize } from "../../protocols/convert.ts";
import { repeatItems } from "../../protocols/sequence.ts";
import type { TypeBuilder } from "../../types/define/type.ts";
import { tupleFrom } from "../../types/tuple/tuple.ts";
import { defineTool, pickling } from "./define.ts";

abstract class PyArrangements extends PyObject {
  hasStarted = false;

  /** Position `i` of a result is `pools[i][indices[i]]`. */
  constructor(
    readonly pools: PyTuple[],
    public indices: number[],
    public isDone: boolean,
  ) {
    super();
  }

  /** Moves `indices` on, and says whether it could. */
  abstract step(): boolean;

  override next(): Value | undefined {
    this.isDone ||= this.hasStarted && !this.step();
    if (this.isDone) return undefined;
    this.hasStarted = true;
    const { pools, indices } = this;
    const items = new Array<Value>(pools.length);
    for (let i = 0; i < pools.length; i++) items[i] = pools[i].items[indices[i]];
    return tuple(items);
  }
}

function filled<T>(count: number, make: (index: number) => T): T[] {
  checkItemCount(count);
  const array: T[] = [];
  for (let i = 0; i < count; i++) array.push(make(i));
  return array;
}

/** Reads indices from a pickled state, holding each within `0..highest(i)`. */
function restoreIndices(state: Value, count: number, highest: (position: number) => number): number[] {
  if (!(state instanceof PyTuple) || state.items.length !== count) throw valueError("invalid arguments");
  return state.items.map((index, i) => Math.max(0, Math.min(toSsize(index), highest(i))));
}

function fillShared<T extends PyArrangements>(
  t: TypeBuilder<T>,
  argumentsOf: (self: T) => Value[],
  restore: (self: T, state: Value) => void,
): void {
  t.method(
    "__sizeof__()",
    "The size in memory, in bytes.",
    (self) =>
      self.type.basicsize +
      8 * (self.indices.length + (self instanceof PyPermutations ? self.pools.length : 0)),
  );
  pickling(
    t,
    (self) => {
      if (self.isDone) return [self instanceof PyProduct ? [emptyTuple] : [emptyTuple, 1]];
      return [argumentsOf(self), self.hasStarted ? new PyTuple(self.indices.slice()) : undefined];
    },
    (self, state) => {
      restore(self, state);
      self.hasStarted = true;
    },
  );
}

class PyProduct extends PyArrangements {
  step(): boolean {
    const { pools, indices } = this;
    for (let i = pools.length - 1; i >= 0; i--) {
      if (++indices[i] < pools[i].items.length) return true;
      indices[i] = 0;
    }
    return false;
  }
}

defineTool("product", PyProduct, 48, "Every way to take one item from each iterable.", (t) => {
  t.onNew("product(*iterables, repeat: ssize = 1)", (type, iterables, repeat) => {
    if (repeat < 0) throw valueError("repeat argument cannot be negative");
    if (iterables.length * repeat >= 2 ** 60) throw overflowError("repeat argument too large");
    const pools = repeatItems(repeat === 0 ? [] : iterables.map(tupleFrom), repeat) as PyTuple[];
    return instantiate(
      type,
      PyProduct,
      pools,
      pools.map(() => 0),
      pools.some((pool) => pool.items.length === 0),
    );
  });
  fillShared(
    t,
    (self) => self.pools,
    (self, state) => {
      self.indices = restoreIndices(state, self.pools.length, (i) => self.pools[i].items.length - 1);
    },
  );
});

/** Draws `count` items from one pool. */
abstract class PySelections extends PyArrangements {
  constructor(
    readonly pool: PyTuple,
    count: number,
    indices: number[],
    isDone: boolean,
  ) {
    super(
      filled(count, () => pool),
      indices,
      isDone,
    );
  }

  get args(): Value[] {
    return [this.pool, this.pools.length];
  }
}

function checkCount(count: number): number {
  if (count < 0) throw valueError("r must be non-negative");
  return count;
}

class PyCombinations extends PySelections {
  /** `gap` is how much each index must exceed the one before: 1, or 0 with replacement. */
  constructor(
    pool: PyTuple,
    count: number,
    readonly gap: number,
  ) {
    super(
      pool,
      count,
      filled(count, (i) => i * gap),
      count > 0 && (count - 1) * gap >= pool.items.length,
    );
  }

  highest(position: number): number {
    return this.pool.items.length - 1 - (this.indices.length - 1 - position) * this.gap;
  }

  step(): boolean {
    const { indices } = this;
    let i = indices.length - 1;
    while (i >= 0 && indices[i] === this.highest(i)) i--;
    if (i < 0) return false;
    indices[i]++;
    for (i++; i < indices.length; i++) indices[i] = indices[i - 1] + this.gap;
    return true;
  }
}

function defineCombinations(
  name: "combinations" | "combinations_with_replacement",
  gap: number,
  doc: string,
): void {
  defineTool(name, PyCombinations, 56, doc, (t) => {
    t.onNew(`${name}(iterable, r: ssize)`, (type, iterable, count) =>
      instantiate(type, PyCombinations, tupleFrom(iterable), checkCount(count), gap),
    );
    fillShared(
      t,
      (self) => self.args,
      (self, state) => {
        self.indices = restoreIndices(state, self.indices.length, (i) => self.highest(i));
      },
    );
  });
}

defineCombinations("combinations", 1, "Every choice of r items, in the iterable's order.");
defineCombinations(
  "combinations_with_replacement",
  0,
  "Every choice of r items, where an item may be chosen again.",
);

/** `indices` orders the whole pool. Those past the drawn ones are kept ascending. */
class PyPermutations extends PySelections {
  constructor(pool: PyTuple, count: number) {
    super(
      pool,
      count,
      pool.items.map((_, i) => i),
      count > pool.items.length,
    );
  }

  step(): boolean {
    const { indices } = this;
    const last = indices.length - 1;
    for (let i = this.pools.length - 1; i >= 0; i--) {
      const current = indices[i];
      if (indices[last] > current) {
        let next = i + 1;
        while (indices[next] <= current) next++;
        indices[i] = indices[next];
        indices[next] = current;
        return true;
      }
      // Nothing larger is left for this position, so its index joins the end of the ascending tail.
      for (let j = i; j < last; j++) indices[j] = indices[j + 1];
      indices[last] = current;
    }
    return false;
  }
}

defineTool(
  "permutations",
  PyPermutations,
  64,
  "Every ordering of r of the items; by default, of all.",
  (t) => {
    t.onNew("permutations(iterable, r=None)", (type, iterable, count) => {
      const pool = tupleFrom(iterable);
      if (count !== None && !isInt(count)) throw typeError("Expected int as r");
      return instantiate(
        type,
        PyPermutations,
        pool,
        count === None ? pool.items.length : checkCount(toSsize(count)),
      );
    });
    fillShared(
      t,
      (self) => self.args,
      (self, state) => {
        self.indices = restoreIndices(state, self.indices.length, () => self.indices.length - 1);
      },
    );
  },
);
