// Which objects have lent their memory to a view, and so may not be resized.

import { currentRoutine } from "../../core/frame.ts";
import { walkHeap } from "../../core/heap.ts";
import type { PyObject, Value } from "../../core/object.ts";
import type { BufferView } from "../../core/slots.ts";
import { offsets, thread } from "../../core/thread.ts";

/** An object whose memory can move. */
export interface Exporter extends PyObject {
  exports: number;
}

function isExporter(value: Value): value is Exporter {
  return typeof value === "object" && "exports" in value;
}

/** One loan of an object's memory, shared by the views cut from it: CPython's `managedbuffer`. */
export class Loan {
  private viewCount = 0;
  private dataView: DataView | undefined = undefined;

  constructor(
    readonly owner: Value,
    readonly buffer: BufferView,
  ) {
    if (isExporter(owner)) owner.exports++;
  }

  get data(): DataView {
    const { bytes } = this.buffer;
    this.dataView ??= new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    return this.dataView;
  }

  addView(): void {
    this.viewCount++;
  }

  removeView(): void {
    if (--this.viewCount > 0) return;
    if (isExporter(this.owner) && this.owner.exports > 0) this.owner.exports--;
    this.buffer.release?.();
  }
}

/** For each instruction that resizes, how often in a row the views in its way had all been dropped. */
const falseAlarms = new Map<string, number>();
const TRUSTED_AFTER = 2;

function hasReachableView(owner: Exporter): boolean {
  const lends = (field: unknown) => field instanceof Loan && field.owner === owner;
  return [...walkHeap(() => {})].some(
    (object) => object.type.name === "memoryview" && Object.values(object).some(lends),
  );
}

/**
 * CPython releases a view with its last reference, and code such as asyncio's streams relies on that.
 * Only a heap walk can tell us, which is slow, so an instruction that keeps meeting dropped views is
 * trusted. A view that did outlive such a resize still reads the old memory, safely.
 */
export function isExported(owner: Exporter): boolean {
  if (owner.exports === 0) return false;
  const code = currentRoutine()?.code;
  const site = `${code?.filename}:${code?.firstlineno}:${offsets[thread.depth]}`;
  const alarms = falseAlarms.get(site) ?? 0;
  const isAlive = alarms < TRUSTED_AFTER && hasReachableView(owner);
  falseAlarms.set(site, isAlive ? 0 : alarms + 1);
  if (!isAlive) owner.exports = 0;
  return isAlive;
}
