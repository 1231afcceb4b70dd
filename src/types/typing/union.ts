// types.UnionType: `int | str` (Objects/unionobject.c).

import { BinaryOp } from "../../compiler/opcodes.ts";
import { hashOf } from "../../core/hash.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { PyFrozenSet } from "../../core/set.ts";
import { None, NotImplemented, noneType } from "../../core/singletons.ts";
import type { CompareOp } from "../../core/slots.ts";
import { str } from "../../core/str.ts";
import { PyTuple } from "../../core/tuple.ts";
import { PyType, staticType, TypeFlag } from "../../core/type.ts";
import { hasType } from "../../core/type-of.ts";
import { getAttr, PyObject_GenericGetAttr } from "../../protocols/attribute.ts";
import { equals, isEqualityTest, richCompare } from "../../protocols/compare.ts";
import { isInstance, isSubclass } from "../../protocols/instance-check.ts";
import { binaryOp } from "../../protocols/number.ts";
import { defineType } from "../define/type.ts";
import { updateSet } from "../set/algebra.ts";
import { parametersIn, showArgument, substitute } from "./parameters.ts";

class PyUnion extends PyObject {
  constructor(readonly args: PyTuple) {
    super();
  }
}

const unionType = staticType("types.UnionType", PyUnion, { flags: TypeFlag.HAVE_GC, basicsize: 32 });

/** Beside None and classes, the instances of these can be joined with `|`. */
export const joinsUnions: PyType[] = [unionType];

function membersOf(operand: Value): Value[] | undefined {
  if (operand instanceof PyUnion) return operand.args.items;
  if (operand === None) return [noneType];
  return operand instanceof PyType || joinsUnions.some((type) => hasType(operand, type))
    ? [operand]
    : undefined;
}

export function _Py_union_type_or(left: Value, right: Value): Value {
  const ours = membersOf(left);
  const theirs = membersOf(right);
  if (ours === undefined || theirs === undefined) return NotImplemented;
  const isSame = (a: Value, b: Value) =>
    a instanceof PyType || b instanceof PyType ? a === b : equals(a, b);
  const added = theirs.filter((member) => !ours.some((other) => isSame(member, other)));
  return added.length === 0 ? left : new PyUnion(new PyTuple([...ours, ...added]));
}

function asSet({ args }: PyUnion): Value {
  return updateSet(new PyFrozenSet(), args);
}

function union_richcompare(self: PyUnion, other: Value, op: CompareOp): Value {
  return other instanceof PyUnion && isEqualityTest(op)
    ? richCompare(asSet(self), asSet(other), op)
    : NotImplemented;
}

function union_getitem(self: PyUnion, key: Value): Value {
  const { items } = self.args;
  return substitute(self, items, parametersIn(items), key).reduce((union, member) =>
    binaryOp(union, member, BinaryOp.OR),
  );
}

defineType(unionType, (t) => {
  t.doc("Any one of several types.");
  t.slots({
    tp_repr: ({ args }) =>
      str(args.items.map((member) => (member === noneType ? "None" : showArgument(member))).join(" | ")),
    tp_hash: (self) => hashOf(asSet(self)),
    tp_getattro: (self, name) =>
      name === "__module__" ? getAttr(self.type, name) : PyObject_GenericGetAttr(self, name),
    tp_richcompare: union_richcompare,
    mp_subscript: union_getitem,
    nb_or: _Py_union_type_or,
  });
  t.member("__args__", (self) => self.args);
  t.getset("__parameters__", (self) => parametersIn(self.args.items));
  t.method("__instancecheck__(instance, /)", "Whether it is of any member.", (self, instance) =>
    isInstance(instance, self.args),
  );
  t.method("__subclasscheck__(subclass, /)", "Whether it descends from any member.", (self, subclass) =>
    isSubclass(subclass, self.args),
  );
});
