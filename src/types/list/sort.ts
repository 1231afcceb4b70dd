// `list.sort`. As in CPython, the keys are surveyed first, to pick the cheapest comparison that is right.

import { valueError } from "../../core/errors.ts";
import { PyFloat } from "../../core/float.ts";
import { listType, type PyList } from "../../core/list.ts";
import { isExact, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { poll } from "../../core/thread.ts";
import { call1 } from "../../protocols/call.ts";
import { lessThan } from "../../protocols/compare.ts";
import { defineType } from "../define/type.ts";
import { type Less, timsort } from "./timsort.ts";

defineType(listType, (t) => {
  t.method(
    "sort(*, key=None, reverse: bool = False)",
    "Sort in place, keeping equal items in order.",
    sortList,
  );
});

export function sortList(list: PyList, key: Value, reverse: boolean): void {
  const { items, allocated } = list;
  // The list seems empty meanwhile, so that Python code cannot disturb the sort. Any change moves `allocated`.
  list.items = [];
  list.allocated = -1;
  try {
    sortItems(items, key === None ? items : items.map((item) => call1(key, item)), reverse);
    if (list.allocated !== -1) throw valueError("list modified during sort");
  } finally {
    list.items = items;
    list.allocated = allocated;
  }
}

/** Sorts `items` in place by `keys`, which may be the same array. */
export function sortItems(items: Value[], keys: Value[], reverse: boolean): void {
  if (items.length < 2) return;
  const less = comparisonFor(keys);
  if (keys === items) {
    sortDirected(items, less, reverse);
    return;
  }
  const pairs = keys.map((key, i) => ({ key, item: items[i] }));
  try {
    sortDirected(pairs, (a, b) => less(a.key, b.key), reverse);
  } finally {
    for (let i = 0; i < pairs.length; i++) items[i] = pairs[i].item;
  }
}

/** Reversing before and after keeps equal items in their order. */
function sortDirected<T>(items: T[], less: Less<T>, reverse: boolean): void {
  if (reverse) items.reverse();
  try {
    timsort(items, less);
  } finally {
    if (reverse) items.reverse();
  }
}

function comparisonFor(keys: Value[]): Less<Value> {
  if (keys.every((key) => typeof key === "number")) return (a, b) => (a as number) < (b as number);
  if (keys.every((key) => typeof key === "string")) return (a, b) => (a as string) < (b as string);
  if (keys.every((key) => isExact(key, PyFloat)))
    return (a, b) => (a as PyFloat).value < (b as PyFloat).value;
  return (a, b) => {
    poll();
    return lessThan(a, b);
  };
}
