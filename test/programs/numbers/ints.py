"""Ints on both sides of 32, 53 and 64 bits, where their representation changes."""


def show(source):
    try:
        print(source, "->", repr(eval(source)))
    except Exception as error:
        print(source, "raises", type(error).__name__, error)


edges = [0, 1, 7, 2**31 - 1, 2**31, 2**32 + 5, 2**53 - 1, 2**53, 2**53 + 1, 2**64 - 1, 3**90]
edges += [-n for n in edges[1:]]
for symbol in "+ - * // % / & | ^ < ==".split():
    apply = eval(f"lambda a, b: a {symbol} b")
    results = [apply(a, b) for a in edges for b in edges if b or symbol not in "//%"]
    print(symbol, hash(tuple(results)), sum(len(repr(result)) for result in results))
print([hash(tuple(n << k for n in edges) + tuple(n >> k for n in edges)) for k in (0, 1, 22, 32, 53, 70)])
print([(~n, n.bit_length(), n.bit_count(), hash(n)) for n in edges[5:17]])
print([pow(a, 12345, m) for a in (-3, 2**60) for m in (1, -7, 10**9 + 7, 10**15 - 11, 2**89 - 1)])

for source in """
(-2) ** 53, 3 ** 34, 6 ** 201 % 1000003, 2 ** -2, 0 ** 0, (-1) ** (10 ** 30 + 1)
pow(38, -1, 97), divmod(-10 ** 20, 7), 10 ** 400 / 10 ** 399, 1 / 10 ** 320
pow(2, -1, 4)
10 ** 400 / 3
1 % 0
1 << -1
1 << 2 ** 70
round(25, -1), round(-35, -1), round(10 ** 25 // 2 * 5, -25), round(7, -400)
int(" -0x_ff ", 0), int("z" * 12, 36), int("\\u0661\\u0662"), int(b"1_0"), int(-2.9), int(1e22)
int("012", 0)
int("1__0")
int("1" * 4301)
str(10 ** 4300)
int(float("nan"))
int([])
(-2 ** 63).to_bytes(8, "little", signed=True), int.from_bytes(b"\\xff" * 40, signed=True)
(128).to_bytes(1, signed=True)
f"{1234567:,} {-255:#010_x} {5:+^7b} {65:c} {2 ** 70:#o} {3:.1%} {True:d} {True}"
f"{1:.2d}"
True & True, True | 2, True + True, bool(), bool([0])
""".strip().splitlines():
    show(source)
