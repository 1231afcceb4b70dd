// Draws the rows of cells and the small tables of inspect/figures.ts.

import type { VNode } from "preact";
import {
  type Cell,
  type CellState,
  type Figure,
  type Listing,
  type Strip,
  shownCount,
} from "../inspect/figures.ts";
import { Caption, Table } from "./components.tsx";
import { indented, omission, pad, tabulate, widest } from "./text.ts";
import { CODE_FONT, stroke, type Tone, tint } from "./theme.ts";

const GAP = "⋯";
const TEXT_WIDTH = 100;

const TONES: Record<CellState, Tone> = {
  used: "blue",
  spare: "grey",
  dummy: "rose",
  marked: "amber",
  fresh: "green",
};

function CellBox({ cell }: { cell: Cell | undefined }): VNode {
  if (cell === undefined) return <div style="padding:14px 6px 0;opacity:0.6">{GAP}</div>;
  const tone = TONES[cell.state];
  const look =
    cell.state === "spare"
      ? `border:1px dashed ${tint(tone, 0.6)}`
      : `border:1px solid ${stroke(tone)};background-color:${tint(tone, 0.18)}`;
  return (
    <div style="min-width:28px">
      <div style="font-size:10px;line-height:14px;opacity:0.6;padding:0 2px">{cell.label}</div>
      <div style={`${look};padding:0 5px;border-radius:3px`}>{cell.text || " "}</div>
    </div>
  );
}

function listingRows({ headings, rows }: Listing): string[][] {
  return rows.map((row) => [...(row ?? headings.map((_, column) => (column === 0 ? "⋮" : "")))]);
}

export function FigureView({ figure }: { figure: Figure }): VNode {
  return (
    <div style="margin:6px 0">
      <Caption>{figure.title}</Caption>
      {figure.kind === "strip" ? (
        <div style={`display:flex;flex-wrap:wrap;gap:2px;text-align:center;white-space:pre;${CODE_FONT}`}>
          {figure.cells.map((cell) => (
            <CellBox cell={cell} />
          ))}
        </div>
      ) : (
        <div
          style={`white-space:pre;${CODE_FONT};padding-left:8px;border-left:2px solid ${tint("blue", 0.5)}`}
        >
          <Table headings={[...figure.headings]} rows={listingRows(figure)} />
        </div>
      )}
    </div>
  );
}

function cellText(cell: Cell | undefined): string {
  if (cell === undefined) return GAP;
  return cell.state === "marked" || cell.state === "fresh" ? `[${cell.text || " "}]` : cell.text || "·";
}

/** Labels over contents, wrapped to the width of a terminal. */
function stripLines({ cells }: Strip): string[] {
  const lines: string[] = [];
  for (const cell of cells) {
    const column = [cell?.label ?? "", cellText(cell)];
    const width = widest(column) + 2;
    if (lines.length === 0 || lines[lines.length - 2].length + width > TEXT_WIDTH) lines.push("", "");
    lines[lines.length - 2] += pad(column[0], width);
    lines[lines.length - 1] += pad(column[1], width);
  }
  return lines.map((line) => line.trimEnd());
}

export function figureLines(figure: Figure): string[] {
  const body =
    figure.kind === "strip" ? stripLines(figure) : tabulate([figure.headings, ...listingRows(figure)]);
  return [figure.title, ...indented(body)];
}

/** Speaks for the largest of the figures that are incomplete. */
export function figureOmission(figures: readonly Figure[]): string | undefined {
  const [largest] = figures.filter((each) => shownCount(each) < each.total).sort((a, b) => b.total - a.total);
  return largest && omission(shownCount(largest), largest.total, largest.kind === "strip" ? "cell" : "row");
}
