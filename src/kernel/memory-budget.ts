// How much memory the VM may use on this machine.

import { existsSync, readFileSync } from "node:fs";
import { totalmem } from "node:os";
import type { ResourceLimits } from "node:worker_threads";

const MIB = 2 ** 20;
const STACK_MIB = 256;
const CODE_MIB = 128;
/** V8's young generation is three semi-spaces. */
const YOUNG_GENERATION_MIB = 3 * 64;
/** What Node itself, its threads' stacks and the main thread's heap take. */
const RUNTIME_MIB = 200;
/** Address space that Node and the C library reserve and mostly never touch. */
const RESERVED_MIB = 1050;
const SMALLEST_MIB = 128;

export interface MemoryBudget {
  resourceLimits: ResourceLimits;
  /** In bytes. It lies well under V8's own limit, which is fatal, so that a collection has room to work. */
  softLimit: number;
}

export function memoryBudget(): MemoryBudget {
  const spare = Math.max(SMALLEST_MIB, availableMib() - STACK_MIB - RUNTIME_MIB);
  const young = Math.min(YOUNG_GENERATION_MIB, Math.floor(spare / 8));
  return {
    resourceLimits: {
      stackSizeMb: STACK_MIB,
      codeRangeSizeMb: CODE_MIB,
      maxYoungGenerationSizeMb: young,
      maxOldGenerationSizeMb: spare - young,
    },
    softLimit: ((spare - young) / 2) * MIB,
  };
}

/** The least of what the machine, the cgroup, `ulimit -d` and `ulimit -v` allow. */
function availableMib(): number {
  // Node has no `getrlimit`, but some systems publish the limits.
  const limits = existsSync("/proc/self/limits") ? readFileSync("/proc/self/limits", "latin1") : "";
  const limit = (name: string) =>
    Number(new RegExp(`^Max ${name} +(\\d+)`, "m").exec(limits)?.[1] ?? Infinity);
  const addressable = limit("address space") - RESERVED_MIB * MIB;
  return Math.floor(
    Math.min(totalmem(), process.constrainedMemory() || Infinity, limit("data size"), addressable) / MIB,
  );
}
