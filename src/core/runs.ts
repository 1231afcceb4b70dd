// Making runs of bytes, and turning them into Latin-1 text and back. A run is always a true Uint8Array, never
// a Node Buffer, whose `slice` does not copy.
//
// V8 keeps an array of up to 64 bytes inside its heap, and moves it out, slowly, when anything asks
// for its `buffer`, as `subarray` and Node's converters do. So short runs are handled by loops.

import { latin1Slice, latin1Write, type Reader } from "../unicode/converters.ts";
import { FEW_UNITS, shortText } from "../unicode/units.ts";
import { memoryError } from "./errors.ts";
import { reserveMemory } from "./memory.ts";

export const SHORT_RUN = 64;
export const MAX_BYTES = 2 ** 31 - 1;

export function allocateBytes(size: number): Uint8Array {
  if (size > MAX_BYTES) throw memoryError();
  reserveMemory(size);
  return new Uint8Array(size);
}

/** Memory outside V8's heap is slow to get, so runs of middling size are cut from a shared slab. */
const SLAB_SIZE = 16384;
let slab: ArrayBuffer | undefined;
let slabUsed = 0;

/** Like `allocateBytes`, but the run may be only a part of its `buffer`. */
export function newRun(size: number): Uint8Array {
  if (size <= SHORT_RUN) return new Uint8Array(size);
  if (size > SLAB_SIZE / 4) return allocateBytes(size);
  if (slab === undefined || slabUsed + size > SLAB_SIZE) {
    slab = new ArrayBuffer(SLAB_SIZE);
    slabUsed = 0;
  }
  const run = new Uint8Array(slab, slabUsed, size);
  slabUsed += (size + 7) & ~7;
  return run;
}

let shortCopy: Uint8Array | undefined;

/** What one of Node's readers makes of a part of the run. */
export function readBy(read: Reader, bytes: Uint8Array, start: number, end: number): string {
  if (bytes.length > SHORT_RUN) return read.call(bytes, start, end);
  shortCopy ??= new Uint8Array(new ArrayBuffer(SHORT_RUN));
  for (let i = start; i < end; i++) shortCopy[i] = bytes[i];
  return read.call(shortCopy, start, end);
}

/** The text with one character for each byte. */
export function latin1Text(bytes: Uint8Array, start = 0, end = bytes.length): string {
  const count = end - start;
  if (count > FEW_UNITS) return readBy(latin1Slice, bytes, start, end);
  return count > 0 ? shortText(bytes, start, count) : "";
}

/** The inverse of `latin1Text`. No character may be above U+00FF. */
export function latin1Bytes(text: string): Uint8Array {
  const count = text.length;
  const bytes = newRun(count);
  if (count > SHORT_RUN) latin1Write.call(bytes, text, 0, count);
  else for (let i = 0; i < count; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}
