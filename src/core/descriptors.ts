// Native functions, and the descriptors that CPython writes in C (Objects/descrobject.c).

import { type Keywords, PyObject, type Value } from "./object.ts";
import type { SlotName } from "./slots.ts";
import { type PyType, staticType, TypeFlag } from "./type.ts";
import { hasType } from "./type-of.ts";

/** `PyMethodDef`: a TypeScript function with a Python signature. See types/define/native.ts. */
export interface Native {
  readonly name: string;
  readonly doc: string | undefined;
  /** `__text_signature__`. */
  readonly textSignature: string;
  /** Binds and converts the arguments from `args[start]` on, then runs the function. */
  call(self: Value | undefined, args: Value[], start: number, keywords: Keywords): Value;
  /** The same for up to two arguments, where it is quicker. */
  callShort?(self: Value | undefined, a: Value | undefined, b: Value | undefined): Value;
}

export class PyBuiltin extends PyObject {
  /** `self` is `__self__`: the receiver of a bound method, or a function's module. */
  constructor(
    readonly native: Native,
    readonly self: Value | undefined,
    public module: Value | undefined,
  ) {
    super();
  }

  override callShort(a: Value, b: Value | undefined): Value | undefined {
    return this.native.callShort?.(this.self, a, b);
  }
}

/** What a static type's dict holds. `owner` is `__objclass__`. */
export abstract class PyDescriptor extends PyObject {
  constructor(
    readonly owner: PyType,
    readonly name: string,
  ) {
    super();
  }
}

export class PyMethodDescriptor extends PyDescriptor {
  constructor(
    owner: PyType,
    readonly native: Native,
  ) {
    super(owner, native.name);
  }

  override callShort(self: Value, a: Value | undefined): Value | undefined {
    return hasType(self, this.owner) ? this.native.callShort?.(self, a, undefined) : undefined;
  }
}

export class PyClassMethodDescriptor extends PyDescriptor {
  constructor(
    owner: PyType,
    readonly native: Native,
  ) {
    super(owner, native.name);
  }
}

export interface Accessors<Self = Value> {
  get: (self: Self) => Value;
  /** A `value` of undefined means "delete". Without `set` the attribute is read-only. */
  set?: (self: Self, value: Value | undefined) => void;
  doc?: string;
}

export class PyGetSet extends PyDescriptor {
  constructor(
    owner: PyType,
    name: string,
    readonly accessors: Accessors,
  ) {
    super(owner, name);
  }
}

/** A field of a C struct, or a name in `__slots__`. */
export class PyMember extends PyDescriptor {
  /** `property` is the JS property behind a name in `__slots__` (see `memberProperty`). */
  constructor(
    owner: PyType,
    name: string,
    readonly accessors: Accessors,
    readonly property?: string,
  ) {
    super(owner, name);
  }
}

/** One row of the table that relates special methods to slots. See types/define/slot-wrappers.ts. */
export interface SlotDefinition {
  readonly name: string;
  readonly slot: SlotName;
  /** The Python parameters after `self`, as in "key, value, /". */
  readonly parameters: string;
  /** Calls a slot function as the special method would. */
  readonly wrap: (slot: never, self: Value, args: Value[], keywords: Keywords) => Value;
}

/** A slot of a static type, seen as a special method: `int.__add__`. */
export class PySlotWrapper extends PyDescriptor {
  constructor(
    owner: PyType,
    readonly definition: SlotDefinition,
    readonly wrapped: unknown,
  ) {
    super(owner, definition.name);
  }
}

/** A bound slot wrapper: `(1).__add__`. */
export class PyMethodWrapper extends PyObject {
  constructor(
    readonly wrapper: PySlotWrapper,
    readonly self: Value,
  ) {
    super();
  }
}

/** The descriptor of one field of a named tuple. */
export class PyTupleGetter extends PyObject {
  constructor(
    readonly index: number,
    public doc: Value,
  ) {
    super();
  }
}

export class PyProperty extends PyObject {
  fget: Value | undefined = undefined;
  fset: Value | undefined = undefined;
  fdel: Value | undefined = undefined;
  doc: Value | undefined = undefined;
  name: Value | undefined = undefined;
  docIsGetters = false;
}

export class PyStaticMethod extends PyObject {
  constructor(public callable: Value | undefined) {
    super();
  }
}

export class PyClassMethod extends PyObject {
  constructor(public callable: Value | undefined) {
    super();
  }
}

const flags = TypeFlag.HAVE_GC;
const methodLike = flags | TypeFlag.METHOD_DESCRIPTOR;
const decorator = { flags: flags | TypeFlag.BASETYPE, basicsize: 32, hasDict: true };

export const builtinType = staticType("builtin_function_or_method", PyBuiltin, {
  flags,
  basicsize: 56,
  hasWeakrefs: true,
});
export const methodDescriptorType = staticType("method_descriptor", PyMethodDescriptor, {
  flags: methodLike,
  basicsize: 56,
});
export const classMethodDescriptorType = staticType("classmethod_descriptor", PyClassMethodDescriptor, {
  flags,
  basicsize: 56,
});
export const getSetType = staticType("getset_descriptor", PyGetSet, { flags, basicsize: 48 });
export const memberType = staticType("member_descriptor", PyMember, { flags, basicsize: 48 });
export const slotWrapperType = staticType("wrapper_descriptor", PySlotWrapper, {
  flags: methodLike,
  basicsize: 56,
});
export const methodWrapperType = staticType("method-wrapper", PyMethodWrapper, { flags, basicsize: 32 });
export const propertyType = staticType("property", PyProperty, {
  flags: flags | TypeFlag.BASETYPE,
  basicsize: 64,
});
export const staticMethodType = staticType("staticmethod", PyStaticMethod, decorator);
export const classMethodType = staticType("classmethod", PyClassMethod, decorator);
