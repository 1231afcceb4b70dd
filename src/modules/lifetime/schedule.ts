// When to sweep: at the end of each top-level statement, as far as the time allows.

import { hooks } from "../../core/hooks.ts";
import { isWatching, watchedCount } from "../../core/watched.ts";
import { areAllAccountedFor } from "./proofs.ts";
import { sweep, sweeps } from "./sweep.ts";

/** A script or a cell may spend this long on sweeps, and beyond that this share of its run time. */
const ALLOWANCE_MS = 200;
const SHARE = 0.05;
/** What a sweep is expected to cost. Within a statement, it waits until it can be paid for, or has to. */
const MS_PER_OBJECT = 0.003;
const MAX_HOARDED = 100_000;
/** Dead cycles are collected unasked once this many sweeps have stepped around them. */
const MAX_SWEEPS_WITH_CYCLES = 32;

/** `gc.enable()` and `gc.disable()`. */
export const automaticCollection = { isEnabled: true };

const account = { opened: 0, spent: 0, lastSweep: 0, survivors: 0 };

/** In milliseconds. `performance.now` would cost each run 2 ms to load. */
function now(): number {
  return process.uptime() * 1000;
}

export function renewAllowance(): void {
  account.opened = account.lastSweep = now();
  account.spent = 0;
}

function charged(allowance: number, work: () => void): void {
  const start = now();
  if (sweeps.isSweeping || account.spent > allowance + SHARE * (start - account.opened)) return;
  const usage = process.cpuUsage();
  try {
    work();
  } finally {
    // Time that went to other processes is not charged, so that a busy machine changes no output.
    const { user, system } = process.cpuUsage(usage);
    account.survivors = watchedCount();
    account.lastSweep = now();
    account.spent += Math.min(account.lastSweep - start, (user + system) / 1000);
  }
}

function sweepUnasked(): void {
  const collectsCycles = automaticCollection.isEnabled && sweeps.withCycles >= MAX_SWEEPS_WITH_CYCLES;
  if (!areAllAccountedFor(collectsCycles)) sweep(collectsCycles);
}

hooks.endStatement = () => {
  if (isWatching()) charged(ALLOWANCE_MS, sweepUnasked);
};

hooks.reclaim = () => {
  if (isWatching()) sweep(true);
};

/** Only for the sake of memory and descriptors, so a short program never sees one. */
export function sweepMidStatement(): void {
  const count = watchedCount();
  if (count > 2 * account.survivors + MAX_HOARDED) charged(Infinity, sweepUnasked);
  else if (now() - account.lastSweep > ALLOWANCE_MS)
    charged(ALLOWANCE_MS / 2 - count * MS_PER_OBJECT, sweepUnasked);
}
