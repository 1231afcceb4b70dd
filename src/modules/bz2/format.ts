// What the two directions of bzip2 share.
//
// A stream is "BZh", a digit for the block size, blocks, and an end mark. A block's bytes have been
// through five steps: runs of four or more shortened; the Burrows-Wheeler sort; move-to-front; runs of
// zero written in bijective base 2; Huffman codes, with a choice of table for every 50 symbols.

export const SIGNATURE = 0x425a68;
/** Each mark is 48 bits, in two halves. */
export const BLOCK_MARK = [0x314159, 0x265359];
export const END_MARK = [0x177245, 0x385090];
export const BYTES_PER_LEVEL = 100_000;
export const GROUP_SIZE = 50;
export const LONGEST_CODE = 20;
/** The symbols 0 and 1 are the digits of a run of zeros. */
export const RUN_DIGITS = 2;

let crcTable: Int32Array | undefined;

/** CRC-32 with the high bit first, unlike zlib's. Start from 0. */
export function updateCrc(crc: number, bytes: Uint8Array): number {
  crcTable ??= Int32Array.from({ length: 256 }, (_, byte) => {
    let entry = byte << 24;
    for (let bit = 0; bit < 8; bit++) entry = (entry << 1) ^ (entry < 0 ? 0x04c11db7 : 0);
    return entry;
  });
  let state = ~crc;
  for (let i = 0; i < bytes.length; i++) state = (state << 8) ^ crcTable[(state >>> 24) ^ bytes[i]];
  return ~state;
}

export function combineCrcs(stream: number, block: number): number {
  return ((stream << 1) | (stream >>> 31)) ^ block;
}

/** Moves an item to the front of the list, and gives it. */
export function moveToFront(list: Uint8Array, index: number): number {
  const item = list[index];
  for (let i = index; i > 0; i--) list[i] = list[i - 1];
  list[0] = item;
  return item;
}

/** The symbols in the order of their canonical codes: shortest first. */
export function inCodeOrder(lengths: number[]): number[] {
  const symbols: number[] = [];
  for (let length = 0; symbols.length < lengths.length; length++) {
    for (let symbol = 0; symbol < lengths.length; symbol++)
      if (lengths[symbol] === length) symbols.push(symbol);
  }
  return symbols;
}
