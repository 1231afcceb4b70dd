// Whether a console should run what has been typed, or ask for another line.

import { isUnfinished, scan, startOfScan } from "../cell/scan.ts";
import { parseCellMagic, tidyCell, transformCell } from "../cell/transform.ts";
import type { Shell } from "../shell.ts";
import type { JsonObject } from "../thread/protocol.ts";

const INDENT = "    ";

export function isComplete(cell: string, shell: Shell): JsonObject {
  const text = tidyCell(cell);
  const lastLine = text.slice(text.lastIndexOf("\n") + 1);
  const indent = /^[ \t]*/.exec(lastLine)?.[0] ?? "";
  const endsBlock = lastLine.trim() === "";
  const complete = { status: "complete" };
  const incomplete = (extra = "") => ({ status: "incomplete", indent: indent + extra });
  if (parseCellMagic(text)) return endsBlock ? complete : incomplete();

  const python = transformCell(text);
  const state = scan(python);
  const isOpenLineString = state.quote.length === 1 && !python.endsWith("\\");
  if (isUnfinished(python, state) && !isOpenLineString) return incomplete();
  if (lastLine.trimStart().startsWith("@")) return incomplete();

  const fault = shell.compiler.syntaxFault(python);
  if (fault === undefined) return endsBlock || !endsInsideBlock(python) ? complete : incomplete();
  if (python[state.lastCode] === ":" && fault.startsWith("expected an indented block"))
    return incomplete(INDENT);
  return /^expected '\w+' (?:or|in) /.test(fault) && !endsBlock ? incomplete() : { status: "invalid" };
}

/** The last line may be indented only because it continues a statement that is not. */
function endsInsideBlock(python: string): boolean {
  const state = startOfScan();
  let isIndented = false;
  let start = 0;
  for (const line of python.split("\n")) {
    if (!isUnfinished(python, state) && line.trim() !== "") isIndented = /^[ \t]/.test(line);
    scan(python, start, Math.min(start + line.length + 1, python.length), state);
    start += line.length + 1;
  }
  return isIndented;
}
