"""compile, exec and eval: namespaces, flags, encodings and bad arguments."""
import __future__


def outcome(function, *args, **kwargs):
    try:
        return function(*args, **kwargs)
    except Exception as e:
        return f"{type(e).__name__}: {e}"


def counter():
    n = 5

    def show():
        print("closure", n)

    return show, eval("n + 1")


show, six = counter()
exec(show.__code__, {}, closure=show.__closure__)
own, local = {}, {}
exec("a = 1\nglobal b\nb = 2", own, local)
print(six, sorted(own), local, eval(" \t1 + a", {}, local), eval(b"a", dict(local)))
exec(compile("6 * 7", "<test>", "single"))

exec(compile("x: missing = 1", "<test>", "exec", __future__.annotations.compiler_flag), own)
print(own["__annotations__"])
print([outcome(exec, compile("assert 0", "<test>", "exec", optimize=level)) for level in (0, 1)])
print(eval(compile("1 <> 2", "<test>", "eval", __future__.barry_as_FLUFL.compiler_flag)))
exec("ﬁ = 1\r\nif ﬁ:\r\tprint(fi)", {})

for source in [
    b"\xef\xbb\xbf'\xc3\xa9'",
    b"# coding: latin-1\n'\xe9'",
    b"#!/bin/x\r\n# -*- coding: cp1252 -*-\r\n'\x80'",
    b"# coding: nonsense\n1",
    b"\xef\xbb\xbf# coding: latin-1\n1",
    "# coding: latin-1\n'é'",
]:
    print(outcome(eval, source))

print(outcome(compile, "1", "<test>", "run"), outcome(compile, "1", "<test>", "eval", 1), sep="\n")
print(outcome(compile, 1, "<test>", "eval"), outcome(compile, "1\n2", "<test>", "single"), sep="\n")
print(outcome(eval, "1", []), outcome(exec, "1", {}, 3), outcome(eval, show.__code__), sep="\n")
print(outcome(exec, show.__code__), outcome(eval, "'\ud800'"), sep="\n")

# By now `outcome` may have been translated, and it does not name the `eval` that it is handed.
print({outcome(eval, source) for source in ["len('ab')", "1 +", "unbound"] * 300} == {2, outcome(eval, "1 +"), outcome(eval, "unbound")})
