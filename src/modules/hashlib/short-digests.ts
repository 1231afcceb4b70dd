// MD5 (RFC 1321), SHA-1 and SHA-256 (FIPS 180-4) of a short message. Making one of Node's hashes
// takes longer than this whole computation.

const BLOCK_WORDS = 16;
/** What fits in two blocks, beside the end mark and the length. */
export const LONGEST_SHORT_MESSAGE = 119;

/** The padded message, the words of the block in hand and of its schedule, and the running digest. */
const message = new Int32Array(2 * BLOCK_WORDS);
const words = new Int32Array(80);
const state = new Int32Array(8);

interface ShortDigest {
  readonly isBigEndian: boolean;
  readonly initial: Int32Array;
  readonly constants: Int32Array;
  /** Mixes `words` into `state`. */
  readonly compress: (constants: Int32Array) => void;
}

function rotateLeft(word: number, bits: number): number {
  return (word << bits) | (word >>> -bits);
}

/** For each of the four rounds, the rotations of four steps in turn. */
const MD5_ROTATIONS = [7, 12, 17, 22, 5, 9, 14, 20, 4, 11, 16, 23, 6, 10, 15, 21];

function compressMd5(constants: Int32Array): void {
  let a = state[0];
  let b = state[1];
  let c = state[2];
  let d = state[3];
  for (let i = 0; i < 64; i++) {
    let mixed: number;
    if (i < 16) mixed = (d ^ (b & (c ^ d))) + words[i];
    else if (i < 32) mixed = (c ^ (d & (b ^ c))) + words[(5 * i + 1) & 15];
    else if (i < 48) mixed = (b ^ c ^ d) + words[(3 * i + 5) & 15];
    else mixed = (c ^ (b | ~d)) + words[(7 * i) & 15];
    const next =
      (b + rotateLeft((a + (mixed | 0) + constants[i]) | 0, MD5_ROTATIONS[((i >> 4) << 2) | (i & 3)])) | 0;
    a = d;
    d = c;
    c = b;
    b = next;
  }
  addToState(0, a, b, c, d);
}

function compressSha1(constants: Int32Array): void {
  let a = state[0];
  let b = state[1];
  let c = state[2];
  let d = state[3];
  let e = state[4];
  for (let i = 0; i < 80; i++) {
    if (i >= BLOCK_WORDS)
      words[i] = rotateLeft(words[i - 3] ^ words[i - 8] ^ words[i - 14] ^ words[i - 16], 1);
    const mixed = i < 20 ? d ^ (b & (c ^ d)) : i >= 40 && i < 60 ? (b & c) | (d & (b | c)) : b ^ c ^ d;
    const next = (rotateLeft(a, 5) + mixed + e + constants[i] + words[i]) | 0;
    e = d;
    d = c;
    c = rotateLeft(b, 30);
    b = a;
    a = next;
  }
  addToState(0, a, b, c, d);
  state[4] += e;
}

function compressSha256(constants: Int32Array): void {
  let a = state[0];
  let b = state[1];
  let c = state[2];
  let d = state[3];
  let e = state[4];
  let f = state[5];
  let g = state[6];
  let h = state[7];
  for (let i = 0; i < 64; i++) {
    if (i >= BLOCK_WORDS) {
      const x = words[i - 15];
      const y = words[i - 2];
      const fromX = rotateLeft(x, 25) ^ rotateLeft(x, 14) ^ (x >>> 3);
      const fromY = rotateLeft(y, 15) ^ rotateLeft(y, 13) ^ (y >>> 10);
      words[i] = words[i - 16] + fromX + words[i - 7] + fromY;
    }
    const fromE = rotateLeft(e, 26) ^ rotateLeft(e, 21) ^ rotateLeft(e, 7);
    const fromA = rotateLeft(a, 30) ^ rotateLeft(a, 19) ^ rotateLeft(a, 10);
    const sum = (h + fromE + (g ^ (e & (f ^ g))) + constants[i] + words[i]) | 0;
    const next = (sum + fromA + ((a & b) | (c & (a | b)))) | 0;
    h = g;
    g = f;
    f = e;
    e = (d + sum) | 0;
    d = c;
    c = b;
    b = a;
    a = next;
  }
  addToState(0, a, b, c, d);
  addToState(4, e, f, g, h);
}

function addToState(at: number, a: number, b: number, c: number, d: number): void {
  state[at] += a;
  state[at + 1] += b;
  state[at + 2] += c;
  state[at + 3] += d;
}

function makeDigests(): Record<string, ShortDigest | undefined> {
  const primes: number[] = [];
  for (let n = 2; primes.length < 64; n++) if (primes.every((prime) => n % prime !== 0)) primes.push(n);
  const counting = Int32Array.of(0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0);
  // An Int32Array keeps the first 32 bits after the point, once they are scaled to be the last before it.
  const table = (length: number, value: (i: number) => number) =>
    Int32Array.from({ length }, (_, i) => value(i) * 2 ** 32);
  return {
    md5: {
      isBigEndian: false,
      initial: counting,
      constants: table(64, (i) => Math.abs(Math.sin(i + 1))),
      compress: compressMd5,
    },
    sha1: {
      isBigEndian: true,
      initial: counting,
      constants: table(80, (i) => Math.sqrt([2, 3, 5, 10][Math.floor(i / 20)]) / 4),
      compress: compressSha1,
    },
    sha256: {
      isBigEndian: true,
      initial: table(8, (i) => Math.sqrt(primes[i])),
      constants: table(64, (i) => Math.cbrt(primes[i])),
      compress: compressSha256,
    },
  };
}

let digests: ReturnType<typeof makeDigests> | undefined;

/** Undefined for any other algorithm. */
export function shortDigest(name: string, bytes: Uint8Array, size: number): Uint8Array | undefined {
  digests ??= makeDigests();
  const digest = digests[name];
  if (digest === undefined) return undefined;
  const { isBigEndian, initial } = digest;
  const flip = isBigEndian ? 3 : 0;
  const { length } = bytes;
  const count = length < 56 ? BLOCK_WORDS : 2 * BLOCK_WORDS;
  for (let i = 0; i < count; i++) message[i] = 0;
  for (let i = 0; i <= length; i++)
    message[i >> 2] |= (i < length ? bytes[i] : 0x80) << (8 * ((i & 3) ^ flip));
  message[isBigEndian ? count - 1 : count - 2] = 8 * length;
  for (let i = 0; i < initial.length; i++) state[i] = initial[i];
  for (let start = 0; start < count; start += BLOCK_WORDS) {
    for (let i = 0; i < BLOCK_WORDS; i++) words[i] = message[start + i];
    digest.compress(digest.constants);
  }
  const result = new Uint8Array(size);
  for (let i = 0; i < size; i++) result[i] = state[i >> 2] >> (8 * ((i & 3) ^ flip));
  return result;
}
