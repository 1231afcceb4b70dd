// The methods that the iterators of str, bytes and bytearray have in common.

import type { PyObject, Value } from "../core/object.ts";
import type { TypeBuilder } from "./define/type.ts";
import { reduceIterator } from "./reduce-iterator.ts";

/** It drops its source at the end, and so stays exhausted. */
export interface PositionIterator<Source extends Value> extends PyObject {
  source: Source | undefined;
  index: number;
}

export function definePositionIterator<Source extends Value>(
  t: TypeBuilder<PositionIterator<Source>>,
  sizeOf: (source: Source) => number,
  empty: Value,
): void {
  t.iterator();
  t.method("__length_hint__()", "How many items are left.", ({ source, index }) =>
    source === undefined ? 0 : Math.max(sizeOf(source) - index, 0),
  );
  t.method("__reduce__()", "The state, for pickling.", (self) =>
    reduceIterator("iter", () => (self.source === undefined ? [empty] : [self.source, self.index])),
  );
  t.method("__setstate__(index: ssize, /)", "Restore the position.", (self, index) => {
    if (self.source !== undefined) self.index = Math.max(0, Math.min(index, sizeOf(self.source)));
  });
}
