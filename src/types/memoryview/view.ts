// The layout of a memoryview: where in its owner's memory each item is.

import { PyMethodDescriptor } from "../../core/descriptors.ts";
import { asException, typeError, valueError } from "../../core/errors.ts";
import { hooks } from "../../core/hooks.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import { typeOf } from "../../core/type-of.ts";
import { callOn } from "../../protocols/attribute.ts";
import { getBuffer } from "../../protocols/buffer.ts";
import { Loan } from "./exports.ts";

/** The item at indices `i, j, ...` starts at `offset + i * strides[0] + j * strides[1] + ...`. */
export interface Geometry {
  readonly offset: number;
  readonly shape: readonly number[];
  readonly strides: readonly number[];
  readonly format: string;
  readonly itemsize: number;
  readonly readonly: boolean;
}

/** "C" is row by row, and "F" (for Fortran) column by column. */
export type Order = "C" | "F";

export class PyMemoryView extends PyObject {
  /** A hash outlasts the view's release. */
  hash: { low: number; high: number } | undefined = undefined;
  private held: Loan | undefined;

  constructor(
    loan: Loan,
    private readonly layout: Geometry,
  ) {
    super();
    this.held = loan;
    loan.addView();
  }

  get isReleased(): boolean {
    return this.held === undefined;
  }

  checkHeld(): this {
    if (this.held === undefined) throw valueError("operation forbidden on released memoryview object");
    return this;
  }

  get loan(): Loan {
    return this.checkHeld().held as Loan;
  }

  get geometry(): Geometry {
    return this.checkHeld().layout;
  }

  get byteCount(): number {
    const { shape, itemsize } = this.geometry;
    let count = itemsize;
    for (let axis = 0; axis < shape.length; axis++) count *= shape[axis];
    return count;
  }

  release(): void {
    const { held } = this;
    this.held = undefined;
    held?.removeView();
  }

  derive(changes: Partial<Geometry>): PyMemoryView {
    const { layout } = this;
    return new PyMemoryView(this.loan, {
      offset: changes.offset ?? layout.offset,
      shape: changes.shape ?? layout.shape,
      strides: changes.strides ?? layout.strides,
      format: changes.format ?? layout.format,
      itemsize: changes.itemsize ?? layout.itemsize,
      readonly: changes.readonly ?? layout.readonly,
    });
  }

  isContiguous(order: Order): boolean {
    const { shape, strides, itemsize } = this.geometry;
    if (shape.length === 1) return shape[0] === 1 || strides[0] === itemsize;
    if (this.byteCount === 0) return true;
    const packed = packedStrides(shape, itemsize, order);
    return shape.every((size, axis) => size === 1 || strides[axis] === packed[axis]);
  }

  /** Calls `visit` with the offset of each item. */
  forEachItem(order: Order, visit: (offset: number) => void): void {
    const { shape, strides, offset } = this.geometry;
    const walk = (depth: number, base: number): void => {
      if (depth === shape.length) {
        visit(base);
        return;
      }
      const axis = order === "C" ? depth : shape.length - 1 - depth;
      for (let i = 0; i < shape[axis]; i++) walk(depth + 1, base + i * strides[axis]);
    };
    walk(0, offset);
  }

  /** The items' bytes, side by side: the owner's own memory if they lie that way already. */
  gather(order: Order = "C"): Uint8Array {
    const { offset, itemsize } = this.geometry;
    const memory = this.loan.buffer.bytes;
    if (this.isContiguous(order))
      return this.byteCount === memory.length ? memory : memory.subarray(offset, offset + this.byteCount);
    const gathered = new Uint8Array(this.byteCount);
    let filled = 0;
    this.forEachItem(order, (start) => {
      for (let i = 0; i < itemsize; i++) gathered[filled++] = memory[start + i];
    });
    return gathered;
  }
}

export const memoryviewType = staticType("memoryview", PyMemoryView, {
  flags: TypeFlag.HAVE_GC | TypeFlag.SEQUENCE,
  basicsize: 144,
  itemsize: 8,
  hasWeakrefs: true,
});

export function packedStrides(shape: readonly number[], itemsize: number, order: Order): number[] {
  const strides = shape.slice();
  for (let i = 0, stride = itemsize; i < shape.length; i++) {
    const axis = order === "F" ? i : shape.length - 1 - i;
    strides[axis] = stride;
    stride *= shape[axis];
  }
  return strides;
}

/** `memoryview(owner)`. Give `buffer` to lend memory that the owner would not, or that has no owner. */
export function newMemoryView(
  owner: Value,
  buffer = owner instanceof PyMemoryView ? undefined : getBuffer(owner),
): PyMemoryView {
  if (buffer === undefined) return (owner as PyMemoryView).derive({});
  const { bytes, readonly, format = "B", itemsize = 1 } = buffer;
  const geometry = {
    offset: 0,
    shape: [bytes.length / itemsize],
    strides: [itemsize],
    format,
    itemsize,
    readonly,
  };
  return new PyMemoryView(new Loan(buffer.owner ?? owner, buffer), geometry);
}

/** Hands back the view that a class's `__buffer__` gave (PEP 688). */
export function releaseLentView(lender: Value, view: PyMemoryView): void {
  const method = typeOf(lender).lookup("__release_buffer__");
  try {
    if (method !== undefined && !(method instanceof PyMethodDescriptor)) callOn(method, lender, [view]);
  } catch (thrown) {
    hooks.unraisable(asException(thrown), lender);
  }
  if (!view.isReleased && view.loan.owner === lender) view.release();
}

/** `__release_buffer__` of a built-in type. */
export function releaseOwnView(owner: Value, view: Value): void {
  if (!(view instanceof PyMemoryView)) throw typeError("expected a memoryview object");
  if (view.isReleased) throw valueError("memoryview's buffer has already been released");
  if (view.loan.owner !== owner) throw valueError("memoryview's buffer does not point to this object");
  view.release();
}
