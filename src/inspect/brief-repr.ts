// A repr for views: short whatever the size of the object, and made without running any Python code.

import { PyBytes } from "../core/bytes.ts";
import { PyCode } from "../core/code.ts";
import { PyBuiltin, PyDescriptor } from "../core/descriptors.ts";
import { PyDict } from "../core/dict.ts";
import { PyComplex, PyFloat } from "../core/float.ts";
import { PyFunction, PyMethod } from "../core/function.ts";
import { PyList } from "../core/list.ts";
import { PyModule } from "../core/module.ts";
import { isExact, type Value } from "../core/object.ts";
import { PyFrozenSet, PySet } from "../core/set.ts";
import { Ellipsis, None, NotImplemented } from "../core/singletons.ts";
import { isExactStr, str, textValue } from "../core/str.ts";
import { PyTuple } from "../core/tuple.ts";
import { PyType } from "../core/type.ts";
import { typeName } from "../core/type-of.ts";
import { PyDeque } from "../modules/collections/ring.ts";
import { callMethod } from "../protocols/attribute.ts";
import { getIter } from "../protocols/iteration.ts";
import { reprText } from "../protocols/text.ts";
import { bigBitLength } from "../types/int/big.ts";
import { unitIndexOf } from "../unicode/text.ts";

export const BRIEF_WIDTH = 60;
/** Printing an int takes more than linear time. */
const MAX_PRINTED_BITS = 2000;

/** At most `width` characters, ending in an ellipsis if any were dropped. */
export function clip(text: string, width = BRIEF_WIDTH): string {
  if (text.length <= width || unitIndexOf(text, width) >= text.length) return text;
  return `${text.slice(0, unitIndexOf(text, width - 1))}…`;
}

/** Joins items until the room is used up. Each level of nesting has less room, which also ends cycles. */
function briefItems(container: Value, room: number, show: (item: Value, room: number) => string): string {
  const iterator = getIter(container);
  let text = "";
  for (let item = iterator.next(); item !== undefined; item = iterator.next()) {
    if (text) text += ", ";
    if (text.length >= room) return `${text}…`;
    text += show(item, room - text.length - 2);
  }
  return text;
}

function briefDict(dict: PyDict, room: number): string {
  // Looking a key up could call its `__hash__`, so the values are iterated beside the keys.
  const values = getIter(callMethod(dict, "values"));
  return briefItems(
    dict,
    room,
    (key, left) => `${unclipped(key, left)}: ${unclipped(values.next() ?? None, left)}`,
  );
}

function unclipped(value: Value, room: number): string {
  if (typeof value === "bigint" && bigBitLength(value) > MAX_PRINTED_BITS)
    return `<int of ${bigBitLength(value)} bits>`;
  if (isExactStr(value)) return reprText(str(clip(textValue(value), Math.max(room, 2))));
  if (typeof value !== "object" || value === None || value === Ellipsis || value === NotImplemented)
    return reprText(value);
  if (isExact(value, PyFloat) || isExact(value, PyComplex)) return reprText(value);
  if (isExact(value, PyBytes))
    return reprText(new PyBytes(value.bytes.subarray(0, BRIEF_WIDTH + Math.max(room, 0))));
  const items = () => briefItems(value, room, unclipped);
  if (isExact(value, PyList)) return `[${items()}]`;
  if (isExact(value, PyTuple)) return `(${items()}${value.items.length === 1 ? "," : ""})`;
  if (isExact(value, PyDict)) return `{${briefDict(value, room)}}`;
  if (isExact(value, PyFrozenSet)) return value.size > 0 ? `frozenset({${items()}})` : "frozenset()";
  if (isExact(value, PySet)) return value.size > 0 ? `{${items()}}` : "set()";
  if (isExact(value, PyDeque)) return `deque([${items()}])`;
  return describe(value);
}

function describe(value: Value): string {
  if (value instanceof PyCode) return `<code object ${value.name}>`;
  if (value instanceof PyFunction) return `<function ${value.code.qualname}>`;
  if (value instanceof PyBuiltin)
    return `<built-in ${value.self instanceof PyModule ? "function" : "method"} ${value.native.name}>`;
  if (value instanceof PyMethod)
    return `<bound method ${value.func instanceof PyFunction ? value.func.qualname : "?"}>`;
  if (value instanceof PyDescriptor) return `<${typeName(value)} ${value.owner.qualname}.${value.name}>`;
  if (value instanceof PyType) return `<class '${value.name}'>`;
  return `<${typeName(value)} object>`;
}

export function briefRepr(value: Value, width = BRIEF_WIDTH): string {
  return clip(unclipped(value, width), width);
}
