// The lines in which two listings differ.

export interface Change {
  /** A space marks an unchanged line, shown for context. */
  readonly sign: "+" | "-" | " ";
  readonly text: string;
}

/** Above this many pairs of lines, the differing middle is reported as replaced outright. */
const MAX_COMPARISONS = 4_000_000;

/** Edits that keep a longest common subsequence. */
function edits(before: readonly string[], after: readonly string[]): Change[] {
  const width = after.length + 1;
  const isSmall = before.length * width <= MAX_COMPARISONS;
  // The length of what `before` from i and `after` from j have in common is at i * width + j.
  const common = new Uint32Array(isSmall ? (before.length + 1) * width : 0);
  for (let i = isSmall ? before.length - 1 : -1; i >= 0; i--) {
    for (let j = after.length - 1; j >= 0; j--) {
      const at = i * width + j;
      common[at] =
        before[i] === after[j] ? common[at + width + 1] + 1 : Math.max(common[at + width], common[at + 1]);
    }
  }
  const changes: Change[] = [];
  for (let i = 0, j = 0; i < before.length || j < after.length;) {
    const at = i * width + j;
    if (before[i] === after[j]) {
      changes.push({ sign: " ", text: before[i++] });
      j++;
    } else if (j === after.length || (i < before.length && !(common[at + width] < common[at + 1]))) {
      changes.push({ sign: "-", text: before[i++] });
    } else {
      changes.push({ sign: "+", text: after[j++] });
    }
  }
  return changes;
}

/** The changed lines, each with one unchanged line either side. Empty if the listings are equal. */
export function difference(before: readonly string[], after: readonly string[]): Change[] {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  const start = Math.max(head - 1, 0);
  const all = edits(before.slice(start), after.slice(start));
  const isChange = (index: number) => index >= 0 && index < all.length && all[index].sign !== " ";
  const changes: Change[] = [];
  let previous = -1;
  all.forEach((change, index) => {
    if (!isChange(index - 1) && !isChange(index) && !isChange(index + 1)) return;
    if (previous >= 0 && index > previous + 1) changes.push({ sign: " ", text: "…" });
    changes.push(change);
    previous = index;
  });
  return changes;
}
