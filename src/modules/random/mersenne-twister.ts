// MT19937, the Mersenne Twister of Matsumoto and Nishimura, seeded as CPython seeds it.

export const STATE_WORDS = 624;
const MIDDLE_WORD = 397;
const TWIST = 0x9908b0df;

export class MersenneTwister {
  readonly state = new Int32Array(STATE_WORDS);
  /** The next word of the state to be handed out. */
  index = STATE_WORDS;

  /** The authors' init_by_array. `key` has at least one 32-bit word. */
  seed(key: ArrayLike<number>): void {
    const { state } = this;
    const spread = (i: number, factor: number): number =>
      Math.imul(state[i - 1] ^ (state[i - 1] >>> 30), factor);
    state[0] = 19650218;
    for (let i = 1; i < STATE_WORDS; i++) state[i] = spread(i, 1812433253) + i;

    const keyedRounds = Math.max(STATE_WORDS, key.length);
    for (let round = 0, i = 1, j = 0; round < keyedRounds + STATE_WORDS - 1; round++) {
      state[i] =
        round < keyedRounds
          ? (state[i] ^ spread(i, 1664525)) + key[j] + j
          : (state[i] ^ spread(i, 1566083941)) - i;
      if (++j === key.length) j = 0;
      if (++i === STATE_WORDS) {
        state[0] = state[i - 1];
        i = 1;
      }
    }
    state[0] = 0x80000000;
    this.index = STATE_WORDS;
  }

  /** 32 random bits, as a signed integer. */
  nextWord(): number {
    if (this.index >= STATE_WORDS) this.twist();
    let word = this.state[this.index++];
    word ^= word >>> 11;
    word ^= (word << 7) & 0x9d2c5680;
    word ^= (word << 15) & 0xefc60000;
    return word ^ (word >>> 18);
  }

  /** A double in [0, 1) with 53 random bits. */
  nextDouble(): number {
    return ((this.nextWord() >>> 5) * 67108864 + (this.nextWord() >>> 6)) / 9007199254740992;
  }

  private twist(): void {
    const { state } = this;
    for (let i = 0; i < STATE_WORDS; i++) {
      const joined = (state[i] & 0x80000000) | (state[(i + 1) % STATE_WORDS] & 0x7fffffff);
      state[i] = state[(i + MIDDLE_WORD) % STATE_WORDS] ^ (joined >>> 1) ^ (-(joined & 1) & TWIST);
    }
    this.index = 0;
  }
}
