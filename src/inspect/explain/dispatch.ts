// Which operand gets to handle a binary operator or a comparison. Only the slots of numbers are really called.

import { BINARY_SYMBOLS, BinaryOp } from "../../compiler/opcodes.ts";
import { PySlotWrapper } from "../../core/descriptors.ts";
import { asException } from "../../core/errors.ts";
import { complexType, floatType } from "../../core/float.ts";
import { boolType, intType, intValue, isInt } from "../../core/int.ts";
import type { Value } from "../../core/object.ts";
import { None, NotImplemented } from "../../core/singletons.ts";
import { CompareOp, type SlotName, type Slots } from "../../core/slots.ts";
import { objectType, type PyType } from "../../core/type.ts";
import { typeOf } from "../../core/type-of.ts";
import { OPERATOR_SLOTS } from "../../protocols/number.ts";
import { COMPARISON_NAMES } from "../../types/define/slot-wrappers.ts";
import { intBitLength } from "../../types/int/arithmetic.ts";
import { dispatchTable } from "../../types/type/fixup.ts";
import { briefRepr } from "../brief-repr.ts";
import { listing } from "../figures.ts";
import { comparesQuietly } from "../quiet.ts";
import { describeError } from "../recording.ts";
import { definerOf, slotFacts } from "../slots.ts";
import { type Explanation, NOT_RUN, type Step, step } from "./explanation.ts";

/** Arithmetic on ints is carried out only while it is sure to be quick. */
const MAX_QUICK_BITS = 100_000;

export interface DispatchExplanation extends Explanation {
  /** The special methods that may be tried, in order, as `Class.__name__`. */
  readonly order: readonly string[];
}

interface Candidate {
  readonly title: string;
  readonly type: PyType;
  readonly method: string;
  /** Given the native function behind the method, calls it if that is harmless. */
  readonly attempt: (native: unknown) => Value | undefined;
}

function isQuick(left: Value, right: Value, slot: SlotName): boolean {
  if (!isInt(left) || !isInt(right)) return true;
  const [bits, count] = [intBitLength(intValue(left)), Number(intValue(right))];
  const growth = slot === "nb_power" ? bits * count : slot === "nb_lshift" ? count : 0;
  return Math.max(bits, growth, intBitLength(intValue(right))) <= MAX_QUICK_BITS;
}

function slotsStep(left: PyType, right: PyType, slot: SlotName, text: string): Step {
  const row = (i: number) => [
    ["left", "right"][i],
    [left, right][i].qualname,
    slotFacts([left, right][i], slot).function ?? "NULL",
  ];
  return step("Read the slots", text, listing("the operands", ["", "type", slot], 2, 2, row));
}

/** Goes through the candidates until one is known to answer. `lastResort` is what follows if none does. */
function tryInOrder(
  kind: string,
  first: Step,
  candidates: readonly Candidate[],
  lastResort: string,
): DispatchExplanation {
  const steps = [first];
  const order: string[] = [];
  let isCertain = true;
  for (const { title, type, method, attempt } of candidates) {
    const found = type.findInMro(method);
    if (found === undefined) continue;
    const name = `${definerOf(type, method)?.qualname}.${method}`;
    order.push(name);
    const say = (text: string) =>
      steps.push(
        step(
          isCertain ? title : `If that returns NotImplemented: ${title.toLowerCase()}`,
          `\`${name}\` ${text}.`,
        ),
      );
    let answer: string | undefined;
    try {
      const result = found instanceof PySlotWrapper ? attempt(found.wrapped) : undefined;
      if (result === undefined) {
        say(
          `is ${found instanceof PySlotWrapper ? "native code, which this view does not call for these operands" : NOT_RUN}`,
        );
        isCertain = false;
      } else if (result === NotImplemented) say("returns NotImplemented");
      else answer = `returns \`${briefRepr(result)}\``;
    } catch (thrown) {
      answer = `raises \`${describeError(asException(thrown))}\``;
    }
    if (answer === undefined) continue;
    say(answer);
    return {
      kind,
      steps,
      order,
      outcome: `${isCertain ? "" : "Unless an earlier method answers, "}\`${name}\` ${answer}.`,
    };
  }
  const outcome = isCertain
    ? `No slot answers, so ${lastResort}.`
    : `The first answer other than NotImplemented is the result. If there is none, ${lastResort}.`;
  return { kind, steps, order, outcome };
}

function sequenceResort(left: PyType, right: PyType, op: BinaryOp, isInplace: boolean): string {
  const stem = op === BinaryOp.ADD ? "concat" : op === BinaryOp.MULTIPLY ? "repeat" : undefined;
  const places: [PyType, SlotName][] = [];
  if (stem && isInplace) places.push([left, `sq_inplace_${stem}`]);
  if (stem) places.push([left, `sq_${stem}`]);
  if (stem === "repeat") places.push([right, "sq_repeat"]);
  const place = places.find(([type, slot]) => type[slot] !== undefined);
  if (place)
    return `it falls to the \`${place[1]}\` of \`${place[0].qualname}\`, which is \`${slotFacts(...place).function}\``;
  return `TypeError is raised: unsupported operand type(s) for ${BINARY_SYMBOLS[op as number]}${isInplace ? "=" : ""}`;
}

export function explainOperator(
  left: Value,
  op: BinaryOp,
  right: Value,
  isInplace: boolean,
): DispatchExplanation {
  const [leftType, rightType] = [typeOf(left), typeOf(right)];
  const [slot, inplaceSlot] = [OPERATOR_SLOTS[op], OPERATOR_SLOTS[op + BinaryOp.INPLACE]];
  const namesOf = (wanted: SlotName) => dispatchTable().find((each) => each.slot === wanted)?.names ?? [];
  const [method, reflected] = namesOf(slot);
  const attempt = (native: unknown) => {
    const numeric = [intType, boolType, floatType, complexType]
      .map((type) => type[slot])
      .find((each) => each === native);
    return isQuick(left, right, slot) ? numeric?.(left, right, None) : undefined;
  };
  const isShared = leftType[slot] === rightType[slot];
  const isDistinct =
    !isShared || (leftType !== rightType && slotFacts(leftType, slot).origin === "dispatcher");
  const overrides = !isShared || rightType.findInMro(reflected) !== leftType.findInMro(reflected);
  const isRightFirst = isDistinct && overrides && rightType.isSubtypeOf(leftType);

  const candidates: Candidate[] = [];
  if (leftType[slot]) candidates.push({ title: "Try the left operand", type: leftType, method, attempt });
  if (rightType[slot] && isDistinct)
    candidates[isRightFirst ? "unshift" : "push"]({
      title: "Try the right operand",
      type: rightType,
      method: reflected,
      attempt,
    });
  if (isInplace && leftType[inplaceSlot])
    candidates.unshift({
      title: "Try it in place",
      type: leftType,
      method: namesOf(inplaceSlot)[0],
      attempt: () => undefined,
    });
  const rule = isRightFirst
    ? "The right operand's type is a subclass of the left's and has a method of its own, so it goes first."
    : isDistinct
      ? "The left operand goes first, and a slot that is NULL is passed over."
      : "Both operands have the same in this slot, so it is tried at most once.";
  return tryInOrder(
    "operator dispatch",
    slotsStep(leftType, rightType, slot, rule),
    candidates,
    sequenceResort(leftType, rightType, op, isInplace),
  );
}

const MIRRORED = [CompareOp.GT, CompareOp.GE, CompareOp.EQ, CompareOp.NE, CompareOp.LT, CompareOp.LE];

function compareNatively(
  native: Slots["tp_richcompare"],
  self: Value,
  other: Value,
  op: CompareOp,
): Value | undefined {
  const looksNoDeeper =
    [intType, floatType].some((type) => type.tp_richcompare === native) ||
    (native === objectType.tp_richcompare && op !== CompareOp.NE);
  return looksNoDeeper || (comparesQuietly(self) && comparesQuietly(other))
    ? native(self, other, op)
    : undefined;
}

export function explainComparison(left: Value, op: CompareOp, right: Value): DispatchExplanation {
  const [leftType, rightType] = [typeOf(left), typeOf(right)];
  const candidate = (title: string, self: Value, other: Value, how: CompareOp): Candidate => ({
    title,
    type: typeOf(self),
    method: COMPARISON_NAMES[how],
    attempt: (native) => compareNatively(native as Slots["tp_richcompare"], self, other, how),
  });
  const candidates = [
    candidate("Try the left operand", left, right, op),
    candidate("Try the right operand, mirrored", right, left, MIRRORED[op]),
  ];
  const isRightFirst = leftType !== rightType && rightType.isSubtypeOf(leftType);
  const rule = isRightFirst
    ? "The right operand's type is a subclass of the left's, so it goes first."
    : "The left operand goes first.";
  const lastResort = op === CompareOp.EQ || op === CompareOp.NE ? "identity decides" : "TypeError is raised";
  return tryInOrder(
    "comparison dispatch",
    slotsStep(leftType, rightType, "tp_richcompare", rule),
    isRightFirst ? candidates.reverse() : candidates,
    lastResort,
  );
}
