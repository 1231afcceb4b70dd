// The root of the VM's bundle: carries out the task that the main thread gave the worker.

import "../modules/essential.ts";
import "../modules/all.ts";
import "../session/all.ts";
import { writeSync } from "node:fs";
import { format } from "node:util";
import { memory } from "../core/memory.ts";
import { thread } from "../core/thread.ts";
import type { Host } from "../modules/os/host.ts";
import { runPython } from "../modules/startup/main.ts";
import { serveKernel } from "../session/serve.ts";
import type { Launch } from "../session/thread/channel.ts";
import { MainThread } from "../session/thread/main-thread.ts";
import type { Finalize, KernelServices, SessionRequest } from "../session/thread/protocol.ts";

function hostThrough(mainThread: MainThread<KernelServices, unknown>): Host {
  return {
    chdir: (...args) => mainThread.call("chdir", args),
    umask: (...args) => mainThread.call("umask", args),
    catchSignal: (...args) => mainThread.call("catchSignal", args),
    setAlarm: (...args) => mainThread.call("setAlarm", args),
    spawn: (...args) => mainThread.call("spawn", args),
    reap: (...args) => mainThread.call("reap", args),
    terminalSize: (...args) => mainThread.call("terminalSize", args),
    exit: (...args) => mainThread.call("exit", args),
  };
}

export function main(launch: Launch, beforeExit: () => void): void {
  // A worker's own console needs the event loop, to which the VM never returns.
  console.log = console.error = (...values) => writeSync(2, `${format(...values)}\n`);
  thread.signals = launch.signals;
  memory.limit = launch.memoryLimit;
  const { task } = launch;
  const mainThread = new MainThread<KernelServices, SessionRequest | Finalize>(launch);
  const host = hostThrough(mainThread);
  if (task.kind === "session") serveKernel(mainThread, task.outbox, host, beforeExit);
  const status = runPython(task.args, host);
  beforeExit();
  host.exit(status);
}

// The build adds calls of this.
export { deferModule } from "../modules/import/native.ts";
