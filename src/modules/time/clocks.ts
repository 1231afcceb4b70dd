// The clocks of the `time` module, and `sleep`.

import { overflowError, valueError } from "../../core/errors.ts";
import { PyFloat } from "../../core/float.ts";
import { int } from "../../core/int.ts";
import type { Value } from "../../core/object.ts";
import { toIndex } from "../../protocols/convert.ts";
import type { ModuleBuilder } from "../../types/define/module.ts";
import { newNamespace } from "../../types/namespace.ts";
import { osError } from "../os/errno.ts";
import { monotonic, sleep } from "../os/waiting.ts";

const LONGEST_WAIT = 2 ** 63 / 1e9;

interface Clock {
  readonly implementation: string;
  readonly resolution: number;
  seconds(): number;
  nanoseconds(): bigint;
}

let wallClockLead = 0;

/** `Date.now()` counts only milliseconds, so the monotonic clock fills in between and is kept within one. */
export function wallClock(): number {
  const coarse = Date.now() / 1000;
  const ticks = monotonic();
  const fine = Math.min(Math.max(ticks + wallClockLead, coarse), coarse + 0.001);
  wallClockLead = fine - ticks;
  return fine;
}

function processorMicroseconds(): number {
  const { user, system } = process.cpuUsage();
  return user + system;
}

const WALL: Clock = {
  implementation: "Date.now()",
  resolution: 1e-6,
  seconds: wallClock,
  nanoseconds: () => BigInt(Math.round(wallClock() * 1e6)) * 1000n,
};
const MONOTONIC: Clock = {
  implementation: "process.hrtime()",
  resolution: 1e-9,
  seconds: monotonic,
  nanoseconds: () => process.hrtime.bigint(),
};
const PROCESSOR: Clock = {
  implementation: "process.cpuUsage()",
  resolution: 1e-6,
  seconds: () => processorMicroseconds() / 1e6,
  nanoseconds: () => BigInt(processorMicroseconds()) * 1000n,
};

const NAMED = new Map(
  Object.entries({
    time: WALL,
    monotonic: MONOTONIC,
    perf_counter: MONOTONIC,
    process_time: PROCESSOR,
    thread_time: PROCESSOR,
  }),
);
const NUMBERED = { CLOCK_REALTIME: WALL, CLOCK_MONOTONIC: MONOTONIC, CLOCK_PROCESS_CPUTIME_ID: PROCESSOR };

function numberedClock(id: number): Clock {
  const clock = Object.values(NUMBERED)[id];
  if (clock === undefined) throw osError("EINVAL");
  return clock;
}

/** A float, or anything with `__index__`. */
export function toSeconds(value: Value): number {
  const seconds = value instanceof PyFloat ? value.value : Number(toIndex(value));
  if (Number.isNaN(seconds)) throw valueError("Invalid value NaN (not a number)");
  return seconds;
}

export function toDuration(value: Value): number {
  const seconds = toSeconds(value);
  if (Math.abs(seconds) >= LONGEST_WAIT) throw overflowError("timestamp too large to convert to C _PyTime_t");
  return seconds;
}

export function defineClocks(m: ModuleBuilder): void {
  for (const [name, clock] of NAMED) {
    m.function(`${name}()`, "The clock's reading, in seconds.", () => new PyFloat(clock.seconds()));
    m.function(`${name}_ns()`, "The clock's reading, in nanoseconds.", () => int(clock.nanoseconds()));
  }
  for (const [id, name] of Object.keys(NUMBERED).entries()) m.attribute(name, id);
  m.function(
    "clock_gettime(clk_id: int, /)",
    "A clock's reading, in seconds.",
    (id) => new PyFloat(numberedClock(id).seconds()),
  );
  m.function("clock_gettime_ns(clk_id: int, /)", "A clock's reading, in nanoseconds.", (id) =>
    int(numberedClock(id).nanoseconds()),
  );
  m.function(
    "clock_getres(clk_id: int, /)",
    "A clock's smallest step.",
    (id) => new PyFloat(numberedClock(id).resolution),
  );
  m.function("get_clock_info(name: str, /)", "Facts about a clock.", (name) => {
    const clock = NAMED.get(name);
    if (clock === undefined) throw valueError("unknown clock");
    const { implementation, resolution } = clock;
    return newNamespace({
      adjustable: clock === WALL,
      implementation,
      monotonic: clock !== WALL,
      resolution: new PyFloat(resolution),
    });
  });
  m.function("sleep(seconds, /)", "Wait for a number of seconds.", (given) => {
    const seconds = toDuration(given);
    if (seconds < 0) throw valueError("sleep length must be non-negative");
    sleep(seconds);
  });
}
