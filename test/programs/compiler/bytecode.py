"""Every field of every code object, for hand-picked sources and for seeded random programs."""

import marshal
import types
import warnings

warnings.simplefilter("ignore")
FIELDS = """qualname argcount posonlyargcount kwonlyargcount flags firstlineno stacksize varnames cellvars
freevars names code linetable exceptiontable""".split()


def describe(value):
    if isinstance(value, types.CodeType):
        return [getattr(value, "co_" + field) for field in FIELDS], describe(value.co_consts)
    if isinstance(value, frozenset):
        return sorted(map(repr, value))
    return [describe(item) for item in value] if isinstance(value, tuple) else value


def fingerprint(source, mode="exec", **options):
    try:
        code = compile(source, "<test>", mode, **options)
    except SyntaxError as error:
        return f"{error.msg} {error.lineno}:{error.offset}-{error.end_lineno}:{error.end_offset}"
    assert marshal.loads(marshal.dumps(code)) == code
    text = ascii(describe(code)).encode()
    return f"{int.from_bytes(text) % (2**61 - 1):016x}"


SOURCES = [
    "class Cat:\n    pass\n\nkitty = Cat()",
    "x = 2**10, -1.5, 'a' * 3, 'a' * 5000, 1 / 0, (1, 2)[1], not 0, 1 << 200, 0.0, -0.0, 1j * 1j, b'ab'[0]",
    "'%s %-5r %.2a %%' % (a, b, c); '%d' % (a,); '%s' % (*a,); x in {1, 2, True}; x not in [1, 2]",
    "def f(): 'a' + 'b'\nclass C: 'doc'; x: int = 1; (y): int; z.a: int; z[1:2, 3]: int",
    "def f(a, /, b=1, *c: *Ts, __d, e=2, **g) -> int:\n    return lambda: (a, (yield))",
    "@d\n@e\nclass C[T: int, *Ts, **P](B, *bases, k=1):\n    def m[U](self, x=1, *, y: T = 2): return super().m(T)",
    "class C:\n    type A[T: (int, str)] = list[T] | B\n    ys = [x for x in xs if x is not y]",
    "from __future__ import annotations\ndef f(a: x[1:2, ::3], b: lambda p, /, q=1, *r: -p ** 2, c: f'{a!r:>{w}}'): pass",
    "import a.b.c as d, e.f\nfrom .. import g as h\nfrom i import *\ne.j(); d.k()\n(x\n .y\n .z(k=1))",
    "f(" + ", ".join(f"a{i}" for i in range(40)) + ", " + ", ".join(f"k{i}=x" for i in range(20)) + ")",
    "{" + ", ".join(f"{i}: x" for i in range(40)) + ", **y}; f'" + "{x} " * 20 + "'",
    "def f():\n" + "".join(f"    if c: v{i} = {i}\n    v{i}\n" for i in range(300)),
    "while x:\n" + "    y.z()\n" * 40,
    "def f(a, b, c):\n    a, b = b, a\n    a, b, c = c, a, b\n    a, a = b, c\n    a[b:c] += 1\n    del a\n    a",
]
for source in SOURCES:
    print(fingerprint(source), fingerprint(source, optimize=2))
print(fingerprint("x; 1; y: int\n", "single"), fingerprint("[await x for x in y]", "eval", flags=0x2000))

state = 312


def pick(*choices):
    global state
    state = (state * 48271) % (2**31 - 1)
    return choices[state % len(choices)]


GRAMMAR = {
    "N": ["a", "b", "x", "__p", "super"],
    "T": ["N", "N", "N, N", "a.b", "*N, y"],
    "E": [
        *["N", "N", "N", "N", "N", "N", "1", "None", "1 + 1", "'s'", "N", "N", "0", "N"],
        *["(E and E)", "(E or\n E)", "(not E)", "(E if E else E)", "(E < E <= E)", "(E is None)", "(E, E)"],
        *["N.m(E, k=E)", "N(*E)", "[E for T in N if E]", "(E for T in N)", "(lambda: E)", "(w := E)"],
        *["(await E)", "{E: E async for T in N}", "super().x"],
    ],
    "P": ["1", "None", "a.b", "[P, *_, P]", "[u, *r]", "{1: P, **q}", "c(P, k=_)", "([g, h] | [h, 1, g])", "1"],
}
SIMPLE = ["pass", "E", "T = E", "return E", "return", "raise", "del N", "assert E", "x.y += E", "yield E"]
COMPOUND = [
    ["if E"],
    ["if E", "elif E", "else"],
    ["while E", "else"],
    ["for T in E"],
    ["async for T in E", "else"],
    ["try", "finally"],
    ["try", "except E as x", "except", "else"],
    ["try", "except* a as x", "except* b", "finally"],
    ["with E as y, E"],
    ["async with E"],
    ["async def f(a, b=E)"],
    ["class c"],
    ["match E:\n case P if E", " case P"],
]


def expand(template):
    words = template.replace("None", "\0")
    return "".join(expand(pick(*GRAMMAR[c])) if c in GRAMMAR else c for c in words).replace("\0", "None")


def block(depth, indent, in_loop):
    lines = []
    for _ in range(pick(1, 1, 2)):
        if depth == 0 or pick(True, False, False):
            lines.append(indent + expand(pick(*SIMPLE, *["break", "continue"] * in_loop)))
            continue
        for heading in pick(*COMPOUND):
            lines.append(indent + expand(heading.replace("\n", "\n" + indent)) + ":")
            lines += block(depth - 1, indent + "  ", in_loop or "for" in heading or "while" in heading)
    return lines


for _ in range(250):
    print(fingerprint("\n".join(["async def f(a):", *block(pick(1, 2, 2), "  ", False)])))
