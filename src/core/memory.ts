// The soft limit on memory. V8's own limit ends the process, so Python gets a MemoryError well before it.
//
// The limit is looked at in two ways: before a large allocation, which announces itself here, and
// whenever the main thread sees the process grow past it (see `MEMORY_ALERT`).

import { collectNow } from "./collector.ts";
import { memoryError } from "./errors.ts";
import { hooks } from "./hooks.ts";
import { isWatching } from "./watched.ts";

const MIB = 2 ** 20;
/** How many announced bytes there are between looks at the heap. */
const LOOK_EVERY = 8 * MIB;
const STEP = MIB / 16;
/** A heap that is fuller than this after a collection would spend its time collecting. */
const FULL = 0.9;
/** After a MemoryError, room for the code that handles it and frees something. */
const GRACE = 48 * MIB;

export const memory = {
  /** In bytes. */
  limit: Infinity,
  /** Bytes allowed beyond the limit, since the last MemoryError. */
  grace: 0,
  announced: 0,
  nextStep: 0,
};

/** Call this before allocating a block whose size the program chooses. */
export function reserveMemory(bytes: number): void {
  memory.announced += bytes;
  if (memory.announced > memory.nextStep) step(bytes);
}

/** This runs often enough for V8 to have seen the call, which keeps it from discarding code that inlines the caller. */
function step(bytes: number): void {
  memory.nextStep = Math.min(memory.announced + STEP, LOOK_EVERY);
  if (memory.announced > LOOK_EVERY) checkMemory(bytes);
}

export function checkMemory(coming: number): void {
  const { limit } = memory;
  memory.announced = memory.nextStep = 0;
  if (coming > limit) throw memoryError();
  if (isWatching()) hooks.requestSweep();
  const used = bytesInUse();
  if (used < limit * FULL) memory.grace = 0;
  if (used + coming <= limit + memory.grace) return;
  hooks.reclaim();
  collectNow();
  const live = bytesInUse();
  const hasFailed = memory.grace > 0 && live >= limit * FULL;
  if (live + coming <= (hasFailed ? limit + memory.grace : limit * FULL)) return;
  // Code that keeps allocating after a MemoryError gets ever less room.
  memory.grace = Math.max(live - limit, 0) + (hasFailed ? MIB : GRACE);
  throw memoryError();
}

function bytesInUse(): number {
  const { used_heap_size, external_memory } = (
    require("node:v8") as typeof import("node:v8")
  ).getHeapStatistics();
  return used_heap_size + external_memory;
}
