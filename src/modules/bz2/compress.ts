// Writing bzip2. Each block has one Huffman table, so the output is a little larger than libbzip2's.

import { poll } from "../../core/thread.ts";
import { ByteWriter } from "../../types/bytes/raw.ts";
import {
  BLOCK_MARK,
  BYTES_PER_LEVEL,
  combineCrcs,
  END_MARK,
  GROUP_SIZE,
  inCodeOrder,
  LONGEST_CODE,
  moveToFront,
  SIGNATURE,
  updateCrc,
} from "./format.ts";

const LONGEST_RUN = 255;

function shortenRuns(bytes: Uint8Array): Uint8Array {
  const output = new ByteWriter(bytes.length);
  for (let start = 0, run = 1; start < bytes.length; start += run) {
    for (run = 1; run < LONGEST_RUN && bytes[start + run] === bytes[start];) run++;
    for (let i = Math.min(run, 4); i > 0; i--) output.push(bytes[start]);
    if (run >= 4) output.push(run - 4);
  }
  return output.finish();
}

/** The starts of the block's rotations, sorted. Each pass doubles the length that is in order. */
function sortRotations(block: Uint8Array): Int32Array {
  const size = block.length;
  const order = Int32Array.from(block.keys());
  const earlier = new Int32Array(size);
  let [ranks, nextRanks] = [Int32Array.from(block), new Int32Array(size)];
  for (let sorted = 0, rankCount = 256; ; sorted = 2 * sorted || 1) {
    const ends = new Int32Array(rankCount);
    for (let i = 0; i < size; i++) {
      earlier[i] = order[i] - sorted + (order[i] < sorted ? size : 0);
      ends[ranks[i]]++;
      poll();
    }
    for (let rank = 1; rank < rankCount; rank++) ends[rank] += ends[rank - 1];
    for (let i = size - 1; i >= 0; i--) order[--ends[ranks[earlier[i]]]] = earlier[i];
    rankCount = 0;
    for (let i = 0, first = -1, second = -1; i < size; i++) {
      const half = ranks[(order[i] + sorted) % size];
      if (ranks[order[i]] !== first || half !== second) rankCount++;
      first = ranks[order[i]];
      second = half;
      nextRanks[order[i]] = rankCount - 1;
    }
    if (rankCount === size || 2 * sorted >= size) return order;
    [ranks, nextRanks] = [nextRanks, ranks];
  }
}

/** Move-to-front, with runs of zero shortened, and the symbol that ends the block. */
function toSymbols(block: Uint8Array, order: Int32Array, alphabet: Uint8Array): number[] {
  const recent = alphabet.slice();
  const symbols: number[] = [];
  let zeros = 0;
  for (let i = 0; i <= block.length; i++) {
    const index = i < block.length ? recent.indexOf(block[(order[i] || block.length) - 1]) : alphabet.length;
    if (index === 0) {
      zeros++;
      continue;
    }
    for (; zeros > 0; zeros = (zeros - 1) >> 1) symbols.push((zeros - 1) & 1);
    symbols.push(index + 1);
    if (i < block.length) moveToFront(recent, index);
  }
  return symbols;
}

/** Huffman's algorithm. While a code is too long, the weights are evened out and it runs again. */
function codeLengths(weights: number[]): number[] {
  const lengths = weights.map(() => 0);
  const trees = weights.map((weight, symbol) => ({ weight, symbols: [symbol] }));
  while (trees.length > 1) {
    const [a, b] = trees.sort((left, right) => right.weight - left.weight).splice(-2);
    const symbols = a.symbols.concat(b.symbols);
    for (const symbol of symbols) lengths[symbol]++;
    trees.push({ weight: a.weight + b.weight, symbols });
  }
  return lengths.every((length) => length <= LONGEST_CODE)
    ? lengths
    : codeLengths(weights.map((weight) => (weight >> 1) + 1));
}

export class Compressor {
  private waiting = new ByteWriter();
  private output = new ByteWriter();
  private bits = 0;
  private bitCount = 0;
  private crc = 0;
  /** Shortening runs can make four bytes five, and the result must still fit a block. */
  private readonly blockSize: number;

  constructor(level: number) {
    this.blockSize = (level * BYTES_PER_LEVEL * 4) / 5 - 20;
    this.put(SIGNATURE, 24);
    this.put(0x30 + level, 8);
  }

  compress(bytes: Uint8Array): Uint8Array {
    for (let rest = bytes; rest.length > 0;) {
      const room = this.blockSize - this.waiting.length;
      this.waiting.write(rest.subarray(0, room));
      rest = rest.subarray(room);
      if (this.waiting.length === this.blockSize) this.putBlock();
    }
    const { output } = this;
    this.output = new ByteWriter();
    return output.finish();
  }

  finish(): Uint8Array {
    if (this.waiting.length > 0) this.putBlock();
    this.putMark(END_MARK, this.crc);
    this.put(0, 7);
    return this.output.finish();
  }

  /** At most 24 bits at a time. */
  private put(value: number, count: number): void {
    this.bits = (this.bits << count) | value;
    for (this.bitCount += count; this.bitCount >= 8; this.bitCount -= 8)
      this.output.push(this.bits >>> (this.bitCount - 8));
  }

  private putMark(mark: number[], crc: number): void {
    for (const half of mark) this.put(half, 24);
    this.put(crc >>> 16, 16);
    this.put(crc & 0xffff, 16);
  }

  private putBlock(): void {
    const original = this.waiting.finish();
    const crc = updateCrc(0, original);
    const block = shortenRuns(original);
    const order = sortRotations(block);
    const isUsed = new Uint8Array(256);
    for (let i = 0; i < block.length; i++) isUsed[block[i]] = 1;
    this.waiting = new ByteWriter();
    this.crc = combineCrcs(this.crc, crc);
    this.putMark(BLOCK_MARK, crc);
    this.put(0, 1);
    this.put(order.indexOf(0), 24);
    const rows = Array.from({ length: 16 }, (_, row) => isUsed.subarray(16 * row, 16 * row + 16));
    for (const row of rows) this.put(+row.includes(1), 1);
    for (const row of rows) if (row.includes(1)) for (const bit of row) this.put(bit, 1);
    this.putSymbols(
      toSymbols(
        block,
        order,
        Uint8Array.from(isUsed.keys()).filter((byte) => isUsed[byte]),
      ),
    );
  }

  private putSymbols(symbols: number[]): void {
    const weights = new Array<number>(symbols[symbols.length - 1] + 1).fill(1);
    for (const symbol of symbols) weights[symbol]++;
    const lengths = codeLengths(weights);
    const groups = Math.ceil(symbols.length / GROUP_SIZE);
    // The format wants at least two tables. Every group chooses the first.
    this.put(2, 3);
    this.put(groups, 15);
    for (let i = 0; i < groups; i++) this.put(0, 1);
    this.putTable(lengths);
    this.putTable(lengths);
    const codes = lengths.slice();
    let next = 0;
    for (const symbol of inCodeOrder(lengths)) {
      codes[symbol] = next >> (LONGEST_CODE - lengths[symbol]);
      next += 1 << (LONGEST_CODE - lengths[symbol]);
    }
    for (const symbol of symbols) this.put(codes[symbol], lengths[symbol]);
  }

  /** Each length is written as steps up or down from the one before. */
  private putTable(lengths: number[]): void {
    let current = lengths[0];
    this.put(current, 5);
    for (const length of lengths) {
      for (; current < length; current++) this.put(0b10, 2);
      for (; current > length; current--) this.put(0b11, 2);
      this.put(0, 1);
    }
  }
}
