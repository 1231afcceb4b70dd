// Waiting that a signal can interrupt. A blocking system call could not be, so we sleep and retry.

import { pollNow, thread } from "../../core/thread.ts";

const FIRST_PAUSE = 0.00005;
const LONGEST_PAUSE = 0.01;

/** Seconds on a clock that never goes back. */
export function monotonic(): number {
  const [seconds, nanoseconds] = process.hrtime();
  return seconds + nanoseconds / 1e9;
}

/** What must go on while Python waits, such as passing on a child's output. */
export const whileWaiting = new Set<() => void>();

/** Sleeps until the time is up or a signal has been handled. */
export function pause(seconds: number): void {
  for (const action of whileWaiting) action();
  Atomics.wait(thread.signals, 0, 0, seconds * 1000);
  pollNow();
}

export function sleep(seconds: number): void {
  const deadline = monotonic() + seconds;
  pollNow();
  for (let left = seconds; left > 0; left = deadline - monotonic()) pause(left);
}

/** Asks `probe` until it gives a result. Gives undefined once `timeout` seconds have passed. */
export function waitFor<T>(probe: () => T | undefined): T;
export function waitFor<T>(probe: () => T | undefined, timeout: number): T | undefined;
export function waitFor<T>(probe: () => T | undefined, timeout = Infinity): T | undefined {
  const deadline = monotonic() + timeout;
  for (let interval = FIRST_PAUSE; ; interval = Math.min(interval * 1.25, LONGEST_PAUSE)) {
    const result = probe();
    const left = deadline - monotonic();
    if (result !== undefined || left <= 0) return result;
    pause(Math.min(interval, left));
  }
}
