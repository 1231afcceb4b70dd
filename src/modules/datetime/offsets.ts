// Asking a tzinfo about a moment, and checking what it answers.

import { typeError, valueError } from "../../core/errors.ts";
import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { isStr, type Str } from "../../core/str.ts";
import { typeName } from "../../core/type-of.ts";
import { callMethod } from "../../protocols/attribute.ts";
import { reprText } from "../../protocols/text.ts";
import { SECONDS_PER_DAY } from "./calendar.ts";
import { type Clock, PyDateTime, PyDelta, PyTimeZone, UTC } from "./objects.ts";

const OFFSET_RANGE =
  "offset must be a timedelta strictly between -timedelta(hours=24) and timedelta(hours=24)";

function isWithinADay(offset: PyDelta): boolean {
  return (
    offset.days === 0 || (offset.days === -1 && offset.wholeSeconds + offset.microseconds > -SECONDS_PER_DAY)
  );
}

export function newTimeZone(offset: PyDelta, name: Str | undefined): PyTimeZone {
  if (name === undefined && offset.wholeSeconds === 0 && offset.microseconds === 0) return UTC;
  if (!isWithinADay(offset)) throw valueError(`${OFFSET_RANGE}, not ${reprText(offset)}.`);
  return new PyTimeZone(offset, name);
}

/** A time has no date to tell its tzinfo about, so it passes None. */
function subjectOf(clock: Clock): Value {
  return clock instanceof PyDateTime ? clock : None;
}

function askForOffset(clock: Clock, method: "utcoffset" | "dst"): PyDelta | undefined {
  const offset = clock.tzinfo === None ? None : callMethod(clock.tzinfo, method, [subjectOf(clock)]);
  if (offset === None) return undefined;
  if (!(offset instanceof PyDelta))
    throw typeError(`tzinfo.${method}() must return None or timedelta, not '${typeName(offset)}'`);
  if (!isWithinADay(offset)) throw valueError(`${OFFSET_RANGE}.`);
  return offset;
}

export function utcOffsetOf(clock: Clock): PyDelta | undefined {
  return clock.tzinfo instanceof PyTimeZone ? clock.tzinfo.offset : askForOffset(clock, "utcoffset");
}

export function daylightSavingOf(clock: Clock): PyDelta | undefined {
  return askForOffset(clock, "dst");
}

export function zoneNameOf(clock: Clock): Str | undefined {
  const name = clock.tzinfo === None ? None : callMethod(clock.tzinfo, "tzname", [subjectOf(clock)]);
  if (name === None) return undefined;
  if (!isStr(name)) throw typeError(`tzinfo.tzname() must return None or a string, not '${typeName(name)}'`);
  return name;
}
