// A deque's storage. The items are in a ring; CPython's are in linked blocks of 64, and `leftIndex`
// is kept as it would be there, so that a view can draw those blocks.

import { concatenated, newCells } from "../../core/arrays.ts";
import { indexError, memoryError } from "../../core/errors.ts";
import { reserveMemory } from "../../core/memory.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { staticType, TypeFlag } from "../../core/type.ts";

export const BLOCK_LENGTH = 64;
const CENTER = BLOCK_LENGTH / 2;
const MIN_CAPACITY = 8;
const MAX_CAPACITY = 2 ** 25;

export class PyDeque extends PyObject {
  /** Its length is a power of two, and its unused cells are undefined. */
  ring: (Value | undefined)[] = newCells(MIN_CAPACITY);
  /** The cell of the leftmost item. */
  head = 0;
  size = 0;
  /** -1 when there is no limit. */
  maxLength = -1;
  leftIndex = CENTER;
  /** Changes whenever items move, so that iterators can tell. */
  state = 0;

  get rightIndex(): number {
    return (this.leftIndex + this.size - 1) & (BLOCK_LENGTH - 1);
  }

  get blockCount(): number {
    return Math.ceil((this.leftIndex + this.size) / BLOCK_LENGTH);
  }

  at(index: number): Value {
    return this.ring[(this.head + index) & (this.ring.length - 1)] as Value;
  }

  setAt(index: number, item: Value | undefined): void {
    this.ring[(this.head + index) & (this.ring.length - 1)] = item;
  }

  toArray(): Value[] {
    const { ring, head } = this;
    const wrapped = head + this.size - ring.length;
    return (
      wrapped > 0
        ? concatenated(ring.slice(head), ring.slice(0, wrapped))
        : ring.slice(head, head + this.size)
    ) as Value[];
  }

  /** `append` for each item, where that drops none. */
  appendAll(items: readonly Value[]): void {
    const size = this.size + items.length;
    if (size > this.ring.length) this.reallocate(2 ** (32 - Math.clz32(size - 1)));
    const { ring } = this;
    const start = this.head + this.size;
    for (let i = 0; i < items.length; i++) ring[(start + i) & (ring.length - 1)] = items[i];
    this.size = size;
    this.state = (this.state + items.length) | 0;
  }

  append(item: Value): void {
    if (this.size === this.ring.length) this.reallocate(2 * this.size);
    this.setAt(this.size++, item);
    this.state = (this.state + 1) | 0;
    if (this.maxLength >= 0 && this.size > this.maxLength) this.popLeft();
  }

  appendLeft(item: Value): void {
    if (this.size === this.ring.length) this.reallocate(2 * this.size);
    this.moveHead(-1);
    this.setAt(0, item);
    this.size++;
    this.state = (this.state + 1) | 0;
    if (this.maxLength >= 0 && this.size > this.maxLength) this.pop();
  }

  pop(): Value {
    return this.take(this.size - 1, 0);
  }

  popLeft(): Value {
    return this.take(0, 1);
  }

  private take(index: number, headStep: number): Value {
    if (this.size === 0) throw indexError("pop from an empty deque");
    const item = this.at(index);
    this.setAt(index, undefined);
    this.moveHead(headStep);
    // CPython moves an empty deque from the edge of its block back to the middle.
    if (--this.size === 0 && this.leftIndex === 0) this.leftIndex = CENTER;
    this.state = (this.state + 1) | 0;
    if (this.size * 8 < this.ring.length && this.ring.length > 1024) this.reallocate(this.ring.length >> 2);
    return item;
  }

  private moveHead(step: number): void {
    this.head = (this.head + step) & (this.ring.length - 1);
    this.leftIndex = (this.leftIndex + step) & (BLOCK_LENGTH - 1);
  }

  /** Moves `steps` items from the right end to the left, going whichever way is shorter. */
  rotate(steps: number): void {
    const { size } = this;
    if (size <= 1) return;
    let turns = (steps % size) | 0;
    if (Math.abs(turns) > size >> 1) turns -= Math.sign(turns) * size;
    const { ring, head } = this;
    const mask = ring.length - 1;
    const step = turns > 0 ? -1 : 1;
    for (let i = 0; i !== -turns; i += step) {
      const from = (head + i + (turns > 0 ? size - 1 : 0)) & mask;
      const item = ring[from];
      ring[from] = undefined;
      ring[(from + step * size) & mask] = item;
    }
    this.moveHead(0 - turns);
    this.state = (this.state + 1) | 0;
  }

  clear(): void {
    if (this.size === 0) return;
    this.size = 0;
    this.reallocate(MIN_CAPACITY);
    this.leftIndex = CENTER;
    this.state = (this.state + 1) | 0;
  }

  private reallocate(capacity: number): void {
    if (capacity > MAX_CAPACITY) throw memoryError();
    reserveMemory(8 * capacity);
    const ring = newCells<Value>(capacity);
    for (let i = 0; i < this.size; i++) ring[i] = this.at(i);
    this.ring = ring;
    this.head = 0;
  }
}

export const dequeType = staticType("collections.deque", PyDeque, {
  flags: TypeFlag.BASETYPE | TypeFlag.HAVE_GC | TypeFlag.SEQUENCE,
  basicsize: 216,
  hasWeakrefs: true,
});
