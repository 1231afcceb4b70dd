// Which positions an index or a slice picks from a sequence (Objects/sliceobject.c).

import { arrayFor } from "../core/arrays.ts";
import { valueError } from "../core/errors.ts";
import type { PySlice } from "../core/slice.ts";
import { toBound } from "./convert.ts";

/** The positions `start`, `start + step`, ..., `count` of them. */
export interface Span {
  readonly start: number;
  readonly stop: number;
  readonly step: number;
  readonly count: number;
}

/** An index counted from either end, held within `0..length`. */
export function clampIndex(index: number, length: number): number {
  return index < 0 ? Math.max(index + length, 0) : Math.min(index, length);
}

/** A bound's `__index__` may resize a mutable sequence: give its length as a function, to be read afterwards. */
export function sliceSpan(slice: PySlice, size: number | (() => number)): Span {
  const step = toBound(slice.step) ?? 1;
  if (step === 0) throw valueError("slice step cannot be zero");
  const from = toBound(slice.start);
  const to = toBound(slice.stop);
  const length = typeof size === "number" ? size : size();
  const start = adjust(from ?? (step > 0 ? 0 : length), length, step);
  const stop = adjust(to ?? (step > 0 ? length : -length - 1), length, step);
  const count = (stop - start) * step > 0 ? Math.ceil((stop - start) / step) | 0 : 0;
  return { start, stop, step, count };
}

/** Going backwards, the positions run from `length - 1` down to -1. */
function adjust(bound: number, length: number, step: number): number {
  if (step > 0) return clampIndex(bound, length);
  return bound < 0 ? Math.max(bound + length, -1) : Math.min(bound, length - 1);
}

/** A new array of the items in the span. */
export function pickSpan<T>(items: readonly T[], { start, step, count }: Span): T[] {
  if (step === 1) return items.slice(start, start + count);
  const picked = arrayFor<T>(count);
  for (let i = 0; i < count; i++) picked[i] = items[start + i * step];
  return picked;
}
