// `pyglass run`: executes notebooks and saves them, with no Python and no Jupyter.

import { accessSync, constants } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { ICodeCell, IMimeBundle, MultilineString } from "@jupyterlab/nbformat";
import { KernelProcess } from "../client/kernel-process.ts";
import { joinLines, readNotebook, writeNotebook } from "../client/notebook-file.ts";
import { injectParameters } from "../client/parameters.ts";
import { type CellFailure, cellsToRun, runNotebook } from "../client/run-notebook.ts";
import { CLI } from "./locations.ts";

export interface RunFlags {
  output?: string;
  allowErrors?: boolean;
  timeout?: number;
  parameters?: Map<string, string>;
  /** Print the cells and their outputs instead of saving them. */
  print?: boolean;
}

/** Runs every notebook, even after one fails. Returns the exit status. */
export async function runNotebooks(paths: string[], flags: RunFlags): Promise<number> {
  if (flags.output !== undefined && paths.length > 1) throw new Error("--output takes a single notebook");
  let status = 0;
  for (const path of paths) {
    const problem = await runFile(path, flags).then(
      (failure) => failure && [`cell ${failure.position} ${failure.reason}`, ...failure.traceback].join("\n"),
      (error: Error) => error.message,
    );
    if (problem === undefined) continue;
    write(process.stderr, `pyglass: ${path}: ${problem}\n`);
    status = 1;
  }
  return status;
}

async function runFile(path: string, flags: RunFlags): Promise<CellFailure | undefined> {
  const notebook = readNotebook(path);
  const destination = flags.output ?? (flags.print ? undefined : path);
  // Better to learn this now than after a long run.
  if (destination !== undefined) accessSync(dirname(resolve(destination)), constants.W_OK);
  if (flags.parameters?.size) injectParameters(notebook, flags.parameters);

  const kernel = await KernelProcess.start({ cli: CLI, cwd: dirname(resolve(path)) });
  const bar = flags.print ? undefined : await progressBar(basename(path), cellsToRun(notebook).length);
  try {
    const onCellDone = flags.print ? printCell : () => bar?.increment();
    const failure = await runNotebook(notebook, kernel, { ...flags, onCellDone });
    if (destination !== undefined) writeNotebook(destination, notebook);
    return failure;
  } finally {
    bar?.stop();
    await kernel.shutdown();
  }
}

async function progressBar(name: string, total: number) {
  if (!process.stderr.isTTY) return undefined;
  const { Presets, SingleBar } = await import("cli-progress");
  const format = "{bar} {value}/{total} cells, {duration_formatted}  {name}";
  const bar = new SingleBar({ format, linewrap: true }, Presets.shades_classic);
  bar.start(total, 0, { name });
  return bar;
}

function printCell(cell: ICodeCell): void {
  const prompt = `In [${cell.execution_count}]: `;
  const source = joinLines(cell.source).replaceAll("\n", `\n${"...: ".padStart(prompt.length)}`);
  const outputs = cell.outputs.map(({ text, traceback, data }) => {
    if (Array.isArray(traceback)) return `${traceback.join("\n")}\n`;
    const plain = (text ?? (data as IMimeBundle)["text/plain"] ?? "") as MultilineString;
    return joinLines(plain) + (text ? "" : "\n");
  });
  write(process.stdout, `${prompt}${source}\n${outputs.join("")}\n`);
}

function write(stream: NodeJS.WriteStream, text: string): void {
  stream.write(stream.isTTY ? text : stripVTControlCharacters(text));
}
