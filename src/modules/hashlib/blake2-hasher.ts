// BLAKE2b and BLAKE2s (RFC 7693), for the parameters that Node's versions do not take.
// A 64-bit word is two 32-bit lanes, the low one first.

import type { Hasher } from "./hasher.ts";

/** SHA-512's initial state. BLAKE2s takes the high lane of each word. */
const INITIAL_LANES = [
  0xf3bcc908, 0x6a09e667, 0x84caa73b, 0xbb67ae85, 0xfe94f82b, 0x3c6ef372, 0x5f1d36f1, 0xa54ff53a, 0xade682d1,
  0x510e527f, 0x2b3e6c1f, 0x9b05688c, 0xfb41bd6b, 0x1f83d9ab, 0x137e2179, 0x5be0cd19,
];

/** The order in which each round takes the message's words, one hexadecimal digit for each. */
const SCHEDULE =
  "0123456789abcdef ea489fd61c02b753 b8c052fdae367194 7931dcbe265a40f8 905724afe1bc683d " +
  "2c6a0b834d75fe19 c51fed4a0763928b db7ec13950f4862a 6fe9b308c2d714a5 a2847615fb9e3cd0";

let schedule: Uint8Array | undefined;
const work = new Int32Array(32);

/** Half of the mixing function G, on 32-bit words. */
function mixNarrow(
  a: number,
  b: number,
  c: number,
  d: number,
  input: number,
  first: number,
  second: number,
): void {
  work[a] += work[b] + input;
  const mixedD = work[d] ^ work[a];
  work[d] = (mixedD >>> first) | (mixedD << -first);
  work[c] += work[d];
  const mixedB = work[b] ^ work[c];
  work[b] = (mixedB >>> second) | (mixedB << -second);
}

function addWide(target: number, low: number, high: number): void {
  const sum = (work[target] + low) | 0;
  work[target + 1] += high + (((work[target] & low) | ((work[target] | low) & ~sum)) >>> 31);
  work[target] = sum;
}

function xorAndRotateWide(target: number, source: number, bits: number): void {
  const swap = bits >> 5;
  const low = work[target + swap] ^ work[source + swap];
  const high = work[target + 1 - swap] ^ work[source + 1 - swap];
  work[target] = bits === 32 ? low : (low >>> bits) | (high << -bits);
  work[target + 1] = bits === 32 ? high : (high >>> bits) | (low << -bits);
}

/** The same on 64-bit words, each given by the index of its low lane. */
function mixWide(
  a: number,
  b: number,
  c: number,
  d: number,
  low: number,
  high: number,
  first: number,
  second: number,
): void {
  addWide(a, work[b], work[b + 1]);
  addWide(a, low, high);
  xorAndRotateWide(d, a, first);
  addWide(c, work[d], work[d + 1]);
  xorAndRotateWide(b, c, second);
}

function runRounds(message: Int32Array, isWide: boolean): void {
  schedule ??= Uint8Array.from(SCHEDULE.replaceAll(" ", ""), (digit) => Number.parseInt(digit, 16));
  for (let step = 0; step < (isWide ? 12 : 10) * 8; step++) {
    // Four columns of the 4 by 4 state, then four diagonals.
    const slant = (step >> 2) & 1;
    const a = step & 3;
    const b = 4 + ((a + slant) & 3);
    const c = 8 + ((a + 2 * slant) & 3);
    const d = 12 + ((a + 3 * slant) & 3);
    const x = schedule[(2 * step) % 160];
    const y = schedule[((2 * step) % 160) + 1];
    if (isWide) {
      mixWide(2 * a, 2 * b, 2 * c, 2 * d, message[2 * x], message[2 * x + 1], 32, 24);
      mixWide(2 * a, 2 * b, 2 * c, 2 * d, message[2 * y], message[2 * y + 1], 16, 63);
    } else {
      mixNarrow(a, b, c, d, message[x], 16, 12);
      mixNarrow(a, b, c, d, message[y], 8, 7);
    }
  }
}

export class Blake2Hasher implements Hasher {
  private readonly initial: Int32Array;
  private readonly state: Int32Array;
  /** A full block waits here until more comes, because the last one is treated differently. */
  private readonly block: Uint8Array;
  private readonly message: Int32Array;
  private filled = 0;
  private total = 0;

  /** `parameters` is the parameter block: 64 bytes for BLAKE2b and 32 for BLAKE2s. */
  constructor(
    private readonly parameters: Uint8Array,
    private readonly isLastNode: boolean,
  ) {
    this.initial = Int32Array.from(
      INITIAL_LANES.filter((_, lane) => parameters.length === 64 || lane % 2 === 1),
    );
    this.state = new Int32Array(parameters.buffer).map((lane, i) => lane ^ this.initial[i]);
    this.block = new Uint8Array(2 * parameters.length);
    this.message = new Int32Array(this.block.buffer);
  }

  private compress(isLast: boolean): void {
    const { state } = this;
    const lanes = state.length / 8;
    work.set(state);
    work.set(this.initial, state.length);
    work[12 * lanes] ^= this.total;
    work[12 * lanes + 1] ^= this.total / 2 ** 32;
    if (isLast)
      for (let lane = 14 * lanes; lane < (this.isLastNode ? 16 : 15) * lanes; lane++) work[lane] ^= -1;
    runRounds(this.message, lanes === 2);
    for (let i = 0; i < state.length; i++) state[i] ^= work[i] ^ work[i + state.length];
    this.filled = 0;
  }

  update(bytes: Uint8Array): void {
    for (let i = 0; i < bytes.length; i++) {
      if (this.filled === this.block.length) this.compress(false);
      this.block[this.filled++] = bytes[i];
      this.total++;
    }
  }

  copy(): Blake2Hasher {
    const copy = new Blake2Hasher(this.parameters, this.isLastNode);
    copy.state.set(this.state);
    copy.block.set(this.block);
    copy.filled = this.filled;
    copy.total = this.total;
    return copy;
  }

  digest(size: number): Uint8Array {
    const last = this.copy();
    last.block.fill(0, last.filled);
    last.compress(true);
    return new Uint8Array(last.state.buffer, 0, size);
  }
}
