// Child processes and terminals, which the main thread handles for the VM.

import type { ProcessServices } from "../session/thread/channel.ts";

/** For each child that has ended, its status as `waitpid` gives it. */
const statuses = new Map<number, number>();

export const CHILD_SERVICES: Pick<ProcessServices, "spawn" | "reap" | "terminalSize"> = {
  spawn({ file, args: [argv0, ...args], ...options }) {
    const { spawn } = require("node:child_process") as typeof import("node:child_process");
    const { constants } = require("node:os") as typeof import("node:os");
    const child = spawn(file, args, { argv0, ...options });
    return new Promise((resolve, reject) => {
      child.on("spawn", () => resolve(child.pid as number));
      child.on("error", reject);
      child.on("exit", (code, signal) =>
        statuses.set(child.pid as number, signal ? constants.signals[signal] : (code ?? 0) << 8),
      );
    });
  },

  reap(pid) {
    const status = statuses.get(pid);
    statuses.delete(pid);
    return status;
  },

  terminalSize(fd) {
    const { WriteStream } = require("node:tty") as typeof import("node:tty");
    return (fd === 1 ? process.stdout : fd === 2 ? process.stderr : new WriteStream(fd)).getWindowSize();
  },
};
