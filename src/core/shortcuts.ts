// The results of attribute lookups, kept on the prototype of a type's instances.
//
// Translated code reads `object.method$append` where the generic path would walk the MRO. V8 folds
// such a read into its shape check, and drops the optimised code when the property is rewritten.
// A shortcut exists only while it gives what the generic path would.

import { instanceClassOf } from "./instantiate.ts";
import { type PyType, staticTypes, TypeFlag } from "./type.ts";

type Shortcuts = Record<string, unknown>;

export function publishShortcut(
  type: PyType,
  name: string,
  property: string,
  value: unknown,
  prototype: object = instanceClassOf(type).prototype,
): void {
  type.shortcuts ??= new Map();
  type.shortcuts.getOrInsert(name, []).push(property);
  (prototype as Shortcuts)[property] = value;
}

export function retractShortcuts(type: PyType, name: string): void {
  const properties = type.shortcuts?.get(name);
  if (properties === undefined) return;
  for (const prototype of [instanceClassOf(type).prototype, type.spilledPrototype ?? {}] as Shortcuts[]) {
    for (const property of properties)
      if (Object.hasOwn(prototype, property)) prototype[property] = undefined;
  }
  type.shortcuts?.delete(name);
}

/** The direct subclasses that are still alive. */
export function subclassesOf(type: PyType): PyType[] {
  const found = type.hasFlag(TypeFlag.HEAPTYPE) ? [] : staticTypes.filter((other) => other.base === type);
  for (const reference of type.subclasses) {
    const subclass = reference.deref();
    if (subclass !== undefined) found.push(subclass);
  }
  return found;
}

export function isDunder(name: string): boolean {
  return name.length > 4 && name.startsWith("__") && name.endsWith("__");
}

/** Counts every change to any class, for caches that are not kept on one. */
export const classChanges = { count: 0 };

/** `PyType_Modified`. With a name, only that entry of the type's dict has changed. */
export function typeModified(type: PyType, name?: string): void {
  classChanges.count++;
  if (name === undefined || isDunder(name)) {
    if (type.cachedNames > 0) type.clearCache();
    type.version++;
    for (const published of type.shortcuts?.keys() ?? []) retractShortcuts(type, published);
  } else {
    if (type.cache[name] !== undefined) type.cache[name] = type.findInMro(name) ?? null;
    retractShortcuts(type, name);
  }
  if (type.subclasses.length === 0 && type.hasFlag(TypeFlag.HEAPTYPE)) return;
  for (const subclass of subclassesOf(type)) typeModified(subclass, name);
}
