// Parameters for a notebook, as papermill gives them: a cell of assignments after the cell of defaults.

import type { INotebookContent } from "@jupyterlab/nbformat";
import { v4 as uuid } from "uuid";
import { hasTag, splitLines } from "./notebook-file.ts";

const DEFAULTS_TAG = "parameters";
const INJECTED_TAG = "injected-parameters";
/** The minor version of the format in which cells gained ids. */
const CELL_IDS_SINCE = 5;

export function injectParameters(notebook: INotebookContent, parameters: Map<string, string>): void {
  const assignments = [...parameters].map(([name, value]) => `${name} = ${pythonLiteral(value)}\n`);
  notebook.cells = notebook.cells.filter((cell) => !hasTag(cell, INJECTED_TAG));
  notebook.cells.splice(notebook.cells.findIndex((cell) => hasTag(cell, DEFAULTS_TAG)) + 1, 0, {
    cell_type: "code",
    execution_count: null,
    ...(notebook.nbformat_minor >= CELL_IDS_SINCE ? { id: uuid() } : {}),
    metadata: { tags: [INJECTED_TAG] },
    outputs: [],
    source: splitLines(`# Parameters\n${assignments.join("")}`),
  });
}

/** True, False, None and numbers are taken as such, and anything else as a string. */
function pythonLiteral(value: string): string {
  if (/^[-+]?\d+$/.test(value)) return String(BigInt(value));
  if (/^(True|False|None|[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?)$/.test(value)) return value;
  return JSON.stringify(value);
}
