// The main thread's services, as the native modules call them.

import type { Host } from "../../modules/os/host.ts";
import type { ProcessServices } from "./channel.ts";
import type { MainThread } from "./main-thread.ts";

export function hostFor(mainThread: Pick<MainThread<ProcessServices>, "call">): Host {
  return {
    chdir: (path) => mainThread.call("chdir", [path]),
    umask: (mask) => mainThread.call("umask", [mask]),
    catchSignal: (signal, caught) => mainThread.call("catchSignal", [signal, caught]),
    setAlarm: (delay, interval) => mainThread.call("setAlarm", [delay, interval]),
    spawn: (request) => mainThread.call("spawn", [request]),
    reap: (pid) => mainThread.call("reap", [pid]),
    terminalSize: (fd) => mainThread.call("terminalSize", [fd]),
    exit: (status) => mainThread.call("exit", [status]),
  };
}
