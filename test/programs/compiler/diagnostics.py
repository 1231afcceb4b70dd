"""What the symbol table and the code generator refuse, and what they warn about."""

import warnings

SOURCES = r"""
def f(a, a): pass
def f[T, T](): pass
def f(a):\n global a
def f():\n a\n nonlocal a
def f():\n a = 1\n global a
def f():\n global a\n a: int
def f():\n global a\n nonlocal a
nonlocal a
def f():\n nonlocal a
def f[T]():\n nonlocal T
def f():\n from a import *
[(a := 1) for a in b]
[a for b in (c := d)]
[a for b in c if (d := 1) for d in e]
class C:\n [(a := 1) for b in c]
type A = [(a := 1) for b in c]
def f[T: (yield)](): pass
class C[T](await x): pass
class C:\n type A = lambda: 1
from __future__ import annotations\nx: (y := 1)
from __future__ import braces
from __future__ import nothing
x\nfrom __future__ import annotations
def f(): [(yield) for a in b]
return
yield
yield from a
await a
def f(): await a
def f(): [a async for a in b]
async def f(): yield from a
async def f():\n yield\n return 1
async for a in b: pass
def f():\n async with a: pass
break
while a:\n def f(): continue
while a:\n try: pass\n except* b: break
try: pass\nexcept: pass\nexcept a: pass
*a = b
*a
*a, *b = c
f(a=1, a=2)
__debug__ = 1
del __debug__
a.__debug__ = 1
f(__debug__=1)
match a:\n case b: pass\n case c: pass
match a:\n case _ | 1: pass
match a:\n case [b, b]: pass
match a:\n case [*b, *c]: pass
match a:\n case [b] | [c]: pass
match a:\n case {1: b, 1.0: c}: pass
match a:\n case {f"": b}: pass
match a:\n case C(b=1, b=2): pass
a is 1
() is not a
a is None
assert (a, "message")
[(1, 2) (3, 4)]
[1 [2]]
["ab" ["c"]]
[[1] [1, 2]]
{a: b}[c]
"""

nested = "".join(" " * depth + "while a:\n" for depth in range(22)) + " " * 22 + "pass"
for source in [*SOURCES.strip().splitlines(), nested]:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            compile(source.replace(r"\n", "\n"), "<test>", "exec")
            print([(str(each.message), each.lineno) for each in caught])
        except SyntaxError as error:
            print(error.msg, error.lineno, error.offset, error.end_lineno, error.end_offset)

with warnings.catch_warnings():
    warnings.simplefilter("error")
    try:
        compile("a is 1", "<test>", "exec")
    except SyntaxError as error:
        print(error.msg, error.offset)

try:
    compile("a" + ".b" * 50_000, "<test>", "exec")
except RecursionError as error:
    print(error)
