// MT19937, the Mersenne Twister of Matsumoto and Nishimura, seeded as CPython seeds it.

export const STATE_WORDS = 624;
const MIDDLE_WORD = 397;
const TWIST = 0x9908b0df;

function spread(word: number, factor: number): number {
  return Math.imul(word ^ (word >>> 30), factor);
}

/** What every key is mixed into. */
let initialState: Int32Array | undefined;

function makeInitialState(): Int32Array {
  const state = new Int32Array(STATE_WORDS);
  state[0] = 19650218;
  for (let i = 1; i < STATE_WORDS; i++) state[i] = spread(state[i - 1], 1812433253) + i;
  return state;
}

export class MersenneTwister {
  readonly state = new Int32Array(STATE_WORDS);
  /** The next word of the state to be handed out. */
  index = STATE_WORDS;

  /** The authors' init_by_array. `key` has at least one 32-bit word. */
  seed(key: ArrayLike<number>): void {
    const { state } = this;
    initialState ??= makeInitialState();
    state.set(initialState);
    const keyedRounds = Math.max(STATE_WORDS, key.length);
    // Each word is mixed with the one before, round and round, leaving out the first.
    let previous = state[0];
    let i = 1;
    for (let round = 0, j = 0; round < keyedRounds; round++) {
      previous = ((state[i] ^ spread(previous, 1664525)) + key[j] + j) | 0;
      state[i] = previous;
      if (++j === key.length) j = 0;
      if (++i === STATE_WORDS) i = 1;
    }
    for (let round = 1; round < STATE_WORDS; round++) {
      previous = ((state[i] ^ spread(previous, 1566083941)) - i) | 0;
      state[i] = previous;
      if (++i === STATE_WORDS) i = 1;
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
      const joined = (state[i] & 0x80000000) | (state[i + 1 < STATE_WORDS ? i + 1 : 0] & 0x7fffffff);
      state[i] =
        state[i + MIDDLE_WORD - (i + MIDDLE_WORD < STATE_WORDS ? 0 : STATE_WORDS)] ^
        (joined >>> 1) ^
        (-(joined & 1) & TWIST);
    }
    this.index = 0;
  }
}
