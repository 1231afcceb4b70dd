"""decimal: results, their exponents, and the conditions that they signal."""
import decimal
from decimal import Context, Decimal as D, localcontext
from fractions import Fraction


def show(source):
    with localcontext() as context:
        try:
            result = repr(eval(source))
        except Exception as error:
            result = f"{type(error).__name__} {error}"
        print(source, "->", result, [flag.__name__ for flag, is_set in context.flags.items() if is_set])


small = Context(prec=3, Emax=5, Emin=-5, traps=[])
for source in """
D("1.10") + D("2.205"), D("1.30") * D("1.20"), D(1) / 4, D("2.40") / 2, D(-7) // 2, D(-7) % 2
D(1) / 7, D("1e100") - D("1e-100"), D(2).sqrt(), D("1.0404").sqrt()
D(1).exp(), D(10).ln(), D("1.0000001").log10(), D(2) ** D("0.5"), D("1.05") ** 360, D(4) ** D("0.5")
D("1.10") ** 2, D(2) ** -3, pow(D(3), 100, 7), D(1000).log10()
[D("-2.5").quantize(1, rounding) for rounding in sorted(n for n in dir(decimal) if "ROUND_" in n)]
D(1) / 0
D(0) / 0
D("1.2.3")
D("1e30").quantize(D("0.01"))
D(1) + 1.0
small.multiply(999, 9999), small.divide(D("1e-5"), 30), small.next_plus(0), small
D(0.1), D(" 1_0 "), D((1, (1, 5), -1)), D("-sNaN7").as_tuple(), D("1200").normalize()
D("0.5") == 0.5, D("0.1") < Fraction(1, 9), hash(D("2.50")) == hash(2.5), D("-0.75").as_integer_ratio()
D("NaN") < 1
f"{D('1234.565'):,.2f} {D('1e-9')} {D('0.5'):08.1%} {D('99.99'):.2e} {D('-inf'):*^12}"
D("12345e-10").to_eng_string(), round(D("2.5")), round(D("2.675"), 2), float(D("0.1")), int(D("-9.9"))
D(1100).logical_xor(1010), D(123).rotate(-1), D(5).scaleb(3), D(10).remainder_near(6), D(1).max(D("NaN"))
""".strip().splitlines():
    show(source)

with localcontext(prec=120):
    print(D(2).ln(), D("-7.5").exp(), sep="\n")
