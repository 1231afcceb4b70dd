// `list.sort`. As in CPython, the keys are surveyed first, to pick the cheapest comparison that is right.

import { valueError } from "../../core/errors.ts";
import { listType, type PyList } from "../../core/list.ts";
import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { poll } from "../../core/thread.ts";
import { call1 } from "../../protocols/call.ts";
import { lessThan } from "../../protocols/compare.ts";
import { defineType } from "../define/type.ts";
import { ascendingOrder } from "./radix-sort.ts";
import { numericColumns } from "./sort-columns.ts";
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
  // Reversing before and after keeps equal items in their order.
  if (reverse) items.reverse();
  if (reverse && keys !== items) keys.reverse();
  try {
    const columns = numericColumns(keys);
    if (columns !== undefined) rearrange(items, ascendingOrder(columns));
    else if (keys === items) timsort(items, comparisonFor(keys));
    else sortByKeys(items, keys);
  } finally {
    if (reverse) items.reverse();
  }
}

function rearrange(items: Value[], order: ArrayLike<number>): void {
  const before = items.slice();
  for (let i = 0; i < items.length; i++) items[i] = before[order[i]];
}

function sortByKeys(items: Value[], keys: Value[]): void {
  const less = comparisonFor(keys);
  const order = items.map((_, position) => position);
  try {
    timsort(order, (a, b) => less(keys[a], keys[b]));
  } finally {
    rearrange(items, order);
  }
}

const intsLess: Less<Value> = (a, b) => (a as number) < (b as number);
const strsLess: Less<Value> = (a, b) => (a as string) < (b as string);

function comparisonFor(keys: Value[]): Less<Value> {
  if (keys.every((key) => typeof key === "number")) return intsLess;
  return keys.every((key) => typeof key === "string") ? strsLess : objectsLess;
}

function objectsLess(a: Value, b: Value): boolean {
  poll();
  return lessThan(a, b);
}
