// Services of the system, without the built-in modules of Node's that would slow start-up.

import { openSync, readSync } from "node:fs";
import { systemCall } from "./errno.ts";

let randomDevice: number | undefined;

export function nodeOs(): typeof import("node:os") {
  return require("node:os");
}

/** Loading `node:crypto` would take as long as importing `random` does without it. */
export function fillRandomly(bytes: Uint8Array): Uint8Array {
  if (process.platform === "win32")
    return (require("node:crypto") as typeof import("node:crypto")).randomFillSync(bytes);
  randomDevice ??= systemCall(() => openSync("/dev/urandom", "r"));
  for (let filled = 0; filled < bytes.length;)
    filled += readSync(randomDevice, bytes, filled, bytes.length - filled, null);
  return bytes;
}
