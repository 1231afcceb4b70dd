// The main thread's end of the channel: starts the worker that runs Python, and serves its calls.

import { writeSync } from "node:fs";
import { constants } from "node:os";
import { join } from "node:path";
import { MessageChannel, type MessagePort, SHARE_ENV, Worker, type WorkerOptions } from "node:worker_threads";
import type { Call, Launch, ProcessServices, Task, ToVm } from "../session/thread/channel.ts";
import { memoryBudget } from "./memory-budget.ts";
import { CHILD_SERVICES } from "./process-services.ts";

/** EX_SOFTWARE: the VM itself failed. */
const CRASH_STATUS = 70;
/** No signal has this number. It has the VM look at the size of its heap. */
const MEMORY_ALERT = 0;
const MEMORY_WATCH_MS = 20;

function sharedWord(): Int32Array {
  return new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
}

function signalName(signal: number): string | undefined {
  return Object.entries(constants.signals).find(([, number]) => number === signal)?.[0];
}

export class VmThread<Request = never> {
  private readonly port: MessagePort;
  private readonly claimed = new Set<number>();
  private readonly softLimit: number;
  private alarm: NodeJS.Timeout | undefined;
  private readonly signals = sharedWord();
  private readonly doorbell = sharedWord();
  private readonly services: Record<string, (...args: never[]) => unknown> = {
    chdir: (path) => process.chdir(path),
    umask: (mask) => process.umask(mask),
    catchSignal: (signal, caught) => this.catchSignal(signal, caught),
    setAlarm: (delay, interval) => this.setAlarm(delay, interval),
    exit: (status) => process.exit(status),
    ...CHILD_SERVICES,
  } satisfies ProcessServices;

  constructor(task: Task) {
    const { port1, port2 } = new MessageChannel();
    const { resourceLimits, softLimit } = memoryBudget();
    const { signals, doorbell } = this;
    const options: WorkerOptions = {
      workerData: { task, port: port2, signals, doorbell, memoryLimit: softLimit } satisfies Launch,
      transferList: [port2],
      resourceLimits,
      env: SHARE_ENV,
      trackUnmanagedFds: false,
      // Left unpiped: opening `process.stdout` would make the descriptor non-blocking under Python.
      stdout: true,
      stderr: true,
    };
    new Worker(join(__dirname, "worker.js"), options).on("error", crash);
    this.softLimit = softLimit;
    if (task.kind === "python") setInterval(() => this.watchMemory(), MEMORY_WATCH_MS);
    this.port = port1;
    this.port.on("message", (call: Call) => this.dispatch(call));
  }

  /** Offers the VM more services, or replaces some. */
  serve(services: object): void {
    Object.assign(this.services, services);
  }

  request(request: Request): void {
    this.send({ request });
  }

  /** Marks a signal pending, and wakes the VM wherever it sleeps. */
  signal(signal: number): void {
    Atomics.or(this.signals, 0, 1 << signal);
    Atomics.notify(this.signals, 0);
    this.ring();
  }

  /** To be called often while Python runs. */
  watchMemory(): void {
    try {
      if (process.memoryUsage.rss() > this.softLimit) this.signal(MEMORY_ALERT);
    } catch {
      // Asking takes a file descriptor, and the program may have used them all.
    }
  }

  /** Withdraws a signal that the VM has not yet seen. */
  clearSignal(signal: number): void {
    Atomics.and(this.signals, 0, ~(1 << signal));
  }

  /** Handles a signal on this thread, whatever the VM asks for. */
  claimSignal(signal: number, handler: () => void): void {
    this.claimed.add(signal);
    process.on(signalName(signal) as string, handler);
  }

  private readonly onSignal = (name: NodeJS.Signals): void => this.signal(constants.signals[name]);

  private catchSignal(signal: number, caught: boolean): void {
    const name = signalName(signal);
    if (name === undefined || this.claimed.has(signal)) return;
    if (!caught) process.off(name, this.onSignal);
    else if (process.listenerCount(name) === 0) process.on(name, this.onSignal);
  }

  private setAlarm(delay: number, interval: number): void {
    clearTimeout(this.alarm);
    if (delay === 0) return;
    this.alarm = setTimeout(
      () => {
        this.setAlarm(interval, interval);
        process.kill(process.pid, "SIGALRM");
      },
      Math.min(delay * 1000, 2 ** 31 - 1),
    );
  }

  private async dispatch({ id, name, args }: Call): Promise<void> {
    try {
      const result = this.services[name](...(args as never[]));
      if (id !== undefined) this.send({ id, value: await result });
    } catch (error) {
      if (id === undefined || !(error instanceof Error)) throw error;
      this.send({ id, failure: { ...error, message: error.message } });
    }
  }

  private send(message: ToVm): void {
    this.port.postMessage(message);
    this.ring();
  }

  private ring(): void {
    Atomics.add(this.doorbell, 0, 1);
    Atomics.notify(this.doorbell, 0);
  }
}

function crash(error: NodeJS.ErrnoException): void {
  const outOfMemory = error.code === "ERR_WORKER_OUT_OF_MEMORY";
  writeSync(2, outOfMemory ? "MemoryError\n" : `pyglass: internal error: ${error.stack ?? error}\n`);
  process.exit(outOfMemory ? 1 : CRASH_STATUS);
}
