// Makes the first run of a new bundle a typical one: src/cli/worker.ts then saves V8's bytecode for it.

import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { DIST } from "./paths.ts";

const WARM_UP = "import collections, dataclasses, json, random, re, typing";

export function saveCodeCache(): void {
  const { status, stderr } = spawnSync(process.execPath, [join(DIST, "cli.js"), "-c", WARM_UP], {
    encoding: "utf8",
    timeout: 30_000,
    killSignal: "SIGKILL",
  });
  // The cache only saves time, and a broken VM is easier to examine once it is built.
  if (status !== 0) console.warn(`The warm-up run failed:\n${stderr.slice(-1500)}`);
}
