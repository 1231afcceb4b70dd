"""Seeded operands at the edges of the shortcuts for decimals, time spans, CSV, digests and attribute getters."""

import collections
import csv
import datetime
import decimal
import hashlib
import io
import itertools
import operator
import random
import zlib

rng = random.Random(2)
ROUNDINGS = [name for name in sorted(dir(decimal)) if name.startswith("ROUND_")]


def report(sample, count):
    print(sample.__name__, zlib.crc32(repr([sample() for _ in range(count)]).encode()))


def number():
    power = 10 ** rng.choice([1, 3, 15, 16, 17, 22, 28, 40, 299, 300, 301])
    digits = rng.choice([power, power - 1, power + 1, 5 * power, rng.randrange(power)])
    return decimal.Decimal(f"{rng.choice('+-')}{digits}e{rng.randint(-20, 5)}")


def decimals():
    context = decimal.Context(rng.choice([5, 16, 28, 50]), rng.choice(ROUNDINGS), traps=[])
    a, b = number(), number()
    with decimal.localcontext(context):
        return a * b, a + b, a / b, a.adjusted(), hash(a), a.quantize(b), +a


def spans():
    units = rng.sample(["days", "seconds", "minutes", "hours", "weeks"], 2)
    try:
        return datetime.timedelta(**{unit: rng.choice([0, -5, 2**31 - 1, -(2**31), 123456]) for unit in units})
    except OverflowError as error:
        return error


def records():
    options = {"quoting": rng.choice([0, 0, 1, 3]), "escapechar": rng.choice([None, "\\"]), "strict": rng.random() < 0.3}
    lines = ["".join(rng.choices('aa,,""\\\n\r é😀', k=rng.randrange(7))) for _ in range(2)]
    sheet = io.StringIO()
    try:
        rows = list(csv.reader(lines, **options))
        csv.writer(sheet, **options).writerows(rows)
    except csv.Error as error:
        return str(error)
    return rows, sheet.getvalue()


def digests():
    data = rng.randbytes(rng.choice([0, 1, 55, 56, 63, 64, 65, 119, 120, 3801]))
    wbits = rng.choice([9, 15, -15, 31])
    sums = [hashlib.new(name, data).hexdigest() for name in ("md5", "sha1", "sha256")]
    return sums, zlib.adler32(data), zlib.crc32(data), zlib.decompress(zlib.compress(data, wbits=wbits), wbits) == data


for sample, count in (decimals, 400), (spans, 100), (records, 600), (digests, 60):
    report(sample, count)


class Box:
    x = 0


box, point, get = Box(), collections.namedtuple("Point", "w x")(1, 2), operator.attrgetter("x")
box.x = 1
print(get(box), get(Box()), get(point), get(box))
vars(box)["x"] = 3
print(get(box))
Box.x = property(lambda self: 4)
print(get(box))


class Halved(itertools.repeat):
    def __next__(self):
        return super().__next__() // 2


print(list(Halved(8, 2)), list(itertools.chain(Halved(6, 1), [5])))
