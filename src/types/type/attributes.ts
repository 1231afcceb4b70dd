// What `type` tells about each class: `__name__`, `__bases__`, `__dict__` and the rest.

import { PyDict } from "../../core/dict.ts";
import { attributeError, typeError } from "../../core/errors.ts";
import type { Value } from "../../core/object.ts";
import { typeModified } from "../../core/shortcuts.ts";
import { None } from "../../core/singletons.ts";
import { isStr, str, textValue } from "../../core/str.ts";
import { emptyTuple, type PyTuple, tuple } from "../../core/tuple.ts";
import { objectType, type PyType, TypeFlag, typeType } from "../../core/type.ts";
import { typeName } from "../../core/type-of.ts";
import { bindDescriptor } from "../../protocols/attribute.ts";
import { isTrue } from "../../protocols/compare.ts";
import type { HasNative, TypeBuilder } from "../define/type.ts";
import { PyMappingProxy } from "../dict/mapping-proxy.ts";
import { checkedName } from "./create.ts";
import { moduleOf, shortName } from "./names.ts";
import { type_set_bases } from "./rebase.ts";

export function checkMutable(type: PyType, name: string): void {
  if (type.hasFlag(TypeFlag.IMMUTABLETYPE))
    throw typeError(`cannot set '${name}' attribute of immutable type '${type.name}'`);
}

/** Writes or deletes an entry of the class's dict. */
function store(type: PyType, name: string, value: Value | undefined): void {
  if (value !== undefined) type.dict.set(name, value);
  else if (type.dict.delete(name) === undefined) throw attributeError(name);
  typeModified(type, name);
}

function assignedText(type: PyType, name: string, value: Value): string {
  if (isStr(value)) return textValue(value);
  throw typeError(`can only assign string to ${type.name}.${name}, not '${typeName(value)}'`);
}

const tuples = new WeakMap<PyType[], PyTuple>();

/** `A.__mro__ is A.__mro__`. */
function asTuple(types: PyType[]): PyTuple {
  const known = tuples.get(types) ?? tuple(types.slice());
  tuples.set(types, known);
  return known;
}

export function defineTypeAttributes(t: TypeBuilder<PyType>): void {
  /** An attribute that only a mutable class may set, and none may delete. */
  const permanent = (
    name: string,
    get: (type: PyType) => Value,
    set?: (type: PyType, value: Value) => void,
  ) =>
    t.getset(name, get, (type, value) => {
      checkMutable(type, name);
      if (value === undefined)
        throw typeError(`cannot delete '${name}' attribute of immutable type '${type.name}'`);
      if (set === undefined) store(type, name, value);
      else set(type, value);
    });

  t.member("__basicsize__", (type) => type.basicsize);
  t.member("__itemsize__", (type) => type.itemsize);
  t.member("__flags__", flagsOf);
  t.member("__weakrefoffset__", weakrefOffset);
  t.member("__base__", (type) => type.base ?? None);
  t.member("__dictoffset__", dictOffset);
  permanent(
    "__name__",
    (type) => str(shortName(type)),
    (type, value) => {
      type.name = checkedName(assignedText(type, "__name__", value));
    },
  );
  permanent(
    "__qualname__",
    (type) => str(type.qualname),
    (type, value) => {
      type.qualname = assignedText(type, "__qualname__", value);
    },
  );
  permanent("__bases__", (type) => asTuple(type.bases), type_set_bases);
  t.getset("__mro__", (type) => (type.mro.length === 0 ? None : asTuple(type.mro)));
  permanent("__module__", moduleOf);
  t.getset("__abstractmethods__", abstractMethodsOf, setAbstractMethods);
  t.getset("__dict__", (type) => new PyMappingProxy(type.dict));
  permanent("__doc__", docOf);
  t.getset("__text_signature__", textSignatureOf);
  t.getset("__annotations__", annotationsOf, (type, value) => {
    checkMutable(type, "__annotations__");
    store(type, "__annotations__", value);
  });
  permanent("__type_params__", (type) =>
    type === typeType ? emptyTuple : (type.dict.get("__type_params__") ?? emptyTuple),
  );
}

/** The bits from `Py_TPFLAGS_LONG_SUBCLASS` up, which tell C code of a built-in ancestor at a glance. */
const FAST_SUBCLASS_BITS = ["int", "list", "tuple", "bytes", "str", "dict", "BaseException", "type"];

function flagsOf(type: PyType): number {
  const names = type.mro.filter((base) => !base.hasFlag(TypeFlag.HEAPTYPE)).map((base) => base.name);
  const index = FAST_SUBCLASS_BITS.findIndex((name) => names.includes(name));
  return type.flags + (index < 0 ? 0 : 2 ** (24 + index));
}

/** Where the native structs that have them keep their dict and their weak references. */
const OFFSETS: Record<string, [dict: number, weakrefs: number]> = {
  type: [264, 368],
  function: [88, 96],
  module: [16, 40],
  method: [0, 32],
  builtin_function_or_method: [0, 40],
  BaseException: [16, 0],
};

/** A struct that is not listed is taken to end with the field. */
function nativeOffset(type: PyType, field: 0 | 1): number {
  const natives = type.mro.filter((base) => !base.hasFlag(TypeFlag.HEAPTYPE));
  const owner = natives.findLast((base) => (field === 0 ? base.hasDict : base.hasWeakrefs));
  if (owner === undefined) return 0;
  return OFFSETS[owner.name]?.[field] ?? owner.basicsize - (field === 0 && owner.hasWeakrefs ? 16 : 8);
}

function dictOffset(type: PyType): number {
  return type.hasFlag(TypeFlag.MANAGED_DICT) ? -1 : nativeOffset(type, 0);
}

function weakrefOffset(type: PyType): number {
  return type.hasFlag(TypeFlag.MANAGED_WEAKREF) ? -32 : nativeOffset(type, 1);
}

function abstractMethodsOf(type: PyType): Value {
  const names = type === typeType ? undefined : type.dict.get("__abstractmethods__");
  if (names === undefined) throw attributeError("__abstractmethods__");
  return names;
}

function setAbstractMethods(type: PyType, names: Value | undefined): void {
  const isAbstract = names !== undefined && isTrue(names);
  type.flags = isAbstract ? type.flags | TypeFlag.IS_ABSTRACT : type.flags & ~TypeFlag.IS_ABSTRACT;
  store(type, "__abstractmethods__", names);
}

function docOf(type: PyType): Value {
  const entry = type.dict.get("__doc__") ?? None;
  if (type.doc !== undefined && !type.hasFlag(TypeFlag.HEAPTYPE)) return str(type.doc);
  return bindDescriptor(entry, undefined, type);
}

function textSignatureOf(type: PyType): Value {
  if (type === objectType) return "()";
  if (type.hasFlag(TypeFlag.HEAPTYPE)) {
    const [, signature] = /^(\(.*?\))\n--\n\n/s.exec(type.doc?.slice(type.name.length) ?? "") ?? [];
    return signature !== undefined && type.doc?.startsWith(type.name) ? str(signature) : None;
  }
  const own = (slot: "tp_init" | "tp_new") =>
    type[slot] === type.base?.[slot] ? undefined : (type[slot] as HasNative | undefined)?.native;
  const signature = (own("tp_init") ?? own("tp_new"))?.textSignature.replace(/\$\w+, (\/(, )?)?/, "");
  return signature === undefined || signature.includes("<unrepresentable>") ? None : signature;
}

function annotationsOf(type: PyType): Value {
  if (!type.hasFlag(TypeFlag.HEAPTYPE))
    throw attributeError(`type object '${type.name}' has no attribute '__annotations__'`);
  if (!type.dict.has("__annotations__")) store(type, "__annotations__", new PyDict());
  return bindDescriptor(type.dict.get("__annotations__") as Value, undefined, type);
}
