// How much memory the VM may use on this machine.

import { existsSync, readFileSync } from "node:fs";
import { totalmem } from "node:os";
import type { ResourceLimits } from "node:worker_threads";

const MIB = 2 ** 20;
const STACK_MIB = 256;
/** V8's young generation is three semi-spaces. */
const YOUNG_GENERATION_MIB = 3 * 64;
/** What Node itself, its threads' stacks and the main thread's heap take. */
const RUNTIME_MIB = 200;
const SMALLEST_HEAP_MIB = 128;

export interface MemoryBudget {
  resourceLimits: ResourceLimits;
  /** In bytes. It lies well under V8's own limit, which is fatal, so that a collection has room to work. */
  softLimit: number;
}

export function memoryBudget(): MemoryBudget {
  const available = Math.min(totalmem(), process.constrainedMemory() || Infinity, dataSizeLimit()) / MIB;
  const heap = Math.max(SMALLEST_HEAP_MIB, available - STACK_MIB - YOUNG_GENERATION_MIB - RUNTIME_MIB);
  return {
    resourceLimits: {
      stackSizeMb: STACK_MIB,
      maxYoungGenerationSizeMb: YOUNG_GENERATION_MIB,
      maxOldGenerationSizeMb: Math.floor(heap),
    },
    softLimit: Math.floor(heap / 2) * MIB,
  };
}

/** `ulimit -d`, on systems that publish it. Node has no `getrlimit`. */
function dataSizeLimit(): number {
  const limits = "/proc/self/limits";
  if (!existsSync(limits)) return Infinity;
  return Number(/^Max data size +(\d+)/m.exec(readFileSync(limits, "latin1"))?.[1] ?? Infinity);
}
