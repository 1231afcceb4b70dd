// The `time` module: timestamps as calendar fields and as text (Modules/timemodule.c).

import { overflowError, typeError, valueError } from "../../core/errors.ts";
import { PyFloat } from "../../core/float.ts";
import { hooks } from "../../core/hooks.ts";
import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { isStr, str, textValue } from "../../core/str.ts";
import { PyTuple } from "../../core/tuple.ts";
import { callMethod } from "../../protocols/attribute.ts";
import { CONVERTERS } from "../../types/define/converters.ts";
import { defineModule, type ModuleBuilder } from "../../types/define/module.ts";
import { type PyStructSequence, structSequence } from "../../types/struct-sequence.ts";
import { civilDateOf, ordinalOf, SECONDS_PER_DAY, weekdayOf } from "../datetime/calendar.ts";
import { osError } from "../os/errno.ts";
import { defineClocks, toSeconds, wallClock } from "./clocks.ts";
import { type BrokenDownTime, strftime } from "./strftime.ts";
import { EPOCH_ORDINAL, forgetLocalZone, localZone, type Period } from "./zone.ts";

const DAYS_PER_400_YEARS = 146_097;
const HALF_YEAR = 183 * SECONDS_PER_DAY;
const GMT: Period = { offset: 0, isDaylight: false, name: "GMT" };

export const structTime = structSequence(
  "time.struct_time",
  "A moment as calendar fields.",
  [
    "tm_year",
    "tm_mon",
    "tm_mday",
    "tm_hour",
    "tm_min",
    "tm_sec",
    "tm_wday",
    "tm_yday",
    "tm_isdst",
    "tm_zone",
    "tm_gmtoff",
  ],
  { visible: 9 },
);

/** The zone's two periods this year. They are the same where clocks never change. */
let seasons: [standard: Period, daylight: Period];

function toTimestamp(value: Value): number {
  const seconds = Math.floor(value === None ? wallClock() : toSeconds(value));
  if (Math.abs(seconds) >= 2 ** 63) throw overflowError("timestamp out of range for platform time_t");
  return seconds + 0;
}

/** The calendar repeats every 400 years, which brings any year into the range that `datetime` knows. */
function breakDown(timestamp: number, { offset, isDaylight, name }: Period): BrokenDownTime {
  const days = Math.floor((timestamp + offset) / SECONDS_PER_DAY);
  const clock = Math.max(Math.min(timestamp + offset - days * SECONDS_PER_DAY, SECONDS_PER_DAY - 1), 0);
  const cycles = Math.floor(days / DAYS_PER_400_YEARS);
  const ordinal = days - cycles * DAYS_PER_400_YEARS + EPOCH_ORDINAL;
  const { year, month, day } = civilDateOf(ordinal);
  if (Math.abs(cycles * 400) >= 2 ** 31) throw osError("EOVERFLOW");
  return {
    year: year + cycles * 400,
    month,
    day,
    hour: Math.floor(clock / 3600),
    minute: Math.floor(clock / 60) % 60,
    second: clock % 60,
    weekday: weekdayOf(ordinal),
    yearDay: ordinal - ordinalOf(year, 1, 1) + 1,
    daylight: +isDaylight,
    zoneName: name,
    offset,
  };
}

function localTime(value: Value): BrokenDownTime {
  const timestamp = toTimestamp(value);
  return breakDown(timestamp, localZone(timestamp));
}

function toStructTime(time: BrokenDownTime): Value {
  const { year, month, day, hour, minute, second, weekday, yearDay, daylight } = time;
  return structTime.make([
    year,
    month,
    day,
    hour,
    minute,
    second,
    weekday,
    yearDay,
    daylight,
    time.zoneName ?? None,
    time.offset ?? None,
  ]);
}

function fromTuple(value: Value, functionName: string): BrokenDownTime {
  if (!(value instanceof PyTuple)) throw typeError("Tuple or struct_time argument required");
  if (value.items.length !== 9) throw typeError(`${functionName}(): illegal time tuple argument`);
  const [year, month, day, hour, minute, second, weekday, yearDay, daylight] = value.items.map((item) =>
    CONVERTERS.int(item, functionName),
  );
  if (year < -(2 ** 31) + 1900) throw overflowError("year out of range");
  const [zone, offset] = value.type === structTime.type ? (value as PyStructSequence).fields.slice(9) : [];
  const zoneName = isStr(zone) ? textValue(zone) : daylight < 0 ? "" : seasons[+(daylight > 0)].name;
  return {
    year,
    month,
    day,
    hour,
    minute,
    second,
    weekday,
    yearDay,
    daylight,
    zoneName,
    offset: typeof offset === "number" ? offset : 0,
  };
}

/** For formatting, a zero stands for the first month or day. */
function checked(time: BrokenDownTime): BrokenDownTime {
  const check = (name: string, value: number, most: number): void => {
    if (value < 0 || value > most) throw valueError(`${name} out of range`);
  };
  check("month", time.month, 12);
  check("day of month", time.day, 31);
  check("hour", time.hour, 23);
  check("minute", time.minute, 59);
  check("seconds", time.second, 61);
  if ((time.weekday + 1) % 7 < 0) throw valueError("day of week out of range");
  check("day of year", time.yearDay, 366);
  return {
    ...time,
    month: time.month || 1,
    day: time.day || 1,
    yearDay: time.yearDay || 1,
    weekday: ((time.weekday % 7) + 7) % 7,
  };
}

/** Fields out of their range carry over. `daylight` chooses between the two readings of a repeated hour. */
function mktime({ year, month, day, hour, minute, second, daylight }: BrokenDownTime): number {
  const months = year * 12 + month - 1;
  const cycles = Math.floor((months - 12) / 4800);
  const within = months - cycles * 4800;
  const days =
    ordinalOf(Math.floor(within / 12), (within % 12) + 1, 1) +
    cycles * DAYS_PER_400_YEARS +
    day -
    1 -
    EPOCH_ORDINAL;
  const local = days * SECONDS_PER_DAY + hour * 3600 + minute * 60 + second;
  const nearby = [-SECONDS_PER_DAY, SECONDS_PER_DAY, -HALF_YEAR, HALF_YEAR].map((distance) =>
    localZone(local + distance),
  );
  const asked = daylight < 0 ? nearby : nearby.filter((period) => period.isDaylight === daylight > 0);
  return (
    local -
    (asked.find(({ offset }) => localZone(local - offset).offset === offset) ?? asked[0] ?? nearby[0]).offset
  );
}

function format(pattern: string, time: BrokenDownTime): Value {
  return str(strftime(pattern, time, () => mktime(time)));
}

function tzset(m: ModuleBuilder): void {
  forgetLocalZone();
  const january = Date.UTC(new Date().getUTCFullYear()) / 1000;
  const [first, second] = [localZone(january), localZone(january + HALF_YEAR)];
  seasons = first.offset > second.offset ? [second, first] : [first, second];
  const [standard, summer] = seasons;
  m.attributes({
    timezone: 0 - standard.offset,
    altzone: 0 - summer.offset,
    daylight: +(standard.offset !== summer.offset),
    tzname: new PyTuple([standard.name, summer.name]),
  });
}

defineModule("time", "Clocks, and conversions between timestamps, calendar fields and text.", (m) => {
  defineClocks(m);
  tzset(m);
  m.types(structTime.type);
  m.attribute("_STRUCT_TM_ITEMS", 11);
  m.function("tzset()", "Read the TZ environment variable again.", () => tzset(m));
  m.function("gmtime(seconds=None, /)", "A timestamp, or now, as fields in UTC.", (seconds) =>
    toStructTime(breakDown(toTimestamp(seconds), GMT)),
  );
  m.function("localtime(seconds=None, /)", "A timestamp, or now, as fields in local time.", (seconds) =>
    toStructTime(localTime(seconds)),
  );
  m.function(
    "mktime(fields, /)",
    "The timestamp of fields in local time.",
    (fields) => new PyFloat(mktime(fromTuple(fields, "mktime"))),
  );
  m.function("ctime(seconds=None, /)", "A timestamp, or now, as text in local time.", (seconds) =>
    format("%c", localTime(seconds)),
  );
  m.function("asctime(fields=?, /)", "Fields, or the local time now, as text.", (fields) =>
    format("%c", fields === undefined ? localTime(None) : checked(fromTuple(fields, "asctime"))),
  );
  m.function(
    "strftime(format: str, fields=?, /)",
    "Fields, or the local time now, in a format.",
    (pattern, fields) => {
      if (pattern.includes("\0")) throw valueError("embedded null character");
      return format(pattern, fields === undefined ? localTime(None) : checked(fromTuple(fields, "strftime")));
    },
  );
  m.function("strptime(*args)", "Read fields from text in a format.", (args) =>
    callMethod(hooks.importModule("_strptime"), "_strptime_time", args),
  );
});
