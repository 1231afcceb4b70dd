// `_operator`: Python's operators as functions (Modules/_operator.c).

import { BINARY_SYMBOLS, BinaryOp, COMPARE_SYMBOLS } from "../../compiler/opcodes.ts";
import { typeError } from "../../core/errors.ts";
import { floatType, PyFloat } from "../../core/float.ts";
import { isSame } from "../../core/identity.ts";
import { intType } from "../../core/int.ts";
import { isExact, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import type { CompareOp, Slots } from "../../core/slots.ts";
import { isStr, type Str, textValue } from "../../core/str.ts";
import { typeName, typeOf } from "../../core/type-of.ts";
import { getBuffer, hasBuffer } from "../../protocols/buffer.ts";
import { callWithDict } from "../../protocols/call.ts";
import { isTrue, richCompare } from "../../protocols/compare.ts";
import { toIndex } from "../../protocols/convert.ts";
import { lengthHint } from "../../protocols/iteration.ts";
import { absolute, binaryOp, invert, negative, OPERATOR_SLOTS, positive } from "../../protocols/number.ts";
import {
  contains,
  countByIterating,
  getItem,
  indexByIterating,
  isSequence,
  setItem,
} from "../../protocols/sequence.ts";
import { defineModule } from "../../types/define/module.ts";
import { isAscii } from "../../unicode/text.ts";
import { attributeGetterType, itemGetterType, methodCallerType } from "./getters.ts";

/** In the order of `BinaryOp`. */
const BINARY_NAMES = [
  "add",
  "and",
  "floordiv",
  "lshift",
  "matmul",
  "mul",
  "mod",
  "or",
  "pow",
  "rshift",
  "sub",
  "truediv",
  "xor",
] as const;

defineModule("_operator", "Python's operators as functions.", (m) => {
  BINARY_NAMES.forEach((stem, op) => {
    const name = stem === "and" || stem === "or" ? (`${stem}_` as const) : stem;
    m.function(`${name}(a, b, /)`, `a ${BINARY_SYMBOLS[op]} b`, operatorFunction(op));
    m.function(`i${stem}(a, b, /)`, `a ${BINARY_SYMBOLS[op]}= b`, (a, b) =>
      binaryOp(a, b, op + BinaryOp.INPLACE),
    );
  });

  (["lt", "le", "eq", "ne", "gt", "ge"] as const).forEach((name, op: CompareOp) => {
    m.function(`${name}(a, b, /)`, `a ${COMPARE_SYMBOLS[op]} b`, (a, b) => richCompare(a, b, op));
  });

  m.function("neg(a, /)", "-a", negative);
  m.function("pos(a, /)", "+a", positive);
  m.function("inv(a, /)", "~a", invert);
  m.function("invert(a, /)", "~a", invert);
  m.function("abs(a, /)", "abs(a)", absolute);
  m.function("index(a, /)", "a.__index__()", toIndex);
  m.function("truth(a, /)", "bool(a)", isTrue);
  m.function("not_(a, /)", "not a", (a) => !isTrue(a));
  m.function("is_(a, b, /)", "a is b", isSame);
  m.function("is_not(a, b, /)", "a is not b", (a, b) => !isSame(a, b));
  m.function("contains(a, b, /)", "b in a", contains);
  m.function("countOf(a, b, /)", "How many items of a equal b.", countByIterating);
  m.function("indexOf(a, b, /)", "The position of the first item of a that equals b.", indexByIterating);
  m.function("getitem(a, b, /)", "a[b]", getItem);
  m.function("setitem(a, b, c, /)", "a[b] = c", setItem);
  m.function("delitem(a, b, /)", "del a[b]", (a, b) => setItem(a, b, undefined));
  m.function("concat(a, b, /)", "a + b, for sequences.", (a, b) => concatenate(a, b, false));
  m.function("iconcat(a, b, /)", "a += b, for sequences.", (a, b) => concatenate(a, b, true));
  m.function(
    "length_hint(obj, default: ssize = 0, /)",
    "An estimate of how many items there are.",
    lengthHint,
  );
  m.function(
    "_compare_digest(a, b, /)",
    "a == b, in a time that does not depend on the contents.",
    compareDigests,
  );

  m.function("call(obj, /, *args, **kwargs)", "obj(*args, **kwargs)", callWithDict);
  m.types(itemGetterType, attributeGetterType, methodCallerType);
});

/** Two ints or two floats need no search for the slot. */
function operatorFunction(op: BinaryOp): (a: Value, b: Value) => Value {
  const [onInts, onFloats] = [intType, floatType].map(
    (type) => type[OPERATOR_SLOTS[op]] as Slots["nb_power"] | undefined,
  );
  return (a, b) => {
    if (onInts !== undefined && typeof a === "number" && typeof b === "number") return onInts(a, b, None);
    if (onFloats !== undefined && isExact(a, PyFloat) && isExact(b, PyFloat)) return onFloats(a, b, None);
    return binaryOp(a, b, op);
  };
}

/** `PySequence_Concat` and `PySequence_InPlaceConcat`. */
function concatenate(left: Value, right: Value, isInplace: boolean): Value {
  const type = typeOf(left);
  const slot = (isInplace && type.sq_inplace_concat) || type.sq_concat;
  if (slot !== undefined) return slot(left, right);
  const canAdd = (isInplace && type.nb_inplace_add) || type.nb_add || typeOf(right).nb_add;
  if (!canAdd || !isSequence(left) || !isSequence(right))
    throw typeError(`'${type.name}' object can't be concatenated`);
  return binaryOp(left, right, isInplace ? BinaryOp.ADD + BinaryOp.INPLACE : BinaryOp.ADD);
}

export function compareDigests(a: Value, b: Value): boolean {
  const areStrs = isStr(a) && isStr(b);
  if (areStrs && !isAscii(textValue(a) + textValue(b)))
    throw typeError("comparing strings with non-ASCII characters is not supported");
  if (!areStrs && !hasBuffer(a) && !hasBuffer(b)) {
    throw typeError(
      `unsupported operand types(s) or combination of types: '${typeName(a)}' and '${typeName(b)}'`,
    );
  }
  const [left, right] = [a, b].map((value) =>
    areStrs ? Buffer.from(textValue(value as Str)) : getBuffer(value).bytes,
  );
  let difference = left.length ^ right.length;
  const compared = left.length === right.length ? left : right;
  for (let i = 0; i < right.length; i++) difference |= compared[i] ^ right[i];
  return difference === 0;
}
