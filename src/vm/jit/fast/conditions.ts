// Truth, comparison, identity and membership.

import { COMPARE_SYMBOLS } from "../../../compiler/opcodes.ts";
import { CompareOp } from "../../../core/slots.ts";
import { PyStr } from "../../../core/str.ts";
import { PyTuple } from "../../../core/tuple.ts";
import { isExceptionClass } from "../../runtime/exceptions.ts";
import type { Builder } from "../builder.ts";
import { Kind, kindOf, widen, within } from "../kinds.ts";
import type { Operand } from "../operand.ts";
import { dictContains, isLikelyDict } from "./dicts.ts";
import { expectSlot, usualType } from "./exact-type.ts";
import { asDouble } from "./floats.ts";
import { likely } from "./likely.ts";
import { objectComparison } from "./operators.ts";
import { strContains } from "./strs.ts";
import { lengthOf } from "./tuples.ts";

const PRIMITIVE = Kind.INT | Kind.STR | Kind.BOOL;
const MAX_INLINE_ITEMS = 8;

/** A JS condition for the operand's truth, if its kinds allow a quick one. */
function truth(b: Builder, operand: Operand): string | undefined {
  const kinds = likely(b, operand, b.site?.left);
  if (kinds === Kind.FLOAT) return `(${asDouble(b, operand, kinds)} !== 0)`;
  if (within(kinds, PRIMITIVE)) return b.expect(operand, widen(kinds));
  if (within(kinds, Kind.LIST | Kind.TUPLE)) return `(${lengthOf(b.expect(operand, kinds), kinds)} > 0)`;
  if (within(kinds, Kind.DICT | Kind.SET)) return `(${b.expect(operand, kinds)}.size > 0)`;
  if (b.site === undefined || !(kinds & (Kind.OTHER | Kind.NONE))) return undefined;
  const js = b.value(operand);
  const type = usualType(b);
  const length = type?.nb_bool === undefined ? expectSlot(b, operand, type, "sq_length") : undefined;
  b.emit(b.position());
  if (length !== undefined) return b.bind(`${length}(${js}) > 0`, Kind.BOOL).js;
  return b.bind(`${js} !== rt.None && (${js}.isAlwaysTrue === true || rt.truthOf(${js}))`, Kind.BOOL).js;
}

function jumpIf(b: Builder, sign: string): boolean {
  const condition = truth(b, b.pop());
  if (condition === undefined) return false;
  b.flushGuards();
  b.emit(`if (${sign}${condition}) { ${b.jump(b.instruction.target)} }`);
  return true;
}

export const jumpIfTrue = (b: Builder) => jumpIf(b, "");
export const jumpIfFalse = (b: Builder) => jumpIf(b, "!");

export function not(b: Builder): boolean {
  const condition = truth(b, b.pop());
  return condition !== undefined && b.push(b.bind(`!${condition}`, Kind.BOOL));
}

export function compare(b: Builder, arg: number): boolean {
  const op: CompareOp = arg >> 4;
  const isEquality = op === CompareOp.EQ || op === CompareOp.NE;
  const symbol = isEquality ? `${COMPARE_SYMBOLS[op]}=` : COMPARE_SYMBOLS[op];
  const [left, right] = b.popMany(2);
  const leftKinds = likely(b, left, b.site?.left);
  const rightKinds = likely(b, right, b.site?.right);
  const both = leftKinds | rightKinds;
  // Where `===` means `==`: True equals 1, so bools and ints must not meet.
  const isPlainEquality =
    isEquality &&
    (within(both, Kind.INT | Kind.STR | Kind.NONE) || within(both, Kind.BOOL | Kind.STR | Kind.NONE));
  if (within(both, Kind.INT) || both === Kind.STR || isPlainEquality) {
    return b.push(
      b.bind(
        `${b.expect(left, widen(leftKinds))} ${symbol} ${b.expect(right, widen(rightKinds))}`,
        Kind.BOOL,
      ),
    );
  }
  if (both === Kind.TUPLE)
    return b.pushCall(`rt.compareTuples(${b.expect(left, both)}, ${b.expect(right, both)}, ${op})`);
  if (!within(both, Kind.REAL)) return objectComparison(b, op, left, right);
  return b.push(
    b.bind(`${asDouble(b, left, leftKinds)} ${symbol} ${asDouble(b, right, rightKinds)}`, Kind.BOOL),
  );
}

/** Only two wrapped strs can be the same object without being the same JS value. */
export function identity(b: Builder, isNegated: number): boolean {
  const operands = b.popMany(2);
  const isNoWrappedStr = (operand: Operand) => {
    const { kinds, constant } = b.factOf(operand);
    return constant === undefined ? !(kinds & Kind.OTHER) : !(constant instanceof PyStr);
  };
  if (!operands.some(isNoWrappedStr)) return false;
  const [left, right] = operands.map((operand) => b.value(operand));
  return b.push(b.bind(`${left} ${isNegated ? "!==" : "==="} ${right}`, Kind.BOOL));
}

export function containment(b: Builder, isNegated: number): boolean {
  const [item, container] = b.popMany(2);
  const itemKinds = likely(b, item, b.site?.right);
  const kinds = likely(b, container, b.site?.left);
  const sign = isNegated ? "!" : "";
  const { constant } = b.factOf(container);
  if (constant instanceof PyTuple && within(itemKinds, Kind.INT | Kind.STR | Kind.NONE)) {
    const { items } = constant;
    if (
      items.length <= MAX_INLINE_ITEMS &&
      items.every((each) => within(kindOf(each), Kind.INT | Kind.STR | Kind.NONE))
    ) {
      const js = b.expect(item, widen(itemKinds));
      return b.push(
        b.bind(
          `${sign}(${items.map((each) => `${js} === ${b.literal(each).js}`).join(" || ") || false})`,
          Kind.BOOL,
        ),
      );
    }
  }
  if (kinds === Kind.STR && itemKinds === Kind.STR)
    return b.push(b.bind(sign + strContains(b, container, item), Kind.BOOL));
  if (isLikelyDict(b, kinds)) return dictContains(b, container, item, itemKinds, isNegated !== 0);
  // A set is looked for in a set as a frozenset, which the slot sees to.
  if (kinds !== Kind.SET || b.site === undefined || itemKinds & (Kind.SET | Kind.OTHER)) {
    const slot = expectSlot(b, container, usualType(b), "sq_contains");
    return slot !== undefined && b.pushCall(`${sign}${slot}(${container.js}, ${b.value(item)})`, Kind.BOOL);
  }
  const key = b.expect(item, widen(itemKinds));
  return b.pushCall(
    `${sign}${b.expect(container, kinds)}.${b.is(item, Kind.STR) ? "hasText" : "has"}(${key})`,
    Kind.BOOL,
  );
}

/** CHECK_EXC_MATCH against classes that are known. */
export function matchException(b: Builder): boolean {
  const named = b.pop();
  const { constant } = b.factOf(named);
  const classes = constant === undefined ? named.items : [constant];
  if (classes === undefined || !classes.every(isExceptionClass)) return false;
  const type = b.bind(`${b.value(b.top)}.type`).js;
  const tests = classes.map((cls) => `${type}.isSubtypeOf(${b.constant(cls)})`);
  return b.push(b.bind(tests.join(" || ") || "false", Kind.BOOL));
}
