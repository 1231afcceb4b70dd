// Reading bzip2. The decoder is a generator, which pauses wherever its input runs out.

import { emptyBytes } from "../../core/bytes.ts";
import { newError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { poll } from "../../core/thread.ts";
import { ByteWriter, concatBytes, copyRange } from "../../types/bytes/raw.ts";
import {
  BLOCK_MARK,
  BYTES_PER_LEVEL,
  combineCrcs,
  END_MARK,
  GROUP_SIZE,
  inCodeOrder,
  LONGEST_CODE,
  moveToFront,
  RUN_DIGITS,
  SIGNATURE,
  updateCrc,
} from "./format.ts";

/** Yields undefined to ask for input. */
type Reading<Result> = Generator<undefined, Result>;

function check(condition: boolean): void {
  if (!condition) throw newError(Exc.OSError, "Invalid data stream");
}

const NO_CODES = Array.from({ length: LONGEST_CODE + 1 }, () => 0);

interface Table {
  /** How many codes there are of each length. */
  readonly counts: number[];
  readonly symbols: number[];
}

export class BitReader {
  private bytes: Uint8Array = emptyBytes.bytes;
  private position = 0;

  feed(more: Uint8Array): void {
    if (more.length === 0) return;
    this.bytes = concatBytes(
      this.position < 8 ? this.bytes : copyRange(this.bytes, this.position >>> 3, this.bytes.length),
      more,
    );
    this.position &= 7;
  }

  has(count: number): boolean {
    return this.position + count <= 8 * this.bytes.length;
  }

  get unusedBytes(): Uint8Array {
    return copyRange(this.bytes, Math.ceil(this.position / 8), this.bytes.length);
  }

  private bit(): number {
    return (this.bytes[this.position >>> 3] >> (~this.position++ & 7)) & 1;
  }

  *read(count: number): Reading<number> {
    while (!this.has(count)) yield;
    return this.take(count);
  }

  /** So many bits must be available. */
  take(count: number): number {
    let value = 0;
    for (let i = 0; i < count; i++) value = (value << 1) | this.bit();
    return value;
  }

  /** Gives -1, and takes nothing, if the input ends inside the code. */
  symbol({ counts, symbols }: Table): number {
    for (let length = 1, offset = 0, index = 0; ; length++) {
      check(length <= LONGEST_CODE);
      if (!this.has(1)) {
        this.position -= length - 1;
        return -1;
      }
      offset = (offset << 1) | this.bit();
      if (offset < counts[length]) return symbols[index + offset];
      offset -= counts[length];
      index += counts[length];
    }
  }
}

function* readAlphabet(input: BitReader): Reading<Uint8Array> {
  const rows = yield* input.read(16);
  const used: number[] = [];
  for (let row = 0; row < 16; row++) {
    const bits = rows & (0x8000 >> row) ? yield* input.read(16) : 0;
    for (let i = 0; bits !== 0 && i < 16; i++) if (bits & (0x8000 >> i)) used.push(16 * row + i);
  }
  check(used.length > 0);
  return new Uint8Array(used);
}

/** The table for each group of symbols. */
function* readTables(input: BitReader, symbolCount: number): Reading<Table[]> {
  const recent = new Uint8Array(yield* input.read(3));
  for (let i = 0; i < recent.length; i++) recent[i] = i;
  const choices: number[] = [];
  for (let groups = yield* input.read(15); groups > 0; groups--) {
    let index = 0;
    while (!input.has(recent.length)) yield;
    while (index < recent.length && input.take(1)) index++;
    check(index < recent.length);
    choices.push(moveToFront(recent, index));
  }
  const tables: Table[] = [];
  while (tables.length < recent.length) {
    const counts = NO_CODES.slice();
    const lengths: number[] = [];
    for (let length = yield* input.read(5); lengths.length < symbolCount; lengths.push(length)) {
      for (;;) {
        while (!input.has(2)) yield;
        if (!input.take(1)) break;
        length += input.take(1) ? -1 : 1;
      }
      check(length >= 1 && length <= LONGEST_CODE);
      counts[length]++;
    }
    tables.push({ counts, symbols: inCodeOrder(lengths) });
  }
  return choices.map((choice) => tables[choice]);
}

/** The last column of the sorted rotations. */
function* readSorted(input: BitReader, capacity: number): Reading<Uint8Array> {
  const recent = yield* readAlphabet(input);
  const tables = yield* readTables(input, recent.length + RUN_DIGITS);
  const column = new ByteWriter();
  for (let count = 0, digit = 1; ; count++) {
    check(count < tables.length * GROUP_SIZE);
    const table = tables[Math.floor(count / GROUP_SIZE)];
    let symbol = input.symbol(table);
    for (; symbol < 0; symbol = input.symbol(table)) yield;
    if (symbol > recent.length) return column.finish();
    const isRun = symbol < RUN_DIGITS;
    const end = column.length + (isRun ? digit << symbol : 1);
    check(end <= capacity);
    for (const byte = isRun ? recent[0] : moveToFront(recent, symbol - 1); column.length < end;)
      column.push(byte);
    digit = isRun ? 2 * digit : 1;
    poll();
  }
}

/** Where each byte begins in the first column. */
const starts = new Int32Array(257);

/** Undoes the sort, and the shortening of runs. */
function restore(column: Uint8Array, origin: number): Uint8Array {
  check(origin < column.length);
  starts.fill(0);
  const following = new Int32Array(column.length);
  for (let i = 0; i < column.length; i++) starts[column[i] + 1]++;
  for (let byte = 1; byte < 256; byte++) starts[byte] += starts[byte - 1];
  for (let i = 0; i < column.length; i++) following[starts[column[i]]++] = i;
  const output = new ByteWriter(column.length);
  for (
    let i = 0, at = following[origin], previous = -1, run = 0;
    i < column.length;
    i++, at = following[at]
  ) {
    const byte = column[at];
    if (run === 4) {
      for (let extra = byte; extra > 0; extra--) output.push(previous);
      run = 0;
    } else {
      run = byte === previous ? run + 1 : 1;
      previous = byte;
      output.push(byte);
    }
  }
  return output.finish();
}

/** Yields the bytes of each block of one stream, or undefined to ask for input. */
export function* decompress(input: BitReader): Generator<Uint8Array | undefined, undefined> {
  for (let shift = 16; shift >= 0; shift -= 8) {
    while (!input.has(8)) yield;
    check(input.take(8) === ((SIGNATURE >> shift) & 0xff));
  }
  const level = (yield* input.read(8)) - 0x30;
  check(level >= 1 && level <= 9);
  for (let streamCrc = 0; ;) {
    while (!input.has(80)) yield;
    const [high, low, crc] = [input.take(24), input.take(24), input.take(32)];
    if (high === END_MARK[0] && low === END_MARK[1]) return void check(crc === streamCrc);
    check(high === BLOCK_MARK[0] && low === BLOCK_MARK[1] && (yield* input.read(1)) === 0);
    const origin = yield* input.read(24);
    const block = restore(yield* readSorted(input, level * BYTES_PER_LEVEL), origin);
    check(updateCrc(0, block) === crc);
    streamCrc = combineCrcs(streamCrc, crc);
    yield block;
  }
}
