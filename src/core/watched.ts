// The objects whose death someone is waiting for. modules/lifetime finds out when they die.
//
// They are held strongly here, and let go only for the length of a sweep. So they are ordinary objects
// and as fast as any, and a program that has none pays nothing.

import { hooks } from "./hooks.ts";
import type { PyObject } from "./object.ts";

const MIN_GROWTH = 16;

export const watched = {
  /** Those with a `tp_finalize` that has not run, the oldest first. */
  finalizable: [] as PyObject[],
  /** Those that have been weakly referenced, other than classes, modules and code. */
  weaklyReferenced: [] as PyObject[],
  /** How many more may be added before the lists are looked over. */
  credit: MIN_GROWTH,
};

export function watchedCount(): number {
  return watched.finalizable.length + watched.weaklyReferenced.length;
}

export function isWatching(): boolean {
  return watchedCount() > 0;
}

/** Forgets the closed files and the finished generators. */
export function dropSpent(): void {
  watched.finalizable = watched.finalizable.filter((object) => !object.type.tp_finalize?.isSpent?.(object));
  watched.credit = watchedCount() + MIN_GROWTH;
}

/** A statement that runs for long must not hoard its dead, so each doubling asks for a sweep. */
export function watch(list: "finalizable" | "weaklyReferenced", object: PyObject): void {
  if (--watched.credit < 0) {
    dropSpent();
    if (watchedCount() >= MIN_GROWTH) hooks.requestSweep();
  }
  watched[list].push(object);
}

/** For an object that another will now finalise. Only the newest can be found quickly enough. */
export function unwatchIfNewest(object: PyObject): void {
  const { finalizable } = watched;
  if (finalizable.length === 0 || finalizable[finalizable.length - 1] !== object) return;
  finalizable.pop();
  watched.credit++;
}
