"""Tuples, ranges, slices and the built-in iterators."""
import copy
import pickle


def show(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


for r in (range(0), range(10, -7, -3), range(2**53 - 3, 2**53 + 4, 2), range(-(2**70), 2**70, 2**68)):
    print(r, len(r), list(r), list(reversed(r)), r[::-2], r[1:-1], 4 in r, r.count(4.0), r == r[:])
    show(lambda: (r[-1], r.index(r[1])))
show(lambda: len(range(2**70)))
show(lambda: range(1, 2, 0))
show(lambda: range(1.5))
show(lambda: (slice(None, None, -1).indices(2**70), slice(-9, 9).indices(4), slice(1) < slice(2)))
show(lambda: ((1, 2) * 2 + (3,), (1,)[::-1], (1, 2, 1).index(1, 1), (1, [2]) < (1, [3])))
show(lambda: (1, 2)[str(1)])
show(lambda: list(enumerate("ab", 2**53 - 1)))
show(lambda: list(zip("ab", "cd", "e", strict=True)))
show(lambda: list(zip("a", "cd", strict=True)))
show(lambda: list(map(next, [iter([1]), iter([]), iter([2])])))
show(lambda: list(iter([3, 2, 1].pop, 3)))
show(lambda: reversed({1}))
show(lambda: dict([(1, 2), (3,)]))

for iterator in (
    iter((1, 2, 3)),
    reversed("abc"),
    iter(range(5, 0, -2)),
    iter({1: 2, 3: 4}.items()),
    iter({1, 2}),
    enumerate("abc"),
    zip("ab", "cd"),
    map(abs, [-1, -2]),
    filter(None, [1, 0, 2]),
):
    next(iterator)
    print(type(iterator).__name__, list(pickle.loads(pickle.dumps(iterator))), list(copy.copy(iterator)))
