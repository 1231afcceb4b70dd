// A sum of doubles that is rounded only once, for math.fsum (Shewchuk's algorithm).

import { overflowError, valueError } from "../../core/errors.ts";
import { sumError } from "../../types/float/extended.ts";

export class ExactSum {
  /** Doubles that add up to the exact sum, share no bit position and grow in size. */
  private readonly partials: number[] = [0.5];
  private count = 0;
  /** The sums of the infinite addends, and of the NaNs. */
  private infinities = 0;
  private nans = 0;

  add(addend: number): void {
    if (!Number.isFinite(addend)) {
      if (Number.isNaN(addend)) this.nans += addend;
      else this.infinities += addend;
      this.count = 0;
      return;
    }
    const { partials, count } = this;
    let carried = addend;
    let kept = 0;
    for (let i = 0; i < count; i++) {
      const sum = carried + partials[i];
      const error = sumError(carried, partials[i], sum);
      if (error !== 0) partials[kept++] = error;
      carried = sum;
    }
    if (!Number.isFinite(carried)) throw overflowError("intermediate overflow in fsum");
    if (carried !== 0) partials[kept++] = carried;
    this.count = kept;
  }

  total(): number {
    if (Number.isNaN(this.infinities)) throw valueError("-inf + inf in fsum");
    if (this.infinities !== 0 || this.nans !== 0) return this.infinities + this.nans;
    const { partials } = this;
    let total = 0;
    for (let i = this.count - 1; i >= 0; i--) {
      const sum = total + partials[i];
      const error = partials[i] - (sum - total);
      total = sum;
      if (error === 0) continue;
      // What looked like a tie is broken by the partials that are still to come.
      const beyond = total + 2 * error;
      return i > 0 && error < 0 === partials[i - 1] < 0 && beyond - total === 2 * error ? beyond : total;
    }
    return total;
  }
}
