"""Hashes, and the order and size of sets and dicts after random operations."""
import random

rng = random.Random(1)


def key():
    number = rng.choice([1, -1]) * rng.getrandbits(rng.choice([2, 5, 8, 31, 53, 70]))
    return rng.choice([number, number, number, number / 4, (number, rng.randrange(5))])


def keys():
    return [key() for _ in range(rng.choice([0, 3, 6, 20, 70]))]


print(hash(()), hash((1, -1, 2**64)), hash(((1.5,), ())), hash(slice(1, 2, 3)), hash(range(1, 9, 2)))
print(hash(frozenset()), hash(frozenset(range(-3, 40))), hash(frozenset([(1, 2), 2**70, frozenset([1])])))

METHODS = "union intersection difference symmetric_difference".split()
METHODS += "update intersection_update difference_update symmetric_difference_update".split()
for _ in range(8):
    digest, s, pool = 0, set(), keys() + [0]
    for _ in range(150):
        other = rng.choice([set, frozenset, list, dict.fromkeys])(rng.choices(pool, k=rng.randrange(40)))
        result = getattr(s, rng.choice(METHODS))(other)
        s = s if result is None else result
        for _ in range(rng.randrange(4)):
            rng.choice([s.add, s.discard])(rng.choice(pool))
        popped = s.pop() if s and rng.random() < 0.3 else 0
        relations = s.isdisjoint(other), s.issubset(other), s.issuperset(other)
        digest = hash((digest, tuple(s), frozenset(s), s.__sizeof__(), popped, relations))
    print(digest)

for _ in range(8):
    digest, d, pool = 0, {}, rng.choice([keys(), [f"k{i}" for i in range(40)]]) + ["z"]
    for step in range(200):
        some = rng.choices(pool, k=rng.randrange(14))
        match rng.randrange(8):
            case 0:
                d.update(dict.fromkeys(some, step))
            case 1:
                d = rng.choice([dict.copy, dict, dict.fromkeys])(d)
            case 2:
                d = d | dict(zip(some, range(9)))
            case 3:
                d and d.popitem()
            case 4 | 5:
                [d.pop(k, None) for k in some]
            case _:
                [d.setdefault(k, step) for k in some]
        digest = hash((digest, tuple(map(pool.index, d)), d.__sizeof__()))
    print(digest)

words = {f"w{i}" for i in range(0, 50, 2)}
for change in (len, lambda s: s.add("w1"), lambda s: s.remove("w2"), lambda s: s.add(7), set.clear):
    change(words)
    print(sum(f"w{i % 50}" in words for i in range(1000)), end=" ")

d = {1: 2, 3: [], 5: 6}
print(d.keys() & [5, 1], d.keys() - {3}, [9] | d.keys(), d.items() ^ {3: [], 5: 7}.items(), list(reversed(d.items())))
for container, change in [({1: 1}, dict.clear), ({1}, set.clear), ({1: 1}, lambda d: d.update({2: d.pop(1)}))]:
    try:
        for _ in container:
            change(container)
    except RuntimeError as error:
        print(error)
