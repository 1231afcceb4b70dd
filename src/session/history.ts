// The cells run so far and their results, and the variables that recall them: In, Out, _, _i and the rest.

import { PyDict } from "../core/dict.ts";
import { hooks } from "../core/hooks.ts";
import { PyList } from "../core/list.ts";
import type { Value } from "../core/object.ts";
import { str } from "../core/str.ts";
import type { Json, JsonObject } from "./thread/protocol.ts";

const RECENT_INPUTS = ["_i", "_ii", "_iii"];
const RECENT_RESULTS = ["_", "__", "___"];
/** Only this many results are kept, so that old ones can be freed. */
const KEPT_RESULTS = 1000;
/** History is not kept between kernels, so there is only ever one session. */
const SESSION = 1;

export interface HistoryEntry {
  count: number;
  raw: string;
  python: string;
  /** The result as plain text. */
  output?: string;
}

export class History {
  readonly entries: HistoryEntry[] = [];
  readonly inputs = new PyList([""]);
  readonly results = new PyDict();
  private recentResults: Value[] = [];

  constructor(private readonly globals: PyDict) {}

  /** Puts the variables into a new or emptied namespace. */
  install(): void {
    const { globals, inputs, results } = this;
    results.clear();
    this.recentResults = ["", "", ""];
    for (const name of ["In", "_ih"]) globals.set(name, inputs);
    for (const name of ["Out", "_oh"]) globals.set(name, results);
    for (const name of [...RECENT_INPUTS, ...RECENT_RESULTS]) globals.set(name, "");
  }

  addInput(count: number, raw: string, python: string): void {
    RECENT_INPUTS.forEach((name, age) => {
      this.globals.set(name, str(this.entries.at(-1 - age)?.raw ?? ""));
    });
    this.entries.push({ count, raw, python });
    this.inputs.append(str(python.trimEnd()));
    this.globals.set(`_i${count}`, str(raw));
  }

  addResult(count: number, value: Value, text: string): void {
    const { globals, results } = this;
    const entry = this.entries.at(-1);
    if (entry?.count === count) entry.output = text;
    if (value === results) return;

    // Once the user or gettext has given `_` a meaning, it is left alone.
    const isOurs = (name: string, age: number) =>
      (globals.get(name) ?? this.recentResults[age]) === this.recentResults[age];
    if (RECENT_RESULTS.every(isOurs) && !hooks.builtins.has("_")) {
      this.recentResults = [value, ...this.recentResults.slice(0, 2)];
      RECENT_RESULTS.forEach((name, age) => {
        globals.set(name, this.recentResults[age]);
      });
    }
    results.set(count, value);
    globals.set(`_${count}`, value);
    if (results.size > KEPT_RESULTS) this.forgetOldResults();
  }

  /** Drops every result that is this object. */
  forget(value: Value): void {
    for (const [count, result] of this.results.entries()) if (result === value) this.forgetResult(count);
    RECENT_RESULTS.forEach((name, age) => {
      if (this.recentResults[age] !== value) return;
      this.recentResults[age] = "";
      if (this.globals.get(name) === value) this.globals.set(name, "");
    });
  }

  private forgetResult(count: Value): void {
    this.results.delete(count);
    this.globals.delete(`_${count}`);
  }

  private forgetOldResults(): void {
    for (const [count] of this.results.entries().slice(0, KEPT_RESULTS / 5)) this.forgetResult(count);
  }

  /** Answers a `history_request`. */
  query(request: Partial<JsonObject>): Json[] {
    const textOf = (entry: HistoryEntry) => (request.raw === false ? entry.python : entry.raw);
    return this.select(request, textOf).map((entry) => [
      SESSION,
      entry.count,
      request.output ? [textOf(entry), entry.output ?? null] : textOf(entry),
    ]);
  }

  private select(request: Partial<JsonObject>, textOf: (entry: HistoryEntry) => string): HistoryEntry[] {
    const { hist_access_type: access, session, start, stop, n, pattern, unique } = request;
    if (access === "range") {
      if (session && session !== SESSION) return [];
      return this.entries.filter(
        ({ count }) => count >= Number(start ?? 1) && count < Number(stop || Infinity),
      );
    }
    let found = this.entries;
    if (access === "search") {
      const glob = globPattern(String(pattern ?? "*"));
      found = found.filter((entry) => glob.test(textOf(entry)));
      const latest = new Map(found.map((entry) => [textOf(entry), entry]));
      if (unique) found = found.filter((entry) => latest.get(textOf(entry)) === entry);
    }
    return typeof n === "number" ? found.slice(Math.max(0, found.length - n)) : found;
  }
}

/** `*` stands for any text and `?` for any character. */
export function globPattern(glob: string): RegExp {
  const escaped = glob.replace(/[\\^$.+()[\]{}|]/g, "\\$&");
  return new RegExp(`^${escaped.replace(/\*+/g, ".*").replaceAll("?", ".")}$`, "su");
}
