// The dispatchers that CPython stamps out with macros: one for each operator of a class written in Python.

import type { Value } from "../../core/object.ts";
import { None, NotImplemented } from "../../core/singletons.ts";
import type { BinarySlot, SlotName, Slots } from "../../core/slots.ts";
import { typeOf } from "../../core/type-of.ts";
import { callOn } from "../../protocols/attribute.ts";
import { invoke0, invoke1, lookup_method } from "./dispatchers.ts";

function named<F extends object>(slot: SlotName, dispatcher: F): F {
  return Object.defineProperty(dispatcher, "name", { value: `slot_${slot}` });
}

/** `SLOT0`: `-x`, `repr(x)`, `await x`. */
export function unaryDispatcher(slot: SlotName, name: string): (self: Value) => Value {
  return named(slot, function slot_unary(self: Value) {
    return invoke0(lookup_method(self, name), self);
  });
}

/** `SLOT1`: `x += y`. */
export function inplaceDispatcher(slot: SlotName, name: string): BinarySlot {
  return named(slot, function slot_inplace(self: Value, other: Value) {
    return invoke1(lookup_method(self, name), self, other);
  });
}

function attempt(self: Value, name: string, other: Value): Value {
  const method = typeOf(self).lookup(name);
  return method === undefined ? NotImplemented : invoke1(method, self, other);
}

/** `SLOT1BINFULL`. Both operands may have this one dispatcher, so it tries `__add__` and `__radd__` itself. */
export function binaryDispatcher(slot: SlotName, name: string, reflected: string): Slots["nb_power"] {
  const dispatcher = function slot_binary(left: Value, right: Value, modulus: Value = None): Value {
    const leftType = typeOf(left);
    const rightType = typeOf(right);
    // Three-argument `pow` never tries `__rpow__`.
    if (modulus !== None) {
      if (leftType[slot] !== dispatcher) return NotImplemented;
      return callOn(lookup_method(left, name), left, [right, modulus]);
    }
    if (leftType === rightType) return attempt(left, name, right);
    let triesRight = rightType[slot] === dispatcher;
    if (leftType[slot] === dispatcher) {
      const overrides = triesRight && rightType.lookup(reflected) !== leftType.lookup(reflected);
      if (overrides && rightType.isSubtypeOf(leftType)) {
        const result = attempt(right, reflected, left);
        if (result !== NotImplemented) return result;
        triesRight = false;
      }
      const result = attempt(left, name, right);
      if (result !== NotImplemented) return result;
    }
    return triesRight ? attempt(right, reflected, left) : NotImplemented;
  };
  return named(slot, dispatcher);
}
