// Which objects have lent their memory to a view, and so may not be resized.

import type { PyObject, Value } from "../../core/object.ts";
import type { BufferView } from "../../core/slots.ts";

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
    if (isExporter(this.owner)) this.owner.exports--;
    this.buffer.release?.();
  }
}

export function isExported(owner: Exporter): boolean {
  return owner.exports > 0;
}
