// What a signature's annotations mean: each turns an argument into what TypeScript wants, or raises.

import { PyBytes } from "../../core/bytes.ts";
import { PyDict } from "../../core/dict.ts";
import { overflowError, typeError } from "../../core/errors.ts";
import type { PyException } from "../../core/exception.ts";
import { PyList } from "../../core/list.ts";
import type { Int, Layout, Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { PyStr } from "../../core/str.ts";
import { PyTuple } from "../../core/tuple.ts";
import { PyType } from "../../core/type.ts";
import { typeName } from "../../core/type-of.ts";
import { getBuffer } from "../../protocols/buffer.ts";
import { isTrue } from "../../protocols/compare.ts";
import { hasIndex, SSIZE_MAX, toBound, toDouble, toIndex } from "../../protocols/convert.ts";

export interface Converted {
  /** Any int, through `__index__`. */
  index: Int;
  /** C's `Py_ssize_t` and `int`. */
  ssize: number;
  int: number;
  /** A bound of a slice: clamped when huge, undefined for None. */
  bound: number | undefined;
  /** The same, where None is refused. */
  position: number;
  double: number;
  bool: boolean;
  /** The text of a str. */
  str: string;
  /** The memory of any bytes-like object. Copy what you keep. */
  buffer: Uint8Array;
  bytes: PyBytes;
  tuple: PyTuple;
  list: PyList;
  dict: PyDict;
  type: PyType;
}

export type Converter<T = unknown> = (value: Value, label: string, orNone?: boolean) => T;

/** `_PyArg_BadArgument`. */
export function badArgument(label: string, expected: string, value: Value): PyException {
  return typeError(`${label} must be ${expected}, not ${value === None ? "None" : typeName(value)}`);
}

function instanceOf<T>(layout: Layout<T>, expected: string): Converter<T> {
  return (value, label, orNone) => {
    if (value instanceof layout) return value;
    throw badArgument(label, orNone ? `${expected} or None` : expected, value);
  };
}

const wrappedStr = instanceOf(PyStr, "str");

export const CONVERTERS: { [Name in keyof Converted]: Converter<Converted[Name]> } = {
  index: toIndex,
  ssize(value) {
    if (typeof value === "number") return value;
    const index = toIndex(value);
    if (index > SSIZE_MAX || index < -SSIZE_MAX - 1n)
      throw overflowError("Python int too large to convert to C ssize_t");
    return Number(index);
  },
  int(value) {
    const index = toIndex(value);
    if (typeof index === "number" && (index | 0) === index) return index;
    throw overflowError("Python int too large to convert to C int");
  },
  bound: toBound,
  position(value) {
    if (!hasIndex(value)) throw typeError("slice indices must be integers or have an __index__ method");
    return toBound(value) as number;
  },
  double: toDouble,
  bool: isTrue,
  str: (value, label, orNone) => (typeof value === "string" ? value : wrappedStr(value, label, orNone).text),
  buffer: (value) => (value instanceof PyBytes ? value.bytes : getBuffer(value).bytes),
  bytes: instanceOf(PyBytes, "bytes"),
  tuple: instanceOf(PyTuple, "tuple"),
  list: instanceOf(PyList, "list"),
  dict: instanceOf(PyDict, "dict"),
  type: instanceOf(PyType, "type"),
};
