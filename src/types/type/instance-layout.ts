// What a class's instances are made of: its best base's struct, `__slots__`, a dict and weak references.

import { mangle } from "../../compiler/symtable/block.ts";
import { type Accessors, PyGetSet, PyMember } from "../../core/descriptors.ts";
import { PyDict } from "../../core/dict.ts";
import { attributeError, typeError, valueError } from "../../core/errors.ts";
import { PyException } from "../../core/exception.ts";
import { memberProperty, type Properties, replaceDict } from "../../core/instance-attributes.ts";
import type { PyObject, Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { isStr, str, textValue } from "../../core/str.ts";
import { objectType, PyType, TypeFlag } from "../../core/type.ts";
import { typeName } from "../../core/type-of.ts";
import { noAttribute } from "../../protocols/attribute.ts";
import { toArray } from "../../protocols/iteration.ts";
import { isIdentifier } from "../../unicode/character-type.ts";
import { compareText } from "../../unicode/text.ts";
import { DICT_ACCESSORS } from "../define/type.ts";

const POINTER_SIZE = 8;

function extendsStruct(type: PyType, base: PyType): boolean {
  return type.basicsize !== base.basicsize || type.itemsize !== base.itemsize || type.layout !== base.layout;
}

/** The nearest class, from `type` up, that added fields to the struct. */
export function solid_base(type: PyType): PyType {
  return type.base === undefined || extendsStruct(type, type.base) ? type : solid_base(type.base);
}

/** The nearest base that is written natively. */
export function staticBase(type: PyType): PyType {
  return type.base !== undefined && type.hasFlag(TypeFlag.HEAPTYPE) ? staticBase(type.base) : type;
}

/** The base whose struct holds those of all the others. */
export function best_base(bases: readonly Value[]): PyType {
  let best: PyType | undefined;
  let widest: PyType = objectType;
  for (const base of bases) {
    if (!(base instanceof PyType)) throw typeError("bases must be types");
    if (!base.hasFlag(TypeFlag.BASETYPE))
      throw typeError(`type '${base.name}' is not an acceptable base type`);
    const solid = solid_base(base);
    if (best !== undefined && (widest === solid || widest.isSubtypeOf(solid))) continue;
    if (best !== undefined && !solid.isSubtypeOf(widest))
      throw typeError("multiple bases have instance lay-out conflict");
    best = base;
    widest = solid;
  }
  return best ?? objectType;
}

/** What a class adds to the instances of its best base. */
export interface Additions {
  members: string[];
  dict: boolean;
  weakrefs: boolean;
}

/** Reads `__slots__`. Without it, a class adds whatever its base lacks. */
export function type_new_slots(name: string, base: PyType, bases: PyType[], namespace: PyDict): Additions {
  const possible = { dict: !base.hasDict, weakrefs: !base.hasWeakrefs && base.itemsize === 0 };
  const declared = namespace.get("__slots__");
  if (declared === undefined) return { members: [], ...possible };
  const slots = isStr(declared) ? [declared] : toArray(declared);
  if (slots.length > 0 && base.itemsize !== 0)
    throw typeError(`nonempty __slots__ not supported for subtype of '${base.name}'`);

  const added: Additions = { members: [], dict: false, weakrefs: false };
  for (const slot of slots) {
    if (!isStr(slot)) throw typeError(`__slots__ items must be strings, not '${typeName(slot)}'`);
    const text = textValue(slot);
    if (!isIdentifier(text)) throw typeError("__slots__ must be identifiers");
    if (text === "__dict__") {
      if (!possible.dict || added.dict) throw typeError("__dict__ slot disallowed: we already got one");
      added.dict = true;
    } else if (text === "__weakref__") {
      if (!possible.weakrefs || added.weakrefs)
        throw typeError("__weakref__ slot disallowed: we already got one");
      added.weakrefs = true;
    } else {
      added.members.push(memberName(name, text, namespace));
    }
  }
  added.members.sort(compareText);
  added.dict ||= possible.dict && bases.some((other) => other.hasDict);
  added.weakrefs ||= possible.weakrefs && bases.some((other) => other.hasWeakrefs);
  return added;
}

function memberName(className: string, slot: string, namespace: PyDict): string {
  const name = mangle(className, slot);
  const isConsumed = name === "__qualname__" || name === "__classcell__" || name === "__classdictcell__";
  if (!isConsumed && namespace.has(str(name)))
    throw valueError(`'${name}' in __slots__ conflicts with class variable`);
  return name;
}

/** Gives the class its size, and a descriptor for each addition. */
export function type_new_descriptors(type: PyType, added: Additions): void {
  const describe = (descriptor: PyGetSet | PyMember) => {
    if (!type.dict.has(str(descriptor.name))) type.dict.set(str(descriptor.name), descriptor);
  };
  type.memberCount = type.base?.memberCount ?? 0;
  type.memberNames = added.members;
  for (const name of added.members) {
    const property = memberProperty(type.memberCount++);
    describe(new PyMember(type, name, memberAccessors(name, property), property));
    type.basicsize += POINTER_SIZE;
  }
  type.flags |= (type.base?.flags ?? 0) & (TypeFlag.MANAGED_DICT | TypeFlag.MANAGED_WEAKREF);
  if (added.dict) {
    type.hasDict = true;
    type.flags |= TypeFlag.MANAGED_DICT;
    describe(new PyGetSet(type, "__dict__", SUBTYPE_DICT));
  }
  if (added.weakrefs) {
    type.hasWeakrefs = true;
    type.flags |= TypeFlag.MANAGED_WEAKREF;
    describe(new PyGetSet(type, "__weakref__", SUBTYPE_WEAKREF));
  }
  if (type.hasFlag(TypeFlag.MANAGED_DICT) || type.layout === PyException) type.sharedKeys = new Map();
}

function memberAccessors(name: string, property: string): Accessors {
  return {
    get(self) {
      const value = (self as Properties)[property];
      if (value === undefined) throw noAttribute(self, name);
      return value;
    },
    set(self, value) {
      if (value === undefined && (self as Properties)[property] === undefined) throw attributeError(name);
      (self as Properties)[property] = value;
    },
  };
}

/** Where a native base has a dict of its own, as `type` has, that base's descriptor keeps guarding it. */
function nativeDictAccessors(self: Value): Accessors | undefined {
  const descriptor = staticBase((self as PyObject).type).lookup("__dict__");
  return descriptor instanceof PyGetSet || descriptor instanceof PyMember ? descriptor.accessors : undefined;
}

const SUBTYPE_DICT: Accessors = {
  doc: "The instance's attributes.",
  get: (self) => (nativeDictAccessors(self) ?? DICT_ACCESSORS).get(self),
  set(self, value) {
    const native = nativeDictAccessors(self);
    if (native === undefined && value === undefined) return replaceDict(self as PyObject, new PyDict());
    const { set } = native ?? DICT_ACCESSORS;
    if (set === undefined) throw attributeError("readonly attribute");
    set(self, value);
  },
};

const SUBTYPE_WEAKREF: Accessors = {
  doc: "The first weak reference to the instance.",
  get: (self) => (self as PyObject).weakTarget?.references()[0] ?? None,
};

function addsNothing(type: PyType, base: PyType): boolean {
  return !extendsStruct(type, base) && type.hasDict === base.hasDict && type.hasWeakrefs === base.hasWeakrefs;
}

/** The furthest base whose instances are just like this type's. */
function plainest(type: PyType): PyType {
  return type.base !== undefined && addsNothing(type, type.base) ? plainest(type.base) : type;
}

function addSameMembers(left: PyType, right: PyType): boolean {
  return (
    left.base === right.base &&
    (left.flags & right.flags & TypeFlag.HEAPTYPE) !== 0 &&
    left.memberNames.join() === right.memberNames.join()
  );
}

/** Refuses to turn instances of `old` into instances of `next` by assigning `attribute`. */
export function compatible_for_assignment(old: PyType, next: PyType, attribute: string): void {
  const differ = (what: string) =>
    typeError(`${attribute} assignment: '${next.name}' ${what} differs from '${old.name}'`);
  const isCollected = (type: PyType) => (type.flags & (TypeFlag.HAVE_GC | TypeFlag.HEAPTYPE)) !== 0;
  if (isCollected(old) !== isCollected(next)) throw differ("deallocator");
  const isAlike = plainest(old) === plainest(next) || addSameMembers(plainest(old), plainest(next));
  if (!isAlike || old.hasDict !== next.hasDict || old.hasWeakrefs !== next.hasWeakrefs)
    throw differ("object layout");
}
