// What a user's native module gets from `import ... from "pyglass"`: the functions that our own modules use.
// docs/native-modules.md describes each.

import { PyBytes } from "../../core/bytes.ts";
import { dictFrom, PyDict } from "../../core/dict.ts";
import { indexError, isError, keyError, newError, typeError, valueError } from "../../core/errors.ts";
import { Exc, exceptionType } from "../../core/exception.ts";
import { PyFloat } from "../../core/float.ts";
import { hashOf } from "../../core/hash.ts";
import { hooks } from "../../core/hooks.ts";
import { instantiate } from "../../core/instantiate.ts";
import { int } from "../../core/int.ts";
import { PyList } from "../../core/list.ts";
import { type Keywords, PyObject, type Value } from "../../core/object.ts";
import { None, NotImplemented } from "../../core/singletons.ts";
import { CompareOp } from "../../core/slots.ts";
import { str } from "../../core/str.ts";
import { poll } from "../../core/thread.ts";
import { PyTuple, tuple } from "../../core/tuple.ts";
import { type StaticType, staticType, TypeFlag } from "../../core/type.ts";
import { typeName, typeOf } from "../../core/type-of.ts";
import { callMethod, getAttr, setAttr } from "../../protocols/attribute.ts";
import { call } from "../../protocols/call.ts";
import { compareWith, equals, isTrue, lessThan } from "../../protocols/compare.ts";
import { toDouble, toSsize } from "../../protocols/convert.ts";
import { forEach, toArray } from "../../protocols/iteration.ts";
import { getItem, length, setItem } from "../../protocols/sequence.ts";
import { reprText, strText } from "../../protocols/text.ts";
import type { ModuleBuilder } from "../../types/define/module.ts";
import { defineType, type TypeBuilder } from "../../types/define/type.ts";
import type { Guard } from "./guard.ts";

/** What running a native source has defined. */
export interface Definitions {
  readonly modules: Map<string, { doc: string; fill: (m: ModuleBuilder) => void }>;
  readonly types: StaticType<unknown>[];
}

/** Whatever hands a value to Python checks it first, since nothing has checked the user's types. */
export function nativeApi(guard: Guard, defined: Definitions) {
  const checked = (value: unknown) => guard.value(value);
  return {
    defineModule(name: string, doc: string, fill: (m: ModuleBuilder) => void): void {
      defined.modules.set(name, { doc, fill: guard.fill(fill) });
    },
    defineType<Self>(type: StaticType<Self>, fill: (t: TypeBuilder<Self>) => void): void {
      defined.types.push(type);
      defineType(type, guard.fill(fill));
    },
    ...{ staticType, instantiate, exceptionType, TypeFlag, CompareOp },
    ...{ PyObject, PyFloat, PyBytes, PyList, PyTuple, PyDict, None, NotImplemented, int, str },
    list: (items: Value[]) => new PyList(Array.from(items, checked)),
    tuple: (items: Value[]) => tuple(Array.from(items, checked)),
    dictFrom: (entries: Iterable<[Value, Value]>) =>
      dictFrom(Array.from(entries, ([key, value]) => [checked(key), checked(value)] as const)),
    call: (callable: Value, args: Value[] = [], keywords?: Keywords) =>
      call(callable, args.map(checked), keywords),
    callMethod: (object: Value, name: string, args: Value[] = [], keywords?: Keywords) =>
      callMethod(object, name, args.map(checked), keywords),
    setAttr: (object: Value, name: string, value: Value) => setAttr(object, name, checked(value)),
    setItem: (owner: Value, key: Value, value: Value) => setItem(owner, checked(key), checked(value)),
    ...{ getAttr, getItem, length, forEach, toArray, importModule: hooks.importModule, poll },
    ...{
      isTrue,
      equals,
      lessThan,
      compareWith,
      hashOf,
      toDouble,
      toSsize,
      reprText,
      strText,
      typeOf,
      typeName,
    },
    ...{ Exc, newError, isError, typeError, valueError, indexError, keyError },
  };
}
