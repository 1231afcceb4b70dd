// CRC-32, CRC-CCITT and Adler-32. Each continues from the checksum of what came before.

import type { Int } from "../../core/object.ts";

/** Row `n` gives the effect of a byte that has `n` more after it, so that four are taken at once. */
let crcRows: Int32Array | undefined;

function makeCrcRows(): Int32Array {
  const rows = new Int32Array(4 * 256);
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

export function crc32(bytes: Uint8Array, previous: Int = 0): number {
  crcRows ??= makeCrcRows();
  const rows = crcRows;
  let crc = ~lowBits(previous);
  let i = 0;
  for (; i + 4 <= bytes.length; i += 4) {
    crc ^= bytes[i] | (bytes[i + 1] << 8) | (bytes[i + 2] << 16) | (bytes[i + 3] << 24);
    crc =
      rows[768 + (crc & 0xff)] ^
      rows[512 + ((crc >>> 8) & 0xff)] ^
      rows[256 + ((crc >>> 16) & 0xff)] ^
      rows[crc >>> 24];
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
  for (let i = 0; i < bytes.length; ) {
    for (const end = Math.min(i + ADLER_BLOCK, bytes.length); i < end; i++) {
      low += bytes[i];
      high += low;
    }
    low %= ADLER_MODULUS;
    high %= ADLER_MODULUS;
  }
  return high * 0x10000 + low;
}
