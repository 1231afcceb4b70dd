// The abstract tzinfo type, and timezone, which is a fixed offset from UTC.

import { notImplementedError, typeError, valueError } from "../../core/errors.ts";
import { hashOf } from "../../core/hash.ts";
import { instantiate } from "../../core/instantiate.ts";
import type { Value } from "../../core/object.ts";
import { None, NotImplemented } from "../../core/singletons.ts";
import { CompareOp } from "../../core/slots.ts";
import { isStr, str } from "../../core/str.ts";
import { emptyTuple, PyTuple } from "../../core/tuple.ts";
import { typeName } from "../../core/type-of.ts";
import { callMethod, tryGetAttr } from "../../protocols/attribute.ts";
import { call0 } from "../../protocols/call.ts";
import { reprText } from "../../protocols/text.ts";
import { badArgument } from "../../types/define/converters.ts";
import { defineType } from "../../types/define/type.ts";
import { offsetText } from "./iso-format.ts";
import {
  newDelta,
  PyDateTime,
  PyDelta,
  PyTimeZone,
  PyTzInfo,
  shiftDateTime,
  timezoneType,
  tzinfoType,
  UTC,
} from "./objects.ts";
import { daylightSavingOf, newTimeZone, utcOffsetOf } from "./offsets.ts";
import { compareDeltas, subtractDeltas } from "./timedelta.ts";

const QUESTIONS = {
  tzname: "The name of the zone at a moment.",
  utcoffset: "How far local time is ahead of UTC at a moment.",
  dst: "How much of the offset is daylight saving at a moment.",
};
const FROM_UTC = "The local time for a datetime whose fields are UTC.";

defineType(tzinfoType, (t) => {
  t.doc("The base class of time zones.");
  t.slots({ tp_new: (type) => instantiate(type, PyTzInfo) });
  for (const [name, doc] of Object.entries(QUESTIONS)) {
    t.method(`${name}(dt, /)` as "f(dt)", doc, () => {
      throw notImplementedError(`a tzinfo subclass must implement ${name}()`);
    });
  }
  t.method("fromutc(dt, /)", FROM_UTC, (self, dt) => tzinfo_fromutc(ownDateTime(self, dt)));
  t.method("__reduce__()", "The state, for pickling.", (self) => {
    const getArguments = tryGetAttr(self, "__getinitargs__");
    return new PyTuple([
      self.type,
      getArguments === undefined ? emptyTuple : call0(getArguments),
      callMethod(self, "__getstate__"),
    ]);
  });
});

defineType(timezoneType, (t) => {
  t.doc("A time zone with a fixed offset from UTC.");
  t.slots({
    tp_repr: timezone_repr,
    tp_str: timezone_str,
    tp_hash: (self) => hashOf(self.offset),
    tp_richcompare: timezone_richcompare,
  });
  t.onNew("timezone(offset, name=?)", (_type, offset, name) => {
    if (!(offset instanceof PyDelta))
      throw badArgument("timezone() argument 1", "datetime.timedelta", offset);
    if (name !== undefined && !isStr(name)) throw badArgument("timezone() argument 2", "str", name);
    return newTimeZone(offset, name);
  });

  const answer = (name: keyof typeof QUESTIONS, reply: (self: PyTimeZone) => Value): void =>
    t.method(`${name}(dt, /)` as "f(dt)", QUESTIONS[name], (self, dt) => {
      if (dt === None || dt instanceof PyDateTime) return reply(self);
      throw typeError(`${name}(dt) argument must be a datetime instance or None, not ${typeName(dt)}`);
    });
  answer("tzname", timezone_str);
  answer("utcoffset", (self) => self.offset);
  answer("dst", () => None);
  t.method("fromutc(dt, /)", FROM_UTC, (self, dt) => shiftDateTime(ownDateTime(self, dt), self.offset, 1));
  t.method("__getinitargs__()", "The arguments that make a copy.", (self) => new PyTuple(argumentsOf(self)));

  const widest = 24 * 3600 - 60;
  t.attribute("utc", UTC);
  t.attribute("min", newTimeZone(newDelta(-widest, 0), undefined));
  t.attribute("max", newTimeZone(newDelta(widest, 0), undefined));
});

function ownDateTime(zone: PyTzInfo, dt: Value): PyDateTime {
  if (!(dt instanceof PyDateTime)) throw typeError("fromutc: argument must be a datetime");
  if (dt.tzinfo !== zone) throw valueError("fromutc: dt.tzinfo is not self");
  return dt;
}

/** Adds the standard offset, which is taken to be constant, then the daylight saving in force by then. */
function tzinfo_fromutc(dt: PyDateTime): Value {
  const offset = utcOffsetOf(dt);
  if (offset === undefined) throw valueError("fromutc: non-None utcoffset() result required");
  const saving = daylightSavingOf(dt);
  if (saving === undefined) throw valueError("fromutc: non-None dst() result required");
  const standard = shiftDateTime(dt, subtractDeltas(offset, saving), 1);
  const savingThen = standard instanceof PyDateTime ? daylightSavingOf(standard) : undefined;
  if (savingThen === undefined)
    throw valueError("fromutc: tz.dst() gave inconsistent results; cannot convert");
  return compareDeltas(savingThen, UTC.offset) === 0
    ? standard
    : shiftDateTime(standard as PyDateTime, savingThen, 1);
}

function argumentsOf({ offset, name }: PyTimeZone): Value[] {
  return name === undefined ? [offset] : [offset, name];
}

function timezone_repr(self: PyTimeZone): Value {
  return self === UTC
    ? "datetime.timezone.utc"
    : str(`datetime.timezone(${argumentsOf(self).map(reprText).join(", ")})`);
}

function timezone_str(self: PyTimeZone): Value {
  return self.name ?? (self === UTC ? "UTC" : `UTC${offsetText(self.offset)}`);
}

function timezone_richcompare(self: PyTimeZone, other: Value, op: CompareOp): Value {
  if (!(other instanceof PyTimeZone) || (op !== CompareOp.EQ && op !== CompareOp.NE)) return NotImplemented;
  return (compareDeltas(self.offset, other.offset) === 0) === (op === CompareOp.EQ);
}
