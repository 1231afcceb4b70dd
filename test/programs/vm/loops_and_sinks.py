"""Hot loops, generators and displays meet the unusual after a long run of the usual."""

import collections
import sys

Point = collections.namedtuple("Point", "x y")


def outcome(function, *args):
    try:
        return function(*args)
    except Exception as error:
        return f"{type(error).__name__}: {error}"


def after_warming(function, usual, *unusual):
    for _ in range(300):
        outcome(function, *usual)
    for args in (usual, *unusual):
        results = {repr(outcome(function, *args)) for _ in range(100)}
        print(function.__name__, *sorted(results))


class Loud(int):
    def __radd__(self, other):
        return f"{sys._getframe(1).f_code.co_name} added"

    def __bool__(self):
        raise ValueError(sys._getframe(1).f_code.co_name)


def total(items):
    return sum(item for item in items)


def extremes(items):
    return min(item for item in items), max(item for item in items), all(item for item in items)


def nested(depth):
    if depth:
        yield from nested(depth - 1)
        yield from [depth]
    received = yield depth
    assert received is None


def flattened(depth):
    return list(nested(depth)), sum(nested(depth))


def self_feeding(count):
    items = []
    items.extend(len(items) for _ in range(count))
    generator = (next(generator) for _ in range(count))
    return items, outcome(list, generator)


def stopped_early(items):
    generator = (item for item in items)
    return any(generator), list(generator)


after_warming(total, ([1, 2, 3],), ([1, 0.1, 0.2, 0.3, 2],), ([2**53 - 1, 2, True],), ([1, Loud(2)],), ([1, "a"],))
after_warming(extremes, ([3, 1, 2],), ([1, 1.0, True],), (["b", "", "a"],), ([1, Loud(2)],), ([1, None],), ([],))
after_warming(flattened, (2,), (0,), (5,))
after_warming(self_feeding, (3,), (0,))
after_warming(stopped_early, ([0, 0, 1, 0, 2],), ([(), [0], 3],))


def ranges(start, stop):
    return [i for i in range(start, stop)][:4], [i for i in range(stop, start, -3)][:4], [i for i in range(start, stop, 2)][:4]


def pairs(left, right):
    return [(i, a) for i, a in enumerate(left, right[0])], [a + b for a, b in zip(left, right, strict=True)]


def growing(items, extra):
    items = list(items)
    for item in items:
        if len(items) < extra:
            items.append(item)
        elif extra < 0:
            items.clear()
    return items, sys.getsizeof(items)


def walked(mapping, key):
    mapping = mapping.copy()
    for name, value in mapping.items():
        mapping[key] = value
    return [name for name in mapping.keys()], [value for value in mapping.values()]


after_warming(ranges, (1, 6), (6, 1), (-3, 0), (2**31 - 2, 2**31 + 1), (2**60, 2**60 + 2), (True, 3), (1.0, 2))
after_warming(pairs, ([1, 2], [3, 4]), ((1, 2), [2**53 - 1, 0]), ([1], [3, 4]), ([1, 2], [3]))
after_warming(growing, ([1, 2], 7), ([1, 2], -1), ([], 3))
after_warming(walked, ({"a": 1, "b": 2}, "a"), ({"a": 1}, "z"), (collections.OrderedDict(b=1, a=2), "a"))


def mixed(a, b):
    return a + b, a - b, a * b, max(a, b, 1), min(a, b, 1)


def quotient(a, b):
    whole, rest = divmod(a, b)
    return whole, rest


def classified(value):
    return isinstance(value, (int, str)), isinstance(value, tuple)


def indexed(items, index):
    try:
        return items[index]
    except IndexError as error:
        return str(error), error.__context__


def starred(items):
    first, *middle, last = items
    return first, middle, last, sys.getsizeof(middle)


for _ in range(150):
    mixed(1, 2), mixed(1.5, 2), mixed(2, 0.5), classified(1), classified("a"), classified((1,))
    indexed([1], 1), indexed("a", 1)
after_warming(mixed, (0, -3), (0.0, -3), (2**52, 2**52), (float("inf"), 1), (True, 1.0))
after_warming(quotient, (7, 2), (-7, 2), (7, -2), (2**50, 3), (1, 0), (7.5, 2))
after_warming(classified, (1.5,), (True,), (Point(1, 2),), (2**70,), ("\U0001f40d",), (None,))
after_warming(indexed, ([1, 2], 2), ([1, 2], -2), ([1, 2], -3), ((1,), 5), ("ab", -3), ("ab", -1))
after_warming(starred, ([1, 2, 3, 4],), ((1, 2),), ((1, 2, 3),), ([1],), ("abc",))


class Tally(dict):
    def __missing__(self, key):
        self.clear()
        self["other"] = self[key] = 10
        return 5


def counted(factory, key):
    counts = factory()
    counts["a"] = 1
    counts[key] += 1
    return key in counts, dict(counts)


def record(a, b):
    fields = {"x": a, "y": b}
    other = {"x": a, "y": b}
    if a:
        del fields["x"]
        fields["x"] = b
    return fields["y"], fields, other, sys.getsizeof(other)


def forwarded(function, args, kwargs):
    return function(*args, **kwargs), kwargs


def takes(a, b=2, **rest):
    rest["seen"] = True
    return a, b, rest


after_warming(counted, (collections.Counter, "b"), (Tally, "b"), (dict, "b"), (lambda: collections.defaultdict(int), 3))
Tally.__getitem__ = lambda self, key: 100
after_warming(counted, (Tally, "a"))
after_warming(record, (0, 1), (1, 2))
after_warming(forwarded, (takes, (1,), {"c": 3}), (takes, [1], {"a": 3}), (takes, (1,), {1: 2}), (takes, (1,), None))


class Shape:
    @staticmethod
    def sides():
        return 3

    @classmethod
    def kind(cls):
        return cls.__name__


def described(shape):
    return shape.sides(), shape.kind(), shape.size


plain, spilled, hiding = Shape(), Shape(), type("Square", (Shape,), {})()
plain.size = hiding.size = 1
vars(spilled)["size"] = 2
after_warming(described, (plain,), (spilled,), (hiding,), (Shape(),))
hiding.sides = lambda: 4
after_warming(described, (spilled,), (hiding,))
Shape.size = property(lambda self: "large")
Shape.kind = staticmethod(lambda: "changed")
after_warming(described, (spilled,), (plain,))


def flatten(rows):
    for row in rows:
        result = yield from row
        assert result is None


for make in (list, tuple, lambda items: range(len(items))):
    rows = [make([1, 2, 3][: n % 4]) for n in range(300)]
    print(sum(flatten(rows)), len([item for item in flatten(rows)]), list(flatten([*rows, "ab"]))[-3:])
    delegating = flatten(rows)
    for _ in range(200):
        next(delegating)
    print(type(delegating.gi_yieldfrom).__name__)
    try:
        delegating.send("value")
    except AttributeError as error:
        print(error)
