// The proleptic Gregorian calendar. A day's ordinal counts from 1 January of the year 1, which is day 1.

export const MIN_YEAR = 1;
export const MAX_YEAR = 9999;
export const MAX_ORDINAL = 3_652_059;
export const SECONDS_PER_DAY = 86_400;
export const MICROSECONDS_PER_SECOND = 1_000_000;
/** 1 January 1970, in seconds since the start of day 0. */
export const EPOCH_SECONDS = 719_163 * SECONDS_PER_DAY;

const DAYS_BEFORE_MONTH = [0, 0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365];
const THURSDAY = 3;

export interface CivilDate {
  readonly year: number;
  readonly month: number;
  readonly day: number;
}

function isLeap(year: number): boolean {
  return (year & 3) === 0 && ((year | 0) % 100 !== 0 || (year & 15) === 0);
}

export function daysBeforeMonth(year: number, month: number): number {
  return DAYS_BEFORE_MONTH[month] + (month > 2 && isLeap(year) ? 1 : 0);
}

export function daysInMonth(year: number, month: number): number {
  return daysBeforeMonth(year, month + 1) - daysBeforeMonth(year, month);
}

function daysBeforeYear(year: number): number {
  const past = year - 1;
  const centuries = Math.floor(past / 100);
  return past * 365 + (past >> 2) - centuries + (centuries >> 2);
}

export function ordinalOf(year: number, month: number, day: number): number {
  return daysBeforeYear(year) + daysBeforeMonth(year, month) + day;
}

export function civilDateOf(ordinal: number): CivilDate {
  // Both estimates are right or one short.
  let year = Math.floor((ordinal - 2) / 365.2425) + 1;
  let dayOfYear = (ordinal - daysBeforeYear(year)) | 0;
  if (dayOfYear > daysBeforeMonth(year, 13)) dayOfYear -= daysBeforeMonth(year++, 13);
  let month = (dayOfYear >> 5) + 1;
  if (daysBeforeMonth(year, month + 1) < dayOfYear) month++;
  return { year: year | 0, month, day: dayOfYear - daysBeforeMonth(year, month) };
}

/** Monday is 0. */
export function weekdayOf(ordinal: number): number {
  return ((ordinal + 6) | 0) % 7;
}

/** The Monday that starts week 1 of an ISO year, which is the week that has 4 January. */
export function firstIsoMonday(year: number): number {
  const fourth = ordinalOf(year, 1, 4);
  return fourth - weekdayOf(fourth);
}

export function isoWeeksIn(year: number): number {
  return (firstIsoMonday(year + 1) - firstIsoMonday(year)) / 7;
}

/** The ISO year, week and weekday. A week belongs to the year that has its Thursday. */
export function isoCalendarOf(ordinal: number): [number, number, number] {
  const weekday = weekdayOf(ordinal);
  const { year } = civilDateOf(ordinal - weekday + THURSDAY);
  return [year, (ordinal - weekday - firstIsoMonday(year)) / 7 + 1, weekday + 1];
}
