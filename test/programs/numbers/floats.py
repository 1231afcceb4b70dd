"""Floats and complex numbers: text, rounding, hashing and the operators' corner cases."""


def show(source):
    try:
        print(source, "->", repr(eval(source)))
    except Exception as error:
        print(source, "raises", type(error).__name__, error)


inf, nan = float("inf"), float("nan")
for x in 0.0, -0.0, 0.125, 2.5, 2.675, 999.9995, 1e-5, 1e16, 123456789.125, 5e-324, 1.7e308, -inf:
    specs = "", ".0e", ".2e", "g", "#.3g", ".17g", ".3", "z.1e", "012,.2"
    print(*(format(x, spec) for spec in specs), x.hex(), hash(x), round(x, 2), round(x, -1), sep=" | ")

for source in """
f"{0.5:.0f} {1.5:.0f} {0.1:.30f} {1e22:,.1f} {-0.001:z.1f} {0.256:>8.1%} {nan:+F}"
round(0.5), round(1.5), round(-2.5), round(1e300) == int(1e300)
round(1.7e308, -308)
10.0 ** -4, 1.1 ** 100, 2.0 ** -1074, (-8.0) ** (1 / 3), (-1.0) ** inf, nan ** 0
10.0 ** 400
0.0 ** -1
divmod(-7.5, 2), divmod(1.0, 0.1), -1e-100 % 1.0, 4.0 % -2, -5 // inf
1.0 // 0
2.0 ** 53 == 2 ** 53 + 1, 1e308 < 10 ** 400, nan < 10 ** 400
0.5 + 10 ** 400
float(" 1_0.5e-1\\n"), float("-Infinity"), float(b".5"), float("\\u0663")
float("1_")
float("0x10")
float.fromhex("0x1.8p-1074"), float.fromhex("-.8"), (0.1).as_integer_ratio()
float.fromhex("0x1p1024")
complex("(1-j)"), complex("infj"), complex(1j, 1j), complex(-0.0, -0.0), -1j
complex("1+")
(1 + 2j) / (3 - 4j), (1 + 1j) ** 8, 2 ** 0.5j, abs(3e200 + 4e200j), hash(1.5 - 2j)
0j ** -1
1j < 2j
f"{1 + 2.5j:>12} {1e3j:,.1f} {-1 - 1j:+g}"
""".strip().splitlines():
    show(source)

print([(5e-324 * k) ** 0.25 for k in (1, 2, 3)], 5e-324**1.0)
