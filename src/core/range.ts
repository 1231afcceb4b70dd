// range and its iterator (Objects/rangeobject.c).

import { int } from "./int.ts";
import { checkItemCount } from "./limits.ts";
import { type Int, PyObject, type Value } from "./object.ts";
import { poll } from "./thread.ts";
import { staticType, TypeFlag } from "./type.ts";

export class PyRange extends PyObject {
  readonly length: Int;

  /** `step` is not zero. */
  constructor(
    readonly start: Int,
    readonly stop: Int,
    readonly step: Int,
  ) {
    super();
    this.length = this.isSmall()
      ? smallLength(this.start, this.stop, this.step)
      : bigLength(start, stop, step);
  }

  /** Whether plain arithmetic is exact on its items, their differences and one step beyond either end. */
  isSmall(): this is SmallRange {
    const { start, stop, step } = this;
    if (typeof start !== "number" || typeof stop !== "number" || typeof step !== "number") return false;
    return Math.abs(start) + Math.abs(stop) + Math.abs(step) <= Number.MAX_SAFE_INTEGER;
  }
}

export interface SmallRange {
  readonly start: number;
  readonly stop: number;
  readonly step: number;
  readonly length: number;
}

function smallLength(start: number, stop: number, step: number): number {
  const distance = step > 0 ? stop - start : start - stop;
  if (distance <= 0) return 0;
  const stride = Math.abs(step);
  return stride === 1 ? distance : (distance - 1 - ((distance - 1) % stride)) / stride + 1;
}

function bigLength(start: Int, stop: Int, step: Int): Int {
  if (step > 0 ? start >= stop : start <= stop) return 0;
  return int((BigInt(stop) - BigInt(start) - (step > 0 ? 1n : -1n)) / BigInt(step) + 1n);
}

/** The iterator of a small range. */
export class PyRangeIterator extends PyObject {
  constructor(
    public value: number,
    readonly step: number,
    public remaining: number,
  ) {
    super();
  }

  override next(): number | undefined {
    if (this.remaining <= 0) return undefined;
    const { value } = this;
    this.value = value + this.step;
    this.remaining--;
    return value;
  }

  override takeRest(): Value[] {
    checkItemCount(this.remaining);
    const items: Value[] = [];
    for (let item = this.next(); item !== undefined; item = this.next()) {
      items.push(item);
      poll();
    }
    return items;
  }
}

export const rangeType = staticType("range", PyRange, { flags: TypeFlag.SEQUENCE, basicsize: 48 });
export const rangeIteratorType = staticType("range_iterator", PyRangeIterator, { basicsize: 40 });
