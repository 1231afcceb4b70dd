// The worker's first script: evaluates the VM's bundle with V8's cached bytecode, and runs it.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";
import { workerData } from "node:worker_threads";
import type { Launch } from "../session/thread/channel.ts";
import type * as Vm from "./vm-entry.ts";

const bundlePath = join(__dirname, "vm.js");
const cachePath = join(__dirname, `vm.${process.version}-${process.arch}.cache`);

const script = new Script(readFileSync(bundlePath, "latin1"), {
  filename: bundlePath,
  cachedData: existsSync(cachePath) ? readFileSync(cachePath) : undefined,
});
const bundle = { exports: {} as typeof Vm };
script.runInThisContext()(bundle, require, bundlePath, __dirname);

bundle.exports.main(workerData as Launch, () => {
  // Saved after the run, the cache also holds the functions that V8 compiled on first call.
  if (process.env.PYGLASS_SAVE_CODE_CACHE) writeFileSync(cachePath, script.createCachedData());
});
