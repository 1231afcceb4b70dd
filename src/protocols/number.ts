// The operators' dispatch through the number slots (Objects/abstract.c).

import { BINARY_SYMBOLS, BinaryOp } from "../compiler/opcodes.ts";
import { PyBuiltin } from "../core/descriptors.ts";
import { typeError } from "../core/errors.ts";
import type { PyException } from "../core/exception.ts";
import type { Value } from "../core/object.ts";
import { None, NotImplemented } from "../core/singletons.ts";
import type { BinarySlot, BinaryStem, Slots } from "../core/slots.ts";
import type { PyType } from "../core/type.ts";
import { typeName, typeOf } from "../core/type-of.ts";
import { hasIndex, toSsize } from "./convert.ts";

/** The slots' stems, in the order of `BinaryOp`. */
const STEMS: readonly (BinaryStem | "power")[] = [
  "add",
  "and",
  "floor_divide",
  "lshift",
  "matrix_multiply",
  "multiply",
  "remainder",
  "or",
  "power",
  "rshift",
  "subtract",
  "true_divide",
  "xor",
];

type OperatorSlot = `nb_${BinaryStem | "power"}` | `nb_inplace_${BinaryStem | "power"}`;

/** The slot behind each argument of BINARY_OP. */
export const OPERATOR_SLOTS: readonly OperatorSlot[] = [
  ...STEMS.map((stem) => `nb_${stem}` as const),
  ...STEMS.map((stem) => `nb_inplace_${stem}` as const),
];

/** `nb_power` takes a modulus, and the other slots ignore it. */
type Operator = BinarySlot | Slots["nb_power"];

/** `type[OPERATOR_SLOTS[op]]`. V8 is slow to read a property whose name varies. */
function slotFor(type: PyType, op: BinaryOp): Operator | undefined {
  switch (op) {
    case BinaryOp.ADD:
      return type.nb_add;
    case BinaryOp.SUBTRACT:
      return type.nb_subtract;
    case BinaryOp.MULTIPLY:
      return type.nb_multiply;
    case BinaryOp.INPLACE + BinaryOp.ADD:
      return type.nb_inplace_add;
    default:
      return type[OPERATOR_SLOTS[op]];
  }
}

/** `binary_op1`: the left operand goes first, unless the right one is of a subclass with a slot of its own. */
function dispatch(
  left: Value,
  right: Value,
  leftSlot: Operator | undefined,
  rightSlot: Operator | undefined,
  modulus: Value,
): Value {
  if (leftSlot === rightSlot || rightSlot === undefined)
    return leftSlot?.(left, right, modulus) ?? NotImplemented;
  const isRightFirst = leftSlot === undefined || typeOf(right).isSubtypeOf(typeOf(left));
  const first = isRightFirst ? rightSlot : leftSlot;
  const second = isRightFirst ? leftSlot : rightSlot;
  const result = first(left, right, modulus);
  return result === NotImplemented && second !== undefined ? second(left, right, modulus) : result;
}

/** `left op right`, for any argument of BINARY_OP, the augmented ones included. */
export function binaryOp(left: Value, right: Value, op: BinaryOp): Value {
  const isInplace = op >= BinaryOp.INPLACE;
  const plain: BinaryOp = isInplace ? op - BinaryOp.INPLACE : op;
  const inplace = isInplace ? slotFor(typeOf(left), op) : undefined;
  let result = inplace === undefined ? NotImplemented : inplace(left, right, None);
  if (result === NotImplemented)
    result = dispatch(left, right, slotFor(typeOf(left), plain), slotFor(typeOf(right), plain), None);
  return result === NotImplemented ? sequenceOrUnsupported(left, right, op) : result;
}

/** What an operator comes to when no number slot will have it. */
export function sequenceOrUnsupported(left: Value, right: Value, op: BinaryOp): Value {
  const isInplace = op >= BinaryOp.INPLACE;
  const plain: BinaryOp = isInplace ? op - BinaryOp.INPLACE : op;
  const fromSequence = sequenceOp(left, right, plain, isInplace);
  if (fromSequence === undefined) throw unsupported(left, right, plain, isInplace);
  return fromSequence;
}

/** `+` and `*` fall back on concatenation and repetition. */
function sequenceOp(left: Value, right: Value, op: BinaryOp, isInplace: boolean): Value | undefined {
  const type = typeOf(left);
  if (op === BinaryOp.ADD) return ((isInplace && type.sq_inplace_concat) || type.sq_concat)?.(left, right);
  if (op !== BinaryOp.MULTIPLY) return undefined;
  const repeat = (isInplace && type.sq_inplace_repeat) || type.sq_repeat;
  if (repeat !== undefined) return repeat(left, repeatCount(right));
  return typeOf(right).sq_repeat?.(right, repeatCount(left));
}

function repeatCount(count: Value): number {
  if (hasIndex(count)) return toSsize(count);
  throw typeError(`can't multiply sequence by non-int of type '${typeName(count)}'`);
}

function unsupported(left: Value, right: Value, op: BinaryOp, isInplace: boolean): PyException {
  const plain = BINARY_SYMBOLS[op as number];
  const symbol = isInplace ? `${plain}=` : op === BinaryOp.POWER ? "** or pow()" : plain;
  const isOldPrint = symbol === ">>" && left instanceof PyBuiltin && left.native.name === "print";
  const hint = isOldPrint ? '. Did you mean "print(<message>, file=<output_stream>)"?' : "";
  return typeError(`${operandTypes(symbol, left, right)}${hint}`);
}

function operandTypes(symbol: string, left: Value, right: Value): string {
  return `unsupported operand type(s) for ${symbol}: '${typeName(left)}' and '${typeName(right)}'`;
}

export function divmod(left: Value, right: Value): Value {
  const result = dispatch(left, right, typeOf(left).nb_divmod, typeOf(right).nb_divmod, None);
  if (result === NotImplemented) throw typeError(operandTypes("divmod()", left, right));
  return result;
}

/** `pow(base, exponent, modulus)`. */
export function power(base: Value, exponent: Value, modulus: Value): Value {
  if (modulus === None) return binaryOp(base, exponent, BinaryOp.POWER);
  let result = dispatch(base, exponent, typeOf(base).nb_power, typeOf(exponent).nb_power, modulus);
  const third = typeOf(modulus).nb_power;
  if (result === NotImplemented && third !== typeOf(base).nb_power && third !== typeOf(exponent).nb_power) {
    result = third?.(base, exponent, modulus) ?? NotImplemented;
  }
  if (result !== NotImplemented) return result;
  const operands = [base, exponent, modulus].map((operand) => `'${typeName(operand)}'`).join(", ");
  throw typeError(`unsupported operand type(s) for ** or pow(): ${operands}`);
}

function unary(operand: Value, slot: PyType["nb_negative"], description: string): Value {
  if (slot === undefined) throw typeError(`bad operand type for ${description}: '${typeName(operand)}'`);
  return slot(operand);
}

export const negative = (operand: Value) => unary(operand, typeOf(operand).nb_negative, "unary -");
export const positive = (operand: Value) => unary(operand, typeOf(operand).nb_positive, "unary +");
export const invert = (operand: Value) => unary(operand, typeOf(operand).nb_invert, "unary ~");
export const absolute = (operand: Value) => unary(operand, typeOf(operand).nb_absolute, "abs()");
