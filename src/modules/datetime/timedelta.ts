// The timedelta type. Multiplying and dividing go through an exact count of microseconds.

import { typeError, valueError, zeroDivisionError } from "../../core/errors.ts";
import { PyFloat } from "../../core/float.ts";
import { hashOf } from "../../core/hash.ts";
import { instantiate } from "../../core/instantiate.ts";
import { int, intValue, isInt } from "../../core/int.ts";
import type { Int, Value } from "../../core/object.ts";
import { NotImplemented } from "../../core/singletons.ts";
import type { CompareOp } from "../../core/slots.ts";
import { str } from "../../core/str.ts";
import { PyTuple } from "../../core/tuple.ts";
import { typeName } from "../../core/type-of.ts";
import { callMethod } from "../../protocols/attribute.ts";
import { compareWith } from "../../protocols/compare.ts";
import { toIndex } from "../../protocols/convert.ts";
import { defineType } from "../../types/define/type.ts";
import { divideHalfEven } from "../../types/float/digits.ts";
import {
  intAbsolute,
  intAdd,
  intAnd,
  intDivmod,
  intFloorDivide,
  intModulo,
  intMultiply,
  intTrueDivide,
} from "../../types/int/arithmetic.ts";
import { intFromDouble } from "../../types/int/convert.ts";
import { MICROSECONDS_PER_SECOND, SECONDS_PER_DAY } from "./calendar.ts";
import { clockText } from "./iso-format.ts";
import { deltaType, MAX_DAYS, newDelta, PyDelta } from "./objects.ts";

const SECOND = MICROSECONDS_PER_SECOND;
const DAY = SECONDS_PER_DAY * SECOND;

defineType(deltaType, (t) => {
  t.doc("A length of time, kept as days, seconds and microseconds.");

  t.slots({
    tp_repr: delta_repr,
    tp_str: delta_str,
    tp_hash: (self) => hashOf(fieldsOf(self)),
    tp_richcompare: delta_richcompare,
    nb_add: (left, right) => onDeltas(left, right, addDeltas),
    nb_subtract: (left, right) => onDeltas(left, right, subtractDeltas),
    nb_multiply: delta_multiply,
    nb_true_divide: delta_truedivide,
    nb_floor_divide: delta_divide,
    nb_remainder: (left, right) =>
      onDeltas(left, right, (a, b) => fromMicroseconds(intModulo(toMicroseconds(a), toMicroseconds(b)))),
    nb_divmod: delta_divmod,
    nb_negative: negateDelta,
    nb_positive: delta_positive,
    nb_absolute: (self) => (self.days < 0 ? negateDelta(self) : delta_positive(self)),
    nb_bool: (self) => self.wholeSeconds !== 0 || self.microseconds !== 0,
  });

  t.onNew(
    "__new__(days=0, seconds=0, microseconds=0, milliseconds=0, minutes=0, hours=0, weeks=0)",
    (type, days, seconds, microseconds, milliseconds, minutes, hours, weeks) => {
      const isWhole = microseconds === 0 && milliseconds === 0 && type === deltaType;
      const whole = isWhole
        ? small(seconds) + 60 * (small(minutes) + 60 * (small(hours) + 24 * (small(days) + 7 * small(weeks))))
        : Number.NaN;
      if (!Number.isNaN(whole)) return newDelta(whole, 0);
      const sum = new MicrosecondSum();
      sum.add(microseconds, 1, "microseconds");
      sum.add(milliseconds, 1000, "milliseconds");
      sum.add(seconds, SECOND, "seconds");
      sum.add(minutes, 60 * SECOND, "minutes");
      sum.add(hours, 3600 * SECOND, "hours");
      sum.add(days, DAY, "days");
      sum.add(weeks, 7 * DAY, "weeks");
      const delta = fromMicroseconds(sum.rounded());
      return type === deltaType
        ? delta
        : instantiate(type, PyDelta, delta.days, delta.seconds, delta.microseconds);
    },
  );

  t.method("total_seconds()", "The length in seconds, as a float.", totalSeconds);
  t.method("__reduce__()", "The state, for pickling.", (self) => new PyTuple([self.type, fieldsOf(self)]));
  t.member("days", (self) => self.days);
  t.member("seconds", (self) => self.seconds);
  t.member("microseconds", (self) => self.microseconds);
  t.attribute("resolution", newDelta(0, 1));
  t.attribute("min", new PyDelta(-MAX_DAYS, 0, 0));
  t.attribute("max", new PyDelta(MAX_DAYS, SECONDS_PER_DAY - 1, SECOND - 1));
});

/** An int that is small enough for any sum of seconds to stay exact, or else NaN. */
function small(amount: Value): number {
  return typeof amount === "number" && (amount | 0) === amount ? amount : Number.NaN;
}

/** Whole microseconds add up exactly. The fractions of one are gathered apart and rounded once. */
class MicrosecondSum {
  private whole: Int = 0;
  private leftover = 0;

  add(amount: Value, unit: number, name: string): void {
    if (amount === 0) return;
    if (isInt(amount)) this.whole = intAdd(this.whole, intMultiply(intValue(amount), unit));
    else if (amount instanceof PyFloat) {
      this.add(intFromDouble(amount.value), unit, name);
      const fraction = (amount.value - Math.trunc(amount.value)) * unit;
      this.whole = intAdd(this.whole, intFromDouble(fraction));
      this.leftover += fraction - Math.trunc(fraction);
    } else throw typeError(`unsupported type for timedelta ${name} component: ${typeName(amount)}`);
  }

  rounded(): Int {
    if (this.leftover === 0) return this.whole;
    const nearest = Math.round(this.leftover);
    const total = intAdd(this.whole, nearest + 0);
    return nearest - this.leftover === 0.5 && intAnd(total, 1) === 1 ? intAdd(total, -1) : total;
  }
}

function toMicroseconds(delta: PyDelta): Int {
  return intAdd(intMultiply(delta.wholeSeconds, SECOND), delta.microseconds);
}

function fromMicroseconds(total: Int): PyDelta {
  if (typeof total === "number") return newDelta(0, total);
  const [seconds, microseconds] = intDivmod(total, SECOND);
  return newDelta(Number(seconds), Number(microseconds));
}

export function totalSeconds(delta: PyDelta): PyFloat {
  return new PyFloat(intTrueDivide(toMicroseconds(delta), SECOND));
}

function addDeltas(a: PyDelta, b: PyDelta): PyDelta {
  return newDelta(a.wholeSeconds + b.wholeSeconds, a.microseconds + b.microseconds);
}

export function subtractDeltas(a: PyDelta, b: PyDelta): PyDelta {
  return newDelta(a.wholeSeconds - b.wholeSeconds, a.microseconds - b.microseconds);
}

function negateDelta(delta: PyDelta): PyDelta {
  return newDelta(-delta.wholeSeconds, -delta.microseconds);
}

/** Negative, zero or positive. */
export function compareDeltas(a: PyDelta, b: PyDelta): number {
  return a.days - b.days || a.seconds - b.seconds || a.microseconds - b.microseconds;
}

function fieldsOf(delta: PyDelta): PyTuple {
  return new PyTuple([delta.days, delta.seconds, delta.microseconds]);
}

function delta_repr(self: PyDelta): Value {
  const parts = (["days", "seconds", "microseconds"] as const)
    .filter((field) => self[field] !== 0)
    .map((field) => `${field}=${self[field]}`);
  return str(`${self.type.name}(${parts.join(", ") || 0})`);
}

function delta_str({ days, seconds, microseconds }: PyDelta): Value {
  const clock = clockText(seconds, microseconds).slice(seconds < 10 * 3600 ? 1 : 0);
  return days === 0 ? clock : `${days} day${Math.abs(days) === 1 ? "" : "s"}, ${clock}`;
}

function delta_richcompare(self: PyDelta, other: Value, op: CompareOp): Value {
  return other instanceof PyDelta ? compareWith(compareDeltas(self, other), 0, op) : NotImplemented;
}

function delta_positive(self: PyDelta): Value {
  return new PyDelta(self.days, self.seconds, self.microseconds);
}

function onDeltas(left: Value, right: Value, operation: (a: PyDelta, b: PyDelta) => Value): Value {
  return left instanceof PyDelta && right instanceof PyDelta ? operation(left, right) : NotImplemented;
}

/** A float's exact value, or an int's, as a fraction. */
function ratioOf(factor: Value): [Int, Int] | undefined {
  if (isInt(factor)) return [intValue(factor), 1];
  if (!(factor instanceof PyFloat)) return undefined;
  const ratio = callMethod(factor, "as_integer_ratio");
  if (!(ratio instanceof PyTuple))
    throw typeError(
      `unexpected return type from as_integer_ratio(): expected tuple, got '${typeName(ratio)}'`,
    );
  if (ratio.items.length !== 2) throw valueError("as_integer_ratio() must return a 2-tuple");
  return [toIndex(ratio.items[0]), toIndex(ratio.items[1])];
}

function scale(delta: PyDelta, numerator: Int, denominator: Int): PyDelta {
  const product = intMultiply(toMicroseconds(delta), numerator);
  if (denominator === 1) return fromMicroseconds(product);
  if (denominator === 0) throw zeroDivisionError("integer division or modulo by zero");
  const magnitude = divideHalfEven(BigInt(intAbsolute(product)), BigInt(intAbsolute(denominator)));
  return fromMicroseconds(int(product < 0 !== denominator < 0 ? -magnitude : magnitude));
}

function delta_multiply(left: Value, right: Value): Value {
  const ratio = ratioOf(left instanceof PyDelta ? right : left);
  return ratio
    ? scale((left instanceof PyDelta ? left : right) as PyDelta, ratio[0], ratio[1])
    : NotImplemented;
}

function delta_truedivide(left: Value, right: Value): Value {
  if (!(left instanceof PyDelta)) return NotImplemented;
  if (right instanceof PyDelta)
    return new PyFloat(intTrueDivide(toMicroseconds(left), toMicroseconds(right)));
  const ratio = ratioOf(right);
  return ratio ? scale(left, ratio[1], ratio[0]) : NotImplemented;
}

function delta_divide(left: Value, right: Value): Value {
  if (left instanceof PyDelta && isInt(right))
    return fromMicroseconds(intFloorDivide(toMicroseconds(left), intValue(right)));
  return onDeltas(left, right, (a, b) => intFloorDivide(toMicroseconds(a), toMicroseconds(b)));
}

function delta_divmod(left: Value, right: Value): Value {
  return onDeltas(left, right, (a, b) => {
    const [quotient, rest] = intDivmod(toMicroseconds(a), toMicroseconds(b));
    return new PyTuple([quotient, fromMicroseconds(rest)]);
  });
}
