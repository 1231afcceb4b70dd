// co_linetable: the source range of every code unit, packed (CPython's Objects/locations.md).

/** A source range. Columns count UTF-8 bytes, and -1 in any field means unknown. */
export interface Position {
  readonly lineno: number;
  readonly end_lineno: number;
  readonly col_offset: number;
  readonly end_col_offset: number;
}

export const NO_POSITION: Position = { lineno: -1, end_lineno: -1, col_offset: -1, end_col_offset: -1 };

/** One entry of the table: the position of the bytes from `start` up to `end`. */
export interface LocationEntry extends Position {
  readonly start: number;
  readonly end: number;
}

/** The forms of an entry. Those below `OneLine` are the short form, and hold a column's high bits. */
enum Form {
  OneLine = 10,
  NoColumns = 13,
  Long = 14,
  None = 15,
}

const MAX_UNITS_PER_ENTRY = 8;

/** A header and four numbers of 32 bits. */
const MAX_ENTRY_BYTES = 25;

/** Shared, since making a typed array takes longer than filling it. */
let scratch = new Uint8Array(4096);

export class LocationTableWriter {
  private length = 0;

  /** Only one writer may be in use at a time. */
  constructor(private line: number) {}

  /** Gives the next `units` two-byte code units this position. */
  add(position: Position, units: number): void {
    for (; units > 0; units -= MAX_UNITS_PER_ENTRY)
      this.entry(position, Math.min(units, MAX_UNITS_PER_ENTRY));
  }

  finish(): Uint8Array {
    return scratch.slice(0, this.length);
  }

  private entry(position: Position, units: number): void {
    const { lineno, end_lineno: endLine, col_offset: column, end_col_offset: endColumn } = position;
    if (this.length + MAX_ENTRY_BYTES > scratch.length) {
      const larger = new Uint8Array(2 * scratch.length);
      larger.set(scratch);
      scratch = larger;
    }
    const header = 0x80 | (units - 1);
    if (lineno < 0) {
      this.push(header | (Form.None << 3));
      return;
    }
    const delta = lineno - this.line;
    this.line = lineno;
    if (column < 0 || endColumn < 0) {
      if (endLine === lineno || endLine === -1) {
        this.push(header | (Form.NoColumns << 3));
        this.signed(delta);
        return;
      }
    } else if (endLine === lineno) {
      const width = endColumn - column;
      if (delta === 0 && column < 80 && width >= 0 && width < 16) {
        this.push(header | (column & ~7));
        this.push(((column & 7) << 4) | width);
        return;
      }
      if (delta >= 0 && delta < 3 && column < 128 && endColumn < 128) {
        this.push(header | ((Form.OneLine + delta) << 3));
        this.push(column);
        this.push(endColumn);
        return;
      }
    }
    this.push(header | (Form.Long << 3));
    this.signed(delta);
    this.unsigned(endLine - lineno);
    this.unsigned(column + 1);
    this.unsigned(endColumn + 1);
  }

  private push(byte: number): void {
    scratch[this.length++] = byte;
  }

  private unsigned(value: number): void {
    for (value >>>= 0; value >= 64; value >>>= 6) this.push(64 | (value & 63));
    this.push(value);
  }

  private signed(value: number): void {
    this.unsigned(value < 0 ? (-value << 1) | 1 : value << 1);
  }
}

export function decodeLocationTable(table: Uint8Array, firstlineno: number): LocationEntry[] {
  const entries: LocationEntry[] = [];
  let at = 0;
  const byte = (): number => (at < table.length ? table[at++] : 0);
  const unsigned = (): number => {
    let value = 0;
    for (let shift = 0, part = 64; part & 64; shift += 6) {
      part = byte();
      value |= (part & 63) << shift;
    }
    return value;
  };
  const signed = (): number => {
    const value = unsigned();
    return value & 1 ? -(value >>> 1) : value >>> 1;
  };

  let line = firstlineno;
  let end = 0;
  while (at < table.length) {
    const header = byte();
    const form = (header >> 3) & 15;
    const start = end;
    end += 2 * ((header & 7) + 1);
    let extraLines = 0;
    let column = -1;
    let endColumn = -1;
    if (form === Form.Long) {
      line += signed();
      extraLines = unsigned();
      column = unsigned() - 1;
      endColumn = unsigned() - 1;
    } else if (form === Form.NoColumns) {
      line += signed();
    } else if (form < Form.OneLine) {
      const packed = byte();
      column = (form << 3) | (packed >> 4);
      endColumn = column + (packed & 15);
    } else if (form !== Form.None) {
      line += form - Form.OneLine;
      column = byte();
      endColumn = byte();
    }
    const lineno = form === Form.None ? -1 : line;
    entries.push({
      start,
      end,
      lineno,
      end_lineno: lineno + extraLines,
      col_offset: column,
      end_col_offset: endColumn,
    });
  }
  return entries;
}

/** The position of the code unit at byte `offset`. */
export function positionAt(entries: readonly LocationEntry[], offset: number): Position {
  let low = 0;
  let high = entries.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (entries[middle].end <= offset) low = middle + 1;
    else high = middle;
  }
  return low < entries.length ? entries[low] : NO_POSITION;
}
