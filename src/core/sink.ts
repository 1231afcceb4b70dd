// A consumer that an iterator can hand items to without returning each one.
//
// A generator then goes round its loop and never suspends, and a list is read without a call for each item.

import type { Value } from "./object.ts";

export interface Sink {
  /** Takes the item only if that runs no Python code. A refusal changes nothing. */
  take(item: Value): boolean;
}

/** Hands over the items from `start` on. Gives the position of the one refused, or else the length. */
export function pour(items: readonly Value[], start: number, sink: Sink): number {
  let position = start;
  while (position < items.length && sink.take(items[position])) position++;
  return position;
}
