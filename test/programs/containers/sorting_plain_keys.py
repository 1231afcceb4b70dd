"""Keys that run no Python code are sorted without comparisons. Wrapped, they must come out in the same order."""

import random

rng = random.Random(11)


class Wrapped:
    def __init__(self, key):
        self.key = key

    def __lt__(self, other):
        return self.key < other.key


def word():
    return rng.choice(["", "prefix/", "prefix/sub/"]) + "".join(rng.choices("ab\0\xe9\uffff", k=rng.randrange(8)))


MAKERS = {
    "few": lambda: rng.randrange(4),
    "wide": lambda: rng.randrange(-(2**53) + 1, 2**53) >> rng.randrange(54),
    "skewed": lambda: rng.choice([-1, 1]) * 2.0 ** rng.randrange(-1074, 990),
    "tiny": lambda: rng.randrange(5) * 5e-324,
    "mixed": lambda: rng.choice([True, 0, 1, 1.0, -0.0, 0.5, rng.random()]),
    "endless": lambda: rng.choice([float("inf"), -1.7e308, 1.7e308, rng.random()]),
    "words": word,
    "tuples": lambda: (rng.randrange(3), word()[:9], rng.randrange(3) / 2),
    "ragged": lambda: (rng.randrange(3),) * rng.randrange(3),
}

for name, make in MAKERS.items():
    checksum = 0
    for size in (2, 3, 19, 20, 63, 64, 200, 1500):
        keys = [make() for _ in range(size)]
        for reverse in (False, True):
            order = sorted(range(size), key=keys.__getitem__, reverse=reverse)
            assert order == sorted(range(size), key=lambda i: Wrapped(keys[i]), reverse=reverse), (name, size)
            checksum = (checksum * 31 + order[size // 2]) % 1000003
    print(name, checksum)

many = [rng.random() for _ in range(20000)]
ordered = sorted(many)
print(all(a <= b for a, b in zip(ordered, ordered[1:])), sorted(ordered[::-1]) == ordered, sorted([(), ()]))
