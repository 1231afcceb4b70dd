import sys


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Point:
    def __init__(self):
        self.x, self.y = 1, 2


class Slotted:
    __slots__ = ("x",)


class Meta(type):
    pass


class Mixed(ValueError, OSError):
    pass


point = Point()
del point.x
point.x = 3
attempt(lambda: vars(point))
attempt(lambda: Slotted().x)
attempt(lambda: setattr(point, "__class__", Slotted))
attempt(lambda: object.__setattr__(str, "x", 1))
attempt(lambda: object.__setattr__(Meta("A", (), {}), "x", 1))
attempt(lambda: Point(1))
attempt(lambda: Slotted(1))
attempt(lambda: super(Point, 1))
attempt(lambda: (Mixed(1, "two").errno, Mixed.__init__))
attempt(lambda: range(sys.maxsize).__len__())
attempt(lambda: isinstance(None, (int, str | None)))
attempt(lambda: list(vars(Point)))
attempt(lambda: [sys.getsizeof(value) for value in (point, Slotted(), object())])
holders = [point, point]
print(sys.getrefcount(point), sys.getrefcount(None))
