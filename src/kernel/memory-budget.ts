// How much memory the VM may use on this machine.

import { existsSync, readFileSync } from "node:fs";
import { totalmem } from "node:os";
import type { ResourceLimits } from "node:worker_threads";

const MIB = 2 ** 20;
const STACK_MIB = 256;
const CODE_MIB = 128;
/** Three semi-spaces. Larger ones take more memory, and make few programs faster. */
const YOUNG_GENERATION_MIB = 3 * 8;
/** What the worker's runtime, other threads' stacks and the main thread's heap will take. */
const RUNTIME_MIB = 100;
/** Address space that the C library reserves for threads, and mostly never touches. */
const MALLOC_ARENAS_MIB = 384;
const SMALLEST_MIB = 128;

export interface MemoryBudget {
  resourceLimits: ResourceLimits;
  /** In bytes. It lies well under V8's own limit, which is fatal, so that a collection has room to work. */
  softLimit: number;
}

export function memoryBudget(): MemoryBudget {
  const spare = Math.max(SMALLEST_MIB, availableMib() - STACK_MIB - RUNTIME_MIB - YOUNG_GENERATION_MIB);
  return {
    resourceLimits: {
      stackSizeMb: STACK_MIB,
      codeRangeSizeMb: CODE_MIB,
      maxYoungGenerationSizeMb: YOUNG_GENERATION_MIB,
      maxOldGenerationSizeMb: spare,
    },
    softLimit: (spare / 2) * MIB,
  };
}

/** The least of what the machine, the cgroup, `ulimit -d` and `ulimit -v` allow. */
function availableMib(): number {
  const physical = Math.min(totalmem(), process.constrainedMemory() || Infinity) / MIB;
  const data = mibLeftUnder("data size", "VmData") - CODE_MIB;
  const addressable = mibLeftUnder("address space", "VmSize") - CODE_MIB - MALLOC_ARENAS_MIB;
  return Math.floor(Math.min(physical, data, addressable));
}

/** Node has no `getrlimit`, but some systems publish each limit and how much of it is in use. */
function mibLeftUnder(limitName: string, usageName: string): number {
  const figure = (path: string, label: string) =>
    Number(
      existsSync(path)
        ? new RegExp(`^${label}\\s+(\\d+)`, "m").exec(readFileSync(path, "latin1"))?.[1]
        : undefined,
    );
  const limit = figure("/proc/self/limits", `Max ${limitName}`);
  return Number.isNaN(limit) ? Infinity : limit / MIB - figure("/proc/self/status", `${usageName}:`) / 1024;
}
