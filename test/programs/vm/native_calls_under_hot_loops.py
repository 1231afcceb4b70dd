import collections, dataclasses, datetime, enum, functools, io, random
from operator import itemgetter


@dataclasses.dataclass(frozen=True)
class Frozen:
    x: int


Point = collections.namedtuple("Point", "x y")


class Meta(type):
    pass


class Made(metaclass=Meta):
    def __new__(cls, n):
        return n if n < 0 else object.__new__(cls)


def repeat(action):
    for i in range(300):
        try:
            result = action(i)
        except Exception as error:
            result = f"{type(error).__name__}: {error}"
    print(result)


# A frozen dataclass's fields, before and after a descriptor takes the name.
frozen = lambda i: Frozen(i).x
repeat(frozen)
Frozen.x = property(lambda self: "got", lambda self, value: None)
repeat(frozen)
Frozen.x = property(lambda self: "got")
repeat(frozen)

# A named tuple's fields and constructor.
field = lambda i: Point(i, -i).y
repeat(field)
Point.y = Point.x
repeat(field)
Point.__init__ = lambda self, x, y: 1 / 0
repeat(field)
del Point.__init__
Point.__new__ = lambda cls, x, y: tuple.__new__(cls, ())
repeat(field)

# `__new__` may give something else, and then `__init__` is not run.
made = lambda i: isinstance(Made(i), Made) and Made(-1)
repeat(made)
Meta.__instancecheck__ = lambda cls, value: False
repeat(made)
del Meta.__instancecheck__
Made.__init__ = lambda self, n: [][n]
repeat(made)

# An instance of a static type may come to hide a method.
stream = io.StringIO("text")
read = lambda i: stream.getvalue()
repeat(read)
stream.getvalue = lambda: "hidden"
repeat(read)


# A method that is read now and called later.
class Dice(random.Random):
    def roll(self):
        return 4


dice = Dice(1)


def bound(i):
    roll, bits = dice.roll, dice.getrandbits
    return roll(), bits(0), roll.__self__ is bits.__self__ is dice


repeat(bound)
dice.roll = lambda: 6
repeat(lambda i: dice.roll())

# One call site that meets several kinds of callable object.
for callee in functools.partial(max, 5), functools.cache(abs), itemgetter(0), None:
    repeat(lambda i: callee(-i))
repeat(lambda i: (datetime.date.fromordinal(i + 1), datetime.date.today is datetime.date.today))
