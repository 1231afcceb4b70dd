// V8's flags. They are part of the key of every code cache, Node's own included.

import { setFlagsFromString } from "node:v8";

const TUNING = [{ standard: "--lazy", ours: "--lazy" }];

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
