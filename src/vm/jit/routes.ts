// How an attribute is reached on an object, and the shortcut that lets translated code go that way.
// Each route is a guarded case of `PyObject_GenericGetAttr` or `PyObject_GenericSetAttr`.

import {
  PyClassMethod,
  PyMember,
  PyProperty,
  PyStaticMethod,
  PyTupleGetter,
} from "../../core/descriptors.ts";
import { dictType, type PyDict } from "../../core/dict.ts";
import { PyFunction } from "../../core/function.ts";
import { getOwnAttribute } from "../../core/instance-attributes.ts";
import { PyModule } from "../../core/module.ts";
import { isExact, type PyObject, type Value } from "../../core/object.ts";
import { publishShortcut } from "../../core/shortcuts.ts";
import { ITEM_FIELDS, PyTuple } from "../../core/tuple.ts";
import { PyType, TypeFlag } from "../../core/type.ts";
import { typeOf } from "../../core/type-of.ts";
import {
  findMethod,
  isMethodDescriptor,
  PyObject_GenericGetAttr,
  PyObject_GenericSetAttr,
} from "../../protocols/attribute.ts";
import { hasSurrogates } from "../../unicode/text.ts";

export enum Route {
  /** The instance holds it inline: `inline$x` says that nothing in the class comes first. */
  INLINE = 1 << 0,
  /** `storable$x` says the same of assigning it. */
  STORABLE = 1 << 1,
  /** `method$x` is a function of the class that no instance hides. */
  METHOD = 1 << 2,
  /** `getter$x` is the Python function behind a property. */
  GETTER = 1 << 3,
  /** `shared$x` is a class attribute that is no descriptor. */
  SHARED = 1 << 4,
  /** `member$x` is the JS property of a name in `__slots__`, or of an early field of a named tuple. */
  MEMBER = 1 << 5,
  /** The object is of a static type, which cannot change, and has no attributes of its own. */
  STATIC = 1 << 6,
  MODULE = 1 << 7,
  CLASS = 1 << 8,
  /** No shortcut, but `findMethod` finds it. */
  FOUND_METHOD = 1 << 9,
  GENERIC = 1 << 10,
  /** `field$x` is the position of a later field of a named tuple. */
  FIELD = 1 << 11,
  /** `settable$x` says that `object.__setattr__` would put it inline, whatever the class's own `__setattr__` does. */
  SETTABLE = 1 << 12,
  /** `wrapped$x` is a static method or a class method that no instance hides. */
  WRAPPED = 1 << 13,
  /** `spilled$x` says of an instance with a real dict that nothing in the class comes first, either way. */
  SPILLED = 1 << 14,
  /** `refillable$x` is `storable$x` for a name that has been deleted from some instance. It is not for that one. */
  REFILLABLE = 1 << 15,
}

const PREFIXES: Partial<Record<Route, string>> = {
  [Route.INLINE]: "inline$",
  [Route.STORABLE]: "storable$",
  [Route.REFILLABLE]: "refillable$",
  [Route.METHOD]: "method$",
  [Route.GETTER]: "getter$",
  [Route.SHARED]: "shared$",
  [Route.MEMBER]: "member$",
  [Route.FIELD]: "field$",
  [Route.SPILLED]: "spilled$",
  [Route.WRAPPED]: "wrapped$",
  [Route.SETTABLE]: "settable$",
};

export function shortcutProperty(route: Route, name: string): string {
  return PREFIXES[route] + name;
}

function publish(object: PyObject, route: Route, name: string, value: unknown): Route {
  const property = shortcutProperty(route, name);
  if (!object.type.shortcuts?.get(name)?.includes(property))
    publishShortcut(object.type, name, property, value, Object.getPrototypeOf(object));
  return route;
}

/** Only an instance of a heap type that has not spilled has the prototype that carries shortcuts. */
export function takesShortcuts(object: Value): object is PyObject {
  const type = typeOf(object);
  return type.hasFlag(TypeFlag.HEAPTYPE) && object.constructor === type.instanceClass;
}

/** Whether the value is no descriptor, and cannot become one by a change to its class. */
export function isInert(value: Value): boolean {
  const type = typeOf(value);
  return (
    type.tp_descr_get === undefined && type.tp_descr_set === undefined && !type.hasFlag(TypeFlag.HEAPTYPE)
  );
}

/** The JS property behind a name in `__slots__`, if `attribute` is one that applies to this type. */
function slotProperty(attribute: Value | undefined, type: PyType): string | undefined {
  return attribute instanceof PyMember && type.isSubtypeOf(attribute.owner) ? attribute.property : undefined;
}

/** The JS property that reading the attribute comes down to: a slot's, or one of a named tuple's first fields. */
export function memberHolding(object: Value, attribute: Value | undefined): string | undefined {
  return attribute instanceof PyTupleGetter && object instanceof PyTuple
    ? ITEM_FIELDS[attribute.index]
    : slotProperty(attribute, typeOf(object));
}

/** The route by which `object.name` is read. Its shortcut is published on the way. */
export function loadRoute(object: Value, name: string): Route {
  if (isExact(object, PyModule)) return Route.MODULE;
  if (object instanceof PyType) return Route.CLASS;
  const type = typeOf(object);
  if (type.tp_getattro !== PyObject_GenericGetAttr) return Route.GENERIC;
  if (!type.hasFlag(TypeFlag.HEAPTYPE) && (!type.hasDict || (object as PyObject).dict === undefined))
    return Route.STATIC;
  const route = takesShortcuts(object) ? instanceRoute(object, name) : spilledRoute(object, name);
  return route ?? (findMethod(object, name) === undefined ? Route.GENERIC : Route.FOUND_METHOD);
}

function spilledRoute(object: Value, name: string): Route | undefined {
  if (typeof object !== "object") return undefined;
  const { type, dict } = object;
  if (Object.getPrototypeOf(object) !== type.spilledPrototype || hasSurrogates(name) || !dict?.has(name))
    return undefined;
  if (type.tp_getattro !== PyObject_GenericGetAttr || type.tp_setattro !== PyObject_GenericSetAttr)
    return undefined;
  const inherited = type.lookup(name);
  return inherited === undefined || isInert(inherited)
    ? publish(object, Route.SPILLED, name, true)
    : undefined;
}

function instanceRoute(object: PyObject, name: string): Route | undefined {
  const { type } = object;
  const inherited = type.lookup(name);
  const property = memberHolding(object, inherited);
  if (property !== undefined) return publish(object, Route.MEMBER, name, property);
  if (inherited instanceof PyTupleGetter && object instanceof PyTuple)
    return publish(object, Route.FIELD, name, inherited.index);
  if (inherited !== undefined && isExact(inherited, PyProperty)) {
    const { fget } = inherited;
    return fget instanceof PyFunction ? publish(object, Route.GETTER, name, fget) : undefined;
  }
  const isWrapped =
    inherited !== undefined && (isExact(inherited, PyStaticMethod) || isExact(inherited, PyClassMethod));
  if (inherited !== undefined && !isInert(inherited) && !isMethodDescriptor(inherited) && !isWrapped)
    return undefined;
  if (type.hasDict && object.dict !== undefined) return undefined;
  if (getOwnAttribute(object, name) !== undefined) return publish(object, Route.INLINE, name, true);
  if (inherited === undefined || (type.hasDict && type.sharedKeys === undefined)) return undefined;
  if (isInert(inherited) && !isMethodDescriptor(inherited))
    return publish(object, Route.SHARED, name, inherited);
  if (type.sharedKeys?.has(name)) return undefined;
  return publish(object, isWrapped ? Route.WRAPPED : Route.METHOD, name, inherited);
}

/** The route by which `object.name` is assigned. */
export function storeRoute(object: Value, name: string): Route {
  const type = typeOf(object);
  if (type.tp_setattro !== PyObject_GenericSetAttr) return Route.GENERIC;
  if (!takesShortcuts(object)) return spilledRoute(object, name) ?? Route.GENERIC;
  const inherited = type.lookup(name);
  const property = slotProperty(inherited, type);
  if (property !== undefined && type.tp_getattro === PyObject_GenericGetAttr)
    return publish(object, Route.MEMBER, name, property);
  if (object.dict !== undefined || (inherited !== undefined && !isInert(inherited))) return Route.GENERIC;
  // The first assignment makes it a shared key, and the next one gets the shortcut.
  if (type.sharedKeys?.has(name))
    return publish(object, type.deletedKeys?.has(name) ? Route.REFILLABLE : Route.STORABLE, name, true);
  return type.sharedKeys === undefined ? Route.GENERIC : Route.STORABLE;
}

/** Publishes the shortcut of `object.__setattr__`, which a frozen dataclass fills its instances with. */
export function publishSettable(object: Value, name: string): void {
  if (!takesShortcuts(object) || object.dict !== undefined || !object.type.sharedKeys?.has(name)) return;
  if (object.type.deletedKeys?.has(name)) return;
  const inherited = object.type.lookup(name);
  if (inherited === undefined || isInert(inherited)) publish(object, Route.SETTABLE, name, true);
}

const DICT_METHODS = ["__getitem__", "__setitem__", "__contains__"];

/**
 * Whether the dict's type leaves subscripts and `in` to dict. If so, `hasDictSlots` is that type: a subclass
 * may inherit the shortcut, and must not be taken in by it.
 */
export function publishDictSlots(dict: PyDict): boolean {
  const { type } = dict;
  if ((dict as { hasDictSlots?: PyType }).hasDictSlots === type) return true;
  if (dict.constructor !== type.instanceClass) return false;
  if (DICT_METHODS.some((name) => type.lookup(name) !== dictType.lookup(name))) return false;
  publishShortcut(type, "__getitem__", "hasDictSlots", type);
  return true;
}
