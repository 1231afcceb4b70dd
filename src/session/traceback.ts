// An exception as Jupyter shows it: CPython's own report, coloured, and without the session's frames.

import { join } from "node:path";
import { ignoring } from "../core/errors.ts";
import { Exc, type PyException } from "../core/exception.ts";
import type { PyTraceback } from "../core/frame.ts";
import { None } from "../core/singletons.ts";
import { libraryFolder } from "../modules/library-archive.ts";
import { formatException, safeText } from "../modules/traceback/report.ts";
import { callMethod, getAttr, setAttr } from "../protocols/attribute.ts";
import { itemsOf } from "../protocols/iteration.ts";
import { paint } from "./ansi.ts";
import { describeFilename, isCellFilename } from "./cell/sources.ts";
import { callIn, moduleAttribute, textsOf } from "./python.ts";

export type ErrorDescription = { ename: string; evalue: string; traceback: string[] };

// Inside an exception group, each line has a margin of bars.
const LOCATION = /^([ |]*)File "(.*)", line (\d+)(?:, in (.*))?$/;
const CARETS = /^([ |]*)([~^]+)$/;
const SUMMARY = /^((?: *\| )?)([\w.]+(?:\.<locals>[\w.]+)*)(?=: |$)/;

export const TRACEBACK_MODES = ["Plain", "Context", "Verbose", "Minimal"] as const;

/** What %xmode sets. */
export const tracebackStyle = { mode: "Context" as (typeof TRACEBACK_MODES)[number] };

export function describeError(error: PyException): ErrorDescription {
  error.traceback = fromFirstUserFrame(error.traceback);
  const evalue = safeText(error);
  const traceback = report(error).trimEnd().split("\n").map(colour);
  return { ename: error.type.qualname.replace(/^.*\./, ""), evalue, traceback };
}

function report(error: PyException): string {
  const { mode } = tracebackStyle;
  const inMode = ignoring(Exc.Exception, () => {
    if (mode === "Minimal") return textsOf(callIn("traceback", "format_exception_only", [error])).join("");
    return mode === "Verbose" ? reportWithVariables(error) : undefined;
  });
  return inMode ?? formatException(error, true);
}

function reportWithVariables(error: PyException): string {
  const reporter = moduleAttribute("traceback", "TracebackException");
  const summary = callMethod(reporter, "from_exception", [error, true], ["capture_locals"]);
  // A cell's variables are all of the session's.
  for (const frame of itemsOf(getAttr(summary, "stack")))
    if (getAttr(frame, "name") === "<module>") setAttr(frame, "locals", None);
  return textsOf(callMethod(summary, "format")).join("");
}

/** Frames before the user's first, such as those of the event loop, are the session's own. */
function fromFirstUserFrame(traceback: PyTraceback | undefined): PyTraceback | undefined {
  let entry = traceback;
  while (entry && isOfEventLoop(entry.frame.routine.code.filename)) entry = entry.inner;
  return entry;
}

function isOfEventLoop(filename: string): boolean {
  if (isCellFilename(filename)) return false;
  return ["asyncio", "selectors.py"].some((name) => filename.startsWith(join(libraryFolder(), name)));
}

function colour(line: string): string {
  const location = LOCATION.exec(line);
  if (!location) {
    const red = (_: string, margin: string, text: string) => margin + paint("red", text);
    return line.replace(CARETS, red).replace(SUMMARY, red);
  }
  const [, margin, filename, number, name] = location;
  const place = isCellFilename(filename)
    ? paint("green", describeFilename(filename))
    : `File ${paint("green", `"${filename}"`)}`;
  return `${margin}${place}, line ${paint("green", number)}${name === undefined ? "" : `, in ${paint("cyan", name)}`}`;
}
