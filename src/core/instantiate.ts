// Each Python type has a JS class of its own, so that V8's shape checks are type checks.

import { delegating } from "./delegation.ts";
import { type Layout, PyObject } from "./object.ts";
import { copyingSubclass } from "./subclass-layout.ts";
import { type PyType, TypeFlag } from "./type.ts";
import { watch } from "./watched.ts";

/** `tp_alloc`: a new instance of `type`, which is `layout`'s type or a subclass of it. */
export function instantiate<Fields extends unknown[], T extends PyObject>(
  type: PyType,
  layout: new (...fields: Fields) => T,
  ...fields: Fields
): T {
  // Where V8 inlines this it knows the layout, and can then inline its constructor too.
  const object =
    (type.instanceClass as unknown) === layout
      ? new layout(...fields)
      : new (instanceClassOf(type) as unknown as typeof layout)(...fields);
  if (type.tp_finalize !== undefined) watch("finalizable", object);
  return object;
}

export function instanceClassOf(type: PyType): Layout {
  type.instanceClass ??= newInstanceClass(type);
  return type.instanceClass;
}

/** The prototype for an instance of `type` that has a real dict. It carries only the shortcuts that allow for one. */
export function spilledPrototypeOf(type: PyType): PyObject {
  type.spilledPrototype ??= newInstanceClass(type).prototype as PyObject;
  return type.spilledPrototype;
}

function newInstanceClass(type: PyType): Layout {
  const instanceClass = subclassOf(type.layout);
  instanceClass.prototype.type = type;
  // A class statement may override a native iterator's `__next__`, so go through the slot.
  if (type.hasFlag(TypeFlag.HEAPTYPE) && type.layout.prototype.next !== PyObject.prototype.next) {
    const { next, nextAfter, takeRest } = PyObject.prototype;
    Object.assign(instanceClass.prototype, { next, nextAfter, takeRest });
  }
  return instanceClass;
}

function subclassOf(layout: Layout): Layout {
  if (layout === PyObject) return newPlainClass();
  if ("hasManySubclasses" in layout) return copyingSubclass(layout);
  return class extends ("isDelegatedTo" in layout ? delegating(layout) : layout) {};
}

/** A derived class would call `super()` for every instance, only to do nothing. */
function newPlainClass(): Layout {
  class Instance {}
  Object.setPrototypeOf(Instance.prototype, PyObject.prototype);
  return Instance as Layout;
}
