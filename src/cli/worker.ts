// The worker's first script: evaluates the VM's bundle with V8's cached bytecode, and runs it.

import { accessSync, constants, existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";
import { workerData } from "node:worker_threads";
import type { Launch } from "../session/thread/channel.ts";
import type * as Vm from "./vm-entry.ts";

const bundlePath = join(__dirname, "vm.js");
const cachePath = join(__dirname, `vm.${process.version}-${process.arch}.cache`);

const cachedData = existsSync(cachePath) ? readFileSync(cachePath) : undefined;
const script = new Script(readFileSync(bundlePath, "latin1"), { filename: bundlePath, cachedData });
const bundle = { exports: {} as typeof Vm };
script.runInThisContext()(bundle, require, bundlePath, __dirname);

bundle.exports.main(workerData as Launch, () => cachedData ?? saveCache());

/** The first run under each release of Node does this at its end, when V8 has compiled what it used. */
function saveCache(): void {
  const temporary = `${cachePath}.${process.pid}`;
  try {
    accessSync(__dirname, constants.W_OK);
    writeFileSync(temporary, script.createCachedData());
    renameSync(temporary, cachePath);
  } catch {
    // Installed where this user cannot write, Pyglass only starts more slowly.
  }
}
