// The heap walk. No reference counts are stored, so those who ask for one have it counted on the spot.
// A walk sees Python's references, but not those in JavaScript's variables and closures.

import { PyCode } from "./code.ts";
import { PyDict } from "./dict.ts";
import { PyFrame } from "./frame.ts";
import { PyCell, PyFunction } from "./function.ts";
import { hooks } from "./hooks.ts";
import { isSame } from "./identity.ts";
import { PyList } from "./list.ts";
import { PyObject, type Value } from "./object.ts";
import { PySet } from "./set.ts";
import { Ellipsis, None, NotImplemented } from "./singletons.ts";
import { activations, thread } from "./thread.ts";
import { emptyTuple, ITEM_FIELDS, PyTuple } from "./tuple.ts";
import { PyType, TypeFlag } from "./type.ts";

/** The count that CPython gives an object that is never freed. */
export const IMMORTAL = 2 ** 32 - 1;

type Visit = (referent: Value) => void;

function visitAll(values: readonly (Value | undefined)[], visit: Visit): void {
  for (const value of values) if (value !== undefined) visit(value);
}

/** `tp_traverse`: each reference that the object holds. It runs no Python code and changes nothing. */
export function traverse(object: PyObject, visit: Visit): void {
  if (object instanceof PyType) {
    if (Object.hasOwn(object, "dict"))
      visitAll([object.dict, ...object.mro, ...object.bases, object.base], visit);
  } else if (object instanceof PyFunction) {
    const { routine, module, defaults, kwdefaults, closure, dict, details = {} } = object;
    visitAll(
      [routine.code, routine.globals, routine.builtins, module, defaults, kwdefaults, closure, dict],
      visit,
    );
    visitAll(Object.values(details), visit);
  } else if (object instanceof PyFrame) {
    visitAll([object.back, object.func, object.locals, object.handled?.exception], visit);
    visitAll(object.slots ?? [], visit);
  } else if (object instanceof PyCode) {
    visitAll(object.consts, visit);
  } else if (object instanceof PyCell) {
    visitAll([object.value], visit);
  } else {
    traverseFields(object, visit);
  }
  if (object.type.hasFlag(TypeFlag.HEAPTYPE)) visit(object.type);
}

function traverseFields(object: PyObject, visit: Visit): void {
  const hasItems = object instanceof PyList || object instanceof PyTuple;
  if (hasItems) visitAll(object.items.toReversed(), visit);
  if (object instanceof PyDict) {
    visitAll(object.values, visit);
    if (object.general) visitAll(object.keys, visit);
  }
  if (object instanceof PySet) {
    for (let at = object.nextSlot(0); at >= 0; at = object.nextSlot(at + 1)) visit(object.keyAt(at));
  }
  const isContainer = hasItems || object instanceof PyDict || object instanceof PySet;
  for (const [name, field] of Object.entries(object)) {
    if (name === "storage" || (hasItems && (ITEM_FIELDS as readonly string[]).includes(name))) continue;
    const isAttribute = name[0] === "$" || name.startsWith("member");
    if (field instanceof PyObject || (isAttribute && field !== undefined)) visit(field);
    else if (!isContainer) traverseNative(field, visit, new Set());
  }
}

/** Looks for objects inside a layout's own structures. A number there may be no Python int, so none counts. */
function traverseNative(start: unknown, visit: Visit, seen: Set<unknown>): void {
  const pending = [start];
  while (pending.length > 0) {
    const field = pending.pop();
    if (field instanceof PyObject) visit(field);
    else if (isPlainStructure(field) && !seen.has(field)) {
      seen.add(field);
      for (const inner of field instanceof Map ? [...field].flat() : Object.values(field))
        pending.push(inner);
    }
  }
}

/** An array, a Map, a record, or an instance of a class that says with `isPlainData` that it is no more. */
export function isPlainStructure(value: unknown): value is object {
  if (typeof value !== "object" || value === null) return false;
  const kind: unknown = value.constructor;
  return (
    kind === Array ||
    kind === Object ||
    kind === Map ||
    (kind as { isPlainData?: true })?.isPlainData === true
  );
}

/** Every object that Python code can reach, with each reference that it holds. */
export function walkHeap(visit: (holder: PyObject, referent: Value) => void): Set<PyObject> {
  const roots = [hooks.importModule("sys"), hooks.builtins, ...activations.slice(1, thread.depth + 1)];
  const reached = new Set(roots.filter((root) => root instanceof PyObject));
  for (const holder of reached) {
    traverse(holder, (referent) => {
      visit(holder, referent);
      if (typeof referent === "object") reached.add(referent);
    });
  }
  return reached;
}

export function isImmortal(value: Value): boolean {
  if (typeof value === "number") return value >= -5 && value <= 256;
  // CPython interns the constants that look like names.
  if (typeof value === "string") return /^(\w*|[\0-\xff])$/.test(value);
  if (value instanceof PyType) return !value.hasFlag(TypeFlag.HEAPTYPE);
  return (
    typeof value === "boolean" || [None, NotImplemented, Ellipsis, emptyTuple].includes(value as PyObject)
  );
}

/** `ob_refcnt`, leaving out the references of any holder that `isIgnored`. */
export function referenceCount(value: Value, isIgnored?: (holder: PyObject) => boolean): number {
  if (isImmortal(value)) return IMMORTAL;
  let count = 0;
  walkHeap((holder, referent) => {
    if (isSame(referent, value) && !isIgnored?.(holder)) count++;
  });
  return count;
}

/** What CPython allocates in front of an object: the collector's links, and a managed dict and weak list. */
export function preheaderSize(type: PyType): number {
  const isManaged = (type.flags & (TypeFlag.MANAGED_DICT | TypeFlag.MANAGED_WEAKREF)) !== 0;
  return (type.hasFlag(TypeFlag.HAVE_GC) ? 16 : 0) + (isManaged ? 16 : 0);
}
