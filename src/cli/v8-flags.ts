// V8's flags. They are part of the key of every code cache, Node's own included.

import { setFlagsFromString } from "node:v8";

/** For Node 20 alone. */
const TUNING = process.versions.v8.startsWith("11.3.")
  ? [
      // This V8 has no middle tier, and optimises small functions almost at once. Ours are many and are
      // inlined anyway, so compiling each alone only delays the code that is really hot.
      { standard: "--max-bytecode-size-for-early-opt=81", ours: "--max-bytecode-size-for-early-opt=0" },
      { standard: "--interrupt-budget=67584", ours: "--interrupt-budget=170000" },
      // The VM never runs such a task, and Node aborts if V8's compiler posts one while the worker is ending.
      { standard: "--incremental-marking-task", ours: "--no-incremental-marking-task" },
    ]
  : [];

let isTuned = false;

function setTuned(tuned: boolean): void {
  isTuned = tuned;
  for (const { standard, ours } of TUNING) setFlagsFromString(tuned ? ours : standard);
}

export function tuneV8(): void {
  setTuned(true);
}

/** For anything that reads or writes a code cache. */
export function withDefaultFlags<T>(action: () => T): T {
  if (!isTuned) return action();
  setTuned(false);
  try {
    return action();
  } finally {
    setTuned(true);
  }
}

/** V8 otherwise compiles a function when it is first called. */
export function compilingEagerly<T>(compile: () => T): T {
  setFlagsFromString("--no-lazy");
  try {
    return compile();
  } finally {
    setFlagsFromString("--lazy");
  }
}
