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

/** Some memory, as bytes and as numbers. */
interface Block {
  readonly bytes: Uint8Array;
  readonly view: DataView;
}

function newBlock(size: number): Block {
  const bytes = allocateBytes(size);
  return { bytes, view: new DataView(bytes.buffer) };
}

const NO_BLOCK = newBlock(0);

/** A new ArrayBuffer is slow to make, and so is a view of one, so small arrays each take a part of a shared block. */
const SLAB_SIZE = 16384;
const MAX_SHARED_SIZE = 1024;
let slab = NO_BLOCK;
let slabUsed = SLAB_SIZE;

export class PyArray extends PyObject {
  length = 0;
  /** The capacity that CPython's array would have. Ours grows faster, since growing always copies. */
  allocated = 0;
  /** How many live views forbid a resize. */
  exports = 0;
  readonly itemsize: number;
  /** Its room is `capacity` bytes of `memory`, from `start`. */
  private memory = NO_BLOCK.bytes;
  private view = NO_BLOCK.view;
  private start = 0;
  private capacity = 0;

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
    return this.memory.subarray(this.start, this.offsetOf(this.length));
  }

  private offsetOf(index: number): number {
    return this.start + index * this.itemsize;
  }

  get(index: number): Value {
    const { kind } = this;
    const stored = kind.storage.read(this.view, this.offsetOf(index), true);
    return kind.box === undefined ? stored : kind.box(stored);
  }

  /** `stored` comes from `kind.unbox`. */
  set(index: number, stored: number | bigint): void {
    this.kind.storage.write(this.view, this.offsetOf(index), stored, true);
  }

  append(value: Value): void {
    const stored = this.kind.unbox(value);
    this.resize(this.length + 1);
    this.set(this.length - 1, stored);
  }

  toContent(): Content {
    return copyContent(this.memory, this.start, this.offsetOf(this.length));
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
    if (size > this.capacity || 4 * size + 256 < this.capacity) {
      const { memory, start } = this;
      this.allocate(this.length === 0 ? size : Math.max(size, Math.min(2 * size + 64, size + 2 ** 27)));
      copyBytes(this.memory, this.start, memory, start, start + Math.min(size, this.length * this.itemsize));
    }
    if (length > this.allocated || length + 16 <= this.length) {
      this.allocated = length === 0 ? 0 : length + (length >> 4) + (this.length < 8 ? 3 : 7);
    }
    this.length = length;
  }

  private allocate(capacity: number): void {
    const isShared = capacity <= MAX_SHARED_SIZE;
    if (isShared && slabUsed + capacity >= SLAB_SIZE) {
      slab = newBlock(SLAB_SIZE);
      slabUsed = 0;
    }
    const { bytes, view } = isShared ? slab : newBlock(capacity);
    this.memory = bytes;
    this.view = view;
    this.start = isShared ? slabUsed : 0;
    this.capacity = capacity;
    if (isShared) slabUsed += (capacity + 7) & ~7;
  }

  /** Makes `added` items of unspecified value take the place of the `removed` ones at `start`. */
  splice(start: number, removed: number, added: number): void {
    if (removed === added) return;
    const { length } = this;
    this.checkResizable();
    if (added > removed) this.resize(length + added - removed);
    if (start + removed < length)
      this.memory.copyWithin(
        this.offsetOf(start + added),
        this.offsetOf(start + removed),
        this.offsetOf(length),
      );
    this.resize(length + added - removed);
  }

  /** `bytes` holds whole items, and may be this array's own. */
  appendBytes(bytes: Uint8Array): void {
    const start = this.length;
    this.resize(start + bytes.length / this.itemsize);
    this.memory.set(bytes, this.offsetOf(start));
  }

  /** Copies `count` items in. If `source` is this array, the two stretches are the same or apart. */
  copyItems(index: number, source: PyArray, sourceIndex: number, count = 1): void {
    const [to, from, end] = [
      this.offsetOf(index),
      source.offsetOf(sourceIndex),
      source.offsetOf(sourceIndex + count),
    ];
    if (source.memory === this.memory && end - from > 16) this.memory.copyWithin(to, from, end);
    else copyBytes(this.memory, to, source.memory, from, end);
  }

  slice({ start, step, count }: Omit<Span, "stop">): PyArray {
    const result = new PyArray(this.kind, count);
    if (step === 1) result.copyItems(0, this, start, count);
    else for (let i = 0; i < count; i++) result.copyItems(i, this, start + i * step);
    return result;
  }

  copy(): PyArray {
    return this.slice({ start: 0, step: 1, count: this.length });
  }

  /** Fills the array with copies of its first `count` items. */
  tile(count: number): void {
    for (let filled = count; filled > 0 && filled < this.length; filled *= 2)
      this.copyItems(filled, this, 0, Math.min(filled, this.length - filled));
  }
}

export const arrayType = staticType("array.array", PyArray, {
  flags: TypeFlag.BASETYPE | TypeFlag.HAVE_GC | TypeFlag.SEQUENCE,
  basicsize: 64,
  hasWeakrefs: true,
});
