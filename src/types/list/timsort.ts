// Timsort with the powersort merge policy, as in Objects/listobject.c and described in listsort.txt.
// It asks the same questions in the same order as CPython, which a Python `__lt__` can observe.
// If a comparison throws, the array is left a permutation of what it was.

export type Less<T> = (a: T, b: T) => boolean;

/** How many times in a row one run must win before a merge starts galloping. */
const MIN_GALLOP = 7;

/** A sorted stretch waiting to be merged. `power` is the depth of the boundary after it. */
interface Run {
  start: number;
  length: number;
  power: number;
}

export function timsort<T>(items: T[], less: Less<T>): void {
  const total = items.length;
  if (total < 2) return;
  const minRun = minimumRunLength(total);
  const merger = new Merger(items, less);
  for (let start = 0; start < total;) {
    const natural = takeRun(items, start, less);
    const end = Math.max(natural, Math.min(start + minRun, total));
    insertionSort(items, start, natural, end, less);
    merger.add(start, end - start);
    start = end;
  }
  merger.finish();
}

/** A length in 32..64 that cuts `total` into a power of two of runs, or slightly fewer. */
function minimumRunLength(total: number): number {
  let length = total;
  let remainder = 0;
  while (length >= 64) {
    remainder |= length & 1;
    length >>= 1;
  }
  return length + remainder;
}

/** The end of the run at `start`. Only a strictly descending one is reversed, to stay stable. */
function takeRun<T>(items: T[], start: number, less: Less<T>): number {
  if (start + 1 === items.length) return items.length;
  const descending = less(items[start + 1], items[start]);
  let end = start + 2;
  while (end < items.length && less(items[end], items[end - 1]) === descending) end++;
  for (let low = start, high = end - 1; descending && low < high; low++, high--) {
    const item = items[low];
    items[low] = items[high];
    items[high] = item;
  }
  return end;
}

/** Grows the sorted stretch `start..sorted` to `start..end` by binary insertion. */
function insertionSort<T>(items: T[], start: number, sorted: number, end: number, less: Less<T>): void {
  for (let next = sorted; next < end; next++) {
    const item = items[next];
    let low = start;
    let high = next;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (less(item, items[middle])) high = middle;
      else low = middle + 1;
    }
    for (let i = next; i > low; i--) items[i] = items[i - 1];
    items[low] = item;
  }
}

/** The first binary digit at which the midpoints of two neighbouring runs, as fractions, differ. */
function boundaryPower(left: Run, rightLength: number, total: number): number {
  let a = 2 * left.start + left.length;
  let b = a + left.length + rightLength;
  for (let power = 1; ; power++) {
    if (a >= total) {
      a -= total;
      b -= total;
    } else if (b >= total) return power;
    a *= 2;
    b *= 2;
  }
}

/** The stack of pending runs, whose powers increase towards the top. */
class Merger<T> {
  private readonly runs: Run[] = [];
  private minGallop = MIN_GALLOP;

  constructor(
    private readonly items: T[],
    private readonly less: Less<T>,
  ) {}

  add(start: number, length: number): void {
    const { runs } = this;
    if (runs.length > 0) {
      const power = boundaryPower(runs[runs.length - 1], length, this.items.length);
      while (runs.length > 1 && runs[runs.length - 2].power > power) this.mergeAt(runs.length - 2);
      runs[runs.length - 1].power = power;
    }
    runs.push({ start, length, power: 0 });
  }

  finish(): void {
    const { runs } = this;
    while (runs.length > 1) {
      const at = runs.length - 2;
      this.mergeAt(at > 0 && runs[at - 1].length < runs[at + 1].length ? at - 1 : at);
    }
  }

  /** Merges a run with the next, leaving alone the items at either end that are already in place. */
  private mergeAt(index: number): void {
    const { items } = this;
    const left = this.runs[index];
    const [right] = this.runs.splice(index + 1, 1);
    const middle = right.start;
    left.length += right.length;
    const start = this.gallop(items[middle], true, items, left.start, middle, left.start);
    if (start === middle) return;
    const limit = middle + right.length;
    const end = this.gallop(items[middle - 1], false, items, middle, limit, limit - 1);
    if (end === middle) return;
    if (middle - start <= end - middle) this.mergeForwards(start, middle, end);
    else this.mergeBackwards(start, middle, end);
  }

  private precedes(item: T, key: T, afterEqual: boolean): boolean {
    return afterEqual ? !this.less(key, item) : this.less(item, key);
  }

  /** Where `key` belongs in `run[start..end]`: doubling strides away from `hint`, then bisection. */
  private gallop(key: T, afterEqual: boolean, run: T[], start: number, end: number, hint: number): number {
    let low: number;
    let high: number;
    let stride = 1;
    if (this.precedes(run[hint], key, afterEqual)) {
      low = hint + 1;
      for (
        ;
        hint + stride < end && this.precedes(run[hint + stride], key, afterEqual);
        stride = 2 * stride + 1
      ) {
        low = hint + stride + 1;
      }
      high = Math.min(hint + stride, end);
    } else {
      high = hint;
      for (
        ;
        hint - stride >= start && !this.precedes(run[hint - stride], key, afterEqual);
        stride = 2 * stride + 1
      ) {
        high = hint - stride;
      }
      low = Math.max(hint - stride + 1, start);
    }
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.precedes(run[middle], key, afterEqual)) low = middle + 1;
      else high = middle;
    }
    return high;
  }

  /** Sets the left run aside. The right run's first item is the least, the left run's last the greatest. */
  private mergeForwards(start: number, middle: number, end: number): void {
    const { items, less } = this;
    const left = items.slice(start, middle);
    const last = left.length - 1;
    let a = 0;
    let b = middle;
    let out = start;
    items[out++] = items[b++];
    try {
      merging: while (a < last && b < end) {
        let leftWins = 0;
        let rightWins = 0;
        do {
          if (less(items[b], left[a])) {
            items[out++] = items[b++];
            rightWins++;
            leftWins = 0;
          } else {
            items[out++] = left[a++];
            leftWins++;
            rightWins = 0;
          }
          if (a === last || b === end) break merging;
        } while (leftWins + rightWins < this.minGallop);
        this.minGallop++;
        do {
          if (this.minGallop > 1) this.minGallop--;
          leftWins = this.gallop(items[b], true, left, a, last + 1, a) - a;
          for (let n = leftWins; n > 0; n--) items[out++] = left[a++];
          if (a >= last) break merging;
          items[out++] = items[b++];
          if (b === end) break merging;
          rightWins = this.gallop(left[a], false, items, b, end, b) - b;
          for (let n = rightWins; n > 0; n--) items[out++] = items[b++];
          if (b === end) break merging;
          items[out++] = left[a++];
          if (a === last) break merging;
        } while (leftWins >= MIN_GALLOP || rightWins >= MIN_GALLOP);
        this.minGallop++;
      }
      while (b < end) items[out++] = items[b++];
    } finally {
      while (a <= last) items[out++] = left[a++];
    }
  }

  /** The mirror image, for when the right run is the shorter. */
  private mergeBackwards(start: number, middle: number, end: number): void {
    const { items, less } = this;
    const right = items.slice(middle, end);
    let a = middle - 1;
    let b = right.length - 1;
    let out = end - 1;
    items[out--] = items[a--];
    try {
      merging: while (a >= start && b > 0) {
        let leftWins = 0;
        let rightWins = 0;
        do {
          if (less(right[b], items[a])) {
            items[out--] = items[a--];
            leftWins++;
            rightWins = 0;
          } else {
            items[out--] = right[b--];
            rightWins++;
            leftWins = 0;
          }
          if (a < start || b === 0) break merging;
        } while (leftWins + rightWins < this.minGallop);
        this.minGallop++;
        do {
          if (this.minGallop > 1) this.minGallop--;
          leftWins = a + 1 - this.gallop(right[b], true, items, start, a + 1, a);
          for (let n = leftWins; n > 0; n--) items[out--] = items[a--];
          if (a < start) break merging;
          items[out--] = right[b--];
          if (b === 0) break merging;
          rightWins = b + 1 - this.gallop(items[a], false, right, 0, b + 1, b);
          for (let n = rightWins; n > 0; n--) items[out--] = right[b--];
          if (b <= 0) break merging;
          items[out--] = items[a--];
          if (a < start) break merging;
        } while (leftWins >= MIN_GALLOP || rightWins >= MIN_GALLOP);
        this.minGallop++;
      }
      while (a >= start) items[out--] = items[a--];
    } finally {
      while (b >= 0) items[out--] = right[b--];
    }
  }
}
