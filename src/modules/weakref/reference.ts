// weakref.ref (Objects/weakrefobject.c).

import { typeError } from "../../core/errors.ts";
import { currentRoutine } from "../../core/frame.ts";
import { hashOf, hashRegister, hashResult } from "../../core/hash.ts";
import { hexId } from "../../core/identity.ts";
import { instantiate } from "../../core/instantiate.ts";
import type { Keywords, PyObject, Value } from "../../core/object.ts";
import { None, NotImplemented, unlessNone } from "../../core/singletons.ts";
import { CompareOp } from "../../core/slots.ts";
import { isStr, str, textValue } from "../../core/str.ts";
import { type PyType, staticType, TypeFlag } from "../../core/type.ts";
import { typeName, typeOf } from "../../core/type-of.ts";
import { WeakHolder, type WeakTarget, weakTargetOf } from "../../core/weak-target.ts";
import { lookupSpecial } from "../../protocols/attribute.ts";
import { positionalCount } from "../../protocols/call.ts";
import { isEqualityTest, richCompare } from "../../protocols/compare.ts";
import { defineType } from "../../types/define/type.ts";
import { libraryFolder } from "../library-archive.ts";

const MAX_FRAMES_SEARCHED = 8;

export class PyWeakReference extends WeakHolder {
  /** Kept, so that a dead reference can still be found in a dict. */
  hash: [high: number, low: number] | undefined = undefined;
}

export const referenceType = staticType("weakref.ReferenceType", PyWeakReference, {
  flags: TypeFlag.BASETYPE | TypeFlag.HAVE_GC,
  basicsize: 64,
});

/** The locks of `import`, and what a library module registers as it loads, are none of the program's concern. */
function isLibraryStartingUp(): boolean {
  for (let up = 0; up < MAX_FRAMES_SEARCHED; up++) {
    const routine = currentRoutine(up);
    if (routine === undefined || routine.moduleName.value === "__main__") return false;
    const { code } = routine;
    if (code.filename.startsWith("<frozen importlib")) return true;
    if (code.name === "<module>")
      return code.filename.startsWith("<frozen ") || code.filename.startsWith(libraryFolder());
  }
  return false;
}

/** A holder of this type for the object. Those of a static type with no callback are shared. */
export function holderFor<T extends WeakHolder>(
  type: PyType,
  layout: new (target: WeakTarget, callback: Value | undefined) => T,
  object: Value,
  callback: Value | undefined,
): T {
  if (!typeOf(object).hasWeakrefs)
    throw typeError(`cannot create weak reference to '${typeName(object)}' object`);
  const target = weakTargetOf(object as PyObject);
  const isShared = unlessNone(callback) === undefined && !type.hasFlag(TypeFlag.HEAPTYPE);
  const shared = isShared ? target.findShared(type) : undefined;
  if (shared !== undefined) return shared as T;
  const holder = instantiate(type, layout, target, unlessNone(callback));
  holder.isShared = isShared;
  target.add(holder, target.isWatched || !isLibraryStartingUp());
  return holder;
}

export function newWeakReference(object: Value, callback?: Value): PyWeakReference {
  return holderFor(referenceType, PyWeakReference, object, callback);
}

function weakref_hash(self: PyWeakReference): number {
  if (self.hash === undefined) {
    const { referent } = self;
    if (referent === undefined) throw typeError("weak object has gone away");
    const low = hashOf(referent);
    self.hash = [hashRegister.high, low];
  }
  return hashResult(self.hash[0], self.hash[1]);
}

function weakref_richcompare(self: PyWeakReference, other: Value, op: CompareOp): Value {
  if (!(other instanceof PyWeakReference) || !isEqualityTest(op)) return NotImplemented;
  const [left, right] = [self.referent, other.referent];
  return left === undefined || right === undefined
    ? (self === other) === (op === CompareOp.EQ)
    : richCompare(left, right, op);
}

function weakref_repr(self: PyWeakReference): Value {
  const { referent } = self;
  if (referent === undefined) return `<weakref at ${hexId(self)}; dead>`;
  const name = lookupSpecial(referent, "__name__");
  return str(
    `<weakref at ${hexId(self)}; to '${typeName(referent)}' at ${hexId(referent)}${isStr(name) ? ` (${textValue(name)})` : ""}>`,
  );
}

function weakref_call(self: PyWeakReference, args: Value[], keywords: Keywords): Value {
  if (keywords !== undefined) throw typeError("weakref() takes no keyword arguments");
  if (positionalCount(args, keywords) > 0)
    throw typeError(`weakref expected 0 arguments, got ${args.length}`);
  return self.referent ?? None;
}

defineType(referenceType, (t) => {
  t.doc("A reference that does not keep its object alive. Call it to get the object, or None.");
  t.slots({
    tp_call: weakref_call,
    tp_hash: weakref_hash,
    tp_richcompare: weakref_richcompare,
    tp_repr: weakref_repr,
  });
  t.onNew("ref(object, callback=?, /)", (type, object, callback) =>
    holderFor(type, PyWeakReference, object, callback),
  );
  t.onInit("ref(object, callback=?, /)", () => {});
  t.member("__callback__", (self) => (self.referent === undefined ? None : (self.callback ?? None)));
  t.generic();
});
