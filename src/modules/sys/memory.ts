// What `sys` tells about an object's place in memory, as CPython would lay it out.

import { isError, typeError, valueError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { IMMORTAL, preheaderSize, referenceCount } from "../../core/heap.ts";
import { isInt } from "../../core/int.ts";
import type { Int, Value } from "../../core/object.ts";
import { PyType, TypeFlag } from "../../core/type.ts";
import { typeName, typeOf } from "../../core/type-of.ts";
import { callOn, callSpecial } from "../../protocols/attribute.ts";
import { toIndex, toSsize } from "../../protocols/convert.ts";
import type { ModuleBuilder } from "../../types/define/module.ts";
import { intAdd } from "../../types/int/arithmetic.ts";
import { staticBase } from "../../types/type/instance-layout.ts";

export function preheaderOf(value: Value): number {
  const isStaticType = value instanceof PyType && !value.hasFlag(TypeFlag.HEAPTYPE);
  return isStaticType ? 0 : preheaderSize(typeOf(value));
}

export function sizeOf(value: Value): Int {
  const size = callSpecial(value, "__sizeof__");
  if (size === undefined) throw typeError(`Type ${typeName(value)} doesn't define __sizeof__`);
  if (!isInt(size)) throw typeError("an integer is required");
  if (toSsize(size) < 0) throw valueError("__sizeof__() should return >= 0");
  return intAdd(toIndex(size), preheaderOf(value));
}

/** `sizeOf`, passing over any `__sizeof__` written in Python. */
export function nativeSizeOf(value: Value): Int {
  const measure = staticBase(typeOf(value)).lookup("__sizeof__") as Value;
  return intAdd(toIndex(callOn(measure, value, [])), preheaderOf(value));
}

export function defineMemoryQueries(m: ModuleBuilder): void {
  m.function("getsizeof(object, default=?)", "The object's own size, in bytes.", (object, fallback) => {
    try {
      return sizeOf(object);
    } catch (thrown) {
      if (fallback !== undefined && isError(thrown, Exc.TypeError)) return fallback;
      throw thrown;
    }
  });
  m.function("getrefcount(object, /)", "How many references it has, this argument included.", (object) =>
    Math.min(referenceCount(object) + 1, IMMORTAL),
  );
}
