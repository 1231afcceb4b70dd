// `_bisect` (Modules/_bisectmodule.c).

import { overflowError, typeError, valueError } from "../core/errors.ts";
import { PyList } from "../core/list.ts";
import { isExact, type Value } from "../core/object.ts";
import { None } from "../core/singletons.ts";
import { typeOf } from "../core/type-of.ts";
import { callMethod } from "../protocols/attribute.ts";
import { call1 } from "../protocols/call.ts";
import { lessThan } from "../protocols/compare.ts";
import { length } from "../protocols/sequence.ts";
import { defineModule } from "../types/define/module.ts";
import { insertAt } from "../types/list/edit.ts";

const PARAMETERS = "(a, x, lo: ssize = 0, hi: ssize? = None, *, key=None)";

defineModule("_bisect", "Binary search in sorted sequences.", (m) => {
  m.function(
    `bisect_left${PARAMETERS}`,
    "Where x belongs in a, before any equal items.",
    (a, x, lo, hi, key) => bisect(a, x, lo, hi, key, false),
  );
  m.function(
    `bisect_right${PARAMETERS}`,
    "Where x belongs in a, after any equal items.",
    (a, x, lo, hi, key) => bisect(a, x, lo, hi, key, true),
  );
  m.function(`insort_left${PARAMETERS}`, "Insert x in a, before any equal items.", (a, x, lo, hi, key) =>
    insort(a, x, lo, hi, key, false),
  );
  m.function(`insort_right${PARAMETERS}`, "Insert x in a, after any equal items.", (a, x, lo, hi, key) =>
    insort(a, x, lo, hi, key, true),
  );
});

function bisect(
  sequence: Value,
  target: Value,
  lo: number,
  hi: number | undefined,
  key: Value,
  afterEqual: boolean,
): number {
  if (lo < 0) throw valueError("lo must be non-negative");
  let low = lo;
  let high = hi === undefined || hi === -1 ? length(sequence) : hi;
  if (high > Number.MAX_SAFE_INTEGER)
    throw overflowError("cannot bisect a sequence of more than 2**53 items");
  const type = typeOf(sequence);
  const itemAt = type.sq_item;
  if (itemAt === undefined) {
    throw typeError(
      type.mp_subscript
        ? `${type.name} is not a sequence`
        : `'${type.name}' object does not support indexing`,
    );
  }
  const items = isExact(sequence, PyList) ? sequence.items : undefined;
  if (items !== undefined && key === None && typeof target === "number" && high <= items.length) {
    // Halving without a branch, for as long as the items are small ints: the processor cannot guess the way.
    while (low < high) {
      const middle = (low + high) >> 1;
      const item = items[middle];
      if (typeof item !== "number") break;
      const isAfter = -(afterEqual ? +(item <= target) : +(item < target));
      low += (middle + 1 - low) & isAfter;
      high = middle + ((high - middle) & isAfter);
    }
  }
  while (low < high) {
    const middle = high < 2 ** 30 ? (low + high) >> 1 : low + Math.floor((high - low) / 2);
    const stored = items?.[middle] ?? itemAt(sequence, middle);
    const item = key === None ? stored : call1(key, stored);
    if (afterEqual ? lessThan(target, item) : !lessThan(item, target)) high = middle;
    else low = middle + 1;
  }
  return low;
}

function insort(
  sequence: Value,
  item: Value,
  lo: number,
  hi: number | undefined,
  key: Value,
  afterEqual: boolean,
): void {
  const index = bisect(sequence, key === None ? item : call1(key, item), lo, hi, key, afterEqual);
  if (isExact(sequence, PyList)) insertAt(sequence, Math.min(index, sequence.items.length), item);
  else callMethod(sequence, "insert", [index, item]);
}
