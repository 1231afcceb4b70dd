// The arrows beside a listing that show where its jumps lead.

import type { VNode } from "preact";
import { Picture, toHtml } from "./components.tsx";
import { ROW_HEIGHT, stroke } from "./theme.ts";

/** By row. An end beyond the last row runs off the bottom. */
export interface Arrow {
  readonly from: number;
  readonly to: number;
}

const LANE_WIDTH = 7;
const MAX_LANES = 12;
const HEAD = 6;

const top = ({ from, to }: Arrow) => Math.min(from, to);
const bottom = ({ from, to }: Arrow) => Math.max(from, to);

/** Short arrows get the inner lanes, and arrows share a lane unless they overlap. */
function assignLanes(arrows: readonly Arrow[]): Arrow[][] {
  const lanes: Arrow[][] = [];
  for (const arrow of arrows.toSorted((a, b) => bottom(a) - top(a) - (bottom(b) - top(b)))) {
    const free = lanes.find((lane) =>
      lane.every((other) => bottom(other) < top(arrow) || top(other) > bottom(arrow)),
    );
    if (free) free.push(arrow);
    else if (lanes.length < MAX_LANES) lanes.push([arrow]);
    else lanes[MAX_LANES - 1].push(arrow);
  }
  return lanes;
}

export function JumpArrows({ arrows, rows }: { arrows: readonly Arrow[]; rows: number }): VNode | null {
  if (arrows.length === 0) return null;
  const lanes = assignLanes(arrows);
  const width = lanes.length * LANE_WIDTH + HEAD + 6;
  const draw = ({ from, to }: Arrow, lane: number): VNode => {
    const [start, end] = [from, to].map((row) => (row + 0.5) * ROW_HEIGHT);
    const x = width - HEAD - 4 - (lane + 1) * LANE_WIDTH;
    const bend = to > from ? 4 : -4;
    const colour = stroke(to > from ? "violet" : "amber");
    const line = `M${width} ${start}H${x + 4}q-4 0 -4 ${bend}V${end - bend}q0 ${bend} 4 ${bend}H${width - HEAD}`;
    return (
      <>
        <path d={line} fill="none" stroke={colour} />
        <path d={`M${width} ${end}l-${HEAD} -3.5v7z`} fill={colour} />
      </>
    );
  };
  const svg = (
    <svg xmlns="http://www.w3.org/2000/svg" width={width} height={rows * ROW_HEIGHT} stroke-width="1.3">
      <title>Jumps</title>
      {lanes.map((lane, index) => lane.map((arrow) => draw(arrow, index)))}
    </svg>
  );
  return <Picture svg={toHtml(svg)} description="Arrows from each jump to its target" />;
}
