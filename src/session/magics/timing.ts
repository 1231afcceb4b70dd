// %time, %timeit and %prun.

import { PyFloat } from "../../core/float.ts";
import { PyList } from "../../core/list.ts";
import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { str } from "../../core/str.ts";
import { callMethod } from "../../protocols/attribute.ts";
import { toDouble } from "../../protocols/convert.ts";
import { strText } from "../../protocols/text.ts";
import { transformCell } from "../cell/transform.ts";
import { callIn, write } from "../python.ts";
import type { Shell } from "../shell.ts";
import { defineMagic, parseOptions, usageError } from "./registry.ts";

const DEFAULT_RUNS = 7;
/** %timeit takes enough loops for a run to last this long. */
const SHORTEST_RUN_SECONDS = 0.2;

export function formatDuration(seconds: number, digits = 3): string {
  if (seconds >= 60) {
    const whole = Math.round(seconds);
    const parts = { h: Math.floor(whole / 3600), min: Math.floor(whole / 60) % 60, s: whole % 60 };
    return Object.entries(parts)
      .flatMap(([unit, count]) => (count > 0 ? [count + unit] : []))
      .join(" ");
  }
  const rounded = Number(seconds.toPrecision(digits));
  const scale = rounded > 0 ? Math.min(3, Math.max(0, -Math.floor(Math.log10(rounded) / 3))) : 3;
  return `${Number((rounded * 1000 ** scale).toPrecision(digits))} ${["s", "ms", "μs", "ns"][scale]}`;
}

function time(source: string, shell: Shell): Value {
  const run = shell.prepare(source, "timed exec");
  const cpuBefore = process.cpuUsage();
  const before = performance.now();
  try {
    return run();
  } finally {
    const wall = (performance.now() - before) / 1000;
    const { user, system } = process.cpuUsage(cpuBefore);
    const [inUser, inSystem, total] = [user, system, user + system].map((micros) =>
      formatDuration(micros / 1e6),
    );
    write(
      `CPU times: user ${inUser}, sys: ${inSystem}, total: ${total}\nWall time: ${formatDuration(wall)}\n`,
    );
  }
}

defineMagic("time", {
  doc: "%time STATEMENT\n%%time\n\nRun code once, and say how long it took.",
  bare: true,
  line: time,
  cell(line, body, shell) {
    if (line.replace(/#.*/, "")) throw usageError("%%time takes its code on the lines below it.");
    return time(body, shell);
  },
});

/** The options come off the front of the line. The rest is code, which must not be split into words. */
function splitTimeitLine(line: string): { options: Record<string, string | undefined>; code: string } {
  const options: Record<string, string | undefined> = {};
  const option = /-(?:([nrp]) *(\d+)|([qo]+))(?: +|$)/y;
  let end = 0;
  for (let match = option.exec(line); match; match = option.exec(line)) {
    const [, letter, number, switches] = match;
    for (const name of switches ?? letter) options[name] = number ?? "";
    end = option.lastIndex;
  }
  return { options, code: line.slice(end) };
}

function timeit(line: string, body: string | undefined, shell: Shell): Value {
  const { options, code } = splitTimeitLine(line);
  const [setup, statement] = body === undefined ? ["", code] : [code, body];
  if (statement.trim() === "") throw usageError("%timeit needs code to time.");
  const sources = [statement, setup].map((source) => str(transformCell(source) || "pass"));
  const timer = callIn("timeit", "Timer", sources, { globals: shell.visibleNames() });
  const secondsFor = (loops: number) => toDouble(callMethod(timer, "timeit", [loops]));

  let loops = Number(options.n) || 1;
  if (!Number(options.n)) while (secondsFor(loops) < SHORTEST_RUN_SECONDS) loops *= 10;
  const runs = Array.from({ length: Number(options.r) || DEFAULT_RUNS }, () => secondsFor(loops));
  const mean = average(runs) / loops;
  const deviation = Math.sqrt(average(runs.map((run) => (run / loops - mean) ** 2)));
  const shown = (seconds: number) => formatDuration(seconds, Math.min(Number(options.p) || 3, 17));
  const sample = `${counted(runs.length, "run")}, ${counted(loops, "loop")} each`;
  const summary = `${shown(mean)} ± ${shown(deviation)} per loop (mean ± std. dev. of ${sample})`;
  if (options.q === undefined) write(`${summary}\n`);
  if (options.o === undefined) return None;
  const allRuns = new PyList(runs.map((seconds) => new PyFloat(seconds)));
  return callIn("IPython.utils.timing", "TimeitResult", [
    loops,
    allRuns,
    new PyFloat(mean),
    new PyFloat(deviation),
    summary,
  ]);
}

function average(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

function counted(count: number, noun: string): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${noun}${count === 1 ? "" : "s"}`;
}

defineMagic("timeit", {
  doc: `%timeit [-n LOOPS] [-r RUNS] [-p DIGITS] [-q] [-o] STATEMENT
%%timeit [OPTIONS] [SETUP]

Run code many times, and say how long one loop takes. -q prints nothing; -o returns the figures.`,
  bare: true,
  line: (line, shell) => timeit(line, undefined, shell),
  cell: timeit,
});

function profile(line: string, body: string, shell: Shell): void {
  const [options] = /^(?:-(?:q|[sl] *\S+)(?: +|$))*/.exec(line) ?? [""];
  const { values } = parseOptions(options, {
    quiet: { type: "boolean", short: "q" },
    sort: { type: "string", short: "s", multiple: true, default: ["time"] },
    limit: { type: "string", short: "l", multiple: true, default: [] },
  });
  const run = shell.prepare(`${line.slice(options.length)}\n${body}`, "profiled code");
  const profiler = callIn("cProfile", "Profile");
  callMethod(profiler, "enable");
  try {
    run();
  } finally {
    callMethod(profiler, "disable");
  }
  const stream = callIn("io", "StringIO");
  const stats = callMethod(callIn("pstats", "Stats", [profiler], { stream }), "strip_dirs");
  callMethod(stats, "sort_stats", values.sort.map(str));
  callMethod(
    stats,
    "print_stats",
    values.limit.map((limit) => (/^\d+$/.test(limit) ? Number(limit) : str(limit))),
  );
  if (!values.quiet) shell.page(strText(callMethod(stream, "getvalue")).trimEnd());
}

defineMagic("prun", {
  doc: `%prun [-s KEY] [-l COUNT | -l PATTERN] [-q] STATEMENT
%%prun [OPTIONS]

Run code under cProfile, and show the time in each function. Profiled code is never translated.`,
  line: (line, shell) => profile(line, "", shell),
  cell: profile,
});
