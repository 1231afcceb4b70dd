// C's number types in raw memory, as struct, array and memoryview store them.

import { int } from "../core/int.ts";
import type { Int } from "../core/object.ts";
import { TWO_TO_32 } from "./float/bits.ts";

export interface CNumber<T> {
  readonly size: number;
  read(view: DataView, offset: number, littleEndian: boolean): T;
  /** An integer that is out of range wraps round, and a float becomes infinite. */
  write(view: DataView, offset: number, value: T, littleEndian: boolean): void;
}

export interface CInteger extends CNumber<Int> {
  readonly min: Int;
  readonly max: Int;
}

function write8(view: DataView, offset: number, value: Int): void {
  view.setInt8(offset, Number(value));
}

function write16(view: DataView, offset: number, value: Int, littleEndian: boolean): void {
  view.setInt16(offset, Number(value), littleEndian);
}

function write32(view: DataView, offset: number, value: Int, littleEndian: boolean): void {
  view.setInt32(offset, Number(value), littleEndian);
}

function write64(view: DataView, offset: number, value: Int, littleEndian: boolean): void {
  if (typeof value === "bigint") view.setBigInt64(offset, value, littleEndian);
  else {
    view.setInt32(littleEndian ? offset : offset + 4, value, littleEndian);
    view.setInt32(littleEndian ? offset + 4 : offset, Math.floor(value / TWO_TO_32), littleEndian);
  }
}

/** Safe integers are read as two halves, so that they never become BigInts. */
function read64(view: DataView, offset: number, littleEndian: boolean, signed: boolean): Int {
  const high = view.getInt32(littleEndian ? offset + 4 : offset, littleEndian);
  const low = view.getInt32(littleEndian ? offset : offset + 4, littleEndian);
  if (Math.abs(high) < 1 << 20 && (signed || high >= 0))
    return high === low >> 31 ? low : high * TWO_TO_32 + (low >>> 0);
  return int(signed ? view.getBigInt64(offset, littleEndian) : view.getBigUint64(offset, littleEndian));
}

function integer(
  size: number,
  min: Int,
  max: Int,
  write: CInteger["write"],
  read: CInteger["read"],
): CInteger {
  return { size, read, write, min, max };
}

export const INT8 = integer(1, -0x80, 0x7f, write8, (view, at) => view.getInt8(at));
export const UINT8 = integer(1, 0, 0xff, write8, (view, at) => view.getUint8(at));
export const INT16 = integer(2, -0x8000, 0x7fff, write16, (view, at, little) => view.getInt16(at, little));
export const UINT16 = integer(2, 0, 0xffff, write16, (view, at, little) => view.getUint16(at, little));
export const INT32 = integer(4, -0x80000000, 0x7fffffff, write32, (view, at, little) =>
  view.getInt32(at, little),
);
export const UINT32 = integer(4, 0, 0xffffffff, write32, (view, at, little) => view.getUint32(at, little));
export const INT64 = integer(8, -(2n ** 63n), 2n ** 63n - 1n, write64, (view, at, little) =>
  read64(view, at, little, true),
);
export const UINT64 = integer(8, 0, 2n ** 64n - 1n, write64, (view, at, little) =>
  read64(view, at, little, false),
);

/** Comparing a number with a BigInt is slow, and every safe integer fits in 64 bits. */
export function isInRange(value: Int, type: CInteger): boolean {
  if (typeof value === "number" && type.size === 8) return value >= 0 || type === INT64;
  return value >= type.min && value <= type.max;
}

/** The integer type of each format character, as 64-bit Linux sizes it. */
export const NATIVE_INTEGERS: Record<string, CInteger | undefined> = {
  b: INT8,
  B: UINT8,
  h: INT16,
  H: UINT16,
  i: INT32,
  I: UINT32,
  l: INT64,
  L: UINT64,
  q: INT64,
  Q: UINT64,
  n: INT64,
  N: UINT64,
  P: UINT64,
};

const FLOAT16: CNumber<number> = {
  size: 2,
  read: (view, at, little) => view.getFloat16(at, little),
  write: (view, at, x, little) => view.setFloat16(at, x, little),
};

export const FLOAT32: CNumber<number> = {
  size: 4,
  read: (view, at, little) => view.getFloat32(at, little),
  write: (view, at, x, little) => view.setFloat32(at, x, little),
};

export const FLOAT64: CNumber<number> = {
  size: 8,
  read: (view, at, little) => view.getFloat64(at, little),
  write: (view, at, x, little) => view.setFloat64(at, x, little),
};

export const FLOATS: Record<string, CNumber<number> | undefined> = { e: FLOAT16, f: FLOAT32, d: FLOAT64 };
