// The date type.

import { valueError } from "../../core/errors.ts";
import { hashRegister, hashResult } from "../../core/hash.ts";
import { instantiate } from "../../core/instantiate.ts";
import type { Value } from "../../core/object.ts";
import { None, NotImplemented } from "../../core/singletons.ts";
import type { CompareOp } from "../../core/slots.ts";
import { str } from "../../core/str.ts";
import { PyTuple, tupleType } from "../../core/tuple.ts";
import { callMethod } from "../../protocols/attribute.ts";
import { compareWith } from "../../protocols/compare.ts";
import { defineType } from "../../types/define/type.ts";
import { structSequence } from "../../types/struct-sequence.ts";
import { MONTH_NAMES, WEEKDAY_NAMES } from "../time/strftime.ts";
import { civilDateOf, isoCalendarOf, MAX_YEAR, MIN_YEAR, SECONDS_PER_DAY, weekdayOf } from "./calendar.ts";
import { clockText, dateText, parseDate, weekDate } from "./iso-format.ts";
import { currentTimestamp, splitTimestamp, toLocal } from "./local-time.ts";
import {
  addDays,
  allocateDate,
  type Clock,
  constructDate,
  dateType,
  MIDNIGHT,
  PyDate,
  PyDateTime,
  PyDelta,
  secondOfDay,
} from "./objects.ts";
import {
  addFormatMethod,
  dateFromState,
  dateState,
  hashState,
  parseIsoText,
  pickledState,
  reduction,
  requiredField,
  strftime,
  timeTupleOf,
} from "./shared.ts";

const isoCalendarDate = structSequence("datetime.IsoCalendarDate", "An ISO year, week and weekday.", [
  "year",
  "week",
  "weekday",
]);

defineType(isoCalendarDate.type, (t) => {
  t.method(
    "__reduce__()",
    "Pickle as a plain tuple.",
    (self) => new PyTuple([tupleType, new PyTuple([new PyTuple(self.items)])]),
  );
});

defineType(dateType, (t) => {
  t.doc("A year, month and day in the Gregorian calendar.");

  t.slots({
    tp_repr: (self) => str(`${self.type.name}(${self.year}, ${self.month}, ${self.day})`),
    tp_str: (self) => callMethod(self, "isoformat"),
    tp_hash: date_hash,
    tp_richcompare: date_richcompare,
    nb_add: date_add,
    nb_subtract: date_subtract,
  });

  t.onNew("function(year, month=?, day=?)", (type, year, month, day) => {
    const state = month === undefined ? pickledState(year, 4, "date") : undefined;
    const pickled = state && dateFromState(state);
    if (pickled) return instantiate(type, PyDate, pickled.year, pickled.month, pickled.day);
    return allocateDate(type, {
      year: requiredField(year, "year", 1),
      month: requiredField(month, "month", 2),
      day: requiredField(day, "day", 3),
    });
  });

  t.classMethod("today()", "The local date now.", (type) =>
    callMethod(type, "fromtimestamp", [currentTimestamp()]),
  );
  t.classMethod("fromtimestamp(timestamp, /)", "The local date at a POSIX timestamp.", (type, timestamp) => {
    const [utc] = splitTimestamp(timestamp, Math.floor);
    return constructDate(type, civilDateOf(Math.floor(toLocal(utc) / SECONDS_PER_DAY)));
  });
  t.classMethod("fromordinal(ordinal: int, /)", "The date with this day number.", (type, ordinal) => {
    if (ordinal < 1) throw valueError("ordinal must be >= 1");
    return constructDate(type, civilDateOf(ordinal));
  });
  t.classMethod("fromisoformat(string, /)", "The date that ISO 8601 text stands for.", (type, text) =>
    constructDate(type, parseIsoText(text, parseDate)),
  );
  t.classMethod(
    "fromisocalendar(year: index, week: index, day: index)",
    "The date of an ISO year, week and weekday.",
    (type, year, week, day) => {
      const date = weekDate(Number(year), Number(week), Number(day));
      if (typeof date === "string") throw valueError(date);
      return constructDate(type, date);
    },
  );

  t.method("toordinal()", "The day number, counting 1 January of the year 1 as 1.", (self) => self.ordinal);
  t.method("weekday()", "The day of the week, from 0 for Monday.", (self) => weekdayOf(self.ordinal));
  t.method("isoweekday()", "The day of the week, from 1 for Monday.", (self) => weekdayOf(self.ordinal) + 1);
  t.method("isocalendar()", "The ISO year, week and weekday.", (self) =>
    isoCalendarDate.make(isoCalendarOf(self.ordinal)),
  );
  t.method("timetuple()", "The fields as a time.struct_time.", (self) => timeTupleOf(self, MIDNIGHT, -1));
  t.method("isoformat()", "As YYYY-MM-DD.", dateText);
  t.method("ctime()", "As text in the style of C's ctime.", (self) => ctime(self, MIDNIGHT));
  t.method("strftime(format: str)", "As text in the given format.", (self, format) =>
    strftime(format, self instanceof PyDateTime ? self : MIDNIGHT, callMethod(self, "timetuple")),
  );
  addFormatMethod(t);
  t.method(
    "replace(year: int = ?, month: int = ?, day: int = ?)",
    "A copy with some fields changed.",
    (self, year = self.year, month = self.month, day = self.day) =>
      allocateDate(self.type, { year, month, day }),
  );
  t.method("__reduce__()", "The state, for pickling.", (self) => reduction(self, dateState(self), None));

  t.getset("year", (self) => self.year);
  t.getset("month", (self) => self.month);
  t.getset("day", (self) => self.day);
  t.attribute("min", new PyDate(MIN_YEAR, 1, 1));
  t.attribute("max", new PyDate(MAX_YEAR, 12, 31));
  t.attribute("resolution", new PyDelta(1, 0, 0));
});

export function ctime(date: PyDate, clock: Clock): string {
  const nameAt = (names: string[], index: number): string => names[index].slice(0, 3);
  const day = `${nameAt(WEEKDAY_NAMES, weekdayOf(date.ordinal))} ${nameAt(MONTH_NAMES, date.month - 1)} ${`${date.day}`.padStart(2)}`;
  return `${day} ${clockText(secondOfDay(clock), 0)} ${`${date.year}`.padStart(4, "0")}`;
}

/** Negative, zero or positive. */
export function compareDates(a: PyDate, b: PyDate): number {
  return a.year - b.year || a.month - b.month || a.day - b.day;
}

/** Programs meet the same days again and again. For each place: a date's packed fields, and its hash's two halves. */
let recentHashes: Int32Array | undefined;
const RECENT_DAYS = 4096;

function date_hash(self: PyDate): number {
  recentHashes ??= new Int32Array(3 * RECENT_DAYS);
  const packed = (self.year << 9) | (self.month << 5) | self.day;
  const at = 3 * (packed & (RECENT_DAYS - 1));
  if (recentHashes[at] !== packed) {
    recentHashes[at] = packed;
    recentHashes[at + 1] = hashState(dateState(self));
    recentHashes[at + 2] = hashRegister.high;
  }
  return hashResult(recentHashes[at + 2], recentHashes[at + 1]);
}

function date_richcompare(self: PyDate, other: Value, op: CompareOp): Value {
  return other instanceof PyDate ? compareWith(compareDates(self, other), 0, op) : NotImplemented;
}

function isPlainDate(value: Value): value is PyDate {
  return value instanceof PyDate && !(value instanceof PyDateTime);
}

function shiftDate(date: PyDate, days: number): Value {
  return constructDate(date.type, addDays(date, days));
}

function date_add(left: Value, right: Value): Value {
  if (right instanceof PyDelta && isPlainDate(left)) return shiftDate(left, right.days);
  return left instanceof PyDelta && isPlainDate(right) ? shiftDate(right, left.days) : NotImplemented;
}

function date_subtract(left: Value, right: Value): Value {
  if (!isPlainDate(left)) return NotImplemented;
  if (right instanceof PyDelta) return shiftDate(left, -right.days);
  return isPlainDate(right) ? new PyDelta((left.ordinal - right.ordinal) | 0, 0, 0) : NotImplemented;
}
