"""What the interpreter prints for an exception that nothing caught."""

import contextlib
import io
import math
import sys


def report(action):
    try:
        action()
    except BaseException as error:
        error.__traceback__ = error.__traceback__.tb_next
        with contextlib.redirect_stderr(io.StringIO()) as text:
            sys.__excepthook__(type(error), error, error.__traceback__)
        print(text.getvalue().replace(__file__, "report.py"))


def throw(error):
    raise error


def forever(n):
    return forever(n - 1) if n else 1 // n


class Shape:
    sides = 3

    def count(self):
        return sides

    class Odd(Exception):
        def __str__(self):
            raise TypeError


def chained():
    try:
        try:
            {}["键"]["b"]
        except KeyError:
            ("é") + (1)
    except TypeError as error:
        error.add_note("one\ntwo")
        raise ValueError from error


def spread():
    value = max(
        1, "a"
    )


def typo(radius):
    return 2 ** Radius


def imported():
    from sys import exitt


def grouped():
    try:
        chained()
    except ValueError as error:
        raise ExceptionGroup("outer", [error, ExceptionGroup("inner", [OSError(n) for n in range(17)])]) from None


for action in [
    lambda: forever(7),
    chained,
    spread,
    lambda: typo(1),
    Shape().count,
    lambda: math.sqr,
    lambda: Shape.nothing_like_it,
    lambda: pritn,
    lambda: string,
    imported,
    grouped,
    lambda: throw(Shape.Odd),
    lambda: throw(io.UnsupportedOperation("a\nb")),
    lambda: throw(SyntaxError("no place")),
    lambda: compile("if x:\n\t  y = (1 2)", "<text>", "exec"),
    lambda: compile("x = [1,\n", "<text>", "exec"),
    lambda: compile("def f():\nreturn", "<text>", "exec"),
]:
    report(action)

sys.tracebacklimit = 1
report(lambda: forever(2))
sys.tracebacklimit = 0
report(lambda: forever(2))
