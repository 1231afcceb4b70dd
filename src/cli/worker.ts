// The worker's first script: evaluates the VM's bundle with V8's cached bytecode, and runs it.

import { accessSync, constants, existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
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

// V8's flags are part of a cache's key, so a run that will save one leaves them alone.
if (cachedData) optimiseLater();
// Keep the VM inside a microtask: V8 works out no message for a `throw` there, which makes it seven times cheaper.
Promise.resolve().then(() => bundle.exports.main(workerData as Launch, () => cachedData ?? saveCache()));

/**
 * Node 20's V8 has no middle tier, and optimises small functions almost at once. Ours are many and are
 * inlined anyway, so compiling each alone only delays the code that is really hot.
 */
function optimiseLater(): void {
  if (!process.versions.v8.startsWith("11.3.")) return;
  setFlagsFromString("--max-bytecode-size-for-early-opt=0");
  setFlagsFromString("--interrupt-budget=170000");
}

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
