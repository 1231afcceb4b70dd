// `list.sort`. As in CPython, the keys are surveyed first, to pick the cheapest way that is right.

import { arrayFor } from "../../core/arrays.ts";
import { valueError } from "../../core/errors.ts";
import { listType, type PyList } from "../../core/list.ts";
import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { poll } from "../../core/thread.ts";
import { call1 } from "../../protocols/call.ts";
import { lessThan } from "../../protocols/compare.ts";
import { defineType } from "../define/type.ts";
import { plainOrder, plainWidth } from "./plain-sort.ts";
import { timsort } from "./timsort.ts";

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
    sortItems(items, key === None ? items : keysOf(items, key), reverse);
    if (list.allocated !== -1) throw valueError("list modified during sort");
  } finally {
    list.items = items;
    list.allocated = allocated;
  }
}

function keysOf(items: Value[], key: Value): Value[] {
  const keys = arrayFor<Value>(items.length);
  for (let i = 0; i < items.length; i++) keys[i] = call1(key, items[i]);
  return keys;
}

/** Sorts `items` in place by `keys`, which may be the same array. */
export function sortItems(items: Value[], keys: Value[], reverse: boolean): void {
  if (items.length < 2) return;
  // Reversing before and after keeps equal items in their order.
  if (reverse) items.reverse();
  if (reverse && keys !== items) keys.reverse();
  try {
    const width = plainWidth(keys);
    if (width >= 0 && !looksOrdered(keys)) rearrange(items, plainOrder(keys, width));
    else if (keys === items) timsort(items, isLess);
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
  const order = items.map((_, position) => position);
  try {
    timsort(order, (a, b) => isLess(keys[a], keys[b]));
  } finally {
    rearrange(items, order);
  }
}

/** Whether many plain keys are in order, but for a few at the end. Timsort is quicker on those. */
function looksOrdered(keys: Value[]): boolean {
  const most = keys.length - (keys.length >> 4);
  let ordered = 1;
  while (most > 64 && ordered < most && !lessThan(keys[ordered], keys[ordered - 1])) ordered++;
  return most > 64 && ordered >= most;
}

function isLess(a: Value, b: Value): boolean {
  poll();
  return lessThan(a, b);
}
