// ISO 8601 text for dates, times and offsets, both ways.

import { valueError } from "../../core/errors.ts";
import { None } from "../../core/singletons.ts";
import { unitAt, unitsOf } from "../../unicode/text.ts";
import { type CivilDate, civilDateOf, firstIsoMonday, isoWeeksIn, MAX_YEAR, MIN_YEAR } from "./calendar.ts";
import { type Clock, MIDNIGHT, newDelta, type PyDelta, secondOfDay } from "./objects.ts";
import { newTimeZone } from "./offsets.ts";

const WEEK_DATE = /^(\d{4})(-?)W(\d\d)(?:\2(\d))?$/;
const FRACTION = /^[.,]\d+$/;
const ZONE_START = /[Z+-]/;
const ZERO = 48;
const HYPHEN = 45;
const WEEK_MARK = 87;

/** How much of "HH:MM:SS.ffffff" each `timespec` keeps. */
const TIMESPEC_LENGTHS = new Map([
  ["hours", 2],
  ["minutes", 5],
  ["seconds", 8],
  ["milliseconds", 12],
  ["microseconds", 15],
]);

function twoDigits(n: number): string {
  return n < 10 ? `0${n}` : `${n}`;
}

export function sixDigits(n: number): string {
  return `${n}`.padStart(6, "0");
}

export function dateText({ year, month, day }: CivilDate): string {
  return `${year < 1000 ? `${year}`.padStart(4, "0") : year}-${twoDigits(month)}-${twoDigits(day)}`;
}

/** "HH:MM:SS", with a fraction if there is one. */
export function clockText(seconds: number, microseconds: number): string {
  const whole = `${twoDigits((seconds / 3600) | 0)}:${twoDigits(((seconds / 60) | 0) % 60)}:${twoDigits(seconds % 60)}`;
  return microseconds === 0 ? whole : `${whole}.${sixDigits(microseconds)}`;
}

export function timeText(clock: Clock, timespec: string): string {
  if (timespec === "auto") return clockText(secondOfDay(clock), clock.microsecond);
  const length = TIMESPEC_LENGTHS.get(timespec);
  if (length === undefined) throw valueError("Unknown timespec value");
  return `${clockText(secondOfDay(clock), 0)}.${sixDigits(clock.microsecond)}`.slice(0, length);
}

/** "+HH:MM", with seconds if there are any. Empty for no offset. */
export function offsetText(offset: PyDelta | undefined): string {
  if (offset === undefined) return "";
  const { seconds, microseconds } =
    offset.days < 0 ? newDelta(-offset.wholeSeconds, -offset.microseconds) : offset;
  const text = clockText(seconds, microseconds);
  return (offset.days < 0 ? "-" : "+") + (seconds % 60 === 0 && microseconds === 0 ? text.slice(0, 5) : text);
}

/** The date of an ISO year, week and weekday, or else what is wrong with them. */
export function weekDate(year: number, week: number, weekday: number): CivilDate | string {
  if (year < MIN_YEAR || year > MAX_YEAR) return `Year is out of range: ${year}`;
  if (week < 1 || week > isoWeeksIn(year)) return `Invalid week: ${week}`;
  if (weekday < 1 || weekday > 7) return `Invalid day: ${weekday} (range is [1, 7])`;
  return civilDateOf(firstIsoMonday(year) + 7 * (week - 1) + weekday - 1);
}

// The parsers give undefined for malformed text, and leave the ranges of the fields unchecked.

/** The number that `count` digits at `start` spell, or NaN. */
function digitsAt(text: string, start: number, count: number): number {
  let value = 0;
  for (let i = start; i < start + count; i++) {
    const digit = unitAt(text, i) - ZERO;
    if (!(digit >= 0 && digit <= 9)) return Number.NaN;
    value = value * 10 + digit;
  }
  return value;
}

export function parseDate(text: string): CivilDate | undefined {
  if (text.length < 7) return undefined;
  const gap = unitAt(text, 4) === HYPHEN ? 1 : 0;
  if (unitAt(text, 4 + gap) === WEEK_MARK) {
    const week = WEEK_DATE.exec(text);
    const date = week && weekDate(Number(week[1]), Number(week[3]), Number(week[4] ?? 1));
    return date === null || typeof date === "string" ? undefined : date;
  }
  const year = digitsAt(text, 0, 4);
  const month = digitsAt(text, 4 + gap, 2);
  const day = digitsAt(text, 6 + 2 * gap, 2);
  const isWellFormed =
    text.length === 8 + 2 * gap && (gap === 0 || unitAt(text, 7) === HYPHEN) && year + month + day >= 0;
  return isWellFormed ? { year: year | 0, month: month | 0, day: day | 0 } : undefined;
}

/** HH[:MM[:SS]][.fraction], with both colons or with neither. */
function parseReading(text: string, tzinfo: Clock["tzinfo"]): Clock | undefined {
  const gap = text[2] === ":" ? 1 : 0;
  const fields = [0, 0, 0];
  let end = 0;
  for (let i = 0; i < fields.length; i++) {
    if (i > 0 && (end === text.length || text[end] === "." || text[end] === ",")) break;
    if (i > 0 && gap === 1 && text[end++] !== ":") return undefined;
    const field = digitsAt(text, end, 2);
    if (Number.isNaN(field)) return undefined;
    fields[i] = field | 0;
    end += 2;
  }
  if (end < text.length && !FRACTION.test(text.slice(end))) return undefined;
  const microsecond = end === text.length ? 0 : digitsAt(text.padEnd(end + 7, "0"), end + 1, 6) | 0;
  return { hour: fields[0], minute: fields[1], second: fields[2], microsecond, tzinfo, fold: 0 };
}

export function parseClock(text: string): Clock | undefined {
  const zoneStart = text.search(ZONE_START);
  if (zoneStart < 0) return parseReading(text, None);
  const zone = text.slice(zoneStart);
  const offset = zone[0] === "Z" ? (zone === "Z" ? MIDNIGHT : undefined) : parseReading(zone.slice(1), None);
  if (offset === undefined) return undefined;
  const sign = zone[0] === "-" ? -1 : 1;
  return parseReading(
    text.slice(0, zoneStart),
    newTimeZone(newDelta(sign * secondOfDay(offset), sign * offset.microsecond), undefined),
  );
}

/** Any character may separate the date from the time, even a digit, so a week date's end takes a guess. */
function dateLength(text: string): number {
  if (text[4] === "W") {
    const digits = text.slice(7).search(/\D|$/);
    return 7 + (digits % 2 === 0 && digits > 0 ? 1 : Number(digits === 1));
  }
  if (text[4] !== "-") return 8;
  return text[5] === "W" && (text[8] !== "-" || /\d/.test(text.charAt(10))) ? 8 : 10;
}

export function parseDateTime(text: string): [CivilDate, Clock] | undefined {
  const length = dateLength(text);
  const date = parseDate(text.slice(0, length));
  const clock =
    text.length <= length ? MIDNIGHT : parseClock(text.slice(length + unitsOf(text.charCodeAt(length))));
  return date && clock && [date, clock];
}
