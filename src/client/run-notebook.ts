// Runs a notebook's cells in a kernel, and fills in their outputs.

import type { ICodeCell, INotebookContent } from "@jupyterlab/nbformat";
import type { KernelMessage } from "@jupyterlab/services";
import type { KernelProcess } from "./kernel-process.ts";
import { hasTag, isCode, joinLines } from "./notebook-file.ts";
import { OutputRecorder } from "./output-recorder.ts";

/** How long a cell has to stop after an interrupt, before its kernel is killed. */
const INTERRUPT_GRACE_MS = 5000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export interface RunOptions {
  allowErrors?: boolean;
  /** Seconds for each cell. */
  timeout?: number;
  onCellDone?(cell: ICodeCell): void;
}

export interface CellFailure {
  /** The cell's place in the notebook, from 1. */
  position: number;
  reason: string;
  traceback: string[];
}

export function cellsToRun(notebook: INotebookContent): ICodeCell[] {
  return notebook.cells
    .filter(isCode)
    .filter((cell) => joinLines(cell.source).trim() !== "" && !hasTag(cell, "skip-execution"));
}

/** Stops at the first failure and returns it. Cells that were not reached are left with no output. */
export async function runNotebook(
  notebook: INotebookContent,
  kernel: KernelProcess,
  options: RunOptions,
): Promise<CellFailure | undefined> {
  const cells = cellsToRun(notebook);
  for (const cell of cells) Object.assign(cell, { execution_count: null, outputs: [] });
  notebook.metadata.language_info = (await kernel.client.info).language_info;

  const recorder = new OutputRecorder();
  for (const cell of cells) {
    const failure = await runCell(cell, kernel, recorder, options);
    options.onCellDone?.(cell);
    if (failure) return { position: notebook.cells.indexOf(cell) + 1, ...failure };
  }
  return undefined;
}

async function runCell(
  cell: ICodeCell,
  kernel: KernelProcess,
  recorder: OutputRecorder,
  { allowErrors, timeout }: RunOptions,
): Promise<Omit<CellFailure, "position"> | undefined> {
  const code = joinLines(cell.source);
  const future = kernel.client.requestExecute({ code, allow_stdin: false, stop_on_error: false });
  // The future's own `onIOPub` misses updates to displays that an earlier cell made.
  const record = (_: unknown, message: KernelMessage.IIOPubMessage) => recorder.record(cell, message);
  kernel.client.iopubMessage.connect(record);

  let overdue: string | undefined;
  const stopCell = () => {
    overdue = `timed out after ${timeout} s`;
    kernel.interrupt();
    timer = setTimeout(() => kernel.child.kill("SIGKILL"), INTERRUPT_GRACE_MS);
  };
  let timer = timeout ? setTimeout(stopCell, Math.min(timeout * 1000, LONGEST_TIMER_MS)) : undefined;

  let reply: KernelMessage.IExecuteReplyMsg["content"];
  try {
    reply = (await kernel.whileAlive(future.done)).content;
  } catch (error) {
    return { reason: overdue ?? `was cut short: ${(error as Error).message}`, traceback: [] };
  } finally {
    clearTimeout(timer);
    kernel.client.iopubMessage.disconnect(record);
  }
  if (overdue) return { reason: overdue, traceback: reply.status === "error" ? reply.traceback : [] };
  if (reply.status !== "error" || allowErrors || hasTag(cell, "raises-exception")) return undefined;
  return { reason: `raised ${reply.ename}`, traceback: reply.traceback };
}
