// The layout of array.array: items packed in one block of memory, with room to grow at its end.

import type { Content } from "../../core/bytes.ts";
import { newError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { reserveItems } from "../../core/limits.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import type { Span } from "../../protocols/slices.ts";
import { allocateBytes, copyBytes, copyContent } from "../../types/bytes/raw.ts";
import { isExported } from "../../types/memoryview/exports.ts";
import type { ItemKind } from "./item-kinds.ts";

const NO_MEMORY = new Uint8Array(0);
const NO_VIEW = new DataView(NO_MEMORY.buffer);

const SLAB_SIZE = 4096;
const MAX_SHARED_SIZE = 256;
let slab = NO_MEMORY.buffer;
let slabUsed = SLAB_SIZE;

/** A new ArrayBuffer is slow to make, so small arrays are cut from a shared one. */
function allocateItems(size: number): Uint8Array {
  if (size > MAX_SHARED_SIZE) return allocateBytes(size);
  if (slabUsed + size >= SLAB_SIZE) {
    slab = new ArrayBuffer(SLAB_SIZE);
    slabUsed = 0;
  }
  const memory = new Uint8Array(slab, slabUsed, size);
  slabUsed += (size + 7) & ~7;
  return memory;
}

export class PyArray extends PyObject {
  length = 0;
  /** The capacity that CPython's array would have. Ours grows faster, since growing always copies. */
  allocated = 0;
  /** How many live views forbid a resize. */
  exports = 0;
  readonly itemsize: number;
  private memory: Uint8Array = NO_MEMORY;
  private view: DataView = NO_VIEW;

  constructor(
    readonly kind: ItemKind,
    length = 0,
  ) {
    super();
    this.itemsize = kind.storage.size;
    this.resize(length);
    this.allocated = length;
  }

  /** A live view of the items. */
  get bytes(): Uint8Array {
    return this.memory.subarray(0, this.length * this.itemsize);
  }

  get(index: number): Value {
    const { kind } = this;
    const stored = kind.storage.read(this.view, index * this.itemsize, true);
    return kind.box === undefined ? stored : kind.box(stored);
  }

  /** `stored` comes from `kind.unbox`. */
  set(index: number, stored: number | bigint): void {
    this.kind.storage.write(this.view, index * this.itemsize, stored, true);
  }

  append(value: Value): void {
    const stored = this.kind.unbox(value);
    this.resize(this.length + 1);
    this.set(this.length - 1, stored);
  }

  toContent(): Content {
    return copyContent(this.memory, 0, this.length * this.itemsize);
  }

  toItems(): Value[] {
    reserveItems(this.length);
    const items = new Array<Value>(this.length);
    for (let i = 0; i < items.length; i++) items[i] = this.get(i);
    return items;
  }

  checkResizable(): void {
    if (isExported(this)) throw newError(Exc.BufferError, "cannot resize an array that is exporting buffers");
  }

  resize(length: number): void {
    if (length === this.length) return;
    this.checkResizable();
    const size = length * this.itemsize;
    if (size > this.memory.length || 4 * size + 256 < this.memory.length) {
      const memory = allocateItems(
        this.length === 0 ? size : Math.max(size, Math.min(2 * size + 64, size + 2 ** 27)),
      );
      if (this.length > 0) memory.set(this.memory.subarray(0, Math.min(size, this.length * this.itemsize)));
      this.memory = memory;
      this.view = new DataView(memory.buffer, memory.byteOffset, memory.length);
    }
    if (length > this.allocated || length + 16 <= this.length) {
      this.allocated = length === 0 ? 0 : length + (length >> 4) + (this.length < 8 ? 3 : 7);
    }
    this.length = length;
  }

  /** Makes `added` items of unspecified value take the place of the `removed` ones at `start`. */
  splice(start: number, removed: number, added: number): void {
    if (removed === added) return;
    const { itemsize, length } = this;
    this.checkResizable();
    if (added > removed) this.resize(length + added - removed);
    if (start + removed < length)
      this.memory.copyWithin((start + added) * itemsize, (start + removed) * itemsize, length * itemsize);
    this.resize(length + added - removed);
  }

  /** `bytes` holds whole items, and may be this array's own. */
  appendBytes(bytes: Uint8Array): void {
    const start = this.length;
    this.resize(start + bytes.length / this.itemsize);
    this.memory.set(bytes, start * this.itemsize);
  }

  copyItem(index: number, source: PyArray, sourceIndex: number): void {
    const { itemsize, memory } = this;
    for (let i = 0; i < itemsize; i++)
      memory[index * itemsize + i] = source.memory[sourceIndex * itemsize + i];
  }

  slice({ start, step, count }: Omit<Span, "stop">): PyArray {
    const result = new PyArray(this.kind, count);
    if (step === 1)
      copyBytes(result.memory, 0, this.memory, start * this.itemsize, (start + count) * this.itemsize);
    else for (let i = 0; i < count; i++) result.copyItem(i, this, start + i * step);
    return result;
  }

  copy(): PyArray {
    return this.slice({ start: 0, step: 1, count: this.length });
  }

  /** Fills the array with copies of its first `count` items. */
  tile(count: number): void {
    const { bytes } = this;
    for (let filled = count * this.itemsize; filled > 0 && filled < bytes.length; filled *= 2)
      bytes.copyWithin(filled, 0, filled);
  }
}

export const arrayType = staticType("array.array", PyArray, {
  flags: TypeFlag.BASETYPE | TypeFlag.HAVE_GC | TypeFlag.SEQUENCE,
  basicsize: 64,
  hasWeakrefs: true,
});
