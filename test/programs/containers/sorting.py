"""Sorts, heaps and bisection ask CPython's questions in CPython's order."""
import bisect
import functools
import heapq
import random

rng = random.Random(2)
asked = 0


class Spy:
    def __init__(self, value):
        self.value = value

    def __lt__(self, other):
        global asked
        asked = (asked * 31 + self.value * 1009 + other.value) % 1000003
        return self.value < other.value


def stretches(count):
    runs = [[rng.randrange(rng.choice([9, 999])) for _ in range(rng.randrange(150))] for _ in range(count)]
    return [x for run in runs for x in rng.choice([list, sorted, lambda r: sorted(r)[::-1]])(run)]


for count in (1, 2, 5, 12):
    data = stretches(count)
    sorted(map(Spy, data))
    sorted(data, key=Spy, reverse=True)
    heap = list(map(Spy, data))
    heapq.heapify(heap)
    heapq.heappush(heap, heapq.heappop(heap))
    heapq.nsmallest(5, data, key=Spy)
    bisect.bisect_left(sorted(data), Spy(5), key=Spy)
    print(asked)

    # Every specialised comparison agrees with the general one, and is stable.
    keys = [int, float, str, lambda x: x * 2**50 - 2**52, lambda x: (x % 3, str(x)), lambda x: (x / 2, x % 2)]
    keys += [lambda x: x if x % 2 else x / 3, lambda x: (x % 2,) * (x % 3), lambda x: chr(0xFF00 + x)]
    for key in keys:
        general = functools.cmp_to_key(lambda a, b: (key(a[1]) > key(b[1])) - (key(a[1]) < key(b[1])))
        for reverse in (False, True):
            expected = sorted(enumerate(data), key=general, reverse=reverse)
            assert sorted(enumerate(data), key=lambda pair: key(pair[1]), reverse=reverse) == expected
            assert sorted(map(key, data), reverse=reverse) == [key(x) for _, x in expected]

nan = float("nan")
print(sorted([3.0, nan, 1.0, 0.0, -0.0, 2.0]), sorted([(nan, 2), (nan, 1)]), sorted([0.0, -0.0] * 40)[:4])
data = [3, 1, 2]
for key in (data.append, lambda x: 1 // (x - 2), lambda x: (0, "a" if x == 1 else x)):
    try:
        data.sort(key=key)
    except Exception as error:
        print(repr(error), data)
