// Keeps the worker awake for a moment between requests that come in quick succession.
//
// A thread that sleeps loses its core, and with it the caches that make a small cell twice as quick. But
// where there is no core to spare, staying awake only delays the next request, so there it is given up.

/** A request that comes within this time of the last reply is a program's, and more will follow. */
const RUN_GAP_MS = 1.5;
const LINGER_MS = 0.5;
const LOOKS_PER_CLOCK_READ = 128;
/** A longer gap between two readings of the clock means that another thread had the core. */
const PREEMPTED_MS = 0.1;
/** When the waits in vain outnumber the others by this many, the worker sleeps before so many requests. */
const MAX_IN_VAIN = 16;
const REST_REQUESTS = 500;

export class Lingerer {
  private isInRun = false;
  private inVain = 0;
  private rest = 0;

  /** `take` gives the next request, and sleeps until there is one. */
  next<Request>(hasCome: () => boolean, take: () => Request): Request {
    const start = performance.now();
    if (this.rest > 0) this.rest--;
    else if (this.isInRun) this.keepScore(comesUndisturbed(hasCome, start));
    const request = take();
    this.isInRun = performance.now() - start < RUN_GAP_MS;
    return request;
  }

  private keepScore(wasWorthIt: boolean): void {
    this.inVain = Math.max(0, this.inVain + (wasWorthIt ? -1 : 1));
    if (this.inVain === MAX_IN_VAIN) [this.inVain, this.rest] = [0, REST_REQUESTS];
  }
}

function comesUndisturbed(hasCome: () => boolean, start: number): boolean {
  for (let last = start; last < start + LINGER_MS; ) {
    for (let looks = 0; looks < LOOKS_PER_CLOCK_READ && !hasCome(); looks++);
    const now = performance.now();
    if (now - last > PREEMPTED_MS) return false;
    if (hasCome()) return true;
    last = now;
  }
  return false;
}
