// An exception as Jupyter shows it: CPython's own report, coloured, with cells named as cells.

import { ignoring } from "../core/errors.ts";
import { Exc, type PyException } from "../core/exception.ts";
import { strText } from "../protocols/text.ts";
import { callIn, textsOf } from "./python.ts";

export type ErrorDescription = { ename: string; evalue: string; traceback: string[] };

export function describeError(error: PyException): ErrorDescription {
  const evalue = ignoring(Exc.BaseException, () => strText(error)) ?? "<exception str() failed>";
  const report = textsOf(callIn("traceback", "format_exception", [error])).join("");
  return { ename: error.type.name, evalue, traceback: report.trimEnd().split("\n") };
}
