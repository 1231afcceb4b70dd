"""math, cmath, and the random numbers that a seed gives."""
import cmath
import math
import random
from math import inf, nan


def show(source):
    try:
        print(source, "->", repr(eval(source, vars(math) | globals())))
    except Exception as error:
        print(source, "raises", type(error).__name__, error)


names = "exp exp2 expm1 log log2 log10 sin cos tan asin acos atan sinh cosh tanh asinh erf gamma lgamma"
for name in names.split():
    print(name, *(getattr(math, name)(x) for x in (0.1, 0.5, 0.97)))
for name in "sqrt exp log sin cosh tan asin acos atanh acosh".split():
    print(name, *(f"{getattr(cmath, name)(z):.14}" for z in (2 - 1j, complex(-3, -0.0), complex(nan, 1))))

for source in """
sin(1e22), cos(pi / 2), atan2(-0.0, -1), log(1000, 10), log10(1000), log(10 ** 400), gamma(20), gamma(-1.5)
sqrt(-1)
log(0)
exp(1000)
gamma(0)
fsum([0.1] * 10), fsum([1e100, 1.0, -1e100]), sumprod([0.1] * 10, [1] * 10), prod([2, 2.5, 3])
fsum([inf, -inf])
hypot(1e300, 1e300), hypot(1, 2, 2), dist((1, 1), (4, 5)), remainder(5, 2), fmod(-7, 3), modf(-2.0)
frexp(5e-324), ldexp(0.75, -1073), nextafter(1, 0), nextafter(0, -1, steps=2), ulp(1e16)
factorial(25), factorial(300) % 1000003, comb(60, 30), comb(2000, 700) % 1000003, perm(10 ** 20, 2)
isqrt(2 ** 53 - 1), isqrt(10 ** 80 - 1), gcd(6 ** 200, 10 ** 150) == 2 ** 150, lcm(4, 6, -10), gcd()
floor(-0.5), ceil(1e20), trunc(True), isclose(1, 1 + 1e-10), isclose(inf, inf)
cmath.polar(-1j), cmath.rect(2, pi), cmath.sqrt(complex(-inf, -1)), cmath.exp(complex(-inf, inf))
cmath.log(0)
""".strip().splitlines():
    show(source)

for seed in 0, -42, 2**100, 0.5:
    random.seed(seed)
    print(random.random(), [random.getrandbits(k) for k in (1, 32, 50, 70)], random.getrandbits(999) % 997)
state = random.getstate()
print(random.sample(range(100), 5), random.gauss(), random.randint(1, 6))
random.setstate(state)
print(random.sample(range(100), 5))
