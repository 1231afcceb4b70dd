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
