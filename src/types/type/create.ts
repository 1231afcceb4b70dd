// Making a class: `type(name, bases, namespace)` (`type_new` in Objects/typeobject.c).

import { releaseWeakRefs } from "../../core/collector.ts";
import { PyClassMethod, PyStaticMethod } from "../../core/descriptors.ts";
import { dictFrom, PyDict } from "../../core/dict.ts";
import { asException, typeError, valueError } from "../../core/errors.ts";
import { currentGlobals } from "../../core/frame.ts";
import { PyCell, PyFunction } from "../../core/function.ts";
import type { Keywords, Value } from "../../core/object.ts";
import { typeModified } from "../../core/shortcuts.ts";
import { None } from "../../core/singletons.ts";
import { isStr, str, textValue } from "../../core/str.ts";
import { PyTuple, tuple } from "../../core/tuple.ts";
import { objectType, PyType, TypeFlag, typeType } from "../../core/type.ts";
import { typeName, typeOf } from "../../core/type-of.ts";
import { callMethod, callOn, tryGetAttr } from "../../protocols/attribute.ts";
import { call, positionalCount } from "../../protocols/call.ts";
import { reprText } from "../../protocols/text.ts";
import { hasLoneSurrogates } from "../../unicode/text.ts";
import { badArgument } from "../define/converters.ts";
import { inherit_slots } from "../define/inherit.ts";
import { mergeMapping } from "../dict/merge.ts";
import { addNote } from "../exceptions/base-exception.ts";
import { superGetAttr } from "../super.ts";
import { fixup_slot_dispatchers } from "./fixup.ts";
import { best_base, type_new_descriptors, type_new_slots } from "./instance-layout.ts";
import { mro_invoke } from "./mro.ts";

/** `_PyType_CalculateMetaclass`: the metaclass that descends from those of all the bases. */
export function calculateMetaclass(metatype: PyType, bases: readonly Value[]): PyType {
  let winner = metatype;
  for (const base of bases) {
    const candidate = typeOf(base);
    if (winner.isSubtypeOf(candidate)) continue;
    if (!candidate.isSubtypeOf(winner)) {
      throw typeError(
        "metaclass conflict: the metaclass of a derived class must be a (non-strict) subclass of the metaclasses of all its bases",
      );
    }
    winner = candidate;
  }
  return winner;
}

export function type_new(metatype: PyType, args: Value[], keywords: Keywords): Value {
  const count = positionalCount(args, keywords);
  if (count !== 3) throw typeError(`type.__new__() takes exactly 3 arguments (${count} given)`);
  const [name, bases, namespace] = args;
  if (!isStr(name)) throw badArgument("type.__new__() argument 1", "str", name);
  if (!(bases instanceof PyTuple)) throw badArgument("type.__new__() argument 2", "tuple", bases);
  if (!(namespace instanceof PyDict)) throw badArgument("type.__new__() argument 3", "dict", namespace);
  for (const base of bases.items) {
    if (!(base instanceof PyType) && tryGetAttr(base, "__mro_entries__") !== undefined)
      throw typeError("type() doesn't support MRO entry resolution; use types.new_class()");
  }
  const winner = calculateMetaclass(metatype, bases.items);
  if (winner !== metatype && winner.tp_new !== type_new && winner.tp_new !== undefined)
    return winner.tp_new(winner, args, keywords);

  const type = type_new_alloc(winner, checkedName(textValue(name)), bases.items, namespace);
  PyType_Ready(type);
  fixup_slot_dispatchers(type);
  type_new_set_names(type);
  call(superGetAttr(type, type, "__init_subclass__"), args.slice(count), keywords);
  return type;
}

/** `PyErr_NewException` and its like: a class that native code makes as a class statement would. */
export function newClass(name: string, bases: PyType[], attributes: Record<string, Value>): PyType {
  return type_new(typeType, [name, tuple(bases), dictFrom(Object.entries(attributes))], undefined) as PyType;
}

/** CPython keeps names and docs as UTF-8. */
function checkEncodable(text: string): void {
  if (hasLoneSurrogates(text)) callMethod(str(text), "encode");
}

export function checkedName(name: string): string {
  checkEncodable(name);
  if (name.includes("\0")) throw valueError("type name must not contain null characters");
  return name;
}

function type_new_alloc(metatype: PyType, name: string, given: Value[], namespace: PyDict): PyType {
  const base = best_base(given);
  const bases = given.length === 0 ? [objectType] : (given.slice() as PyType[]);
  const dict = copyNamespace(namespace);
  const additions = type_new_slots(name, base, bases, dict);
  const flags = TypeFlag.HEAPTYPE | TypeFlag.BASETYPE | TypeFlag.HAVE_GC;
  const type = new PyType(metatype, name, base.layout, { base, flags });
  type.bases = bases;
  type.openSlots(dict, []);
  type_new_set_attrs(type);
  type_new_descriptors(type, additions);
  return type;
}

/** A subclass of dict, such as OrderedDict, may keep an order of its own. */
function copyNamespace(namespace: PyDict): PyDict {
  const dict = new PyDict();
  mergeMapping(dict, namespace);
  return dict;
}

/** Takes from the namespace what was meant for the class machinery, and adds what is implicit. */
function type_new_set_attrs(type: PyType): void {
  const { dict } = type;
  const module = currentGlobals()?.get("__name__");
  if (module !== undefined && !dict.has("__module__")) dict.set("__module__", module);

  const qualname = dict.delete("__qualname__") ?? str(type.name);
  if (!isStr(qualname)) throw typeError(`type __qualname__ must be a str, not ${typeName(qualname)}`);
  type.qualname = textValue(qualname);

  const doc = dict.get("__doc__");
  if (isStr(doc)) {
    type.doc = textValue(doc);
    checkEncodable(type.doc);
  }

  decorate(dict, "__new__", PyStaticMethod);
  decorate(dict, "__init_subclass__", PyClassMethod);
  decorate(dict, "__class_getitem__", PyClassMethod);
  fillCell(dict, "__classcell__", type);
  fillCell(dict, "__classdictcell__", dict);
}

function decorate(dict: PyDict, name: string, Decorator: new (func: Value) => Value): void {
  const func = dict.get(name);
  if (func instanceof PyFunction) dict.set(name, new Decorator(func));
}

function fillCell(dict: PyDict, name: string, value: Value): void {
  const cell = dict.delete(name);
  if (cell instanceof PyCell) cell.value = value;
  else if (cell !== undefined)
    throw typeError(`${name} must be a nonlocal cell, not ${reprText(typeOf(cell))}`);
}

function PyType_Ready(type: PyType): void {
  const provisional = type.mro;
  const mro = mro_invoke(type);
  // A metaclass's `mro()` may have assigned `__bases__`, which computed a newer order.
  if (type.mro === provisional) type.mro = mro;
  if (type.cachedNames > 0) typeModified(type);
  if (!type.dict.has("__doc__")) type.dict.set("__doc__", None);
  inherit_slots(type);
  for (const base of type.bases) addSubclass(base, type);
  type.flags |= TypeFlag.READY;
}

export function addSubclass(base: PyType, type: PyType): void {
  const count = base.subclasses.push(new WeakRef(type));
  // Dropping the dead ones at each power of two costs constant time on average.
  if (count % 256 === 0) releaseWeakRefs();
  if (count >= 256 && (count & (count - 1)) === 0)
    base.subclasses = base.subclasses.filter((reference) => reference.deref() !== undefined);
}

function type_new_set_names(type: PyType): void {
  for (const [name, value] of type.dict.entries()) {
    const method = typeOf(value).lookup("__set_name__");
    try {
      if (method !== undefined) callOn(method, value, [type, name]);
    } catch (thrown) {
      const error = asException(thrown);
      addNote(
        error,
        `Error calling __set_name__ on '${typeName(value)}' instance ${reprText(name)} in '${type.name}'`,
      );
      throw error;
    }
  }
}
