// Puts off the worker's first full collection.
//
// V8 starts one when the heap reaches about 13 MB, which importing a few modules does, and it frees
// nothing. Only a flag says otherwise. V8 reads it as the worker's thread starts, and it must be gone
// some 4 ms later, when Node looks for the code caches of its own modules. Missing either moment only costs time.

const FIRST_COLLECTION_MIB = 48;
const THREAD_START_MS = 1.5;

export function withLateFirstCollection<T>(startWorker: () => T): T {
  if (!process.versions.v8.startsWith("11.3.")) return startWorker();
  const { setFlagsFromString } = require("node:v8") as typeof import("node:v8");
  setFlagsFromString(`--initial-old-space-size=${FIRST_COLLECTION_MIB}`);
  const worker = startWorker();
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, THREAD_START_MS);
  setFlagsFromString("--initial-old-space-size=0");
  return worker;
}
