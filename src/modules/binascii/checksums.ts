// CRC-32, CRC-CCITT and Adler-32. Each continues from the checksum of what came before.

import type { Int } from "../../core/object.ts";
import { SHORT_RUN } from "../../types/bytes/raw.ts";

/** Row `n` gives the effect of a byte that has `n` more after it, so that eight are taken at once. */
let crcRows: Int32Array | undefined;

function makeCrcRows(): Int32Array {
  const rows = new Int32Array(8 * 256);
  for (let i = 0; i < rows.length; i++) {
    let crc = i < 256 ? i : rows[i - 256];
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
    rows[i] = crc;
  }
  return rows;
}

function lowBits(value: Int): number {
  return typeof value === "number" ? value | 0 : Number(BigInt.asIntN(32, value));
}

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** The effect of four bytes, the last of which is looked up in the row at `row`. */
function effectOf(rows: Int32Array, row: number, word: number): number {
  return (
    rows[row + (word >>> 24)] ^
    rows[row + 256 + ((word >>> 16) & 0xff)] ^
    (rows[row + 512 + ((word >>> 8) & 0xff)] ^ rows[row + 768 + (word & 0xff)])
  );
}

export function crc32(bytes: Uint8Array, previous: Int = 0): number {
  crcRows ??= makeCrcRows();
  const rows = crcRows;
  let crc = ~lowBits(previous);
  let i = 0;
  if (bytes.length > SHORT_RUN) {
    const view = viewOf(bytes);
    for (const end = bytes.length - 8; i <= end; i += 8) {
      const first = view.getInt32(i, true) ^ crc;
      const second = view.getInt32(i + 4, true);
      crc = effectOf(rows, 0, second) ^ effectOf(rows, 1024, first);
    }
  }
  for (; i < bytes.length; i++) crc = rows[(crc ^ bytes[i]) & 0xff] ^ (crc >>> 8);
  return ~crc >>> 0;
}

export function crcCcitt(bytes: Uint8Array, previous: Int): number {
  let crc = lowBits(previous) & 0xffff;
  for (const byte of bytes) {
    crc ^= byte << 8;
    for (let bit = 0; bit < 8; bit++) crc = (crc << 1) ^ (crc & 0x8000 ? 0x11021 : 0);
  }
  return crc;
}

const ADLER_MODULUS = 65521;
/** The sums stay below 2**31 for this many bytes. */
const ADLER_BLOCK = 3800;

export function adler32(bytes: Uint8Array, previous: Int): number {
  let low = (lowBits(previous) & 0xffff) % ADLER_MODULUS;
  let high = (lowBits(previous) >>> 16) % ADLER_MODULUS;
  const view = bytes.length > SHORT_RUN ? viewOf(bytes) : undefined;
  for (let i = 0; i < bytes.length;) {
    const end = Math.min(i + ADLER_BLOCK, bytes.length);
    for (; view !== undefined && i + 4 <= end; i += 4) {
      // With two bytes in each word, a product's high half is their weighted sum.
      const word = view.getInt32(i, true);
      const even = word & 0xff00ff;
      const odd = (word >>> 8) & 0xff00ff;
      high = (high + (low << 2) + ((Math.imul(even, 0x40002) + Math.imul(odd, 0x30001)) >>> 16)) | 0;
      low = (low + (Math.imul(even + odd, 0x10001) >>> 16)) | 0;
    }
    for (; i < end; i++) {
      low += bytes[i];
      high += low;
    }
    low %= ADLER_MODULUS;
    high %= ADLER_MODULUS;
  }
  return high * 0x10000 + low;
}
