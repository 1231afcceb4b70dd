// The datetime type, and the `_datetime` module (Modules/_datetimemodule.c).

import { typeError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { PyFloat } from "../../core/float.ts";
import { hooks } from "../../core/hooks.ts";
import { instantiate } from "../../core/instantiate.ts";
import type { Value } from "../../core/object.ts";
import { None, NotImplemented } from "../../core/singletons.ts";
import { CompareOp } from "../../core/slots.ts";
import { isStr, str, textValue } from "../../core/str.ts";
import type { PyType } from "../../core/type.ts";
import { callMethod } from "../../protocols/attribute.ts";
import { compareWith } from "../../protocols/compare.ts";
import { badArgument } from "../../types/define/converters.ts";
import { defineModule } from "../../types/define/module.ts";
import { defineType, type TypeBuilder } from "../../types/define/type.ts";
import { EPOCH_SECONDS, MAX_YEAR, MICROSECONDS_PER_SECOND, MIN_YEAR } from "./calendar.ts";
import { compareDates, ctime } from "./date.ts";
import { dateText, offsetText, parseDateTime, timeText } from "./iso-format.ts";
import {
  currentTimestamp,
  dateTimeFromTimestamp,
  fromLocal,
  localTimeZone,
  splitTimestamp,
} from "./local-time.ts";
import {
  allocateDateTime,
  type Clock,
  checkTzInfo,
  constructDateTime,
  dateTimeAt,
  dateType,
  datetimeType,
  deltaType,
  MIDNIGHT,
  newDelta,
  PyDate,
  PyDateTime,
  PyDelta,
  PyTime,
  shiftDateTime,
  timeType,
  timezoneType,
  tzinfoType,
  UTC,
  wallSeconds,
  withZone,
} from "./objects.ts";
import { daylightSavingOf, utcOffsetOf } from "./offsets.ts";
import {
  addClockMembers,
  clockArguments,
  clockFromState,
  clockState,
  dateFromState,
  dateState,
  FIRST_PROTOCOL_WITH_FOLD,
  FOLD_BIT,
  hashOnce,
  parseIsoText,
  pickledState,
  reduction,
  requiredField,
  timeTupleOf,
  zoneArgument,
} from "./shared.ts";
import { compareClocks, compareNaiveWithAware, LAST_MOMENT } from "./time.ts";
import { compareDeltas, subtractDeltas, totalSeconds } from "./timedelta.ts";
import "./timezone.ts";

defineModule("_datetime", "Dates, times, durations and time zones.", (m) => {
  m.types(dateType, datetimeType, timeType, deltaType, tzinfoType, timezoneType);
  m.attributes({ MINYEAR: MIN_YEAR, MAXYEAR: MAX_YEAR, UTC });
});

defineType(datetimeType, (t) => {
  t.doc("A date and a time of day, perhaps with a time zone.");

  t.slots({
    tp_repr: datetime_repr,
    tp_str: (self) => callMethod(self, "isoformat", [" "]),
    tp_hash: (self) => hashOnce(self, hashKey),
    tp_richcompare: datetime_richcompare,
    nb_add: datetime_add,
    nb_subtract: datetime_subtract,
  });
  addConstructors(t);

  t.method("date()", "The date alone.", (self) => new PyDate(self.year, self.month, self.day));
  t.method("time()", "The time of day, without the zone.", (self) => new PyTime(clockIn(self, None)));
  t.method("timetz()", "The time of day, with the zone.", (self) => new PyTime(self));
  t.method("ctime()", "As text in the style of C's ctime.", (self) => ctime(self, self));
  t.method("timetuple()", "The fields as a time.struct_time.", (self) => {
    const saving = daylightSavingOf(self);
    return timeTupleOf(self, self, saving ? Math.abs(Math.sign(compareDeltas(saving, UTC.offset))) : -1);
  });
  t.method("utctimetuple()", "The fields in UTC, as a time.struct_time.", (self) => {
    const utc = shiftDateTime(new PyDateTime(self, self), utcOffsetOf(self) ?? UTC.offset, -1) as PyDateTime;
    return timeTupleOf(utc, utc, 0);
  });
  t.method("timestamp()", "The POSIX timestamp, as a float.", timestamp);
  t.method(
    "isoformat(sep='T', timespec: str = 'auto')",
    "As YYYY-MM-DDTHH:MM:SS, with any fraction and offset.",
    (self, separator, timespec) => {
      if (!isStr(separator) || separator.length !== 1)
        throw badArgument("isoformat() argument 1", "a unicode character", separator);
      const text =
        dateText(self) + textValue(separator) + timeText(self, timespec) + offsetText(utcOffsetOf(self));
      return typeof separator === "string" ? text : str(text);
    },
  );
  t.method(
    "replace(year: int = ?, month: int = ?, day: int = ?, hour: int = ?, minute: int = ?, second: int = ?, microsecond: int = ?, tzinfo=?, *, fold: int = ?)",
    "A copy with some fields changed.",
    (
      self,
      year = self.year,
      month = self.month,
      day = self.day,
      hour = self.hour,
      minute = self.minute,
      second = self.second,
      microsecond = self.microsecond,
      tzinfo = self.tzinfo,
      fold = self.fold,
    ) =>
      allocateDateTime(self.type, { year, month, day }, { hour, minute, second, microsecond, tzinfo, fold }),
  );
  t.method("astimezone(tz=None)", "The same moment in another zone, by default the local one.", asTimeZone);
  t.method("__reduce_ex__(protocol: int, /)", "The state, for pickling.", reduce);
  t.method("__reduce__()", "The state, for pickling.", (self) => reduce(self, 2));

  addClockMembers(t);
  t.attribute("min", new PyDateTime({ year: MIN_YEAR, month: 1, day: 1 }, MIDNIGHT));
  t.attribute("max", new PyDateTime({ year: MAX_YEAR, month: 12, day: 31 }, LAST_MOMENT));
  t.attribute("resolution", newDelta(0, 1));
});

function addConstructors(t: TypeBuilder<PyDateTime>): void {
  t.onNew(
    "function(year, month=?, day=?, hour: int = 0, minute: int = 0, second: int = 0, microsecond: int = 0, tzinfo=None, *, fold: int = 0)",
    (type, year, month, day, hour, minute, second, microsecond, tzinfo, fold) => {
      const state = day === undefined ? pickledState(year, 10, "datetime") : undefined;
      const pickled = state && dateFromState(state);
      if (pickled) return instantiate(type, PyDateTime, pickled, clockFromState(state, 2, month));
      const date = {
        year: requiredField(year, "year", 1),
        month: requiredField(month, "month", 2),
        day: requiredField(day, "day", 3),
      };
      return allocateDateTime(type, date, { hour, minute, second, microsecond, tzinfo, fold });
    },
  );
  t.classMethod("now(tz=None)", "The present moment in a zone, by default the local one.", (type, zone) =>
    dateTimeFromTimestamp(type, currentTimestamp(), zone),
  );
  t.classMethod(
    "fromtimestamp(timestamp, tz=None)",
    "The moment of a POSIX timestamp in a zone, by default the local one.",
    dateTimeFromTimestamp,
  );
  t.classMethod("utcnow()", "The present moment in UTC, with no zone. Deprecated.", (type) =>
    naiveUtc(type, currentTimestamp(), "utcnow", "now("),
  );
  t.classMethod(
    "utcfromtimestamp(timestamp, /)",
    "The moment of a POSIX timestamp in UTC, with no zone. Deprecated.",
    (type, value) => naiveUtc(type, value, "utcfromtimestamp", "fromtimestamp(timestamp, "),
  );
  t.classMethod(
    "strptime(string: str, format: str, /)",
    "The datetime that text in the given format stands for.",
    (type, text, format) =>
      callMethod(hooks.importModule("_strptime"), "_strptime_datetime", [type, str(text), str(format)]),
  );
  t.classMethod("combine(date, time, tzinfo=?)", "A date and a time, joined.", (type, date, time, tzinfo) => {
    if (!(date instanceof PyDate)) throw badArgument("combine() argument 1", dateType.name, date);
    if (!(time instanceof PyTime)) throw badArgument("combine() argument 2", timeType.name, time);
    return constructDateTime(type, date, clockIn(time, tzinfo ?? time.tzinfo));
  });
  t.classMethod("fromisoformat(string, /)", "The datetime that ISO 8601 text stands for.", (type, text) => {
    const [date, clock] = parseIsoText(text, parseDateTime);
    return constructDateTime(type, date, clock);
  });
}

function naiveUtc(type: PyType, value: Value, name: string, replacement: string): Value {
  const advice = `Use timezone-aware objects to represent datetimes in UTC: datetime.datetime.${replacement}datetime.UTC).`;
  hooks.warn(
    Exc.DeprecationWarning,
    `datetime.datetime.${name}() is deprecated and scheduled for removal in a future version. ${advice}`,
  );
  return dateTimeAt(type, ...splitTimestamp(value), None);
}

function clockIn({ hour, minute, second, microsecond, fold }: Clock, tzinfo: Value): Clock {
  return { hour, minute, second, microsecond, tzinfo, fold };
}

function stateOf(self: PyDateTime): number[] {
  const state = dateState(self);
  for (const byte of clockState(self)) state.push(byte);
  return state;
}

function reduce(self: PyDateTime, protocol: number): Value {
  const state = stateOf(self);
  if (self.fold && protocol >= FIRST_PROTOCOL_WITH_FOLD) state[2] |= FOLD_BIT;
  return reduction(self, state, self.tzinfo);
}

/** The time since the start of day 0 in UTC. */
function instantOf(self: PyDateTime, offset: PyDelta): PyDelta {
  return newDelta(wallSeconds(self) - offset.wholeSeconds, self.microsecond - offset.microseconds);
}

function timestamp(self: PyDateTime): Value {
  if (self.tzinfo !== None)
    return totalSeconds(difference(self, dateTimeAt(datetimeType, EPOCH_SECONDS, 0, UTC) as PyDateTime));
  return new PyFloat(
    fromLocal(wallSeconds(self), self.fold) - EPOCH_SECONDS + self.microsecond / MICROSECONDS_PER_SECOND,
  );
}

/** The local offset that a naive datetime is taken to have. In a skipped hour the fold picks a side. */
function localOffsetOf(self: PyDateTime): PyDelta {
  const chosen = fromLocal(wallSeconds(self), self.fold);
  const other = fromLocal(wallSeconds(self), 1 - self.fold);
  return localTimeZone(other > chosen === (self.fold === 1) ? other : chosen).offset;
}

function asTimeZone(self: PyDateTime, requested: Value): Value {
  checkTzInfo(requested);
  if (requested !== None && requested === self.tzinfo) return self;
  const utc = shiftDateTime(self, utcOffsetOf(self) ?? localOffsetOf(self), -1);
  if (!(utc instanceof PyDateTime)) throw typeError(`${self.type.name}() did not return a datetime`);
  const zone = requested === None ? localTimeZone(wallSeconds(utc)) : requested;
  return callMethod(zone, "fromutc", [withZone(utc, zone, 0)]);
}

function datetime_repr(self: PyDateTime): Value {
  const fields = `${self.year}, ${self.month}, ${self.day}, ${clockArguments(self)}`;
  return str(`${self.type.name}(${fields}${self.fold ? ", fold=1" : ""}${zoneArgument(self)})`);
}

/** The fold is left out, so that the two readings of a repeated hour, which are equal, hash alike. */
function hashKey(self: PyDateTime): number[] | PyDelta {
  const offset = utcOffsetOf(self.fold ? withZone(self, self.tzinfo, 0) : self);
  return offset ? instantOf(self, offset) : stateOf(self);
}

/** A moment in a repeated or a skipped hour equals none in another zone. */
function dependsOnFold(self: PyDateTime, offset: PyDelta): boolean {
  const flipped = utcOffsetOf(withZone(self, self.tzinfo, 1 - self.fold));
  return flipped === undefined || compareDeltas(flipped, offset) !== 0;
}

function datetime_richcompare(self: PyDateTime, other: Value, op: CompareOp): Value {
  const isEquality = op === CompareOp.EQ || op === CompareOp.NE;
  if (other instanceof PyDateTime) {
    const left = self.tzinfo === other.tzinfo ? undefined : utcOffsetOf(self);
    const right = self.tzinfo === other.tzinfo ? undefined : utcOffsetOf(other);
    if (!left && !right) return compareWith(compareDates(self, other) || compareClocks(self, other), 0, op);
    if (!left || !right) return compareNaiveWithAware(op, "datetimes");
    const order = compareDeltas(instantOf(self, left), instantOf(other, right));
    if (order === 0 && isEquality && (dependsOnFold(self, left) || dependsOnFold(other, right)))
      return op === CompareOp.NE;
    return compareWith(order, 0, op);
  }
  if (!(other instanceof PyDate)) return NotImplemented;
  if (isEquality) return op === CompareOp.NE;
  throw typeError(`can't compare ${self.type.name} to ${other.type.name}`);
}

function datetime_add(left: Value, right: Value): Value {
  if (left instanceof PyDateTime)
    return right instanceof PyDelta ? shiftDateTime(left, right, 1) : NotImplemented;
  return left instanceof PyDelta ? shiftDateTime(right as PyDateTime, left, 1) : NotImplemented;
}

function datetime_subtract(left: Value, right: Value): Value {
  if (!(left instanceof PyDateTime)) return NotImplemented;
  if (right instanceof PyDateTime) return difference(left, right);
  return right instanceof PyDelta ? shiftDateTime(left, right, -1) : NotImplemented;
}

/** Within one zone this is the difference of the readings, whatever the offset does between them. */
function difference(a: PyDateTime, b: PyDateTime): PyDelta {
  const left = a.tzinfo === b.tzinfo ? undefined : utcOffsetOf(a);
  const right = a.tzinfo === b.tzinfo ? undefined : utcOffsetOf(b);
  if (left && right) return subtractDeltas(instantOf(a, left), instantOf(b, right));
  if (left || right) throw typeError("can't subtract offset-naive and offset-aware datetimes");
  return newDelta(wallSeconds(a) - wallSeconds(b), a.microsecond - b.microsecond);
}
