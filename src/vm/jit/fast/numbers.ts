// Operators, chosen by the kinds of operand that the profile has seen.

import { BINARY_SYMBOLS, BinaryOp } from "../../../compiler/opcodes.ts";
import type { Builder } from "../builder.ts";
import { Kind, widen, within } from "../kinds.ts";
import type { Operand } from "../operand.ts";
import { bigOperation } from "./big-ints.ts";
import { asDouble, floatOperation } from "./floats.ts";
import { likely } from "./likely.ts";
import { objectOperation } from "./operators.ts";
import { concatenate } from "./strs.ts";

export function binaryOperation(b: Builder, arg: number): boolean {
  const { site } = b;
  if (site === undefined) return false;
  const op: BinaryOp = arg >= BinaryOp.INPLACE ? arg - BinaryOp.INPLACE : arg;
  const [left, right] = b.popMany(2);
  const seen: [Kind, Kind] = [likely(b, left, site.left), likely(b, right, site.right)];
  const both = seen[0] | seen[1];
  if (
    within(both, Kind.REAL) &&
    (op === BinaryOp.TRUE_DIVIDE || site.result === Kind.FLOAT) &&
    (both & Kind.FLOAT || op !== BinaryOp.POWER)
  ) {
    return floatOperation(b, op, left, right, seen);
  }
  const isRing = op === BinaryOp.ADD || op === BinaryOp.SUBTRACT || op === BinaryOp.MULTIPLY;
  if (isRing && both & Kind.FLOAT && within(both | site.result, Kind.REAL))
    return mixedOperation(b, op, left, right, seen);
  if (op === BinaryOp.MATRIX_MULTIPLY || op === BinaryOp.TRUE_DIVIDE)
    return objectOperation(b, arg, left, right);
  if (
    within(both, Kind.NUMBER | Kind.BOOL) &&
    within(site.result, Kind.NUMBER) &&
    !left.deferred &&
    !right.deferred
  ) {
    const isBitwise = op === BinaryOp.AND || op === BinaryOp.OR || op === BinaryOp.XOR;
    if (isBitwise && seen[0] & seen[1] & Kind.BOOL) return false;
    return smallOperation(b, op, asNumber(b, left, seen[0]), asNumber(b, right, seen[1]), seen, site.result);
  }
  if (within(both, Kind.INT)) return bigOperation(b, op, left, right, seen);
  if (both !== Kind.STR || op !== BinaryOp.ADD) return objectOperation(b, arg, left, right);
  return concatenate(b, left, right);
}

/** Sometimes both operands are ints, and sometimes one is a float. */
function mixedOperation(b: Builder, op: BinaryOp, left: Operand, right: Operand, seen: [Kind, Kind]): true {
  const [x, y] = [asDouble(b, left, seen[0]), asDouble(b, right, seen[1])];
  const result = b.bind(`${x} ${BINARY_SYMBOLS[op as number]} ${y}`).js;
  const areInts = `typeof ${b.value(left)} === "number" && typeof ${b.value(right)} === "number"`;
  b.guard(`(Math.abs(${result}) <= ${Number.MAX_SAFE_INTEGER} || !(${areInts}))`);
  return b.push(b.bind(`${areInts} ? rt.narrowed(${result}) : new rt.PyFloat(${result})`, Kind.REAL));
}

function asNumber(b: Builder, operand: Operand, seen: Kind): Operand {
  if (seen & Kind.BOOL)
    return b.bind(`+${b.expect(operand, widen(seen))}`, seen === Kind.BOOL ? Kind.NATURAL : Kind.NUMBER);
  b.expect(operand, Kind.NUMBER);
  return operand;
}

function pushIfSafe(b: Builder, expression: string): true {
  const result = b.bind(expression, Kind.NUMBER);
  b.guard(`${result.js} <= ${Number.MAX_SAFE_INTEGER} && ${result.js} >= -${Number.MAX_SAFE_INTEGER}`);
  return b.push(result);
}

/** Both operands are numbers, and so far every result has been. Adding 0 turns -0 into 0. */
function smallOperation(
  b: Builder,
  op: BinaryOp,
  left: Operand,
  right: Operand,
  seen: [Kind, Kind],
  result: Kind,
): boolean {
  const x = left.js;
  const y = right.js;
  const symbol = BINARY_SYMBOLS[op as number];
  const areInt32 = within((seen[0] | seen[1]) & ~Kind.BOOL, Kind.INT32);
  switch (op) {
    case BinaryOp.ADD:
    case BinaryOp.SUBTRACT:
      if (b.is(left, Kind.INT32) && b.is(right, Kind.INT32))
        return b.push(b.bind(`${x} ${symbol} ${y}`, Kind.NUMBER));
      return pushIfSafe(b, `${x} ${symbol} ${y}`);
    case BinaryOp.MULTIPLY:
      return pushIfSafe(b, `${x} * ${y} + 0`);
    case BinaryOp.FLOOR_DIVIDE:
    case BinaryOp.REMAINDER:
      return divide(b, op, left, right, seen, result);
    case BinaryOp.AND: {
      // JavaScript's `&` sees the low 32 bits of any number, which are all that such a mask lets through.
      const mask = within(seen[1], Kind.NATURAL) ? right : within(seen[0], Kind.NATURAL) ? left : undefined;
      if (mask !== undefined) {
        b.expect(mask, Kind.NATURAL);
        return b.push(b.bind(`${x} & ${y}`, Kind.NATURAL));
      }
      break;
    }
    case BinaryOp.RSHIFT:
    case BinaryOp.LSHIFT:
      return shift(b, op, left, right, seen, result);
    case BinaryOp.POWER:
      return b.factOf(right).constant === 2
        ? pushIfSafe(b, `${x} * ${x}`)
        : bigOperation(b, op, left, right, seen);
  }
  if (areInt32)
    return b.push(
      b.bind(`${b.expect(left, Kind.INT32)} ${symbol} ${b.expect(right, Kind.INT32)}`, Kind.INT32),
    );
  return bigOperation(b, op, left, right, seen);
}

/** Guards that a number is at least `least`, which is 0 or 1. */
function expectFrom(b: Builder, operand: Operand, least: number): void {
  const { constant } = b.factOf(operand);
  const isKnown =
    typeof constant === "number" ? constant >= least : least === 0 && b.is(operand, Kind.NATURAL);
  if (!isKnown) b.guard(`${operand.js} >= ${least}`);
}

/** The quotient of two safe integers is never so near a whole number that it rounds to one. */
function divide(
  b: Builder,
  op: BinaryOp,
  left: Operand,
  right: Operand,
  seen: [Kind, Kind],
  result: Kind,
): boolean {
  const x = left.js;
  const y = right.js;
  if (seen[1] & Kind.NEGATIVE) return bigOperation(b, op, left, right, seen);
  expectFrom(b, right, 1);
  if (op === BinaryOp.FLOOR_DIVIDE) {
    const quotient = b.bind(`Math.floor(${x} / ${y})`, Kind.NUMBER);
    return b.push(within(result, Kind.INT32) ? narrow(b, quotient) : quotient);
  }
  const kinds = b.is(right, Kind.NATURAL) ? Kind.NATURAL : Kind.NUMBER;
  if (within(seen[0] | seen[1], Kind.NATURAL)) {
    expectFrom(b, left, 0);
    return b.push(b.bind(`${x} % ${y}`, kinds));
  }
  if (within(seen[0] | seen[1], Kind.INT32)) return b.push(b.bind(`rt.floorModulo(${x}, ${y})`, kinds));
  // `%` on doubles is a slow library call.
  const rest = b.bind(`rt.wideModulo(${x}, ${y})`, Kind.NUMBER);
  return b.push(within(result, Kind.INT32) ? narrow(b, rest) : rest);
}

/** Makes a whole double an int32 again, so that V8 goes on treating it as a small integer. */
function narrow(b: Builder, operand: Operand): Operand {
  const narrowed = b.bind(`${operand.js} | 0`, Kind.INT32);
  b.guard(`${narrowed.js} === ${operand.js}`);
  return narrowed;
}

function shift(
  b: Builder,
  op: BinaryOp,
  left: Operand,
  right: Operand,
  seen: [Kind, Kind],
  result: Kind,
): boolean {
  const { constant: count } = b.factOf(right);
  const isKnown = typeof count === "number" && count >= 0 && count < 53;
  if (op === BinaryOp.RSHIFT && within(seen[0], Kind.INT32) && !(isKnown && count > 31)) {
    const bits = isKnown ? count : `(${right.js} > 31 ? 31 : ${right.js})`;
    expectFrom(b, right, 0);
    return b.push(b.bind(`${b.expect(left, Kind.INT32)} >> ${bits}`, Kind.INT32));
  }
  if (op === BinaryOp.RSHIFT) {
    if (!isKnown) return bigOperation(b, op, left, right, seen);
    const shifted = b.bind(`Math.floor(${left.js} / ${2 ** count})`, Kind.NUMBER);
    return b.push(within(result, Kind.INT32) ? narrow(b, shifted) : shifted);
  }
  if (isKnown) return pushIfSafe(b, `${left.js} * ${2 ** count}`);
  if (!within(result, Kind.INT32)) return bigOperation(b, op, left, right, seen);
  b.guard(`${right.js} >= 0 && ${right.js} < 31`);
  return pushIfSafe(b, `${left.js} * (1 << ${right.js})`);
}

export function negative(b: Builder): boolean {
  const operand = b.pop();
  const kinds = likely(b, operand, b.site?.left);
  if (kinds === Kind.FLOAT) return b.pushDouble(`-${asDouble(b, operand, kinds)}`);
  return within(kinds, Kind.NUMBER) && b.push(b.bind(`0 - ${b.expect(operand, Kind.NUMBER)}`, Kind.NUMBER));
}

export function invert(b: Builder): boolean {
  const operand = b.pop();
  return (
    within(likely(b, operand, b.site?.left), Kind.NUMBER) &&
    pushIfSafe(b, `-1 - ${b.expect(operand, Kind.NUMBER)}`)
  );
}
