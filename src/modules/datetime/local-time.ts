// Timestamps, and the machine's own time zone with its repeated and its skipped hours (PEP 495).
// All times here are whole seconds from the start of day 0, as `wallSeconds` counts them.

import { overflowError, valueError } from "../../core/errors.ts";
import { PyFloat } from "../../core/float.ts";
import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import type { PyType } from "../../core/type.ts";
import { callMethod } from "../../protocols/attribute.ts";
import { toIndex } from "../../protocols/convert.ts";
import { roundHalfEven } from "../../types/float/digits.ts";
import { osError } from "../os/errno.ts";
import { wallClock } from "../time/clocks.ts";
import { localZone } from "../time/zone.ts";
import {
  civilDateOf,
  EPOCH_SECONDS,
  MAX_ORDINAL,
  MICROSECONDS_PER_SECOND,
  SECONDS_PER_DAY,
} from "./calendar.ts";
import { checkDate, checkTzInfo, dateTimeAt, newDelta, type PyTimeZone } from "./objects.ts";
import { newTimeZone } from "./offsets.ts";

/** No clock has ever been moved by more than this. */
const LONGEST_FOLD = SECONDS_PER_DAY;
const TIME_T_LIMIT = 9.223372036854776e18;
/** Beyond this the year does not fit a C int. */
const C_YEAR_LIMIT = 6.7768e16;

/** What local clocks read at a UTC time. */
export function toLocal(utc: number): number {
  const local = utc + localZone(utc - EPOCH_SECONDS).offset;
  const ordinal = Math.floor(local / SECONDS_PER_DAY);
  if (ordinal < 1 || ordinal > MAX_ORDINAL) checkDate(civilDateOf(ordinal));
  return local;
}

export function localTimeZone(utc: number): PyTimeZone {
  const { offset, name } = localZone(utc - EPOCH_SECONDS);
  return newTimeZone(newDelta(offset, 0), name);
}

/** The UTC time at which local clocks read `local`. `fold` picks a side of a repeated or a skipped hour. */
export function fromLocal(local: number, fold: number): number {
  const offsetAt = (utc: number): number => toLocal(utc) - utc;
  const first = local - offsetAt(local);
  const firstFits = toLocal(first) === local;
  const nearby = fold ? first + LONGEST_FOLD : first - LONGEST_FOLD;
  const second = local - offsetAt(firstFits ? nearby : first);
  if (toLocal(second) === local) return second;
  if (firstFits) return first;
  return fold ? Math.min(first, second) : Math.max(first, second);
}

function foldAt(utc: number, local: number): number {
  const change = local - toLocal(utc - LONGEST_FOLD) - LONGEST_FOLD;
  return change < 0 && toLocal(utc + change) === local ? 1 : 0;
}

/** A POSIX timestamp as a time and its microsecond, rounded by `round`. */
export function splitTimestamp(timestamp: Value, round = roundHalfEven): [utc: number, microsecond: number] {
  const x = timestamp instanceof PyFloat ? timestamp.value : Number(toIndex(timestamp));
  if (Number.isNaN(x)) throw valueError("Invalid value NaN (not a number)");
  if (Math.abs(x) >= TIME_T_LIMIT) throw overflowError("timestamp out of range for platform time_t");
  if (Math.abs(x) >= C_YEAR_LIMIT) throw osError("EOVERFLOW");
  const microseconds = round((x - Math.trunc(x)) * MICROSECONDS_PER_SECOND);
  const carried = Math.floor(microseconds / MICROSECONDS_PER_SECOND);
  return [Math.trunc(x) + carried + EPOCH_SECONDS, (microseconds - carried * MICROSECONDS_PER_SECOND) | 0];
}

export function currentTimestamp(): Value {
  return new PyFloat(wallClock());
}

/** Local time when `zone` is None. */
export function dateTimeFromTimestamp(type: PyType, timestamp: Value, zone: Value): Value {
  checkTzInfo(zone);
  const [utc, microsecond] = splitTimestamp(timestamp);
  if (zone !== None) return callMethod(zone, "fromutc", [dateTimeAt(type, utc, microsecond, zone)]);
  const local = toLocal(utc);
  return dateTimeAt(type, local, microsecond, None, foldAt(utc, local));
}
