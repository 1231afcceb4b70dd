// Keeps the worker awake for a moment between requests that come in quick succession.
//
// A thread that sleeps loses its core, and with it the caches that make a small cell twice as quick. But
// where there is no core to spare, staying awake only delays the next request, so there it is given up.

import { nodeOs } from "../../modules/os/system.ts";

/** A request that comes within this time of the last reply is a program's, and more will follow. */
const RUN_GAP_MS = 1.5;
const LINGER_MS = 1;
const LOOKS_PER_CLOCK_READ = 128;
/** When the waits in vain outnumber the others by this many, the worker sleeps before so many requests. */
const MAX_IN_VAIN = 16;
const REST_REQUESTS = 500;

export class Lingerer {
  private cores: number | undefined;
  private isInRun = false;
  private inVain = 0;
  private rest = 0;

  /** `take` gives the next request, and sleeps until there is one. */
  next<Request>(hasCome: () => boolean, take: () => Request): Request {
    const start = performance.now();
    if (this.rest > 0) this.rest--;
    else if (this.isInRun) this.keepScore(comesBefore(start + LINGER_MS, hasCome));
    const request = take();
    this.isInRun = performance.now() - start < RUN_GAP_MS && this.hasSeveralCores();
    return request;
  }

  private hasSeveralCores(): boolean {
    this.cores ??= nodeOs().availableParallelism();
    return this.cores > 1;
  }

  private keepScore(wasWorthIt: boolean): void {
    this.inVain = Math.max(0, this.inVain + (wasWorthIt ? -1 : 1));
    if (this.inVain === MAX_IN_VAIN) [this.inVain, this.rest] = [0, REST_REQUESTS];
  }
}

function comesBefore(deadline: number, hasCome: () => boolean): boolean {
  while (performance.now() < deadline)
    for (let looks = 0; looks < LOOKS_PER_CLOCK_READ; looks++) if (hasCome()) return true;
  return false;
}
