// weakref.proxy: every operation passes on to the object (Objects/weakrefobject.c).

import type { BinaryOp } from "../../compiler/opcodes.ts";
import { newError, typeError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { PyFloat } from "../../core/float.ts";
import { hexId } from "../../core/identity.ts";
import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { str } from "../../core/str.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import { typeName } from "../../core/type-of.ts";
import { WeakHolder } from "../../core/weak-target.ts";
import { callMethod, getAttr, setAttr } from "../../protocols/attribute.ts";
import { call } from "../../protocols/call.ts";
import { isTrue, richCompare } from "../../protocols/compare.ts";
import { toDouble, toIndex } from "../../protocols/convert.ts";
import { getIter, isIterator } from "../../protocols/iteration.ts";
import {
  absolute,
  binaryOp,
  divmod,
  invert,
  negative,
  OPERATOR_SLOTS,
  positive,
  power,
} from "../../protocols/number.ts";
import { contains, getItem, length, setItem } from "../../protocols/sequence.ts";
import { toStr } from "../../protocols/text.ts";
import { PyObject_HashNotImplemented, setSlot } from "../../types/define/inherit.ts";
import { defineType, type TypeBuilder } from "../../types/define/type.ts";
import { toInt } from "../../types/int/convert.ts";

export class PyWeakProxy extends WeakHolder {}

const options = { flags: TypeFlag.HAVE_GC, basicsize: 64 };
export const proxyType = staticType("weakref.ProxyType", PyWeakProxy, options);
export const callableProxyType = staticType("weakref.CallableProxyType", PyWeakProxy, options);

function unwrap(value: Value): Value {
  const referent = value instanceof PyWeakProxy ? value.referent : value;
  if (referent === undefined) throw newError(Exc.ReferenceError, "weakly-referenced object no longer exists");
  return referent;
}

function proxy_iternext(self: PyWeakProxy): Value | undefined {
  const iterator = unwrap(self);
  if (!isIterator(iterator))
    throw typeError(`Weakref proxy referenced a non-iterator '${typeName(iterator)}' object`);
  return iterator.next();
}

function proxy_repr(self: PyWeakProxy): Value {
  const referent = self.referent ?? None;
  return str(`<weakproxy at ${hexId(self)} to ${typeName(referent)} at ${hexId(referent)}>`);
}

function defineProxy(t: TypeBuilder<PyWeakProxy>): void {
  const passing =
    <Args extends unknown[], Result>(operation: (object: Value, ...args: Args) => Result) =>
    (self: Value, ...args: Args) =>
      operation(unwrap(self), ...args);
  OPERATOR_SLOTS.forEach((slot, op: BinaryOp) => {
    setSlot(t.type, slot, (left: Value, right: Value) => binaryOp(unwrap(left), unwrap(right), op));
  });
  t.slots({
    tp_repr: proxy_repr,
    tp_hash: PyObject_HashNotImplemented,
    tp_iternext: proxy_iternext,
    tp_richcompare: (self, other, op) => richCompare(unwrap(self), unwrap(other), op),
    nb_divmod: (left, right) => divmod(unwrap(left), unwrap(right)),
    nb_power: (base, exponent, modulus) => power(unwrap(base), unwrap(exponent), unwrap(modulus)),
    nb_float: (self) => new PyFloat(toDouble(unwrap(self))),
    tp_str: passing(toStr),
    tp_getattro: passing(getAttr),
    tp_setattro: passing(setAttr),
    tp_iter: passing(getIter),
    nb_negative: passing(negative),
    nb_positive: passing(positive),
    nb_absolute: passing(absolute),
    nb_invert: passing(invert),
    nb_bool: passing(isTrue),
    nb_int: passing(toInt),
    nb_index: passing(toIndex),
    mp_length: passing(length),
    mp_subscript: passing(getItem),
    mp_ass_subscript: passing(setItem),
    sq_length: passing(length),
    sq_contains: passing(contains),
  });
  for (const name of ["__bytes__", "__reversed__"] as const) {
    t.method(`${name}()`, "Pass on to the object.", (self) => callMethod(unwrap(self), name));
  }
}

defineType(proxyType, defineProxy);
defineType(callableProxyType, (t) => {
  defineProxy(t);
  t.slots({ tp_call: (self, args, keywords) => call(unwrap(self), args, keywords) });
});
