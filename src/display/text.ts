// Helpers for the plain-text form of views, and for the wording that both forms share.

import type { Change } from "../inspect/difference.ts";
import { lengthOf } from "../unicode/text.ts";

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** What a view says when it shows only `shown` of `total` things. */
export function omission(shown: number, total: number, noun: string): string | undefined {
  if (shown >= total) return undefined;
  return `Showing ${shown} of ${counted(total, noun)}. To see all, add --limit ${total} (in Python, limit=${total}).`;
}

export function pad(text: string, width: number): string {
  return text + " ".repeat(Math.max(width - lengthOf(text), 0));
}

export function widest(texts: readonly string[]): number {
  return texts.reduce((width, text) => Math.max(width, lengthOf(text)), 0);
}

/** One line for each row, with the columns aligned. */
export function tabulate(rows: readonly (readonly string[])[]): string[] {
  const widths = (rows[0] ?? []).map((_, column) => widest(rows.map((row) => row[column])));
  return rows.map((row) =>
    row
      .map((cell, column) => pad(cell, widths[column]))
      .join("  ")
      .trimEnd(),
  );
}

export function indented(lines: readonly string[], levels = 1): string[] {
  return lines.map((line) => line && "  ".repeat(levels) + line);
}

export function changeLines(changes: readonly Change[]): string[] {
  return changes.map(({ sign, text }) => `${sign} ${text}`);
}

/** Joins groups of lines with a blank line between them, leaving out those that are empty. */
export function paragraphs(groups: readonly (readonly string[] | string | undefined)[]): string {
  return groups
    .map((group) => (typeof group === "string" ? group : group?.join("\n")))
    .filter(Boolean)
    .join("\n\n");
}

/** Runs of neighbouring items that have the same key. */
export function runsOf<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[][] {
  const runs: Item[][] = [];
  items.forEach((item, index) => {
    if (index > 0 && keyOf(item) === keyOf(items[index - 1])) runs[runs.length - 1].push(item);
    else runs.push([item]);
  });
  return runs;
}
