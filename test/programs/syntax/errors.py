"""Each mistake gets CPython's exception type, message, line and columns."""
import codeop
import warnings

MISTAKES = r'''
x = (1 2)
x = [a b c]
print "hello"
x = 1 if y
if x = 3: pass
while f() = 3: pass
(a.b := 1)
f() = 1
a, 1 = x
[a, *b + 1] = x
x = yield = 1
a + 1 += 2
(a, b): int = 1
a, b: int
f(): int
del f(), x
del *a
for 1 in x: pass
for a, f() in x: pass
with a as f(): pass
with (a as b, c as 1): pass
import a from b
from a import b,
f(a=1, b)
f(**a, b)
f(**a, *b)
f(x for x in y, 1)
f(1, x for x in y)
f(a.b=1)
f(True=1)
f(a=)
f(*)
f(*a=1)
(*a)
(**a)
[*a for a in b]
[a, b for a in c]
{**a for a in b}
{1: 2, 3}
{1: }
{1: *a}
def f(a=1, b): pass
def f(/, a): pass
def f(a, /, b, /): pass
def f(*, **k): pass
def f(*a=1): pass
def f(*a, *b): pass
def f(**k, a): pass
def f((a, b)): pass
def f(a=): pass
def f[*T: int](): pass
def f: pass
lambda *: 1
lambda a=1, b: 1
class A¶ pass
if x¶ pass
if x:¶pass
for x in y:¶ pass¶else¶ pass
try:¶ pass¶x = 1
try: pass¶except A, B: pass
try: pass¶except A: pass¶except* B: pass
try: pass¶except*: pass
match x:¶ case a as _: pass
match x:¶ case A(a=1, 2): pass
match x:¶ case 1 + 2: pass
x = 1¶  y = 2
if x:¶    a¶  b
if x:¶        a¶→b
x = (1,¶2
x = [1,¶2)
x = 1)
x = 'abc
x = """abc¶def
é = 1 $ 2
x = 1 € 2
x =　1
x = 1 \ 2
012
0b12
1__0
1e+
1x
b'é'
b'a' 'b'
'\x4'
'\N{NO SUCH NAME}'
f'{}'
f'{a b}'
f'{a!x}'
f'{a!}'
f'{a'
f'a}'
f'{lambda x: 1}'
f'{a:{b:{c:{d}}}}'
'''

for line in MISTAKES.strip().split("\n"):
    try:
        compile(line.replace("¶", "\n").replace("→", "\t"), "<test>", "exec")
    except SyntaxError as e:
        print(f"{line}\n    {type(e).__name__} {e.lineno}:{e.offset}-{e.end_lineno}:{e.end_offset} {e.msg}")

for source in [r"'\d'", r"b'\777'", r"f'\{1}'", "1if 1 else 2"]:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        compile(source, "<test>", "eval")
        print([(w.category.__name__, str(w.message), w.lineno) for w in caught])
        warnings.simplefilter("error")
        try:
            compile(source, "<test>", "eval")
        except SyntaxError as e:
            print(e.msg, e.offset)

for source in ["x = 1", "if x:", "if x:\n  y", "if x:\n  y\n", "f(", "'''a", "x = \\", "@d"]:
    print(repr(source), "complete" if codeop.compile_command(source) else "incomplete")

for source in ["(" * 201 + ")" * 201, "-" * 100_000 + "1", "1" + "+1" * 100_000, "9" * 5000, "a\0"]:
    try:
        compile(source, "<test>", "eval")
    except (SyntaxError, MemoryError, RecursionError) as e:
        print(type(e).__name__, e.args[0][:40])
