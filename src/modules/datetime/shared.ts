// What date, time and datetime do alike: strftime, pickled state, hashing and the clock's fields.

import { PyBytes } from "../../core/bytes.ts";
import { typeError, valueError } from "../../core/errors.ts";
import { hashOf, hashRegister, hashResult } from "../../core/hash.ts";
import { hooks } from "../../core/hooks.ts";
import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { isStr, str, textValue } from "../../core/str.ts";
import { PyTuple } from "../../core/tuple.ts";
import { callMethod } from "../../protocols/attribute.ts";
import { reprText, toStr } from "../../protocols/text.ts";
import { latin1Bytes } from "../../types/bytes/raw.ts";
import { CONVERTERS } from "../../types/define/converters.ts";
import type { TypeBuilder } from "../../types/define/type.ts";
import { hashBytes } from "../../types/str/hash.ts";
import { hasLoneSurrogates, isLatin1 } from "../../unicode/text.ts";
import { structTime } from "../time/time.ts";
import { type CivilDate, daysBeforeMonth, ordinalOf, weekdayOf } from "./calendar.ts";
import { offsetText, sixDigits } from "./iso-format.ts";
import { type Clock, type PyDate, type PyDateTime, PyDelta, type PyTime, PyTzInfo } from "./objects.ts";
import { daylightSavingOf, utcOffsetOf, zoneNameOf } from "./offsets.ts";

/** From pickle protocol 4 on, this bit of the month or the hour carries the fold. */
export const FOLD_BIT = 0x80;
export const FIRST_PROTOCOL_WITH_FOLD = 4;

export function timeTupleOf(
  { year, month, day }: CivilDate,
  { hour, minute, second }: Clock,
  isDaylight: number,
): Value {
  const fields = [
    year,
    month,
    day,
    hour,
    minute,
    second,
    weekdayOf(ordinalOf(year, month, day)),
    daysBeforeMonth(year, month) + day,
    isDaylight,
  ];
  return structTime.make([...fields, None, None]);
}

/** Fills in the directives that `time.strftime` cannot know about, then lets it do the rest. */
export function strftime(format: string, clock: Clock, timeTuple: Value): Value {
  let prepared = "";
  let copied = 0;
  for (let at = format.indexOf("%"); at >= 0; at = format.indexOf("%", at + 2)) {
    const code = format.startsWith(":z", at + 1) ? ":z" : format.charAt(at + 1);
    const text = ownDirective(code, clock);
    if (text === undefined) continue;
    prepared += format.slice(copied, at) + text;
    copied = at + 1 + code.length;
  }
  return callMethod(hooks.importModule("time"), "strftime", [
    str(prepared + format.slice(copied)),
    timeTuple,
  ]);
}

/** What a directive stands for, if it is one that a time tuple cannot answer. */
function ownDirective(code: string, clock: Clock): string | undefined {
  if (code === "f") return sixDigits(clock.microsecond);
  if (code === ":z") return offsetText(utcOffsetOf(clock));
  if (code === "z") return offsetText(utcOffsetOf(clock)).replaceAll(":", "");
  if (code !== "Z") return undefined;
  const escaped = callMethod(zoneNameOf(clock) ?? "", "replace", ["%", "%%"]);
  if (!isStr(escaped)) throw typeError("tzname.replace() did not return a string");
  // The C library takes the name as UTF-8, so this raises for a name that has none.
  if (hasLoneSurrogates(textValue(escaped))) callMethod(escaped, "encode");
  return textValue(escaped);
}

export function addFormatMethod<Self extends Value>(t: TypeBuilder<Self>): void {
  t.method("__format__(format: str, /)", "strftime, or str for an empty format.", (self, format) =>
    format === "" ? toStr(self) : callMethod(self, "strftime", [str(format)]),
  );
}

export function addClockMembers<Self extends PyTime | PyDateTime>(t: TypeBuilder<Self>): void {
  t.getset("hour", (self) => self.hour);
  t.getset("minute", (self) => self.minute);
  t.getset("second", (self) => self.second);
  t.getset("microsecond", (self) => self.microsecond);
  t.getset("tzinfo", (self) => self.tzinfo);
  t.getset("fold", (self) => self.fold);
  t.method("utcoffset()", "How far this is ahead of UTC, or None.", utcOffsetOf);
  t.method("dst()", "How much of the offset is daylight saving, or None.", daylightSavingOf);
  t.method("tzname()", "The name of the zone, or None.", zoneNameOf);
}

/** The constructor's arguments from the hour on, without final zeros. */
export function clockArguments({ hour, minute, second, microsecond }: Clock): string {
  return [hour, minute, second, microsecond].slice(0, microsecond ? 4 : second ? 3 : 2).join(", ");
}

export function zoneArgument({ tzinfo }: Clock): string {
  return tzinfo === None ? "" : `, tzinfo=${reprText(tzinfo)}`;
}

/** A required field of a constructor whose first argument may instead be a pickled state. */
export function requiredField(value: Value | undefined, name: string, position: number): number {
  if (value === undefined) throw typeError(`function missing required argument '${name}' (pos ${position})`);
  return CONVERTERS.int(value, name);
}

export function parseIsoText<T>(value: Value, parse: (text: string) => T | undefined): T {
  if (!isStr(value)) throw typeError("fromisoformat: argument must be str");
  const parsed = parse(textValue(value));
  if (parsed === undefined) throw valueError(`Invalid isoformat string: ${reprText(value)}`);
  return parsed;
}

/** Something naive hashes as the bytes of its state, and something aware as its distance from a fixed moment. */
export function hashOnce<T extends PyDateTime | PyTime>(
  self: T,
  keyOf: (self: T) => number[] | PyDelta,
): number {
  if (self.hash === undefined) {
    const key = keyOf(self);
    const low = key instanceof PyDelta ? hashOf(key) : hashState(key);
    self.hash = [hashRegister.high, low];
  }
  return hashResult(self.hash[0], self.hash[1]);
}

export function hashState(state: number[]): number {
  return hashBytes(stateBytes(state));
}

export function dateState({ year, month, day }: CivilDate): number[] {
  return [year >> 8, year & 0xff, month, day];
}

export function clockState({ hour, minute, second, microsecond }: Clock): number[] {
  return [hour, minute, second, microsecond >> 16, (microsecond >> 8) & 0xff, microsecond & 0xff];
}

function stateBytes(state: number[]): Uint8Array {
  const bytes = new Uint8Array(state.length);
  for (let i = 0; i < state.length; i++) bytes[i] = state[i];
  return bytes;
}

export function reduction(self: PyDate | PyTime, state: number[], tzinfo: Value): Value {
  const bytes = new PyBytes(stateBytes(state));
  return new PyTuple([self.type, new PyTuple(tzinfo === None ? [bytes] : [bytes, tzinfo])]);
}

/** The bytes of `value`, if it has the size of a state. A pickle from Python 2 holds them as Latin-1 text. */
export function pickledState(value: Value | undefined, size: number, kind: string): Uint8Array | undefined {
  if (typeof value === "number") return undefined;
  if (value instanceof PyBytes) return value.bytes.length === size ? value.bytes : undefined;
  if (!isStr(value) || value.length !== size) return undefined;
  if (isLatin1(textValue(value))) return latin1Bytes(textValue(value));
  throw valueError(
    `Failed to encode latin1 string when unpickling a ${kind} object. pickle.load(data, encoding='latin1') is assumed.`,
  );
}

/** Undefined if the month shows that this is no state. */
export function dateFromState(state: Uint8Array): CivilDate | undefined {
  const month = state[2] & ~FOLD_BIT;
  return month >= 1 && month <= 12 ? { year: state[0] * 256 + state[1], month, day: state[3] } : undefined;
}

/** The clock is the last six bytes. `foldByte` is where the fold's bit lies. */
export function clockFromState(state: Uint8Array, foldByte: number, tzinfo: Value = None): Clock {
  if (tzinfo !== None && !(tzinfo instanceof PyTzInfo)) throw typeError("bad tzinfo state arg");
  const [hour, minute, second, high, middle, low] = state.slice(-6);
  return {
    hour: hour & ~FOLD_BIT,
    minute,
    second,
    microsecond: (high << 16) | (middle << 8) | low,
    tzinfo,
    fold: state[foldByte] >> 7,
  };
}
