// V8's flags. They are part of the key of every code cache, Node's own included.

import { setFlagsFromString } from "node:v8";

/**
 * Node 20's V8 has no middle tier, and optimises small functions almost at once. Ours are many and are
 * inlined anyway, so compiling each alone only delays the code that is really hot.
 */
const TUNING = process.versions.v8.startsWith("11.3.")
  ? [
      { flag: "max-bytecode-size-for-early-opt", standard: 81, ours: 0 },
      { flag: "interrupt-budget", standard: 67584, ours: 170000 },
    ]
  : [];

let isTuned = false;

function setTuned(tuned: boolean): void {
  isTuned = tuned;
  for (const { flag, standard, ours } of TUNING) setFlagsFromString(`--${flag}=${tuned ? ours : standard}`);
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
