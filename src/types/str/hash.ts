// The hash of str and bytes: SipHash-1-3 (Python/pyhash.c), with each 64-bit word in two halves.
//
// Under a random key any hash is as true as any other, and short ones are then made a quicker way.

import { hashRegister, hashResult } from "../../core/hash.ts";
import { codePointsOf, hasSurrogates, unitAt, unitCount } from "../../unicode/text.ts";

/** k0 then k1, low half first. */
const key = new Int32Array(4).map(() => Math.random() * 2 ** 32);

/** Messages up to this many bytes are packed into `scratch`. */
const SHORT_MESSAGE = 256;
const scratch = new Int32Array(SHORT_MESSAGE / 4 + 2);

/** A JS string has nowhere to keep its hash, so those of longer texts are remembered here. */
const remembered = new Map<string, { low: number; high: number }>();
const SHORTEST_REMEMBERED = 48;
const MAX_REMEMBERED_UNITS = 1 << 22;
let rememberedUnits = 0;

/** Whether `PYTHONHASHSEED` has fixed the key, so that hashes must be CPython's to the bit. */
let isSeeded = false;

/** Replaces the random key with the one that `PYTHONHASHSEED` gives. Call it before anything is hashed. */
export function seedHashes(seed: number): void {
  const keyBytes = new Uint8Array(key.buffer).fill(0);
  for (let i = 0, state = seed; seed !== 0 && i < keyBytes.length; i++) {
    state = (Math.imul(state, 214013) + 2531011) | 0;
    keyBytes[i] = state >> 16;
  }
  remembered.clear();
  isSeeded = true;
}

/** The carry out of the 32-bit addition `a + b`, which gave `sum`. */
function carry(a: number, b: number, sum: number): number {
  return ((a & b) | ((a | b) & ~sum)) >>> 31;
}

/** `words` holds the message, little-endian, with zeros up to the end of the block after it. */
function siphash13(words: Int32Array, byteLength: number): number {
  const lastBlock = byteLength >>> 3;
  words[2 * lastBlock + 1] |= byteLength << 24;
  let low0 = key[0] ^ 0x70736575;
  let high0 = key[1] ^ 0x736f6d65;
  let low1 = key[2] ^ 0x6e646f6d;
  let high1 = key[3] ^ 0x646f7261;
  let low2 = key[0] ^ 0x6e657261;
  let high2 = key[1] ^ 0x6c796765;
  let low3 = key[2] ^ 0x79746573;
  let high3 = key[3] ^ 0x74656462;
  // One round for each block, then three that take no input.
  for (let block = 0; block <= lastBlock + 3; block++) {
    const inputLow = block > lastBlock ? 0 : words[2 * block];
    const inputHigh = block > lastBlock ? 0 : words[2 * block + 1];
    low3 ^= inputLow;
    high3 ^= inputHigh;

    const sumLow01 = (low0 + low1) | 0;
    const sumHigh01 = (high0 + high1 + carry(low0, low1, sumLow01)) | 0;
    const sumLow23 = (low2 + low3) | 0;
    const sumHigh23 = (high2 + high3 + carry(low2, low3, sumLow23)) | 0;
    const mixedLow1 = ((low1 << 13) | (high1 >>> 19)) ^ sumLow01;
    const mixedHigh1 = ((high1 << 13) | (low1 >>> 19)) ^ sumHigh01;
    const mixedLow3 = ((low3 << 16) | (high3 >>> 16)) ^ sumLow23;
    const mixedHigh3 = ((high3 << 16) | (low3 >>> 16)) ^ sumHigh23;

    // Rotating a word by 32 bits swaps its halves.
    low0 = (sumHigh01 + mixedLow3) | 0;
    high0 = (sumLow01 + mixedHigh3 + carry(sumHigh01, mixedLow3, low0)) | 0;
    high2 = (sumLow23 + mixedLow1) | 0;
    low2 = (sumHigh23 + mixedHigh1 + carry(sumLow23, mixedLow1, high2)) | 0;
    low1 = ((mixedLow1 << 17) | (mixedHigh1 >>> 15)) ^ high2;
    high1 = ((mixedHigh1 << 17) | (mixedLow1 >>> 15)) ^ low2;
    low3 = ((mixedLow3 << 21) | (mixedHigh3 >>> 11)) ^ low0;
    high3 = ((mixedHigh3 << 21) | (mixedLow3 >>> 11)) ^ high0;

    low0 ^= inputLow;
    high0 ^= inputHigh;
    if (block === lastBlock) low2 ^= 0xff;
  }
  return hashResult(high0 ^ high1 ^ high2 ^ high3, low0 ^ low1 ^ low2 ^ low3);
}

/** Zeroed room for a message. */
function wordsFor(byteLength: number): Int32Array {
  const count = 2 * (byteLength >>> 3) + 2;
  if (byteLength > SHORT_MESSAGE) return new Int32Array(count);
  for (let i = 0; i < count; i++) scratch[i] = 0;
  return scratch;
}

export function hashBytes(bytes: Uint8Array): number {
  if (bytes.length === 0) return hashResult(0, 0);
  if (bytes.length < SHORTEST_REMEMBERED && !isSeeded) {
    let low = key[0];
    let high = key[1];
    for (let i = 0; i < bytes.length; i++) {
      low = stirLow(low, bytes[i]);
      high = stirHigh(high, bytes[i]);
    }
    return stirredResult(high, low);
  }
  const words = wordsFor(bytes.length);
  if (words !== scratch) new Uint8Array(words.buffer).set(bytes);
  else for (let i = 0; i < bytes.length; i++) words[i >> 2] |= bytes[i] << (i << 3);
  return siphash13(words, bytes.length);
}

/** CPython hashes a str's storage: one, two or four bytes a character, as its widest one needs. */
function computeTextHash(text: string, length: number): number {
  const words = wordsFor(length);
  let allBits = 0;
  let word = 0;
  for (let i = 0; i < length; i++) {
    const unit = unitAt(text, i);
    allBits |= unit;
    word = (i & 3 ? word : 0) | (unit << (i << 3));
    words[i >> 2] = word;
  }
  return allBits <= 0xff ? siphash13(words, length) : computeWideHash(text);
}

function computeWideHash(text: string): number {
  const codePoints = hasSurrogates(text) ? codePointsOf(text) : undefined;
  const count = codePoints?.length ?? text.length;
  const width = codePoints?.some((codePoint) => codePoint > 0xffff) ? 4 : 2;
  const words = wordsFor(count * width);
  for (let i = 0; i < count; i++)
    words[(i * width) >> 2] |= (codePoints?.[i] ?? text.charCodeAt(i)) << (i * width * 8);
  return siphash13(words, count * width);
}

function stirLow(low: number, unit: number): number {
  return Math.imul(low ^ unit, 0x9e3779b1);
}

function stirHigh(high: number, unit: number): number {
  return Math.imul(((high << 13) | (high >>> 19)) + unit, 0x85ebca6b);
}

function stirredResult(high: number, low: number): number {
  const mixed = Math.imul(low ^ (high >>> 15), 0xc2b2ae35);
  return hashResult(high ^ low, mixed ^ (mixed >>> 16));
}

function hashShortText(text: string, length: number): number {
  let low = key[0];
  let high = key[1];
  for (let i = 0; i < length; i++) {
    const unit = unitAt(text, i);
    low = stirLow(low, unit);
    high = stirHigh(high, unit);
  }
  return stirredResult(high, low);
}

export function hashText(text: string): number {
  const length = unitCount(text);
  if (length === 0) return hashResult(0, 0);
  if (length >= SHORTEST_REMEMBERED) return hashLongText(text, length);
  return isSeeded ? computeTextHash(text, length) : hashShortText(text, length);
}

function hashLongText(text: string, length: number): number {
  const known = remembered.get(text);
  if (known !== undefined) return hashResult(known.high, known.low);
  if (rememberedUnits > MAX_REMEMBERED_UNITS) {
    remembered.clear();
    rememberedUnits = 0;
  }
  const low = computeTextHash(text, length);
  remembered.set(text, { low, high: hashRegister.high });
  rememberedUnits += text.length;
  return low;
}

/** `_Py_KeyedHash`: the hash under a fixed key, as eight little-endian bytes. */
export function keyedHash(fixedKey: number, bytes: Uint8Array): Uint8Array {
  const ownKey = key.slice();
  const words = wordsFor(bytes.length);
  new Uint8Array(words.buffer).set(bytes);
  key.set([fixedKey, 0, 0, 0]);
  const low = siphash13(words, bytes.length);
  key.set(ownKey);
  return new Uint8Array(Int32Array.of(low, hashRegister.high).buffer);
}
