// Pictures of memory as plain data: rows of cells, and small tables. `%layout` and `%explain` are made of them.

/** "spare" is allocated but empty, "dummy" marks a deletion, and the last two point something out. */
export type CellState = "used" | "spare" | "dummy" | "marked" | "fresh";

export interface Cell {
  /** Its index, or whatever else is written over it. */
  readonly label: string;
  readonly text: string;
  readonly state: CellState;
}

export interface Strip {
  readonly kind: "strip";
  readonly title: string;
  /** Undefined stands for a run of cells that is left out. */
  readonly cells: readonly (Cell | undefined)[];
  readonly total: number;
}

export interface Listing {
  readonly kind: "listing";
  readonly title: string;
  readonly headings: readonly string[];
  /** Undefined stands for a run of rows that is left out. */
  readonly rows: readonly (readonly string[] | undefined)[];
  readonly total: number;
}

export type Figure = Strip | Listing;

/** The room for an object's repr in a cell, and in a row. */
export const CELL_WIDTH = 14;
export const ROW_WIDTH = 32;

/** About `limit` of `total` things: the first ones, and those near each of the `landmarks`. */
export function excerpt<Item>(
  total: number,
  limit: number,
  itemAt: (index: number) => Item,
  landmarks: readonly number[] = [total - 1],
): (Item | undefined)[] {
  const near = landmarks.flatMap((index) => [index - 1, index, index + 1]);
  const leading = total <= limit ? total : Math.max(limit - near.length, 1);
  const chosen = new Set(Array.from({ length: leading }, (_, index) => index));
  for (const index of near) if (index >= 0 && index < total) chosen.add(index);
  const items: (Item | undefined)[] = [];
  let next = 0;
  for (const index of [...chosen].sort((a, b) => a - b)) {
    if (index > next) items.push(undefined);
    items.push(itemAt(index));
    next = index + 1;
  }
  return next < total ? [...items, undefined] : items;
}

export function strip(
  title: string,
  total: number,
  limit: number,
  cellAt: (index: number) => [text: string, state: CellState],
  landmarks?: readonly number[],
): Strip {
  const labelled = (index: number): Cell => {
    const [text, state] = cellAt(index);
    return { label: String(index), text, state };
  };
  return { kind: "strip", title, cells: excerpt(total, limit, labelled, landmarks), total };
}

export function listing(
  title: string,
  headings: readonly string[],
  total: number,
  limit: number,
  rowAt: (index: number) => readonly string[],
): Listing {
  return { kind: "listing", title, headings, rows: excerpt(total, limit, rowAt), total };
}

export function shownCount(figure: Figure): number {
  return (figure.kind === "strip" ? figure.cells : figure.rows).filter(Boolean).length;
}
