// An object as 64-bit CPython 3.12 would hold it in memory after the same history.

import { PyByteArray, PyBytes } from "../../core/bytes.ts";
import { PyCode } from "../../core/code.ts";
import { PyDict } from "../../core/dict.ts";
import { PyException } from "../../core/exception.ts";
import { PyComplex, PyFloat } from "../../core/float.ts";
import { PyFrame } from "../../core/frame.ts";
import { PyCell, PyFunction, PyMethod } from "../../core/function.ts";
import { IMMORTAL, referenceCount } from "../../core/heap.ts";
import { isInt } from "../../core/int.ts";
import { PyList } from "../../core/list.ts";
import { PyModule } from "../../core/module.ts";
import type { Int, Layout, PyObject, Value } from "../../core/object.ts";
import { PySet } from "../../core/set.ts";
import { isStr } from "../../core/str.ts";
import { PyTuple } from "../../core/tuple.ts";
import { PyType, TypeFlag } from "../../core/type.ts";
import { typeOf } from "../../core/type-of.ts";
import { PyDeque } from "../../modules/collections/ring.ts";
import { nativeSizeOf, preheaderOf } from "../../modules/sys/memory.ts";
import { staticBase } from "../../types/type/instance-layout.ts";
import { Resumable } from "../../vm/generators/layout.ts";
import { briefRepr } from "../brief-repr.ts";
import type { Figure } from "../figures.ts";
import { quietHash } from "../quiet.ts";
import {
  sketchCell,
  sketchCode,
  sketchFrame,
  sketchFunction,
  sketchGenerator,
  sketchMethod,
} from "./callables.ts";
import {
  sketchException,
  sketchManagedWords,
  sketchMembers,
  sketchModule,
  sketchType,
} from "./namespaces.ts";
import { sketchByteArray, sketchBytes, sketchComplex, sketchFloat, sketchInt, sketchStr } from "./scalars.ts";
import { sketchDeque, sketchList, sketchTuple } from "./sequences.ts";
import { Sketch, type Struct } from "./sketch.ts";
import { sketchDict, sketchSet } from "./tables.ts";

export interface LayoutFacts {
  readonly subject: string;
  readonly sizeof: Int;
  readonly structs: readonly Struct[];
  readonly figures: readonly Figure[];
  readonly notes: readonly string[];
  readonly fields: Map<string, unknown>;
}

/** The name of a struct, and what adds its fields after the header. */
type Body = [name: string, sketch: (s: Sketch) => void];

function bodyOf(value: Value): Body | undefined {
  if (isInt(value)) return ["PyLongObject", (s) => sketchInt(s, value)];
  if (isStr(value)) return ["PyUnicodeObject", (s) => sketchStr(s, value)];
  if (value instanceof Resumable) return ["PyGenObject", (s) => sketchGenerator(s, value)];
  const when = <T>(
    layout: Layout<T>,
    name: string,
    sketch: (s: Sketch, self: T) => void,
  ): Body | undefined => (value instanceof layout ? [name, (s) => sketch(s, value)] : undefined);
  return (
    when(PyFloat, "PyFloatObject", sketchFloat) ??
    when(PyComplex, "PyComplexObject", sketchComplex) ??
    when(PyBytes, "PyBytesObject", sketchBytes) ??
    when(PyByteArray, "PyByteArrayObject", sketchByteArray) ??
    when(PyTuple, "PyTupleObject", sketchTuple) ??
    when(PyList, "PyListObject", sketchList) ??
    when(PyDeque, "dequeobject", sketchDeque) ??
    when(PyDict, "PyDictObject", sketchDict) ??
    when(PySet, "PySetObject", sketchSet) ??
    when(PyFunction, "PyFunctionObject", sketchFunction) ??
    when(PyMethod, "PyMethodObject", sketchMethod) ??
    when(PyCell, "PyCellObject", sketchCell) ??
    when(PyCode, "PyCodeObject", sketchCode) ??
    when(PyFrame, "PyFrameObject", sketchFrame) ??
    when(PyModule, "PyModuleObject", sketchModule) ??
    when(PyException, "PyBaseExceptionObject", sketchException) ??
    when(PyType, "PyTypeObject", sketchType)
  );
}

const COUNT_NOTES: Record<number, string> = {
  0: "nothing but this view refers to it",
  [IMMORTAL]: "immortal: it never changes",
};

function sketchHeader(s: Sketch, value: Value): void {
  const type = typeOf(value);
  if (type.flags & (TypeFlag.MANAGED_DICT | TypeFlag.MANAGED_WEAKREF))
    sketchManagedWords(s, value as PyObject);
  s.skipTo(0, "PyGC_Head", "the cycle collector's links");
  const count = referenceCount(value);
  s.number("Py_ssize_t", "ob_refcnt", count, COUNT_NOTES[count]);
  s.link("PyTypeObject *", "ob_type", type.name);
}

export function layoutFacts(value: Value, limit: number): LayoutFacts {
  const s = new Sketch(limit);
  const native = staticBase(typeOf(value));
  const [name, sketchBody] = bodyOf(value) ?? ["PyObject", undefined];
  s.begin(name, -preheaderOf(value));
  sketchHeader(s, value);
  sketchBody?.(s);
  s.resume();
  if (native.itemsize === 0 && !isStr(value))
    s.skipTo(native.basicsize, "…", `the fields of ${native.name}, which this view does not know`);
  if (typeof value === "object") sketchMembers(s, value);

  const sizeof = nativeSizeOf(value);
  s.fields.set("sizeof", sizeof);
  if (!s.fields.has("hash")) {
    const hash = quietHash(value);
    if (hash !== undefined) s.fields.set("hash", hash);
  }
  const figures = s.figures.filter(({ total }) => total > 0);
  return { subject: briefRepr(value), sizeof, structs: s.structs, figures, notes: s.notes, fields: s.fields };
}
