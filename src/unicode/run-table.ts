// The two packed forms of the generated Unicode tables, each unpacked on first use.

/** A small number for every code point, packed as `length:value` runs in base 36. */
export class RunTable {
  private readonly starts: Uint32Array;
  private readonly values: Uint16Array;
  private readonly basicPlane = new Uint16Array(0x10000);

  constructor(packed: string) {
    const fields = packed.split(/[ :]/);
    this.starts = new Uint32Array(fields.length / 2);
    this.values = new Uint16Array(fields.length / 2);
    for (let run = 0, start = 0; run < this.starts.length; run++) {
      const end = start + Number.parseInt(fields[2 * run], 36);
      this.starts[run] = start;
      this.values[run] = Number.parseInt(fields[2 * run + 1], 36);
      this.basicPlane.fill(this.values[run], start, end);
      start = end;
    }
  }

  at(codePoint: number): number {
    if (codePoint <= 0xffff) return this.basicPlane[codePoint];
    let low = 0;
    let high = this.starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.starts[middle] <= codePoint) low = middle;
      else high = middle - 1;
    }
    return this.values[low];
  }
}

/** A string for some code points, packed as `gap:value` entries with the gap in base 36. */
export function unpackSparse<T>(
  packed: string,
  parse: (value: string, codePoint: number) => T,
): Map<number, T> {
  const entries = new Map<number, T>();
  let codePoint = 0;
  for (const entry of packed.split(";")) {
    const colon = entry.indexOf(":");
    codePoint += Number.parseInt(entry.slice(0, colon), 36);
    entries.set(codePoint, parse(entry.slice(colon + 1), codePoint));
  }
  return entries;
}
