// A compiled struct format: where each field lies, and how a whole record is packed and unpacked.

import { int } from "../../core/int.ts";
import { checkItemCount } from "../../core/limits.ts";
import type { Int, Value } from "../../core/object.ts";
import { SSIZE_MAX } from "../../protocols/convert.ts";
import { allocateBytes, copyRange, SHORT_RUN } from "../../types/bytes/raw.ts";
import { type Field, numericField, StringField, structError } from "./fields.ts";

/** `count` fields of one kind, one after another. */
interface Run {
  readonly field: Field;
  readonly offset: number;
  readonly count: number;
}

/** A short record passes through here, since making a DataView costs more than copying it. */
const scratch = new Uint8Array(SHORT_RUN);
const scratchView = new DataView(scratch.buffer);
/** Packing can run Python code, which may want the scratch space too. */
let scratchIsBusy = false;

export class RecordFormat {
  /** What `calcsize` gives. `size` is the same, rounded if no memory could hold it anyway. */
  readonly exactSize: Int;
  readonly size: number;
  readonly itemCount: number = 0;
  readonly runs: Run[] = [];

  constructor(readonly text: string) {
    if (text.includes("\0")) throw structError("embedded null character");
    const order = /^[@=<>!]?/.exec(text)?.[0] ?? "";
    const native = order === "" || order === "@";
    let size = 0n;
    for (const [, digits, code] of text.slice(order.length).matchAll(/[ \t-\r]*(?:$|(\d*)(.?))/gs)) {
      if (code === undefined) break;
      if (code === "") throw structError("repeat count given without format specifier");
      const count = BigInt(digits || 1);
      if (code === "x") size += count;
      else {
        const isString = code === "s" || code === "p";
        const field = isString
          ? new StringField(code, Number(count))
          : numericField(code, native, order !== ">" && order !== "!");
        if (field === undefined) throw structError("bad char in struct format");
        const unit = isString ? 1n : BigInt(field.size);
        if (native) size = ((size + unit - 1n) / unit) * unit;
        const run = { field, offset: Number(size), count: isString ? 1 : Number(count) };
        if (run.count > 0) this.runs.push(run);
        this.itemCount += run.count;
        size += count * unit;
      }
      if (size > SSIZE_MAX) throw structError("total struct size too long");
    }
    this.exactSize = int(size);
    this.size = Number(size);
  }

  /** There are `itemCount` values. */
  pack(values: readonly Value[]): Uint8Array {
    if (this.size > SHORT_RUN || scratchIsBusy) {
      const bytes = allocateBytes(this.size);
      this.packFields(new DataView(bytes.buffer), values);
      return bytes;
    }
    scratchIsBusy = true;
    try {
      for (let i = 0; i < this.size; i++) scratch[i] = 0;
      this.packFields(scratchView, values);
      return copyRange(scratch, 0, this.size);
    } finally {
      scratchIsBusy = false;
    }
  }

  private packFields(view: DataView, values: readonly Value[]): void {
    let next = 0;
    for (let run = 0; run < this.runs.length; run++) {
      const { field, offset, count } = this.runs[run];
      for (let i = 0; i < count; i++) field.pack(view, offset + i * field.size, values[next++]);
    }
  }

  /** The record that starts at `start`, which `bytes` has room for. */
  unpack(bytes: Uint8Array, start: number): Value[] {
    checkItemCount(this.itemCount);
    let view: DataView = scratchView;
    if (this.size > SHORT_RUN || scratchIsBusy)
      view = new DataView(bytes.buffer, bytes.byteOffset + start, this.size);
    else for (let i = 0; i < this.size; i++) scratch[i] = bytes[start + i];
    const values = new Array<Value>(this.itemCount);
    let next = 0;
    for (let run = 0; run < this.runs.length; run++) {
      const { field, offset, count } = this.runs[run];
      for (let i = 0; i < count; i++) values[next++] = field.unpack(view, offset + i * field.size);
    }
    return values;
  }
}
