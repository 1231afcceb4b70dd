// `isinstance` and `issubclass` (Objects/abstract.c). A union is left to its own `__instancecheck__`.

import { typeError } from "../core/errors.ts";
import { isExact, type Value } from "../core/object.ts";
import { enterRecursion, leaveRecursion } from "../core/thread.ts";
import { PyTuple } from "../core/tuple.ts";
import { objectType, PyType, TypeFlag, typeType } from "../core/type.ts";
import { typeOf } from "../core/type-of.ts";
import { callSpecial, PyObject_GenericGetAttr, tryGetAttr } from "./attribute.ts";
import { isTrue } from "./compare.ts";

/** Whether it is a class whose metaclass leaves `isinstance` to `type`. */
export function isPlainClass(cls: Value): cls is PyType {
  if (!(cls instanceof PyType)) return false;
  return (
    cls.type === typeType || cls.type.lookup("__instancecheck__") === typeType.lookup("__instancecheck__")
  );
}

export function isInstance(value: Value, classes: Value): boolean {
  const type = typeOf(value);
  if (type === classes) return true;
  if (isExact(classes, PyTuple)) {
    const { items } = classes;
    let i = 0;
    for (; i < items.length && isPlainClass(items[i]); i++) {
      if (items[i] === type || isInstanceByDefault(value, items[i])) return true;
    }
    if (i === items.length) return false;
    return askClasses(value, new PyTuple(items.slice(i)), "__instancecheck__", isInstance) as boolean;
  }
  if (isPlainClass(classes)) return isInstanceByDefault(value, classes);
  return askClasses(value, classes, "__instancecheck__", isInstance) ?? isInstanceByDefault(value, classes);
}

export function isSubclass(derived: Value, classes: Value): boolean {
  if (typeOf(classes) === typeType) return derived === classes || isSubclassByDefault(derived, classes);
  return (
    askClasses(derived, classes, "__subclasscheck__", isSubclass) ?? isSubclassByDefault(derived, classes)
  );
}

/** The answer of a tuple of classes or of a metaclass's hook, if `classes` is or has one. */
function askClasses(
  subject: Value,
  classes: Value,
  hook: string,
  check: typeof isInstance,
): boolean | undefined {
  enterRecursion(check === isInstance ? " in __instancecheck__" : " in __subclasscheck__");
  try {
    if (classes instanceof PyTuple) return classes.items.some((item) => check(subject, item));
    const answer = callSpecial(classes, hook, [subject]);
    return answer === undefined ? undefined : isTrue(answer);
  } finally {
    leaveRecursion();
  }
}

/** Whether `x.__class__` is sure to be this type for each instance `x`. */
export function reportsOwnClass(type: PyType): boolean {
  return (
    type.tp_getattro === PyObject_GenericGetAttr &&
    (!type.hasFlag(TypeFlag.HEAPTYPE) || type.lookup("__class__") === objectType.lookup("__class__"))
  );
}

/** `type.__instancecheck__`: by the real type, or by what `__class__` claims. */
export function isInstanceByDefault(value: Value, cls: Value): boolean {
  const type = typeOf(value);
  if (cls instanceof PyType) {
    if (type.isSubtypeOf(cls)) return true;
    const claimed =
      typeof value !== "object" || reportsOwnClass(type) ? undefined : tryGetAttr(value, "__class__");
    return claimed instanceof PyType && claimed.isSubtypeOf(cls);
  }
  checkClass(cls, "isinstance() arg 2 must be a type, a tuple of types, or a union");
  const claimed = tryGetAttr(value, "__class__");
  return claimed !== undefined && descendsFrom(claimed, cls);
}

/** `type.__subclasscheck__`. */
export function isSubclassByDefault(derived: Value, cls: Value): boolean {
  if (derived instanceof PyType && cls instanceof PyType) return derived.isSubtypeOf(cls);
  checkClass(derived, "issubclass() arg 1 must be a class");
  checkClass(cls, "issubclass() arg 2 must be a class, a tuple of classes, or a union");
  return descendsFrom(derived, cls);
}

/** Anything with a tuple of `__bases__` passes for a class. */
function basesOf(cls: Value): Value[] | undefined {
  const bases = tryGetAttr(cls, "__bases__");
  return bases instanceof PyTuple ? bases.items : undefined;
}

function checkClass(cls: Value, message: string): void {
  if (basesOf(cls) === undefined) throw typeError(message);
}

function descendsFrom(derived: Value, cls: Value): boolean {
  if (derived === cls) return true;
  enterRecursion(" in __issubclass__");
  try {
    return basesOf(derived)?.some((base) => descendsFrom(base, cls)) ?? false;
  } finally {
    leaveRecursion();
  }
}
