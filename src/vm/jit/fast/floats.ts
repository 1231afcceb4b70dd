// Float arithmetic on bare doubles. A box is made only when a value leaves the expression.

import { BinaryOp } from "../../../compiler/opcodes.ts";
import { PyFloat } from "../../../core/float.ts";
import { type Builder, doubleOf } from "../builder.ts";
import { Kind, within } from "../kinds.ts";
import type { Operand } from "../operand.ts";

/** Guards that the operand is a float or a number, as `seen` suggests, and gives its double. */
export function asDouble(b: Builder, operand: Operand, seen: Kind): string {
  const { js } = operand;
  const fact = b.factOf(operand);
  if (operand.isDouble) return js;
  if (fact.constant instanceof PyFloat && Number.isFinite(fact.constant.value) && fact.constant.value !== 0) {
    return `(${fact.constant.value})`;
  }
  if (b.is(operand, Kind.NUMBER) || within(seen, Kind.NUMBER)) return b.expect(operand, Kind.NUMBER);
  if (seen !== Kind.FLOAT && !b.is(operand, Kind.FLOAT)) {
    const value = b.expect(operand, Kind.REAL);
    return b.bind(`typeof ${value} === "number" ? ${value} : ${value}.value`).js;
  }
  if (!b.unit.floatLocals.has(js)) return `${b.expect(operand, Kind.FLOAT)}.value`;
  if (!fact.isUnboxed) {
    if (!b.is(operand, Kind.FLOAT)) b.guard(`(${js} === null || ${js}.constructor === rt.PyFloat)`);
    b.emit(`if (${js} !== null) ${doubleOf(js)} = ${js}.value;`);
    b.learn(operand, { kinds: Kind.FLOAT, isUnboxed: true });
  }
  return doubleOf(js);
}

const SYMBOLS: Partial<Record<BinaryOp, string>> = {
  [BinaryOp.ADD]: "+",
  [BinaryOp.SUBTRACT]: "-",
  [BinaryOp.MULTIPLY]: "*",
  [BinaryOp.TRUE_DIVIDE]: "/",
};
const HELPERS: Partial<Record<BinaryOp, string>> = {
  [BinaryOp.FLOOR_DIVIDE]: "floatFloorDivide",
  [BinaryOp.REMAINDER]: "floatModulo",
};

/** One operand has always been a float, and the other a float or a number. */
export function floatOperation(
  b: Builder,
  op: BinaryOp,
  left: Operand,
  right: Operand,
  seen: [Kind, Kind],
): boolean {
  if (SYMBOLS[op] === undefined && HELPERS[op] === undefined && op !== BinaryOp.POWER) return false;
  const x = asDouble(b, left, seen[0]);
  const y = asDouble(b, right, seen[1]);
  if (!b.is(left, Kind.FLOAT) && !b.is(right, Kind.FLOAT) && op !== BinaryOp.TRUE_DIVIDE) {
    b.guard(`(typeof ${b.value(left)} !== "number" || typeof ${b.value(right)} !== "number")`);
  }
  if (op === BinaryOp.POWER) {
    if (b.factOf(right).constant !== 2) return b.pushCall(`rt.floatPower(${x}, ${y})`);
    b.guard(`${x} * ${x} < Infinity`);
    return b.pushDouble(`${x} * ${x}`);
  }
  const divides = op === BinaryOp.TRUE_DIVIDE || HELPERS[op] !== undefined;
  if (divides && !/^\([1-9]/.test(y)) b.guard(`${y} !== 0`);
  return b.pushDouble(HELPERS[op] ? `rt.${HELPERS[op]}(${x}, ${y})` : `${x} ${SYMBOLS[op]} ${y}`);
}
