// The layouts of datetime's types, and the checked ways to make them (Include/datetime.h).

import { overflowError, typeError, valueError } from "../../core/errors.ts";
import { instantiate } from "../../core/instantiate.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import type { Str } from "../../core/str.ts";
import { type PyType, staticType, TypeFlag } from "../../core/type.ts";
import { typeName } from "../../core/type-of.ts";
import { call } from "../../protocols/call.ts";
import {
  type CivilDate,
  civilDateOf,
  daysInMonth,
  MAX_ORDINAL,
  MAX_YEAR,
  MICROSECONDS_PER_SECOND,
  MIN_YEAR,
  ordinalOf,
  SECONDS_PER_DAY,
} from "./calendar.ts";

export const MAX_DAYS = 999_999_999;

/** Only `days` is ever negative, and the other two are less than the next unit. */
export class PyDelta extends PyObject {
  constructor(
    readonly days: number,
    readonly seconds: number,
    readonly microseconds: number,
  ) {
    super();
  }

  get wholeSeconds(): number {
    return this.days * SECONDS_PER_DAY + this.seconds;
  }
}

export class PyTzInfo extends PyObject {}

export class PyTimeZone extends PyTzInfo {
  constructor(
    readonly offset: PyDelta,
    readonly name: Str | undefined,
  ) {
    super();
  }
}

export class PyDate extends PyObject {
  constructor(
    readonly year: number,
    readonly month: number,
    readonly day: number,
  ) {
    super();
  }

  get ordinal(): number {
    return ordinalOf(this.year, this.month, this.day);
  }
}

/** The part that a time and a datetime have in common. */
export interface Clock {
  readonly hour: number;
  readonly minute: number;
  readonly second: number;
  readonly microsecond: number;
  /** A tzinfo or None. */
  readonly tzinfo: Value;
  /** 1 for the second of two moments that read the same because clocks went back. */
  readonly fold: number;
}

export const MIDNIGHT: Clock = { hour: 0, minute: 0, second: 0, microsecond: 0, tzinfo: None, fold: 0 };

export class PyTime extends PyObject implements Clock {
  hash: PyDateTime["hash"] = undefined;
  readonly hour: number;
  readonly minute: number;
  readonly second: number;
  readonly microsecond: number;
  readonly tzinfo: Value;
  readonly fold: number;

  constructor(clock: Clock) {
    super();
    this.hour = clock.hour;
    this.minute = clock.minute;
    this.second = clock.second;
    this.microsecond = clock.microsecond;
    this.tzinfo = clock.tzinfo;
    this.fold = clock.fold;
  }
}

export class PyDateTime extends PyDate implements Clock {
  /** Both halves of the hash, once it has been asked for. */
  hash: [high: number, low: number] | undefined = undefined;

  readonly hour: number;
  readonly minute: number;
  readonly second: number;
  readonly microsecond: number;
  readonly tzinfo: Value;
  readonly fold: number;

  constructor(date: CivilDate, clock: Clock) {
    super(date.year, date.month, date.day);
    this.hour = clock.hour;
    this.minute = clock.minute;
    this.second = clock.second;
    this.microsecond = clock.microsecond;
    this.tzinfo = clock.tzinfo;
    this.fold = clock.fold;
  }
}

const flags = TypeFlag.BASETYPE;
export const deltaType = staticType("datetime.timedelta", PyDelta, { flags, basicsize: 40 });
export const dateType = staticType("datetime.date", PyDate, { flags, basicsize: 32 });
export const datetimeType = staticType("datetime.datetime", PyDateTime, {
  base: dateType,
  flags,
  basicsize: 48,
});
export const timeType = staticType("datetime.time", PyTime, { flags, basicsize: 40 });
export const tzinfoType = staticType("datetime.tzinfo", PyTzInfo, { flags });
export const timezoneType = staticType("datetime.timezone", PyTimeZone, { base: tzinfoType, basicsize: 32 });

export const UTC = new PyTimeZone(new PyDelta(0, 0, 0), undefined);

/** Either argument may be negative, or larger than its unit. */
export function newDelta(seconds: number, microseconds: number): PyDelta {
  const carried = Math.floor(microseconds / MICROSECONDS_PER_SECOND);
  const days = Math.floor((seconds + carried) / SECONDS_PER_DAY);
  if (Math.abs(days) > MAX_DAYS) {
    if ((days | 0) !== days) throw overflowError("Python int too large to convert to C int");
    throw overflowError(`days=${days}; must have magnitude <= ${MAX_DAYS}`);
  }
  return new PyDelta(
    days | 0,
    (seconds + carried - days * SECONDS_PER_DAY) | 0,
    (microseconds - carried * MICROSECONDS_PER_SECOND) | 0,
  );
}

export function checkDate({ year, month, day }: CivilDate): void {
  if (year < MIN_YEAR || year > MAX_YEAR) throw valueError(`year ${year} is out of range`);
  if (month < 1 || month > 12) throw valueError("month must be in 1..12");
  if (day < 1 || (day > 28 && day > daysInMonth(year, month)))
    throw valueError("day is out of range for month");
}

export function checkTzInfo(tzinfo: Value): void {
  if (tzinfo === None || tzinfo instanceof PyTzInfo) return;
  throw typeError(`tzinfo argument must be None or of a tzinfo subclass, not type '${typeName(tzinfo)}'`);
}

function checkClock({ hour, minute, second, microsecond, tzinfo, fold }: Clock): void {
  if (hour < 0 || hour > 23) throw valueError("hour must be in 0..23");
  if (minute < 0 || minute > 59) throw valueError("minute must be in 0..59");
  if (second < 0 || second > 59) throw valueError("second must be in 0..59");
  if (microsecond < 0 || microsecond > 999_999) throw valueError("microsecond must be in 0..999999");
  if (fold !== 0 && fold !== 1) throw valueError("fold must be either 0 or 1");
  checkTzInfo(tzinfo);
}

export function allocateDate(type: PyType, date: CivilDate): PyDate {
  checkDate(date);
  return type === dateType
    ? new PyDate(date.year, date.month, date.day)
    : instantiate(type, PyDate, date.year, date.month, date.day);
}

export function allocateTime(type: PyType, clock: Clock): PyTime {
  checkClock(clock);
  return instantiate(type, PyTime, clock);
}

export function allocateDateTime(type: PyType, date: CivilDate, clock: Clock): PyDateTime {
  checkDate(date);
  checkClock(clock);
  return type === datetimeType ? new PyDateTime(date, clock) : instantiate(type, PyDateTime, date, clock);
}

// Arithmetic and the other constructors go through a subclass's own `__new__`.

export function constructDate(type: PyType, date: CivilDate): Value {
  return type === dateType ? allocateDate(type, date) : call(type, [date.year, date.month, date.day]);
}

export function constructTime(type: PyType, clock: Clock): Value {
  return type === timeType ? allocateTime(type, clock) : callWithClock(type, [], clock);
}

export function constructDateTime(type: PyType, date: CivilDate, clock: Clock): Value {
  return type === datetimeType
    ? allocateDateTime(type, date, clock)
    : callWithClock(type, [date.year, date.month, date.day], clock);
}

function callWithClock(type: PyType, first: Value[], clock: Clock): Value {
  const args = [...first, clock.hour, clock.minute, clock.second, clock.microsecond, clock.tzinfo];
  return clock.fold === 0 ? call(type, args) : call(type, [...args, clock.fold], ["fold"]);
}

export function secondOfDay(clock: Clock): number {
  return clock.hour * 3600 + clock.minute * 60 + clock.second;
}

/** The whole seconds from the start of day 0 to what the datetime reads, whatever its zone. */
export function wallSeconds(datetime: PyDateTime): number {
  return datetime.ordinal * SECONDS_PER_DAY + secondOfDay(datetime);
}

/** The datetime with these `wallSeconds`. */
export function dateTimeAt(
  type: PyType,
  seconds: number,
  microsecond: number,
  tzinfo: Value,
  fold = 0,
): Value {
  const ordinal = Math.floor(seconds / SECONDS_PER_DAY);
  return constructDateTime(
    type,
    civilDateOf(ordinal),
    clockAt((seconds - ordinal * SECONDS_PER_DAY) | 0, microsecond, tzinfo, fold),
  );
}

function clockAt(seconds: number, microsecond: number, tzinfo: Value, fold: number): Clock {
  return {
    hour: (seconds / 3600) | 0,
    minute: ((seconds / 60) | 0) % 60,
    second: seconds % 60,
    microsecond,
    tzinfo,
    fold,
  };
}

export function addDays(date: PyDate, days: number): CivilDate {
  const day = date.day + days;
  if (day >= 1 && day <= 28) return { year: date.year, month: date.month, day: day | 0 };
  const ordinal = date.ordinal + days;
  if (ordinal < 1 || ordinal > MAX_ORDINAL) throw overflowError("date value out of range");
  return civilDateOf(ordinal);
}

/** `datetime + sign * delta`, in the zone `tzinfo`. */
export function shiftDateTime(
  datetime: PyDateTime,
  delta: PyDelta,
  sign: 1 | -1,
  tzinfo = datetime.tzinfo,
): Value {
  const microseconds = datetime.microsecond + sign * delta.microseconds;
  const carried = Math.floor(microseconds / MICROSECONDS_PER_SECOND);
  const seconds = secondOfDay(datetime) + sign * delta.seconds + carried;
  const days = Math.floor(seconds / SECONDS_PER_DAY);
  const clock = clockAt(
    (seconds - days * SECONDS_PER_DAY) | 0,
    (microseconds - carried * MICROSECONDS_PER_SECOND) | 0,
    tzinfo,
    0,
  );
  return constructDateTime(datetime.type, addDays(datetime, days + sign * delta.days), clock);
}

/** The same reading in another zone or fold. No subclass's `__new__` runs. */
export function withZone(datetime: PyDateTime, tzinfo: Value, fold: number): PyDateTime {
  const { hour, minute, second, microsecond } = datetime;
  return allocateDateTime(datetime.type, datetime, { hour, minute, second, microsecond, tzinfo, fold });
}
