// The `_random` module (Modules/_randommodule.c): the generator that `random.Random` subclasses.

import { memoryError, overflowError, typeError, valueError } from "../../core/errors.ts";
import { PyFloat } from "../../core/float.ts";
import { hashAsInt, hashOf } from "../../core/hash.ts";
import { instantiate } from "../../core/instantiate.ts";
import { int, intValue, isInt } from "../../core/int.ts";
import { type Int, PyObject, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { PyTuple } from "../../core/tuple.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import { defineModule } from "../../types/define/module.ts";
import { defineType } from "../../types/define/type.ts";
import { TWO_TO_32 } from "../../types/float/bits.ts";
import { intAbsolute, intBitLength, MAX_INT_BITS } from "../../types/int/arithmetic.ts";
import { intFromBytes, intToBytes } from "../../types/int/bytes.ts";
import { fillRandomly } from "../os/system.ts";
import { MersenneTwister, STATE_WORDS } from "./mersenne-twister.ts";

class PyRandom extends PyObject {
  readonly generator = new MersenneTwister();
}

const randomType = staticType("_random.Random", PyRandom, { flags: TypeFlag.BASETYPE, basicsize: 2520 });

defineModule("_random", "The Mersenne Twister behind the random module.", (m) => m.types(randomType));

defineType(randomType, (t) => {
  t.doc("A random number generator with a state of its own.");
  t.slots({ tp_new: (type) => instantiate(type, PyRandom) });
  t.onInit("Random(*args)", (self, args) => {
    if (args.length > 1) throw typeError("Random() requires 0 or 1 argument");
    seed(self, args[0] ?? None);
  });

  t.method(
    "random()",
    "A float that is at least 0 and less than 1.",
    (self) => new PyFloat(self.generator.nextDouble()),
  );
  t.method("getrandbits(k: int, /)", "An int of k random bits.", (self, k) => randomBits(self.generator, k));
  t.method("seed(n=None, /)", "Start again from n, or from the system's randomness.", seed);
  t.method(
    "getstate()",
    "The state, as a tuple.",
    ({ generator }) => new PyTuple([...Uint32Array.from(generator.state), generator.index]),
  );
  t.method("setstate(state, /)", "Restore what getstate gave.", setState);
});

function seed({ generator }: PyRandom, source: Value): void {
  if (source === None) {
    generator.seed(new Int32Array(fillRandomly(new Uint8Array(4 * STATE_WORDS)).buffer));
    return;
  }
  const n = isInt(source)
    ? intAbsolute(intValue(source))
    : int(BigInt.asUintN(64, BigInt(hashAsInt(hashOf(source)))));
  if (typeof n === "number") {
    generator.seed(n < TWO_TO_32 ? Int32Array.of(n) : Int32Array.of(n, n / TWO_TO_32));
    return;
  }
  const words = Math.ceil(intBitLength(n) / 32);
  generator.seed(new Int32Array(intToBytes(n, 4 * words, true).buffer));
}

/** Words fill the result from its low end, and the last one gives its high bits. */
function randomBits(generator: MersenneTwister, count: number): Int {
  if (count < 0) throw valueError("number of bits must be non-negative");
  if (count === 0) return 0;
  if (count <= 32) return generator.nextWord() >>> (32 - count);
  if (count <= 53) return (generator.nextWord() >>> 0) + (generator.nextWord() >>> (64 - count)) * TWO_TO_32;
  if (count <= 256)
    return int(BigInt(generator.nextWord() >>> 0) | (BigInt(randomBits(generator, count - 32)) << 32n));
  if (count > MAX_INT_BITS) throw memoryError();
  const words = new Int32Array(Math.ceil(count / 32));
  for (let i = 0; i < words.length; i++) words[i] = generator.nextWord();
  words[words.length - 1] >>>= 32 * words.length - count;
  return intFromBytes(new Uint8Array(words.buffer), true, false);
}

function setState({ generator }: PyRandom, state: Value): void {
  if (!(state instanceof PyTuple)) throw typeError("state vector must be a tuple");
  if (state.items.length !== STATE_WORDS + 1) throw valueError("state vector is the wrong size");
  const numbers = state.items.map((item, i) => {
    if (!isInt(item)) throw typeError("an integer is required");
    const word = intValue(item);
    if (word < 0 && i < STATE_WORDS) throw overflowError("can't convert negative value to unsigned int");
    if (intBitLength(word) > 64) throw overflowError("Python int too large to convert to C unsigned long");
    return i < STATE_WORDS ? Number(BigInt.asIntN(32, BigInt(word))) : Number(word);
  });
  const index = numbers[STATE_WORDS];
  if (index < 0 || index > STATE_WORDS) throw valueError("invalid state");
  generator.state.set(numbers.slice(0, STATE_WORDS));
  generator.index = index;
}
