// From a value to its type.

import { boolType, intType } from "./int.ts";
import type { Value } from "./object.ts";
import { strType } from "./str.ts";
import type { PyType } from "./type.ts";

export function typeOf(value: Value): PyType {
  if (typeof value === "object") return value.type;
  if (typeof value === "string") return strType;
  return typeof value === "boolean" ? boolType : intType;
}

/** `Py_TYPE(value)->tp_name`, for error messages. */
export function typeName(value: Value): string {
  return typeOf(value).name;
}

/** `PyObject_TypeCheck`: by the real type alone, with no `__instancecheck__`. */
export function hasType(value: Value, type: PyType): boolean {
  const own = typeOf(value);
  return own === type || own.isSubtypeOf(type);
}

/** `_PyType_Name`: the name without its module, as a container's repr shows it. */
export function shortTypeName(value: Value): string {
  const name = typeName(value);
  return name.slice(name.lastIndexOf(".") + 1);
}
