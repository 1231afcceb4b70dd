"""Random hierarchies: the MRO, the layout rules and the slots agree with CPython, also after changes."""

import operator
import random

OPERATIONS = {
    "__add__": lambda x: x + x,
    "__radd__": lambda x: 1j + x,
    "__iadd__": lambda x: operator.iadd(x, x),
    "__len__": len,
    "__bool__": bool,
    "__eq__": lambda x: x == x,
    "__hash__": lambda x: type(hash(x)).__name__,
    "__getitem__": lambda x: x[0],
    "__getattr__": lambda x: x.missing,
    "__call__": lambda x: x(),
}


def behaviour(cls):
    results = []
    for operation in OPERATIONS.values():
        try:
            result = operation(cls())
            results.append(result if type(result) in (int, bool, str) else type(result).__name__)
        except Exception as error:
            results.append(type(error).__name__[0])
    return " ".join(map(str, results))


rng = random.Random(7)
for _ in range(4):
    classes = [object, list, dict, ValueError]
    for number in range(1, 15):
        namespace = {name: lambda *args, n=number: n for name in rng.sample(list(OPERATIONS), 2)}
        if rng.random() < 0.3:
            namespace["__slots__"] = ("a", "b")[: rng.randrange(3)]
        bases = tuple(rng.sample(classes, rng.choice([1, 1, 2, 3])))
        try:
            classes.append(type(f"C{number}", bases, namespace))
        except TypeError as error:
            print(str(error).replace("\n", " "))
    for cls in classes[4:]:
        before = behaviour(cls)
        setattr(rng.choice(classes[4:]), rng.choice(list(OPERATIONS)), lambda *args: 0)
        print(*(base.__name__ for base in cls.__mro__), cls.__basicsize__, "|", before, "|", behaviour(cls))
