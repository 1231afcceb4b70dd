// The local time zone, as the C library finds it: from `TZ`, which names a TZif file (RFC 8536) or
// spells out a POSIX rule. Node's own zones know neither such rules nor abbreviations like "CET".

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import {
  civilDateOf,
  daysInMonth,
  EPOCH_SECONDS,
  ordinalOf,
  SECONDS_PER_DAY,
  weekdayOf,
} from "../datetime/calendar.ts";
import { attempt } from "../os/errno.ts";

export interface Period {
  /** Seconds east of UTC. */
  readonly offset: number;
  readonly isDaylight: boolean;
  readonly name: string;
}

/** The period that a timestamp falls in. */
type Zone = (timestamp: number) => Period;

export const EPOCH_ORDINAL = EPOCH_SECONDS / SECONDS_PER_DAY;

const NAME = "(<[^>]+>|[A-Za-z]{3,})";
const CLOCK = "([-+]?\\d+(?::\\d+){0,2})";
const CHANGE = `,([^,/]+)(?:/${CLOCK})?`;
const RULE = `^${NAME}${CLOCK}(?:${NAME}${CLOCK}?(?:${CHANGE}${CHANGE})?)?$`;

function secondsIn(clock: string): number {
  const [hours, minutes = 0, seconds = 0] = clock.split(":").map((part) => Math.abs(Number(part)));
  return (clock[0] === "-" ? -1 : 1) * (hours * 3600 + minutes * 60 + seconds);
}

/** "Mm.w.d" is weekday d of week w in month m; "Jn" is day n, leap days not counted; "n" counts from 0. */
function ordinalOfChange(day: string, year: number): number {
  if (day[0] === "J")
    return (
      Number(day.slice(1)) +
      (Number(day.slice(1)) < 60 ? ordinalOf(year, 1, 1) - 1 : ordinalOf(year, 3, 1) - 60)
    );
  if (day[0] !== "M") return ordinalOf(year, 1, 1) + Number(day);
  const [month, week, weekday] = day.slice(1).split(".").map(Number);
  const first = ordinalOf(year, month, 1);
  const offset = ((weekday + 6 - weekdayOf(first)) % 7) + 7 * (week - 1);
  return first + (offset < daysInMonth(year, month) ? offset : offset - 7);
}

function parseRule(rule: string): Zone | undefined {
  const match = new RegExp(RULE).exec(rule);
  if (match === null) return undefined;
  const [
    ,
    name,
    west,
    summerName,
    summerWest,
    startDay = "M3.2.0",
    startClock = "2",
    endDay = "M11.1.0",
    endClock = "2",
  ] = match;
  const winter = { offset: 0 - secondsIn(west), isDaylight: false, name: name.replace(/[<>]/g, "") };
  if (summerName === undefined) return () => winter;
  const summer = {
    offset: summerWest ? 0 - secondsIn(summerWest) : winter.offset + 3600,
    isDaylight: true,
    name: summerName.replace(/[<>]/g, ""),
  };
  return (timestamp) => {
    const { year } = civilDateOf(Math.floor(timestamp / SECONDS_PER_DAY) + EPOCH_ORDINAL);
    const moment = (day: string, clock: string, before: Period) =>
      (ordinalOfChange(day, year) - EPOCH_ORDINAL) * SECONDS_PER_DAY + secondsIn(clock) - before.offset;
    const [start, end] = [moment(startDay, startClock, winter), moment(endDay, endClock, summer)];
    return (start < end ? timestamp >= start && timestamp < end : timestamp >= start || timestamp < end)
      ? summer
      : winter;
  };
}

const TZIF_HEADER = 44;

/** Reads the second, 64-bit half of the file. */
function parseTzif(file: Buffer): Zone | undefined {
  const header = file.indexOf("TZif", TZIF_HEADER);
  if (header < 0) return undefined;
  const [changeCount, periodCount] = [file.readUInt32BE(header + 32), file.readUInt32BE(header + 36)];
  const timesAt = header + TZIF_HEADER;
  const indicesAt = timesAt + 8 * changeCount;
  const periodsAt = indicesAt + changeCount;
  const times = Array.from({ length: changeCount }, (_, i) => Number(file.readBigInt64BE(timesAt + 8 * i)));
  const periods = Array.from({ length: periodCount }, (_, i): Period => {
    const at = periodsAt + 6 * i;
    const nameAt = periodsAt + 6 * periodCount + file[at + 5];
    return {
      offset: file.readInt32BE(at),
      isDaylight: file[at + 4] !== 0,
      name: file.toString("latin1", nameAt, file.indexOf(0, nameAt)),
    };
  });
  const future = parseRule(file.toString("latin1", file.lastIndexOf("\n", -2) + 1).trim());
  return (timestamp) => {
    const change = times.findLastIndex((time) => time <= timestamp);
    if (change === changeCount - 1 && future !== undefined) return future(timestamp);
    return periods[change < 0 ? 0 : file[indicesAt + change]];
  };
}

/** For a system that has no zone files. */
function nodeZone(timestamp: number): Period {
  const offsetAt = (date: Date) => 0 - (date.getTimezoneOffset() || 0) * 60;
  const date = new Date(timestamp * 1000);
  const offset = offsetAt(date);
  const standard = Math.min(...[0, 6].map((month) => offsetAt(new Date(date.getFullYear(), month))));
  return {
    offset,
    isDaylight: offset > standard,
    name: offset === 0 ? "UTC" : date.toTimeString().slice(12, 17).replace(/00$/, ""),
  };
}

function loadLocalZone(): Zone {
  const setting = (process.env.TZ ?? "/etc/localtime").replace(/^:/, "") || "UTC0";
  const file = attempt(() => readFileSync(resolve(process.env.TZDIR ?? "/usr/share/zoneinfo", setting)));
  return (file && parseTzif(file)) ?? parseRule(setting) ?? nodeZone;
}

let loadedZone: Zone | undefined;

export function localZone(timestamp: number): Period {
  loadedZone ??= loadLocalZone();
  return loadedZone(timestamp);
}

/** Makes the next use read `TZ` again. */
export function forgetLocalZone(): void {
  loadedZone = undefined;
}
