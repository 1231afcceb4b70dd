// V8's garbage collector, which alone can see JavaScript's own variables and so knows what is reachable.

import { type Context, createContext, runInContext } from "node:vm";

let helper: { context: Context; collect: () => void } | undefined;

function helperContext(): NonNullable<typeof helper> {
  if (helper === undefined) {
    const { setFlagsFromString }: typeof import("node:v8") = require("node:v8");
    setFlagsFromString("--expose-gc");
    const context = createContext({}, { microtaskMode: "afterEvaluate" });
    helper = { context, collect: runInContext("gc", context) };
    // The flags are part of the key of V8's code cache.
    setFlagsFromString("--no-expose-gc");
  }
  return helper;
}

/**
 * A `WeakRef` that was made or read keeps its object until the end of the current job, and the VM
 * is one endless job. Running a script in a context with its own microtask queue counts as an end.
 */
export function releaseWeakRefs(): void {
  runInContext("", helperContext().context);
}

/** Afterwards, each `WeakRef` to an unreachable object is empty. */
export function collectNow(): void {
  releaseWeakRefs();
  helperContext().collect();
}

/** Passing it arguments is all that matters: see `WIPE_REGISTERS`. */
export function wipe(..._zeros: number[]): void {}
