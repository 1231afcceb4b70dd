"""A class, a global or a builtin that changes under a hot loop is seen at once."""
import builtins
import math


def watch(read, change):
    seen = []
    for turn in range(1000):
        if turn == 900:
            change()
        try:
            value = read()
        except Exception as error:
            value = type(error).__name__
        if not seen or seen[-1][1] != value:
            seen.append((turn, value))
    print(seen)


def fresh():
    class Base:
        shared = "shared"

        def __init__(self, x=1):
            self.x = x

        def method(self):
            return "method"

        @property
        def prop(self):
            return "prop"

    class Child(Base):
        def up(self):
            return super().method()

    class Other:
        def method(self):
            return "other"

    return Base, Child, Other, Child()


for read, change in [
    ("o.x", "Base.x = property(lambda self: 'descriptor')"),
    ("o.x", "del o.x"),
    ("o.x", "o.__dict__['x'] = 5"),
    ("o.x", "Base.__getattribute__ = lambda self, name: 'hooked'"),
    ("o.method()", "o.method = lambda: 'own'"),
    ("o.method()", "Base.method = lambda self: 'new'"),
    ("o.method()", "del Base.method"),
    ("o.method()", "o.__class__ = Other"),
    ("o.method()", "Base.method.__code__ = (lambda self: 'code').__code__"),
    ("o.up()", "Base.method = lambda self: 'new'"),
    ("o.up()", "Child.__bases__ = (Other,)"),
    ("o.shared", "o.shared = 'own'"),
    ("o.shared", "Child.shared = 'child'"),
    ("Child.shared", "Base.shared = 'base'"),
    ("o.prop", "Base.prop.__init__(lambda self: 'again')"),
    ("Child().x", "Base.__init__.__defaults__ = (2,)"),
    ("Child().x", "Child.__init__ = lambda self: setattr(self, 'x', 3)"),
    ("Child().x", "Base.__setattr__ = lambda self, name, value: None"),
    ("Base().x", "Base.__new__ = lambda cls: o"),
    ("type(Other()).__name__", "Other.__abstractmethods__ = {'method'}"),
    ("isinstance(o, Base)", "Child.__bases__ = (Other,)"),
    ("o(1)", "Base.__call__ = lambda self, v: v"),
    ("len('abc')", "len = lambda s: 'global'"),
    ("abs(-1)", "builtins.abs = lambda v: 'builtin'"),
    ("math.sqrt(4)", "math.sqrt = lambda v: 'module'"),
    ("LIMIT & 255", "globals().pop('LIMIT')"),
]:
    space = dict(zip(["Base", "Child", "Other", "o"], fresh()), builtins=builtins, math=math, LIMIT=300)
    print(change, end=": ")
    watch(eval(f"lambda: {read}", space), lambda: exec(change, space))


def identity_of_floats():
    same = 0
    for i in range(500):
        a = i * math.inf * 0
        b = a
        same += (a is b) + (a in [a]) + (a is a + 0)
    return same


def locals_at_the_raise():
    for i in range(500):
        half = i / 2
        1 / (499 - i)


print(identity_of_floats())
try:
    locals_at_the_raise()
except ZeroDivisionError as error:
    print(error.__traceback__.tb_next.tb_frame.f_locals)
