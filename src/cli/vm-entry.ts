// The root of the VM's bundle: carries out the task that the main thread gave the worker.

import { writeSync } from "node:fs";
import { format } from "node:util";
import type { Launch, ProcessServices } from "../session/thread/channel.ts";
import { MainThread } from "../session/thread/main-thread.ts";

export function main(launch: Launch, beforeExit: () => void): void {
  // A worker's own console needs the event loop, to which the VM never returns.
  console.log = console.error = (...values) => writeSync(2, `${format(...values)}\n`);
  const mainThread = new MainThread<ProcessServices>(launch);
  console.error("pyglass: this build has no interpreter");
  beforeExit();
  mainThread.notify("exit", 1);
}
