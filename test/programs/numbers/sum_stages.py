"""sum() compensates floats only in its second stage, so the types that it meets show in the rounding."""


class Count(int):
    pass


class Real(float):
    pass


ODD = [0, True, Count(1), 2**60, -(2**63), 2**63, 0.0, Real(0)]
TAIL = [1e30, 0.1, -1e30]

for odd in ODD:
    print(sum(TAIL, odd), sum([odd, -odd, 0.0, *TAIL]), sum([0.0, *TAIL, odd, -odd, *TAIL]))
print(sum([2**62, 2**62, -(2**62), -(2**62), 0.0, *TAIL]), sum([2**62, -(2**62), 0.0, *TAIL]))
