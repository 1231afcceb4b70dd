// `_heapq` (Modules/_heapqmodule.c). In a heap, no item comes before its parent at `(i - 1) >> 1`.

import { indexError, runtimeError } from "../core/errors.ts";
import { PyFloat } from "../core/float.ts";
import type { PyList } from "../core/list.ts";
import { isExact, type Value } from "../core/object.ts";
import { PyTuple } from "../core/tuple.ts";
import { lessThan } from "../protocols/compare.ts";
import { defineModule } from "../types/define/module.ts";
import { removeAt } from "../types/list/edit.ts";

defineModule("_heapq", "A priority queue kept in a list.", (m) => {
  m.function("heappush(heap: list, item, /)", "Add an item.", (heap, item) => {
    heap.append(item);
    rise(heap, 0, heap.items.length - 1, false);
  });

  m.function(
    "heappushpop(heap: list, item, /)",
    "Add an item, then remove the smallest and return it.",
    (heap, item) =>
      heap.items.length > 0 && lessThan(heap.items[0], item) ? replaceTop(heap, item, false) : item,
  );

  m.function("heappop(heap: list, /)", "Remove the smallest item and return it.", (heap) =>
    popTop(heap, false),
  );
  m.function(
    "heapreplace(heap: list, item, /)",
    "Return the smallest item, and add another in its stead.",
    (heap, item) => replaceTop(heap, item, false),
  );
  m.function("heapify(heap: list, /)", "Make the list a heap.", (heap) => heapify(heap, false));
  m.function("_heappop_max(heap: list, /)", "heappop, for a heap with the largest on top.", (heap) =>
    popTop(heap, true),
  );
  m.function("_heapreplace_max(heap: list, item, /)", "heapreplace, for such a heap.", (heap, item) =>
    replaceTop(heap, item, true),
  );
  m.function("_heapify_max(heap: list, /)", "heapify, for such a heap.", (heap) => heapify(heap, true));
});

/** The number by which an item goes, if it has one: its own, or a tuple's first. Otherwise NaN. */
function rankOf(item: Value): number {
  const first = item instanceof PyTuple && isExact(item, PyTuple) ? item.first : item;
  if (typeof first === "number") return first;
  return first instanceof PyFloat && isExact(first, PyFloat) ? first.value : NaN;
}

/** Whether one item belongs above another. Ranks that differ settle it, if the items are of one kind. */
function outranks(heap: PyList, a: Value, b: Value, isMax: boolean): boolean {
  const lead = rankOf(b) - rankOf(a);
  if ((lead > 0 || lead < 0) && a instanceof PyTuple === b instanceof PyTuple) return lead > 0 !== isMax;
  return isMax ? isLess(heap, b, a) : isLess(heap, a, b);
}

/** A comparison may run any code, even on the heap. */
function isLess(heap: PyList, a: Value, b: Value): boolean {
  const size = heap.items.length;
  const result = lessThan(a, b);
  if (heap.items.length !== size) throw runtimeError("list changed size during iteration");
  return result;
}

function swap({ items }: PyList, a: number, b: number): void {
  const item = items[a];
  items[a] = items[b];
  items[b] = item;
}

/** CPython's `siftdown`: moves an item towards `top` until it fits. */
function rise(heap: PyList, top: number, from: number, isMax: boolean): void {
  for (let at = from; at > top; at = (at - 1) >> 1) {
    if (!outranks(heap, heap.items[at], heap.items[(at - 1) >> 1], isMax)) return;
    swap(heap, at, (at - 1) >> 1);
  }
}

/** CPython's `siftup`. The item probably belongs near the bottom, so it goes all the way down and then rises. */
function sink(heap: PyList, top: number, isMax: boolean): void {
  const size = heap.items.length;
  let at = top;
  for (let child = 2 * at + 1; child < size; child = 2 * at + 1) {
    if (child + 1 < size) child += +!outranks(heap, heap.items[child], heap.items[child + 1], isMax);
    swap(heap, at, child);
    at = child;
  }
  rise(heap, top, at, isMax);
}

function replaceTop(heap: PyList, item: Value, isMax: boolean): Value {
  if (heap.items.length === 0) throw indexError("index out of range");
  const top = heap.items[0];
  heap.items[0] = item;
  sink(heap, 0, isMax);
  return top;
}

function popTop(heap: PyList, isMax: boolean): Value {
  if (heap.items.length === 0) throw indexError("index out of range");
  const last = removeAt(heap, heap.items.length - 1);
  return heap.items.length === 0 ? last : replaceTop(heap, last, isMax);
}

function heapify(heap: PyList, isMax: boolean): void {
  for (let at = (heap.items.length >> 1) - 1; at >= 0; at--) sink(heap, at, isMax);
}
