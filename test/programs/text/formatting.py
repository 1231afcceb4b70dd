"""`%`, `str.format` and format specs."""

import string


def show(action, *args):
    try:
        print(ascii(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


for template, values in [
    ("%5s|%-5s|%.1s|%r|%a", ("é", "😀", "😀x", "é", "é")),
    ("%05d|%+.3d|%#x|%#o|% d|%X", (-42, 7, 255, 8, 3.9, 2**64 - 1)),
    ("%08.2f|%e|%g|%#g|%c%c|%%", (-3.14159, 1234.5, 1e-5, 1.0, 65, "😀")),
    ("%*s|%-*.*f", (-4, "a", 6, 1, 2.25)),
    ("%(a)s %(f(x))d", {"a": 1, "f(x)": 2}),
    (b"%b|%5s|%a|%c|%d", (b"x", bytearray(b"y"), "é", 200, True)),
    ("%s %s", (1,)),
    ("%s", (1, 2)),
    ("😀%y", 1),
    ("%d", "1"),
    ("%x", 1.0),
    ("%(a", {}),
    (b"%s", "text"),
]:
    show(template.__mod__, values)

for template in [
    "{} {!r:>6} {{}} {key[0]:03d}",
    "{1[0]}{0.imag} {1:*^{0}}",
    "{0} {}",
    "{2}",
    "{missing}",
    "{0!x}",
    "{0:{0:{0}}}",
    "{0[}",
    "{",
    "}",
]:
    show(lambda: template.format(7, "xy", key=[5]))

for value, spec in [("é😀", "😀^7"), ("abc", "05.2"), (1234567, "012,"), (255, "#012_b"), (-1.5, "*=+9.2f"),
                    ("a", "+"), ("a", ","), ("a", "d"), (1, ",_"), (1, ".f"), (1, "dd")]:
    show(format, value, spec)

print(list(string.Formatter().parse("a{{{0.x!r:>{w}}b")), string.Formatter().format("{0[k]}", {"k": 1}))
