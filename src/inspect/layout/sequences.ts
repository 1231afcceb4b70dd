// The structs of tuple, list and deque.

import type { PyList } from "../../core/list.ts";
import type { Value } from "../../core/object.ts";
import type { PyTuple } from "../../core/tuple.ts";
import { BLOCK_LENGTH, type PyDeque } from "../../modules/collections/ring.ts";
import { briefRepr } from "../brief-repr.ts";
import { CELL_WIDTH, type Cell, type CellState, excerpt, type Strip, strip } from "../figures.ts";
import type { Sketch } from "./sketch.ts";

/** An array of `room` pointers that begins with the items. Those from `firstFresh` on are pointed out. */
export function itemStrip(
  title: string,
  items: readonly Value[],
  room: number,
  limit: number,
  firstFresh = room,
): Strip {
  const cellAt = (i: number): [string, CellState] =>
    i < items.length ? [briefRepr(items[i], CELL_WIDTH), i < firstFresh ? "used" : "fresh"] : ["", "spare"];
  return strip(title, room, limit, cellAt, [items.length - 1, room - 1]);
}

export function sketchTuple(s: Sketch, { items }: PyTuple): void {
  s.size(items.length);
  s.array("PyObject *", "ob_item", items.length, 8, "inside the object, since it never grows");
  s.figures.push(itemStrip("ob_item", items, items.length, s.limit));
}

export function sketchList(s: Sketch, { items, allocated }: PyList): void {
  s.size(items.length, "cells in use");
  s.link("PyObject **", "ob_item", allocated === 0 ? undefined : `${8 * allocated} bytes of pointers`);
  s.number("Py_ssize_t", "allocated", allocated, `${allocated - items.length} spare`);
  s.figures.push(itemStrip("ob_item", items, allocated, s.limit));
}

function blockStrip(deque: PyDeque, block: number, limit: number): Strip {
  const start = block * BLOCK_LENGTH - deque.leftIndex;
  const first = Math.max(-start, 0);
  const end = Math.min(deque.size - start, BLOCK_LENGTH);
  const spare = (from: number, to: number): Cell[] =>
    from < to
      ? [{ label: to - from > 1 ? `${from}–${to - 1}` : String(from), text: "", state: "spare" }]
      : [];
  const used = excerpt<Cell>(end - first, limit, (i) => ({
    label: String(first + i),
    text: briefRepr(deque.at(start + first + i), CELL_WIDTH),
    state: "used",
  }));
  const [before, after] = [spare(0, first), spare(end, BLOCK_LENGTH)];
  const neighbour = (index: number) => (index >= 0 && index < deque.blockCount ? `block ${index}` : "NULL");
  return {
    kind: "strip",
    title: `block ${block}: leftlink → ${neighbour(block - 1)}, rightlink → ${neighbour(block + 1)}`,
    cells: [...before, ...used, ...after],
    total: before.length + end - first + after.length,
  };
}

export function sketchDeque(s: Sketch, self: PyDeque): void {
  const { blockCount, size } = self;
  s.size(size);
  s.link("block *", "leftblock", "block 0");
  s.link(
    "block *",
    "rightblock",
    `block ${blockCount - 1}`,
    `a block has ${BLOCK_LENGTH} cells and two links`,
  );
  s.number("Py_ssize_t", "leftindex", self.leftIndex, "the first item's cell in leftblock");
  s.number("Py_ssize_t", "rightindex", self.rightIndex, "the last item's cell in rightblock");
  s.opaque("state", 8, "lets an iterator notice a change");
  s.number("Py_ssize_t", "maxlen", self.maxLength, self.maxLength < 0 ? "no limit" : undefined);
  s.opaque("numfreeblocks, freeblocks", 136, "up to 16 blocks kept for reuse");
  s.opaque("weakreflist");
  s.fields.set("blocks", blockCount);
  const blocks = excerpt(blockCount, Math.max(s.limit >> 3, 4), (block) => block).filter(
    (block) => block !== undefined,
  );
  for (const block of blocks) s.figures.push(blockStrip(self, block, s.limit));
  if (blocks.length < blockCount)
    s.notes.push(
      `Only ${blocks.length} of the ${blockCount} blocks are drawn. To see all, add --limit ${Math.max(8 * blockCount, BLOCK_LENGTH)}.`,
    );
}
