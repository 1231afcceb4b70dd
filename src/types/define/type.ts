// `defineType`: the behaviour of a static type. types/list/list.ts is the example to follow.

import {
  type Accessors,
  PyBuiltin,
  PyClassMethodDescriptor,
  PyGetSet,
  PyMember,
  PyMethodDescriptor,
  PySlotWrapper,
  PyStaticMethod,
} from "../../core/descriptors.ts";
import { PyDict } from "../../core/dict.ts";
import { typeError } from "../../core/errors.ts";
import { hooks } from "../../core/hooks.ts";
import { dictOf, replaceDict } from "../../core/instance-attributes.ts";
import type { Keywords, PyObject, Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import type { Slots } from "../../core/slots.ts";
import { str } from "../../core/str.ts";
import { objectType, PyType, type StaticType, TypeFlag } from "../../core/type.ts";
import { typeName, typeOf } from "../../core/type-of.ts";
import { dropFirst, positionalCount } from "../../protocols/call.ts";
import { inherit_slots, PyObject_HashNotImplemented } from "./inherit.ts";
import { type Implementation, NativeFunction, type Receiver, type Result } from "./native.ts";
import type { ArgumentsOf } from "./signature.ts";
import { SLOT_DEFINITIONS } from "./slot-wrappers.ts";

/** A `tp_new`, `tp_init` or `tp_call` made from a signature, which translated code can call directly. */
export interface HasNative {
  native?: NativeFunction;
}

export function PyObject_SelfIter(self: Value): Value {
  return self;
}

/** The accessors of `__dict__`. */
export const DICT_ACCESSORS: Accessors = {
  get: (self) => dictOf(self as PyObject),
  set(self, value) {
    if (value === undefined) throw typeError("cannot delete __dict__");
    if (!(value instanceof PyDict))
      throw typeError(`__dict__ must be set to a dictionary, not a '${typeName(value)}'`);
    replaceDict(self as PyObject, value);
  },
};

/** `Self` is what the type's instances are. Descriptors check it, so an implementation need not. */
export class TypeBuilder<Self> {
  /** The entries of the type's dict, other than its slot wrappers. */
  readonly entries = new Map<string, Value>();

  constructor(readonly type: PyType) {}

  doc(text: string): void {
    this.type.doc = text;
  }

  /** Views show a slot's function by its name, so give it CPython's: `tp_repr: list_repr`. */
  slots(slots: Partial<Slots<Self>>): void {
    Object.assign(this.type, slots);
  }

  /** `tp_new`. Make the instance with `instantiate`, since `type` may be a subclass. */
  onNew<const S extends string>(
    signature: S,
    create: (type: PyType, ...args: ArgumentsOf<S>) => Value,
  ): void {
    const own = this.type;
    const native = new NativeFunction(signature, undefined, create, "$type", undefined);
    const tp_new = (type: PyType, args: Value[], keywords: Keywords): Value =>
      keywords !== undefined && !native.takesKeywords && type.tp_init !== own.tp_init
        ? native.call(type, args.slice(0, positionalCount(args, keywords)), 0, undefined) // They are for `__init__`.
        : native.call(type, args, 0, keywords);
    own.tp_new = Object.assign(tp_new, { native });
  }

  /** `tp_init`. */
  onInit<const S extends string>(
    signature: S,
    initialize: (self: Self, ...args: ArgumentsOf<S>) => void,
  ): void {
    const own = this.type;
    const native = new NativeFunction(signature, undefined, initialize, "$self", undefined);
    const tp_init = (self: Value, args: Value[], keywords: Keywords): Value =>
      keywords !== undefined && !native.takesKeywords && typeOf(self).tp_new !== own.tp_new
        ? native.call(self, args.slice(0, positionalCount(args, keywords)), 0, undefined) // They were for `__new__`.
        : native.call(self, args, 0, keywords);
    own.tp_init = Object.assign(tp_init, { native });
  }

  /** `tp_call`. */
  onCall<const S extends string>(signature: S, run: (self: Self, ...args: ArgumentsOf<S>) => Result): void {
    const native = new NativeFunction(signature, undefined, run, "$self", undefined);
    const tp_call = (self: Value, args: Value[], keywords: Keywords): Value =>
      native.call(self, args, 0, keywords);
    this.type.tp_call = Object.assign(tp_call, { native });
  }

  /** Makes `tp_iter` and `tp_iternext` from the layout's `next` method. */
  iterator(): void {
    const { next } = this.type.layout.prototype as PyObject;
    this.type.tp_iter = PyObject_SelfIter;
    this.type.tp_iternext = (self) => next.call(self);
  }

  method<const S extends string>(
    signature: S,
    doc: string,
    run: (self: Self, ...args: ArgumentsOf<S>) => Result,
  ): void {
    const native = this.native(signature, doc, run, "$self");
    this.attribute(native.name, new PyMethodDescriptor(this.type, native));
  }

  classMethod<const S extends string>(
    signature: S,
    doc: string,
    run: (type: PyType, ...args: ArgumentsOf<S>) => Result,
  ): void {
    const native = this.native(signature, doc, run, "$type");
    this.attribute(native.name, new PyClassMethodDescriptor(this.type, native));
  }

  staticMethod<const S extends string>(
    signature: S,
    doc: string,
    run: (...args: ArgumentsOf<S>) => Result,
  ): void {
    const native = this.native(signature, doc, run, undefined);
    this.attribute(native.name, new PyStaticMethod(new PyBuiltin(native, this.type, undefined)));
  }

  /** A computed attribute: a `getset_descriptor`. */
  getset(name: string, get: Accessors<Self>["get"], set?: Accessors<Self>["set"]): void {
    this.attribute(name, new PyGetSet(this.type, name, { get, set } as Accessors));
  }

  /** An attribute that is a field of the C struct: a `member_descriptor`. */
  member(name: string, get: Accessors<Self>["get"], set?: Accessors<Self>["set"]): void {
    this.attribute(name, new PyMember(this.type, name, { get, set } as Accessors));
  }

  /** `__dict__`, for a type with `hasDict`. */
  instanceDict(): void {
    this.attribute("__dict__", new PyGetSet(this.type, "__dict__", DICT_ACCESSORS));
  }

  /** `__class_getitem__`, so that `list[int]` works. */
  generic(): void {
    this.classMethod("__class_getitem__(item, /)", "The type with its parameters.", hooks.genericAlias);
  }

  attribute(name: string, value: Value): void {
    this.entries.set(name, value);
  }

  private native(signature: string, doc: string, run: Implementation, receiver: Receiver): NativeFunction {
    return new NativeFunction(signature, doc, run, receiver, this.type.qualname);
  }
}

type Fill = (builder: TypeBuilder<never>) => void;

const fills = new Map<PyType, Fill[]>();

/** `fill` runs when the type is first used. Several files may each define a part of one type. */
export function defineType<Self>(type: StaticType<Self>, fill: (t: TypeBuilder<Self>) => void): void {
  fills.getOrInsert(type, []).push(fill as Fill);
}

/** `PyType_Ready` for a static type. */
hooks.readyType = (type) => {
  type.openSlots(new PyDict(), [type, ...(type.base?.mro ?? [])]);
  const builder = new TypeBuilder<never>(type);
  for (const fill of fills.get(type) ?? []) fill(builder);
  fills.delete(type);
  addSlotWrappers(type);
  for (const [name, value] of builder.entries) type.dict.set(name, value);
  if (!type.dict.has("__doc__")) type.dict.set("__doc__", type.doc === undefined ? None : str(type.doc));
  const creator = (type.tp_new as HasNative | undefined)?.native;
  inherit_slots(type);
  if (type.tp_init === objectType.tp_init) type.creator = creator;
  type.flags |= TypeFlag.READY;
};

function addSlotWrappers(type: PyType): void {
  const { dict } = type;
  if (type.tp_new !== undefined) dict.set("__new__", new PyBuiltin(tp_new_wrapper, type, undefined));
  for (const definition of SLOT_DEFINITIONS) {
    const wrapped: unknown = type[definition.slot];
    if (wrapped === undefined || dict.has(definition.name)) continue;
    dict.set(
      definition.name,
      wrapped === PyObject_HashNotImplemented ? None : new PySlotWrapper(type, definition, wrapped),
    );
  }
}

/** `T.__new__(S, ...)`, which must refuse an `S` whose layout `T` would not make. */
export const tp_new_wrapper = {
  name: "__new__",
  doc: "Make and return a new instance.",
  textSignature: "($type, *args, **kwargs)",
  call(self: Value | undefined, args: Value[], start: number, keywords: Keywords): Value {
    const owner = self as PyType;
    if (positionalCount(args, keywords) <= start)
      throw typeError(`${owner.name}.__new__(): not enough arguments`);
    return (owner.tp_new as Slots["tp_new"])(
      checkSubtype(owner, args[start]),
      dropFirst(args, start + 1),
      keywords,
    );
  },
};

export function checkSubtype(owner: PyType, subtype: Value): PyType {
  if (!(subtype instanceof PyType)) {
    throw typeError(`${owner.name}.__new__(X): X is not a type object (${typeName(subtype)})`);
  }
  let native = subtype;
  while (native.hasFlag(TypeFlag.HEAPTYPE) && native.base !== undefined) native = native.base;
  if (native === owner) return subtype;
  const asked = `${owner.name}.__new__(${subtype.name})`;
  if (!subtype.isSubtypeOf(owner))
    throw typeError(`${asked}: ${subtype.name} is not a subtype of ${owner.name}`);
  if (native.tp_new !== owner.tp_new) throw typeError(`${asked} is not safe, use ${native.name}.__new__()`);
  return subtype;
}
