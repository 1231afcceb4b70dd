// Arithmetic that leaves the safe integers.
//
// Hashes and random generators overflow only to cut the result down again: `(h * p ^ c) & MASK`,
// `(a * b + c) % m`. So such an operation is deferred. If a mask or a modulus consumes it, only the
// bits that matter are computed; anything else gets the exact result.

import { BINARY_SYMBOLS, BinaryOp } from "../../../compiler/opcodes.ts";
import { isExactInt } from "../../../core/int.ts";
import type { Builder } from "../builder.ts";
import { Kind, within } from "../kinds.ts";
import type { Fact, Operand } from "../operand.ts";

const HELPERS: Partial<Record<BinaryOp, string>> = {
  [BinaryOp.ADD]: "intAdd",
  [BinaryOp.SUBTRACT]: "intSubtract",
  [BinaryOp.MULTIPLY]: "intMultiply",
  [BinaryOp.FLOOR_DIVIDE]: "intFloorDivide",
  [BinaryOp.REMAINDER]: "intModulo",
  [BinaryOp.POWER]: "intPower",
  [BinaryOp.LSHIFT]: "intLeftShift",
  [BinaryOp.RSHIFT]: "intRightShift",
  [BinaryOp.AND]: "intAnd",
  [BinaryOp.OR]: "intOr",
  [BinaryOp.XOR]: "intXor",
};

/** The low bits of these depend only on the low bits of their operands, and they cannot raise. */
const MODULAR = new Set([
  BinaryOp.ADD,
  BinaryOp.SUBTRACT,
  BinaryOp.MULTIPLY,
  BinaryOp.AND,
  BinaryOp.OR,
  BinaryOp.XOR,
]);
const MAX_DEFERRED_LENGTH = 300;

export function bigOperation(
  b: Builder,
  op: BinaryOp,
  left: Operand,
  right: Operand,
  seen: [Kind, Kind],
): boolean {
  [left, right].forEach((operand, i) => {
    if (!operand.deferred) b.expect(operand, within(seen[i], Kind.NUMBER) ? Kind.NUMBER : Kind.INT);
  });
  const { constant } = b.factOf(right);
  if (op === BinaryOp.AND && isExactInt(constant) && constant >= 0) {
    if (constant < 2 ** 32) {
      const masked = `${low32(b, left)} & ${right.js}`;
      return b.push(
        constant < 2 ** 31 ? b.bind(masked, Kind.NATURAL) : b.bind(`(${masked}) >>> 0`, Kind.NUMBER),
      );
    }
    if (constant < 2n ** 64n && !isNumber(b, left)) {
      const masked = b.bind(`rt.int(BigInt.asUintN(64, ${low64(b, left)} & ${constant}n))`);
      b.learn(masked, WORD);
      return b.push(masked);
    }
  }
  if (
    op === BinaryOp.REMAINDER &&
    left.deferred &&
    !right.deferred &&
    b.is(right, Kind.NUMBER) &&
    isPolynomial(b, left)
  ) {
    b.guard(`${right.js} > 0 && ${right.js} <= rt.MAX_SAFE_MODULUS`);
    return b.push(b.bind(modulo(left, right.js), Kind.NUMBER));
  }

  const isShort = typeof constant === "number" && constant >= 0 && constant < 64;
  if (op === BinaryOp.RSHIFT && isShort && !left.deferred && seen[0] & Kind.BIG && !b.site?.isBeyondWord) {
    if (!b.factOf(left).isWord) b.guard(`rt.isWord(${left.js})`);
    b.learn(left, { ...b.factOf(left), isWord: true });
    return pushWord(b, ">>", left, right);
  }
  const isBitwise = op === BinaryOp.AND || op === BinaryOp.OR || op === BinaryOp.XOR;
  if (
    isBitwise &&
    b.factOf(left).isWord &&
    b.factOf(right).isWord &&
    left.js.length + right.js.length < MAX_DEFERRED_LENGTH
  )
    return pushWord(b, BINARY_SYMBOLS[op as number], left, right);

  const isShortShift = op === BinaryOp.LSHIFT && isShort;
  if ((MODULAR.has(op) || isShortShift) && left.js.length + right.js.length < MAX_DEFERRED_LENGTH) {
    const deferred = { operator: BINARY_SYMBOLS[op as number], left, right };
    return b.push({ js: `rt.${HELPERS[op]}(${left.js}, ${right.js})`, deferred, fact: { kinds: Kind.INT } });
  }
  const kinds =
    op === BinaryOp.POWER
      ? Kind.VALUE
      : op === BinaryOp.REMAINDER && isNumber(b, right)
        ? Kind.NUMBER
        : Kind.INT;
  return b.pushCall(`rt.${HELPERS[op]}(${left.js}, ${right.js})`, kinds);
}

const WORD: Fact = { kinds: Kind.INT, isWord: true };

/** An operation whose result is a word, since its operands are. */
function pushWord(b: Builder, operator: string, left: Operand, right: Operand): true {
  const result: Operand = { js: "", deferred: { operator, left, right }, fact: WORD };
  result.js = `rt.int(BigInt.asUintN(64, ${low64(b, result)}))`;
  return b.push(result);
}

function isNumber(b: Builder, operand: Operand): boolean {
  return !operand.deferred && b.is(operand, Kind.NUMBER);
}

/** An expression that equals the operand modulo 2**32. */
function low32(b: Builder, operand: Operand): string {
  if (!operand.deferred) {
    const { constant } = b.factOf(operand);
    if (isExactInt(constant)) return `(${BigInt.asIntN(32, BigInt(constant))})`;
    return isNumber(b, operand) ? `(${operand.js} | 0)` : `rt.lowBits(${operand.js})`;
  }
  const { operator, left, right } = operand.deferred;
  if (operator === ">>") return `rt.lowBits(${operand.js})`;
  if (operator === "<<" && (b.factOf(right).constant as number) >= 32) return "0";
  const [x, y] = [low32(b, left), low32(b, right)];
  return operator === "*" ? `Math.imul(${x}, ${y})` : `((${x} ${operator} ${y}) | 0)`;
}

/** A BigInt expression that equals the operand modulo 2**64. V8 computes it in machine words. */
function low64(b: Builder, operand: Operand): string {
  if (!operand.deferred) {
    const { constant } = b.factOf(operand);
    return isExactInt(constant) ? `${BigInt.asUintN(64, BigInt(constant))}n` : `rt.toBig(${operand.js})`;
  }
  const { operator, left, right } = operand.deferred;
  const whole = operator === ">>" ? `BigInt.asUintN(64, ${low64(b, left)})` : low64(b, left);
  return `(${whole} ${operator} ${low64(b, right)})`;
}

/** Whether it is sums and products of numbers. */
function isPolynomial(b: Builder, operand: Operand): boolean {
  const { deferred } = operand;
  if (!deferred) return isNumber(b, operand);
  return (
    "+-*".includes(deferred.operator) && isPolynomial(b, deferred.left) && isPolynomial(b, deferred.right)
  );
}

function modulo(operand: Operand, modulus: string): string {
  if (!operand.deferred) return `rt.wideModulo(${operand.js}, ${modulus})`;
  const { operator, left, right } = operand.deferred;
  const [x, y] = [modulo(left, modulus), modulo(right, modulus)];
  return operator === "*"
    ? `rt.multiplyModulo(${x}, ${y}, ${modulus})`
    : `rt.wideModulo(${x} ${operator} ${y}, ${modulus})`;
}
