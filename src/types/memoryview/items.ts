// Reading, writing and comparing the items of a memoryview.

import { PyBytes } from "../../core/bytes.ts";
import { ignoring, isError, notImplementedError, typeError, valueError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { PyFloat } from "../../core/float.ts";
import { hooks } from "../../core/hooks.ts";
import { PyList } from "../../core/list.ts";
import type { Int, Value } from "../../core/object.ts";
import { CompareOp } from "../../core/slots.ts";
import { callMethod } from "../../protocols/attribute.ts";
import { isTrue, richCompare } from "../../protocols/compare.ts";
import { toDouble, toIndex } from "../../protocols/convert.ts";
import { getItem } from "../../protocols/sequence.ts";
import { compareBytes } from "../bytes/raw.ts";
import { type CInteger, type CNumber, FLOATS, isInRange, NATIVE_INTEGERS } from "../c-numbers.ts";
import type { PyMemoryView } from "./view.ts";

export function formatCode(format: string): string {
  return format[0] === "@" ? format.slice(1) : format;
}

/** How a format of one native character is stored; undefined for any other. */
export function storageOf(format: string): CNumber<Int> | undefined {
  const code = formatCode(format);
  if (code.length !== 1) return undefined;
  return NATIVE_INTEGERS[code === "c" || code === "?" ? "B" : code] ?? FLOATS[code];
}

export function requireStorage(format: string): CNumber<Int> {
  const storage = storageOf(format);
  if (storage !== undefined) return storage;
  const isSingle = formatCode(format).length === 1;
  throw notImplementedError(
    `memoryview: ${isSingle ? `format ${format} not supported` : `unsupported format ${format}`}`,
  );
}

export function readItem(view: PyMemoryView, offset: number): Value {
  const { format } = view.geometry;
  if (format === "B") return view.loan.buffer.bytes[offset];
  const stored = requireStorage(format).read(view.loan.data, offset, true);
  const code = formatCode(format);
  if (code === "c") return new PyBytes(Uint8Array.of(stored as number));
  if (code === "?") return stored !== 0;
  return code in FLOATS ? new PyFloat(stored as number) : stored;
}

/** Throws a bare TypeError or ValueError, for `writeItem` to word. */
function storedForm(value: Value, code: string): Int {
  if (code === "?") return +isTrue(value);
  if (code in FLOATS) {
    const double = toDouble(value);
    if (code === "e" && Number.isFinite(double) && Math.abs(double) >= 65520) throw valueError("");
    return double;
  }
  if (code === "c") {
    if (!(value instanceof PyBytes)) throw typeError("");
    if (value.bytes.length !== 1) throw valueError("");
    return value.bytes[0];
  }
  const integer = toIndex(value);
  const type = NATIVE_INTEGERS[code === "P" && integer < 0 ? "n" : code] as CInteger;
  if (!isInRange(integer, type)) throw valueError("");
  return integer;
}

export function writeItem(view: PyMemoryView, offset: number, value: Value): void {
  const { format } = view.geometry;
  if (format === "B" && typeof value === "number" && value >= 0 && value <= 255) {
    view.loan.buffer.bytes[offset] = value;
    return;
  }
  const storage = requireStorage(format);
  const code = formatCode(format);
  let stored: Int;
  try {
    stored = storedForm(value, code);
  } catch (thrown) {
    if (isError(thrown, Exc.TypeError)) throw typeError(`memoryview: invalid type for format '${code}'`);
    const isBadValue = isError(thrown, Exc.ValueError) || isError(thrown, Exc.OverflowError);
    throw isBadValue ? valueError(`memoryview: invalid value for format '${code}'`) : thrown;
  }
  // Converting the value may have released the view, which `loan` checks.
  storage.write(view.loan.data, offset, stored, true);
}

/** `tolist`. */
export function nestedItems(view: PyMemoryView, axis = 0, offset = view.geometry.offset): Value {
  const { shape, strides } = view.geometry;
  if (axis === shape.length) return readItem(view, offset);
  const items: Value[] = [];
  for (let i = 0; i < shape[axis]; i++) items.push(nestedItems(view, axis + 1, offset + i * strides[axis]));
  return new PyList(items);
}

/** Axes after an empty one do not count. */
export function haveSameShape(left: readonly number[], right: readonly number[]): boolean {
  const emptyAxis = left.includes(0) ? left.indexOf(0) : left.length;
  return left.length === right.length && left.every((size, axis) => axis > emptyAxis || size === right[axis]);
}

/** The items in order, or undefined if not even `struct` knows their format. */
function flatItems(view: PyMemoryView): Value[] | undefined {
  const { format, itemsize } = view.geometry;
  const unpack = (offset: number): Value => {
    const item = new PyBytes(view.loan.buffer.bytes.slice(offset, offset + itemsize));
    return getItem(callMethod(hooks.importModule("struct"), "unpack", [format, item]), 0);
  };
  return ignoring(Exc.Exception, () => {
    const items: Value[] = [];
    view.forEachItem("C", (offset) =>
      items.push(storageOf(format) ? readItem(view, offset) : unpack(offset)),
    );
    return items;
  });
}

export function haveEqualItems(left: PyMemoryView, right: PyMemoryView): boolean {
  if (!haveSameShape(left.geometry.shape, right.geometry.shape)) return false;
  const { format } = left.geometry;
  if (format === right.geometry.format && format in NATIVE_INTEGERS)
    return compareBytes(left.gather(), right.gather()) === 0;
  const leftItems = flatItems(left);
  const rightItems = flatItems(right);
  if (leftItems === undefined || rightItems === undefined) return false;
  return leftItems.every((item, i) => isTrue(richCompare(item, rightItems[i], CompareOp.EQ)));
}
