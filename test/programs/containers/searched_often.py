"""Dicts, sets and heaps change how they search with their keys and their use. Their answers must not change."""

import heapq
import random
from fractions import Fraction

rng = random.Random(3)
POOLS = {
    "names": ["a", "", "__proto__", "constructor", "\U0001f40d", "\ud800", *(f"key{i}" for i in range(20))],
    "digits": ["a", "b", "c", "7", "10", "1e3", "x" * 2000],
    "ints": [*range(-1, 12), -2, 2**31 - 1, -(2**31), 1 << 20],
    "numbers": [*range(12), 2**31, 2**61 - 1, 1.0, True, Fraction(4, 2), (1, 2), "a", None],
}

for name, pool in POOLS.items():
    mapping, members, model = {}, set(), []
    for step in range(6000):
        # Only a few kinds of key at first, and changes only now and then.
        key = rng.choice(pool[: 4 + step // 200])
        if rng.random() < 0.02:
            if key in model:
                model.remove(key), members.remove(key), mapping.pop(key)
            else:
                model.append(key), members.add(key), mapping.setdefault(key, step)
        probe = f"never{step}" if step > 5000 else key
        assert (probe in mapping) == (probe in members) == (probe in model), (name, step)
    assert list(mapping) == model == list(mapping.copy())
    print(name, len(model), sum(mapping.values()), list(members) if name == "ints" else len(members | {0.5}))

for items in ([3, 1.5, 2, True, 1], [(1, "b"), (1.0, "a"), (0.5, None), (2,), ()], [(1, 2), 3], [float("nan"), 1, 0]):
    heap = []
    try:
        for item in items:
            heapq.heappush(heap, item)
        print([heapq.heappop(heap) for _ in items])
    except TypeError as error:
        print(error)


class Plain:
    pass


class Agreeable(Plain):
    def __eq__(self, other):
        return True


crowd = [Plain() for _ in range(30)]
print(crowd.index(crowd[20]), Plain() in crowd, [*crowd, Agreeable()].index(Plain()), [*crowd, 1, None].count(crowd[3]))
print([len(items * count) for items in ([0], [1, 2, 3]) for count in (0, 85, 257, 1000)], ([1, 2, 3] * 1001)[-4:])
