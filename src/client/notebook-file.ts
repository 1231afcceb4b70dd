// Reads and writes .ipynb files, in the layout that Jupyter gives them.

import {
  chmodSync,
  existsSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import type { ICell, ICodeCell, INotebookContent, MultilineString } from "@jupyterlab/nbformat";

import { parseKeepingNumbers, stringifyAsJupyter } from "./notebook-json.ts";

export function readNotebook(path: string): INotebookContent {
  const text = new TextDecoder().decode(readFileSync(path));
  let notebook: INotebookContent;
  try {
    notebook = parseKeepingNumbers(text);
  } catch (error) {
    throw new Error(
      `not a notebook: ${text.trim() ? `it is not JSON (${(error as Error).message})` : "it is empty"}`,
    );
  }
  const fault = findFault(notebook);
  if (fault) throw new Error(`not a notebook: ${fault}`);
  notebook.metadata ??= {};
  for (const cell of notebook.cells) cell.metadata ??= {};
  return notebook;
}

function findFault(notebook: INotebookContent | null): string | undefined {
  if (typeof notebook?.nbformat !== "number") return 'it has no "nbformat"';
  if (notebook.nbformat !== 4) return `it is in format ${notebook.nbformat}, and Pyglass reads format 4`;
  if (!Array.isArray(notebook.cells)) return 'it has no list of "cells"';
  const broken = notebook.cells.findIndex(
    (cell: ICell | null) =>
      typeof cell?.cell_type !== "string" || ![cell.source].flat().every((line) => typeof line === "string"),
  );
  return broken < 0 ? undefined : `cell ${broken + 1} has no "cell_type" or no "source"`;
}

/** Replaces the file in one step, so that it is never seen half written. */
export function writeNotebook(path: string, notebook: INotebookContent): void {
  const exists = existsSync(path);
  const text = `${stringifyAsJupyter(notebook)}\n`;
  // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
  if (exists && !statSync(path).isFile()) {
    writeFileSync(path, text);
    return;
  }
  const target = exists ? realpathSync(path) : path;
  const temporary = `${target}.${process.pid}.tmp`;
  try {
    writeFileSync(temporary, text, { flush: true });
    if (exists) chmodSync(temporary, statSync(target).mode);
    renameSync(temporary, target);
  } finally {
    rmSync(temporary, { force: true });
  }
}

export function isCode(cell: ICell): cell is ICodeCell {
  return cell.cell_type === "code";
}

export function hasTag(cell: ICell, tag: string): boolean {
  const { tags } = cell.metadata;
  return Array.isArray(tags) && tags.includes(tag);
}

export function joinLines(text: MultilineString): string {
  return Array.isArray(text) ? text.join("") : text;
}

/** Notebooks store text a line at a time, so that it compares well under version control. */
export function splitLines(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}
