// Keeps constant folding from making huge constants out of short source, such as `"x" * 10**9`.

import type { ConstantValue, Operator } from "../syntax/ast.ts";
import { lengthOf } from "../unicode/text.ts";

const MAX_INT_BITS = 128;
const MAX_TUPLE_LENGTH = 256;
const MAX_TEXT_LENGTH = 4096;
const MAX_NESTED_ITEMS = 1024;

function integerOf(constant: ConstantValue): bigint | undefined {
  return constant.type === "int" || constant.type === "bool" ? BigInt(constant.value) : undefined;
}

function bitLength(value: bigint): number {
  return (value < 0n ? -value : value).toString(2).length;
}

function nestedItems(constant: ConstantValue): number {
  if (constant.type !== "tuple" && constant.type !== "frozenset") return 0;
  return constant.items.reduce((total, item) => total + nestedItems(item), constant.items.length);
}

function repetitionIsSmall(count: bigint, sequence: ConstantValue): boolean {
  const within = (length: number, limit: number) =>
    length === 0 || (count >= 0n && Number(count) * length <= limit);
  switch (sequence.type) {
    case "tuple":
    case "frozenset":
      return (
        within(sequence.items.length, MAX_TUPLE_LENGTH) && within(nestedItems(sequence), MAX_NESTED_ITEMS)
      );
    case "str":
      return within(lengthOf(sequence.value), MAX_TEXT_LENGTH);
    case "bytes":
      return within(sequence.value.length, MAX_TEXT_LENGTH);
    default:
      return true;
  }
}

export function isSafeToFold(op: Operator, left: ConstantValue, right: ConstantValue): boolean {
  const a = integerOf(left);
  const b = integerOf(right);
  switch (op) {
    case "Mult":
      if (a && b) return bitLength(a) + bitLength(b) <= MAX_INT_BITS;
      if (a !== undefined) return repetitionIsSmall(a, right);
      return b === undefined || repetitionIsSmall(b, left);
    case "Pow":
      return !a || !b || b < 0n || bitLength(a) * Number(b) <= MAX_INT_BITS;
    case "LShift":
      return !a || !b || bitLength(a) + Number(b) <= MAX_INT_BITS;
    case "Mod":
      return left.type !== "str" && left.type !== "bytes";
    default:
      return op !== "MatMult";
  }
}
