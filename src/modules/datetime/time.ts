// The time type: a time of day, on no particular date.

import { typeError } from "../../core/errors.ts";
import { instantiate } from "../../core/instantiate.ts";
import type { Value } from "../../core/object.ts";
import { None, NotImplemented } from "../../core/singletons.ts";
import { CompareOp } from "../../core/slots.ts";
import { str } from "../../core/str.ts";
import { callMethod } from "../../protocols/attribute.ts";
import { compareWith } from "../../protocols/compare.ts";
import { defineType } from "../../types/define/type.ts";
import { offsetText, parseClock, timeText } from "./iso-format.ts";
import {
  allocateTime,
  type Clock,
  constructTime,
  MIDNIGHT,
  newDelta,
  type PyDelta,
  PyTime,
  secondOfDay,
  timeType,
} from "./objects.ts";
import { utcOffsetOf } from "./offsets.ts";
import {
  addClockMembers,
  addFormatMethod,
  clockArguments,
  clockFromState,
  clockState,
  FIRST_PROTOCOL_WITH_FOLD,
  FOLD_BIT,
  hashOnce,
  parseIsoText,
  pickledState,
  reduction,
  requiredField,
  strftime,
  timeTupleOf,
  zoneArgument,
} from "./shared.ts";
import { compareDeltas, subtractDeltas } from "./timedelta.ts";

export const LAST_MOMENT: Clock = {
  hour: 23,
  minute: 59,
  second: 59,
  microsecond: 999_999,
  tzinfo: None,
  fold: 0,
};

defineType(timeType, (t) => {
  t.doc("A time of day, perhaps with a time zone.");

  t.slots({
    tp_repr: (self) =>
      str(`${self.type.name}(${clockArguments(self)}${zoneArgument(self)}${self.fold ? ", fold=1" : ""})`),
    tp_str: (self) => callMethod(self, "isoformat"),
    tp_hash: (self) => hashOnce(self, hashKey),
    tp_richcompare: time_richcompare,
  });

  t.onNew(
    "function(hour=0, minute=?, second: int = 0, microsecond: int = 0, tzinfo=None, *, fold: int = 0)",
    (type, hour, minute, second, microsecond, tzinfo, fold) => {
      const state = pickledState(hour, 6, "time");
      if (state && (state[0] & ~FOLD_BIT) < 24)
        return instantiate(type, PyTime, clockFromState(state, 0, minute));
      return allocateTime(type, {
        hour: requiredField(hour, "hour", 1),
        minute: requiredField(minute ?? 0, "minute", 2),
        second,
        microsecond,
        tzinfo,
        fold,
      });
    },
  );
  t.classMethod("fromisoformat(string, /)", "The time that ISO 8601 text stands for.", (type, text) =>
    constructTime(
      type,
      parseIsoText(text, (iso) => parseClock(iso[0] === "T" ? iso.slice(1) : iso)),
    ),
  );

  t.method(
    "isoformat(timespec: str = 'auto')",
    "As HH:MM:SS, with any fraction and offset.",
    (self, timespec) => timeText(self, timespec) + offsetText(utcOffsetOf(self)),
  );
  t.method("strftime(format: str)", "As text in the given format.", (self, format) =>
    strftime(format, self, timeTupleOf({ year: 1900, month: 1, day: 1 }, self, -1)),
  );
  addFormatMethod(t);
  t.method(
    "replace(hour: int = ?, minute: int = ?, second: int = ?, microsecond: int = ?, tzinfo=?, *, fold: int = ?)",
    "A copy with some fields changed.",
    (
      self,
      hour = self.hour,
      minute = self.minute,
      second = self.second,
      microsecond = self.microsecond,
      tzinfo = self.tzinfo,
      fold = self.fold,
    ) => allocateTime(self.type, { hour, minute, second, microsecond, tzinfo, fold }),
  );
  t.method("__reduce_ex__(protocol: int, /)", "The state, for pickling.", reduce);
  t.method("__reduce__()", "The state, for pickling.", (self) => reduce(self, 2));

  addClockMembers(t);
  t.attribute("min", new PyTime(MIDNIGHT));
  t.attribute("max", new PyTime(LAST_MOMENT));
  t.attribute("resolution", newDelta(0, 1));
});

function reduce(self: PyTime, protocol: number): Value {
  const state = clockState(self);
  if (self.fold && protocol >= FIRST_PROTOCOL_WITH_FOLD) state[0] |= FOLD_BIT;
  return reduction(self, state, self.tzinfo);
}

function sinceUtcMidnight(time: PyTime, offset: PyDelta): PyDelta {
  return subtractDeltas(newDelta(secondOfDay(time), time.microsecond), offset);
}

function hashKey(time: PyTime): number[] | PyDelta {
  const offset = utcOffsetOf(time);
  return offset ? sinceUtcMidnight(time, offset) : clockState(time);
}

/** Negative, zero or positive, by what the two clocks read. */
export function compareClocks(a: Clock, b: Clock): number {
  return secondOfDay(a) - secondOfDay(b) || a.microsecond - b.microsecond;
}

/** Something with an offset never equals something without one, and has no order against it. */
export function compareNaiveWithAware(op: CompareOp, kind: string): boolean {
  if (op === CompareOp.EQ || op === CompareOp.NE) return op === CompareOp.NE;
  throw typeError(`can't compare offset-naive and offset-aware ${kind}`);
}

function time_richcompare(self: PyTime, other: Value, op: CompareOp): Value {
  if (!(other instanceof PyTime)) return NotImplemented;
  if (self.tzinfo !== other.tzinfo) {
    const left = utcOffsetOf(self);
    const right = utcOffsetOf(other);
    if (left && right)
      return compareWith(compareDeltas(sinceUtcMidnight(self, left), sinceUtcMidnight(other, right)), 0, op);
    if (left || right) return compareNaiveWithAware(op, "times");
  }
  return compareWith(compareClocks(self, other), 0, op);
}
