// Lays blocks out as JavaScript, which has no `goto`.
//
// A jump can always set `pc` and go round the outer `for (;;) switch (pc)`; its target is then a
// *case*. But V8 does better with real loops and labelled blocks, so those are used wherever one
// would not have a case inside it.

export interface Block {
  readonly start: number;
  /** It ends in a jump or a way out. Each jump is written as `jumpTo(target)`. */
  readonly code: string;
  readonly targets: readonly number[];
}

const JUMP = /@goto (\d+);/g;

export function jumpTo(target: number): string {
  return `@goto ${target};`;
}

/** Blocks are numbered by their order from here on. */
interface Edge {
  readonly from: number;
  readonly to: number;
}

/** The last block of each loop, by its first. Loops that overlap are stretched to nest. */
function findLoops(edges: readonly Edge[], isDispatched: (edge: Edge) => boolean): Map<number, number> {
  const ends = new Map<number, number>();
  for (const edge of edges) {
    if (edge.to <= edge.from && !isDispatched(edge))
      ends.set(edge.to, Math.max(edge.from, ends.get(edge.to) ?? 0));
  }
  const heads = [...ends.keys()].sort((a, b) => a - b);
  for (const head of heads.toReversed()) {
    for (const inner of heads) {
      const end = ends.get(head) as number;
      if (inner > head && inner <= end) ends.set(head, Math.max(end, ends.get(inner) as number));
    }
  }
  return ends;
}

/** Gives the body of the `switch`, whose cases include `entries`. */
export function layOut(
  blocks: readonly Block[],
  entries: readonly number[],
): { code: string; cases: number } {
  const numberOf = new Map(blocks.map((block, i) => [block.start, i]));
  const edges = blocks.flatMap((block, from) =>
    block.targets.map((target) => ({ from, to: numberOf.get(target) as number })),
  );
  const cases = new Set(entries.map((entry) => numberOf.get(entry) as number));
  /** The case at or before each block. */
  let segment: number[] = [];
  let loops = new Map<number, number>();
  const isDispatched = ({ from, to }: Edge) =>
    to > from ? segment[to - 1] !== segment[from] : segment[to] !== segment[from];

  for (let before = -1; before !== cases.size;) {
    before = cases.size;
    segment = [];
    for (let i = 0; i < blocks.length; i++) segment.push(cases.has(i) || i === 0 ? i : segment[i - 1]);
    loops = findLoops(edges, isDispatched);
    for (const edge of edges) {
      if (isDispatched(edge)) cases.add(edge.to);
      for (const [head, end] of loops)
        if (edge.from < head && edge.to > head && edge.to <= end) cases.add(edge.to);
    }
  }

  // A forward jump's label opens where the innermost loop around its target does, or else its segment.
  const labelsAt = blocks.map((): number[] => []);
  const labelled = new Set(
    edges.filter((edge) => edge.to > edge.from && !isDispatched(edge)).map((edge) => edge.to),
  );
  const opensInside = new Set<number>();
  for (const to of [...labelled].sort((a, b) => b - a)) {
    const around = [...loops].filter(([head, end]) => head < to && to <= end).map(([head]) => head);
    if (around.length > 0) opensInside.add(to);
    labelsAt[around.length > 0 ? Math.max(...around) : segment[to - 1]].push(to);
  }

  const parts: string[] = [];
  const open = (labels: number[]) => parts.push(...labels.map((to) => `at${blocks[to].start}: {`));
  blocks.forEach(({ start, code }, from) => {
    if (labelled.has(from)) parts.push("}");
    if (cases.has(from)) parts.push(`case ${start}:`);
    open(labelsAt[from].filter((to) => !opensInside.has(to)));
    if (loops.has(from)) parts.push(`loop${start}: for (;;) {`);
    open(labelsAt[from].filter((to) => opensInside.has(to)));
    parts.push(
      code.replace(JUMP, (_, target) => {
        const edge = { from, to: numberOf.get(+target) as number };
        if (isDispatched(edge)) return `pc = ${target}; continue dispatch;`;
        return edge.to > from ? `break at${target};` : `continue loop${target};`;
      }),
    );
    for (const end of loops.values()) if (end === from) parts.push("}");
  });
  return { code: parts.join("\n"), cases: cases.size };
}
