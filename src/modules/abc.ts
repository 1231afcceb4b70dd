// _abc: the registry and the caches behind ABCMeta (Modules/_abc.c).

import { newError, runtimeError, typeError } from "../core/errors.ts";
import { Exc } from "../core/exception.ts";
import { PyList } from "../core/list.ts";
import { PyObject, type Value } from "../core/object.ts";
import { PyFrozenSet } from "../core/set.ts";
import { subclassesOf } from "../core/shortcuts.ts";
import { NotImplemented } from "../core/singletons.ts";
import { PyTuple, tuple } from "../core/tuple.ts";
import { PyType, staticType, TypeFlag } from "../core/type.ts";
import { typeOf } from "../core/type-of.ts";
import { attributeName, callMethod, getAttr, setAttr, tryGetAttr } from "../protocols/attribute.ts";
import { isTrue } from "../protocols/compare.ts";
import { isSubclass } from "../protocols/instance-check.ts";
import { itemsOf } from "../protocols/iteration.ts";
import { defineModule } from "../types/define/module.ts";
import { isAbstract } from "../types/descriptors/decorators.ts";
import { setFrom } from "../types/set/algebra.ts";
import { newWeakReference } from "./weakref/reference.ts";

/** Counts registrations. A "no" from before the latest one may be out of date. */
let generation = 0;

/** A set of classes that keeps none alive, and can be listed. */
class ClassSet {
  private members = new WeakSet<PyObject>();
  private listed: WeakRef<PyObject>[] = [];

  has(cls: Value): boolean {
    return this.members.has(cls as PyObject);
  }

  add(cls: PyType): void {
    if (!this.has(cls)) this.listed.push(new WeakRef(cls));
    this.members.add(cls);
  }

  list(): PyObject[] {
    return this.listed.flatMap((reference) => reference.deref() ?? []);
  }
}

class AbcData extends PyObject {
  registry = new ClassSet();
  yes = new ClassSet();
  no = new ClassSet();
  noSince = generation;
}

staticType("_abc._abc_data", AbcData, { flags: TypeFlag.HAVE_GC, basicsize: 48 });

function dataOf(cls: Value): AbcData {
  const data = getAttr(cls, "_abc_impl");
  if (data instanceof AbcData) return data;
  throw typeError("_abc_impl is set to a wrong type");
}

const COLLECTION_FLAGS = TypeFlag.SEQUENCE | TypeFlag.MAPPING;

function abcInit(cls: Value): void {
  const abstract = new PyFrozenSet();
  const own =
    cls instanceof PyType
      ? cls.dict.entries()
      : itemsOf(callMethod(getAttr(cls, "__dict__"), "items")).map(itemsOf);
  for (const [name, value] of own) if (isAbstract(value)) abstract.add(name);
  for (const base of itemsOf(getAttr(cls, "__bases__"))) {
    for (const name of itemsOf(tryGetAttr(base, "__abstractmethods__") ?? tuple([]))) {
      if (isAbstract(tryGetAttr(cls, attributeName(name)))) abstract.add(name);
    }
  }
  setAttr(cls, "__abstractmethods__", abstract);
  setAttr(cls, "_abc_impl", new AbcData());
  const flags = cls instanceof PyType ? cls.dict.delete("__abc_tpflags__") : undefined;
  if (typeof flags !== "number") return;
  if ((flags & COLLECTION_FLAGS) === COLLECTION_FLAGS) {
    throw typeError("__abc_tpflags__ cannot be both Py_TPFLAGS_SEQUENCE and Py_TPFLAGS_MAPPING");
  }
  (cls as PyType).flags |= flags & COLLECTION_FLAGS;
}

/** Makes a registered class, and its subclasses, match as a sequence or as a mapping. */
function markCollection(type: PyType, flag: number): void {
  if (type.hasFlag(TypeFlag.IMMUTABLETYPE) || (type.flags & COLLECTION_FLAGS) === flag) return;
  type.flags = (type.flags & ~COLLECTION_FLAGS) | flag;
  for (const subclass of subclassesOf(type)) markCollection(subclass, flag);
}

function register(cls: Value, subclass: Value): Value {
  if (!(subclass instanceof PyType)) throw typeError("Can only register classes");
  if (isSubclass(subclass, cls)) return subclass;
  if (isSubclass(cls, subclass)) throw runtimeError("Refusing to create an inheritance cycle");
  dataOf(cls).registry.add(subclass);
  generation++;
  if (cls instanceof PyType && cls.flags & COLLECTION_FLAGS)
    markCollection(subclass, cls.flags & COLLECTION_FLAGS);
  return subclass;
}

function instanceCheck(cls: Value, instance: Value): Value {
  const data = dataOf(cls);
  const claimed = getAttr(instance, "__class__");
  if (data.yes.has(claimed)) return true;
  const type = typeOf(instance);
  if (claimed === type && data.noSince === generation && data.no.has(type)) return false;
  const answer = callMethod(cls, "__subclasscheck__", [claimed]);
  return claimed === type || isTrue(answer) ? answer : callMethod(cls, "__subclasscheck__", [type]);
}

function subclassCheck(cls: Value, subclass: Value): boolean {
  if (!(subclass instanceof PyType)) throw typeError("issubclass() arg 1 must be a class");
  const data = dataOf(cls);
  if (data.yes.has(subclass)) return true;
  if (data.noSince < generation) Object.assign(data, { no: new ClassSet(), noSince: generation });
  if (data.no.has(subclass)) return false;
  const answer = decide(cls, subclass, data);
  (answer ? data.yes : data.no).add(subclass);
  return answer;
}

function decide(cls: Value, subclass: PyType, { registry }: AbcData): boolean {
  const opinion = callMethod(cls, "__subclasshook__", [subclass]);
  if (typeof opinion === "boolean") return opinion;
  if (opinion !== NotImplemented)
    throw newError(Exc.AssertionError, "__subclasshook__ must return either False, True, or NotImplemented");
  if (
    subclass.mro.includes(cls as PyType) ||
    registry.list().some((registered) => isSubclass(subclass, registered))
  )
    return true;
  const children = callMethod(cls, "__subclasses__");
  if (!(children instanceof PyList)) throw typeError("__subclasses__() must return a list");
  return children.items.some((child) => isSubclass(subclass, child));
}

defineModule("_abc", "The native part of abc.", (m) => {
  m.function("get_cache_token()", "A number that changes with each registration.", () => generation);
  m.function("_abc_init(self, /)", "Set a new abstract class up.", abcInit);
  m.function("_abc_register(self, subclass, /)", "Register a virtual subclass.", register);
  m.function("_abc_instancecheck(self, instance, /)", "isinstance for an abstract class.", instanceCheck);
  m.function("_abc_subclasscheck(self, subclass, /)", "issubclass for an abstract class.", subclassCheck);
  m.function("_reset_registry(self, /)", "Forget the registered classes.", (cls) => {
    dataOf(cls).registry = new ClassSet();
  });
  m.function("_reset_caches(self, /)", "Forget earlier answers.", (cls) => {
    Object.assign(dataOf(cls), { yes: new ClassSet(), no: new ClassSet() });
  });
  m.function("_get_dump(self, /)", "The registry and the caches, for debugging.", (cls) => {
    const { registry, yes, no, noSince } = dataOf(cls);
    const sets = [registry, yes, no].map((classes) =>
      setFrom(tuple(classes.list().map((each) => newWeakReference(each)))),
    );
    return new PyTuple([...sets, noSince]);
  });
});
