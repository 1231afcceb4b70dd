// co_exceptiontable: which handler covers which instructions (CPython's Objects/exception_handling_notes.txt).

/** Offsets are in bytes. */
export interface ExceptionEntry {
  readonly start: number;
  /** The first offset that is no longer covered. */
  readonly end: number;
  readonly target: number;
  /** The depth to which the value stack is cut before the exception is pushed. */
  readonly depth: number;
  /** Whether the offset of the raising instruction is pushed below the exception. */
  readonly lasti: boolean;
}

const ENTRY_START = 128;
const MORE = 64;

export function encodeExceptionTable(entries: readonly ExceptionEntry[]): Uint8Array {
  const bytes: number[] = [];
  const write = (value: number, marker: number): void => {
    for (let shift = 24; shift > 0; shift -= 6) {
      if (value >> shift === 0) continue;
      bytes.push(((value >> shift) & 63) | MORE | marker);
      marker = 0;
    }
    bytes.push((value & 63) | marker);
  };
  for (const { start, end, target, depth, lasti } of entries) {
    write(start / 2, ENTRY_START);
    write((end - start) / 2, 0);
    write(target / 2, 0);
    write((depth << 1) | Number(lasti), 0);
  }
  return new Uint8Array(bytes);
}

export function decodeExceptionTable(table: Uint8Array): ExceptionEntry[] {
  const entries: ExceptionEntry[] = [];
  let at = 0;
  const read = (): number => {
    let value = 0;
    for (let part = MORE; part & MORE && at < table.length;) {
      part = table[at++];
      value = (value << 6) | (part & 63);
    }
    return value;
  };
  while (at < table.length) {
    const start = 2 * read();
    const end = start + 2 * read();
    const target = 2 * read();
    const packed = read();
    entries.push({ start, end, target, depth: packed >> 1, lasti: (packed & 1) === 1 });
  }
  return entries;
}

/** The entry that covers byte `offset`. Entries are sorted and never overlap. */
export function handlerAt(entries: readonly ExceptionEntry[], offset: number): ExceptionEntry | undefined {
  let low = 0;
  let high = entries.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    const entry = entries[middle];
    if (offset < entry.start) high = middle;
    else if (offset >= entry.end) low = middle + 1;
    else return entry;
  }
  return undefined;
}
