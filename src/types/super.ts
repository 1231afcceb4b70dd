// `super`: attribute lookup that starts partway along an MRO (Objects/typeobject.c).

import { LocalKind } from "../compiler/code-unit.ts";
import { runtimeError, typeError } from "../core/errors.ts";
import { currentFrame } from "../core/frame.ts";
import { PyCell } from "../core/function.ts";
import { instantiate } from "../core/instantiate.ts";
import { PyObject, type Value } from "../core/object.ts";
import { None, unlessNone } from "../core/singletons.ts";
import { str } from "../core/str.ts";
import { PyType, staticType, TypeFlag } from "../core/type.ts";
import { hasType, typeName, typeOf } from "../core/type-of.ts";
import { bindDescriptor, PyObject_GenericGetAttr, tryGetAttr } from "../protocols/attribute.ts";
import { call } from "../protocols/call.ts";
import { defineType } from "./define/type.ts";
import { descendsByBase } from "./type/mro.ts";

class PySuper extends PyObject {
  thisClass: PyType | undefined = undefined;
  self: Value | undefined = undefined;
  /** The class whose MRO is searched. */
  selfClass: PyType | undefined = undefined;

  bind(thisClass: PyType, self: Value | undefined): this {
    this.selfClass = self === undefined ? undefined : supercheck(thisClass, self);
    this.thisClass = thisClass;
    this.self = self;
    return this;
  }
}

export const superType = staticType("super", PySuper, {
  flags: TypeFlag.BASETYPE | TypeFlag.HAVE_GC,
  basicsize: 40,
});

defineType(superType, (t) => {
  t.doc("super(type, obj) finds attributes in the classes that follow `type` in the MRO of obj.");
  t.slots({
    tp_new: (type) => instantiate(type, PySuper),
    tp_repr: super_repr,
    tp_getattro: super_getattro,
    tp_descr_get: super_descr_get,
  });
  t.onInit("super(type=?, obj=?, /)", (self, type, object) => {
    if (type === undefined) self.bind(...implicitArguments());
    else self.bind(checkedClass(type), unlessNone(object));
  });
  t.member("__thisclass__", (self) => self.thisClass ?? None);
  t.member("__self__", (self) => self.self ?? None);
  t.member("__self_class__", (self) => self.selfClass ?? None);
});

function checkedClass(cls: Value): PyType {
  if (cls instanceof PyType) return cls;
  throw typeError(`super() argument 1 must be a type, not ${typeName(cls)}`);
}

/** The class whose MRO `super(cls, self)` searches. A proxy may claim one through `__class__`. */
function supercheck(cls: PyType, self: Value): PyType {
  if (self instanceof PyType && (self.mro.length === 0 ? descendsByBase(self, cls) : self.isSubtypeOf(cls)))
    return self;
  if (hasType(self, cls)) return typeOf(self);
  const claimed = tryGetAttr(self, "__class__");
  if (claimed instanceof PyType && claimed.isSubtypeOf(cls)) return claimed;
  throw typeError("super(type, obj): obj must be an instance or subtype of type");
}

/** The first entry for `name` in the classes that follow `cls` in the MRO of `start`. */
export function lookupAfter(cls: PyType, start: PyType, name: string): Value | undefined {
  const { mro } = start;
  const key = str(name);
  for (let i = mro.indexOf(cls) + 1; i > 0 && i < mro.length; i++) {
    const found = mro[i].dict.get(key);
    if (found !== undefined) return found;
  }
  return undefined;
}

function findInherited(cls: PyType, self: Value, start: PyType, name: string): Value | undefined {
  const found = name === "__class__" ? undefined : lookupAfter(cls, start, name);
  return found === undefined ? undefined : bindDescriptor(found, self === start ? undefined : self, start);
}

/** `super(cls, self).name`, without making the super object. */
export function superGetAttr(cls: Value, self: Value, name: string): Value {
  const type = checkedClass(cls);
  const found = self === None ? undefined : findInherited(type, self, supercheck(type, self), name);
  return found ?? PyObject_GenericGetAttr(new PySuper().bind(type, unlessNone(self)), name);
}

function super_getattro(proxy: PySuper, name: string): Value {
  const { thisClass, self, selfClass } = proxy;
  const found = thisClass && selfClass && findInherited(thisClass, self as Value, selfClass, name);
  return found ?? PyObject_GenericGetAttr(proxy, name);
}

function super_repr({ thisClass, selfClass }: PySuper): Value {
  return str(
    `<super: <class '${thisClass?.name ?? "NULL"}'>, ${selfClass ? `<${selfClass.name} object>` : "NULL"}>`,
  );
}

function super_descr_get(proxy: PySuper, instance: Value | undefined): Value {
  const isSettled = instance === undefined || instance === None || proxy.self !== undefined;
  return isSettled || proxy.thisClass === undefined ? proxy : call(proxy.type, [proxy.thisClass, instance]);
}

/** For a bare `super()`: the caller's `__class__` cell and its first argument. */
function implicitArguments(): [cls: PyType, self: Value | undefined] {
  const frame = currentFrame();
  if (frame === undefined) throw runtimeError("super(): no current frame");
  const { argcount, localsplusnames, localspluskinds } = frame.routine.code;
  if (argcount === 0) throw runtimeError("super(): no arguments");
  const index = localsplusnames.findLastIndex(
    (name, i) => name === "__class__" && localspluskinds[i] & LocalKind.FREE,
  );
  if (index < 0) throw runtimeError("super(): __class__ cell not found");
  if (frame.slots === undefined)
    throw runtimeError("super(): the arguments of a translated function are out of reach");
  const first = frame.slots[0];
  const self = localspluskinds[0] & LocalKind.CELL && first instanceof PyCell ? first.value : first;
  if (self === undefined) throw runtimeError("super(): arg[0] deleted");
  const cls = (frame.slots[index] as PyCell).value;
  if (cls === undefined) throw runtimeError("super(): empty __class__ cell");
  if (!(cls instanceof PyType)) throw runtimeError(`super(): __class__ is not a type (${typeName(cls)})`);
  return [cls, unlessNone(self)];
}
