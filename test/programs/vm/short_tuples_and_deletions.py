"""Tuples on both sides of the size that fits in fields, and attributes that come and go, in hot code."""

import marshal
import sys
from collections import namedtuple

Wide = namedtuple("Wide", "a b c d e f")
Narrow = namedtuple("Narrow", "f a")


def tuples(n):
    made = [(), (n,), (n, "b"), (n, 1.5, None), (n, 2, 3, 4), (n, 2, 3, 4, 5), (n, 2, 3, 4, 5, (6,))]
    seen = []
    for row in made:
        items = list(row)
        assert row == tuple(items) and hash(row) == hash(tuple(iter(items)))
        assert [row[i] for i in range(-len(row), len(row))] == items + items
        for start in range(-7, 8, 2):
            assert list(row[start:]) == items[start:] and list(row[1:start]) == items[1:start]
        for other in made:
            assert list(row + other) == items + list(other)
        try:
            seen.append(row[3])
        except IndexError as error:
            seen.append(str(error))
    return seen, [(row.a, row.f) for row in (Wide(n, 2, 3, 4, 5, 6), Narrow(7, n))]


for n in range(150):
    result = tuples(n)
print(result)


class Counted:
    hashes = 0

    def __hash__(self):
        Counted.hashes += 1
        return 1


def tally(counts, key):
    if key in counts:
        counts[key] += 1
    else:
        counts[key] = 1


counts, counted = {}, Counted()
for n in range(400):
    tally(counts, (n % 3, counted if n > 300 else "x"))
print(list(counts.values()), Counted.hashes)

held = []
before = sys.getrefcount(held)
holder = tuple([held, 1, 2, 3, held])
print(sys.getrefcount(held) - before, marshal.loads(marshal.dumps(holder)) == holder)


class Job:
    def __init__(self):
        self.a = self.b = self.c = 0

    def refill(self, again):
        del self.a
        if again:
            self.d = 1
            self.a = 2
            self.b = 3
        return hasattr(self, "a")


for n in range(400):
    job = Job()
    found = job.refill(n % 2)
    if n % 100 == 50:
        job.__init__()
    if n % 50 < 2:
        print(found, vars(job))
