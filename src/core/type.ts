// The layout of a type (Include/cpython/object.h), and the shells of the types that all others need.
//
// A static type starts as an empty shell, so that any layer can name it. Reading one of its slots,
// its `dict` or its `mro` fills it, once, from what `defineType` was given.

import type { Native } from "./descriptors.ts";
import type { PyDict } from "./dict.ts";
import { hooks } from "./hooks.ts";
import { type NameTable, newNameTable } from "./name-table.ts";
import { type Layout, PyObject, type Value } from "./object.ts";
import { SLOT_NAMES, type Slots } from "./slots.ts";

/** `tp_flags`. */
export enum TypeFlag {
  STATIC_BUILTIN = 1 << 1,
  MANAGED_WEAKREF = 1 << 3,
  MANAGED_DICT = 1 << 4,
  SEQUENCE = 1 << 5,
  MAPPING = 1 << 6,
  DISALLOW_INSTANTIATION = 1 << 7,
  IMMUTABLETYPE = 1 << 8,
  HEAPTYPE = 1 << 9,
  BASETYPE = 1 << 10,
  READY = 1 << 12,
  HAVE_GC = 1 << 14,
  /** Binding an instance of this type and calling it is the same as calling it with `self` first. */
  METHOD_DESCRIPTOR = 1 << 17,
  IS_ABSTRACT = 1 << 20,
  /** In a class pattern, one positional sub-pattern matches the subject itself. */
  MATCH_SELF = 1 << 22,
}

/** The part of a type that is known before it is filled. Sizes are CPython's, and default to the base's. */
export interface TypeOptions {
  base?: PyType;
  flags?: number;
  basicsize?: number;
  itemsize?: number;
  /** Whether instances have a `__dict__`. */
  hasDict?: boolean;
  /** Whether instances can be weakly referenced. */
  hasWeakrefs?: boolean;
}

export interface PyType extends Partial<Slots> {
  tp_repr: Slots["tp_repr"];
  tp_hash: Slots["tp_hash"];
  tp_str: Slots["tp_str"];
  tp_getattro: Slots["tp_getattro"];
  tp_setattro: Slots["tp_setattro"];
}

/** A lookup cache larger than this is being fed made-up names, and starts again. */
const MAX_CACHED_NAMES = 4096;

// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: the slots are assigned by `openSlots`
export class PyType extends PyObject {
  /** `tp_dict`. Call `typeModified` after writing to it. */
  declare dict: PyDict;
  declare mro: PyType[];
  /** `tp_name`, as error messages show it: dotted for a static type outside `builtins`. */
  name: string;
  /** A heap type's `__qualname__`. */
  qualname: string;
  base: PyType | undefined;
  bases: PyType[];
  flags: number;
  basicsize: number;
  itemsize: number;
  hasDict: boolean;
  hasWeakrefs: boolean;
  /** The JS class of the nearest static base's instances. */
  layout: Layout;
  /** The JS class of this type's own instances; see `instantiate`. */
  instanceClass: Layout | undefined = undefined;
  /** The prototype of instances whose attributes have moved to a real dict. */
  spilledPrototype: PyObject | undefined = undefined;
  /** For each attribute that instances hold inline, its JS property. Heap types only. */
  sharedKeys: Map<string, string> | undefined = undefined;
  /** Those of them that have been deleted from some instance. */
  deletedKeys: Set<string> | undefined = undefined;
  /** How many `__slots__` members an instance has, its bases' included. */
  memberCount = 0;
  /** The `__slots__` members that this type adds. */
  memberNames: readonly string[] = [];
  /** `tp_vectorcall`: the `tp_new` of a static type, if calling the type comes to no more than that. */
  creator: Native | undefined = undefined;
  /** `tp_doc`. */
  doc: string | undefined = undefined;
  /** The heap types that name this one as a base. Static ones are in `staticTypes`. */
  subclasses: WeakRef<PyType>[] = [];
  /** The MRO's dicts, flattened as names are asked for; null for a name that none has. */
  cache: NameTable<Value | null> = newNameTable();
  cachedNames = 0;
  /** The attributes with a shortcut on the instances' prototype (see shortcuts.ts). */
  shortcuts: Map<string, string[]> | undefined = undefined;
  /** Grows whenever a slot, a special method or the MRO may have changed. */
  version = 0;
  override serial: number | undefined = undefined;
  override weakTarget: PyObject["weakTarget"] = undefined;

  constructor(metatype: PyType | undefined, name: string, layout: Layout, options: TypeOptions) {
    super();
    const { base } = options;
    this.type = metatype ?? this;
    this.name = name;
    this.qualname = name.slice(name.lastIndexOf(".") + 1);
    this.base = base;
    this.bases = base ? [base] : [];
    this.flags = options.flags ?? 0;
    this.basicsize = options.basicsize ?? base?.basicsize ?? 16;
    this.itemsize = options.itemsize ?? base?.itemsize ?? 0;
    this.hasDict = options.hasDict ?? base?.hasDict ?? false;
    this.hasWeakrefs = options.hasWeakrefs ?? base?.hasWeakrefs ?? false;
    this.layout = layout;
  }

  /** Gives the type an empty slot table. All types get their fields in one order, to share a JS shape. */
  openSlots(dict: PyDict, mro: PyType[]): void {
    new WithLateFields(this);
    this.dict = dict;
    this.mro = mro;
  }

  override callShort(a: Value, b: Value | undefined): Value | undefined {
    return this.creator?.callShort?.(this, a, b);
  }

  hasFlag(flag: TypeFlag): boolean {
    return (this.flags & flag) !== 0;
  }

  /** `_PyType_Lookup`: the first entry for `name` along the MRO. */
  lookup(name: string): Value | undefined {
    const cached = this.cache[name];
    return cached === undefined ? this.lookupUncached(name) : (cached ?? undefined);
  }

  /** `lookup` without the cache. */
  findInMro(name: string): Value | undefined {
    const { mro } = this;
    let found: Value | undefined;
    for (let i = 0; i < mro.length && found === undefined; i++) found = mro[i].dict.get(name);
    return found;
  }

  private lookupUncached(name: string): Value | undefined {
    const found = this.findInMro(name);
    if (this.cachedNames >= MAX_CACHED_NAMES) this.clearCache();
    this.cachedNames++;
    this.cache[name] = found ?? null;
    return found;
  }

  clearCache(): void {
    this.cache = newNameTable();
    this.cachedNames = 0;
  }

  isSubtypeOf(other: PyType): boolean {
    const { mro } = this;
    for (let i = 0; i < mro.length; i++) if (mro[i] === other) return true;
    return false;
  }
}

const LATE_FIELDS = ["dict", "mro", ...SLOT_NAMES] as const;

// Class fields on a borrowed `this` hide the getters below and keep all types in one fast shape. This
// many keyed stores would not, and neither would any field added after a change of prototype.
const WithLateFields = new Function(
  `return class extends (function (type) { return type; }) { ${LATE_FIELDS.join("; ")} }`,
)() as new (
  type: PyType,
) => unknown;

// Until a static type has fields of its own, reading one fills it.
for (const field of LATE_FIELDS) {
  Object.defineProperty(PyType.prototype, field, {
    get(this: PyType) {
      hooks.readyType(this);
      return this[field];
    },
  });
}

export const staticTypes: PyType[] = [];

declare const instanceType: unique symbol;

/** A type whose instances are known to be `T`. */
export type StaticType<T> = PyType & { readonly [instanceType]?: T };

function shell<T>(
  metatype: PyType | undefined,
  name: string,
  layout: Layout,
  options: TypeOptions,
): StaticType<T> {
  const type = new PyType(metatype, name, layout, options);
  type.flags |= TypeFlag.IMMUTABLETYPE;
  // The first type to name a layout owns it. Later ones get a JS subclass when they need one.
  if (!Object.hasOwn(layout.prototype, "type")) {
    layout.prototype.type = type;
    type.instanceClass = layout;
  }
  staticTypes.push(type);
  return type;
}

export const objectType = shell<Value>(undefined, "object", PyObject, { flags: TypeFlag.BASETYPE });
export const typeType = shell<PyType>(undefined, "type", PyType, {
  base: objectType,
  flags: TypeFlag.BASETYPE | TypeFlag.HAVE_GC,
  basicsize: 920,
  itemsize: 40,
  hasDict: true,
  hasWeakrefs: true,
});
objectType.type = typeType;

/** The shell of a type that CPython writes in C. `defineType` gives it its behaviour. */
export function staticType<T extends PyObject>(
  name: string,
  layout: Layout<T>,
  options: TypeOptions = {},
): StaticType<T> {
  return shell(typeType, name, layout, { base: objectType, ...options });
}
