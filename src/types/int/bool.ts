// The bool type (Objects/boolobject.c): a subclass of int with two instances.

import { Exc } from "../../core/exception.ts";
import { hooks } from "../../core/hooks.ts";
import { boolType } from "../../core/int.ts";
import type { Value } from "../../core/object.ts";
import { defineType } from "../define/type.ts";
import { long_and, long_or, long_xor } from "./int.ts";

const INVERSION_WARNING =
  "Bitwise inversion '~' on bool is deprecated and will be removed in Python 3.16. This returns the bitwise " +
  "inversion of the underlying int object and is usually not what you expect from negating a bool. Use the " +
  "'not' operator for boolean negation or ~int(x) if you really want the bitwise inversion of the underlying int.";

defineType(boolType, (t) => {
  t.doc("True or False, as the argument is true or false. A subclass of int that cannot be subclassed.");
  t.slots({ tp_repr: bool_repr, nb_invert: bool_invert, nb_and: bool_and, nb_or: bool_or, nb_xor: bool_xor });
  t.onNew("bool(object: bool = False, /)", (_type, truth) => truth);
});

function bool_repr(self: boolean): Value {
  return self ? "True" : "False";
}

function bool_invert(self: boolean): Value {
  hooks.warn(Exc.DeprecationWarning, INVERSION_WARNING);
  return self ? -2 : -1;
}

function bool_and(left: Value, right: Value): Value {
  return typeof left === "boolean" && typeof right === "boolean" ? left && right : long_and(left, right);
}

function bool_or(left: Value, right: Value): Value {
  return typeof left === "boolean" && typeof right === "boolean" ? left || right : long_or(left, right);
}

function bool_xor(left: Value, right: Value): Value {
  return typeof left === "boolean" && typeof right === "boolean" ? left !== right : long_xor(left, right);
}
