// Damaged input makes `marshal.loads` raise Python's own errors, never one of ours.

import { pyglass } from "../support/pyglass.ts";

const PROGRAM = `
import marshal, random
random.seed(312)
code = compile("def f(a, b=1.5): return lambda: (a, 2**80, 1j, b'x', 'é', a in {1, 2})", "f", "exec")
samples = [marshal.dumps([code, {1: {2}}], version) for version in (1, 4)]
outcomes = set()
for _ in range(4000):
    data = bytearray(random.choice(samples))
    for _ in range(random.randint(1, 3)):
        data[random.randrange(len(data))] = random.randrange(256)
    try:
        marshal.loads(data)
        outcomes.add("loaded")
    except (ValueError, EOFError, TypeError) as error:
        outcomes.add("refused")
    except SystemError as error:
        assert str(error) == "bad argument to internal function", error
print(sorted(outcomes))
`;

test("mutated data loads or is refused", () => {
  expect(pyglass(["-c", PROGRAM])).toMatchObject({ stdout: "['loaded', 'refused']\n", stderr: "" });
});

const ROUND_TRIPS = `
import marshal, random
random.seed(7)
texts = ["".join(random.choices("ab_ é", k=random.choice([0, 2, 5, 255, 256]))) for _ in range(3000)]
numbers = [sign * random.getrandbits(bits) for bits in range(700) for sign in (1, -1)]
value = [random.choices(texts, k=9000), numbers, {text: (text, 0.5) for text in texts}]
print([marshal.loads(marshal.dumps(value, version)) == value for version in range(5)])
print(marshal.dumps(-(2**45), 2).hex(), len(marshal.dumps(["a name"] * 100)) < 520)
`;

test("repeated texts and ints of every size come back", () => {
  expect(pyglass(["-c", ROUND_TRIPS]).stdout).toBe(
    "[True, True, True, True, True]\n6cfcffffff0000000000000100 True\n",
  );
});
