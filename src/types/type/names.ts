// The several names of a type.

import { attributeError } from "../../core/errors.ts";
import type { Value } from "../../core/object.ts";
import { isStr, textValue } from "../../core/str.ts";
import { type PyType, TypeFlag } from "../../core/type.ts";

/** `__name__`. */
export function shortName(type: PyType): string {
  return type.hasFlag(TypeFlag.HEAPTYPE) ? type.name : type.qualname;
}

function findModule(type: PyType): Value | undefined {
  if (type.hasFlag(TypeFlag.HEAPTYPE)) return type.dict.get("__module__");
  return type.name.includes(".") ? type.name.slice(0, type.name.lastIndexOf(".")) : "builtins";
}

/** `__module__`. */
export function moduleOf(type: PyType): Value {
  const module = findModule(type);
  if (module === undefined) throw attributeError("__module__");
  return module;
}

/** The name that a repr shows: with its module, unless that is `builtins`. */
export function fullName(type: PyType): string {
  const module = findModule(type);
  return isStr(module) && module !== "builtins" ? `${textValue(module)}.${type.qualname}` : type.name;
}
