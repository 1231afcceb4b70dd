"""A payroll report: csv, datetime, decimal, namedtuple, random, functools and statistics."""

import csv
import io
import random
import statistics
from collections import namedtuple
from datetime import date, timedelta
from decimal import Decimal
from functools import lru_cache, reduce
from itertools import chain, combinations

Shift = namedtuple("Shift", "worker day hours rate")


@lru_cache(maxsize=256)
def multiplier(weekday, hours):
    return Decimal("1.5") if weekday > 4 or hours > 9 else Decimal(1)


def timesheet(count):
    rng, sheet = random.Random(4), io.StringIO()
    writer = csv.writer(sheet)
    for _ in range(count):
        day = date(2024, 1, 1) + timedelta(days=rng.randrange(365))
        writer.writerow([rng.choice("ABCDEFGH") + ", Jr.", day.isoformat(), rng.randint(3, 11), f"{rng.uniform(15, 40):.2f}"])
    return sheet.getvalue()


def main(count):
    rows = csv.reader(io.StringIO(timesheet(count)))
    shifts = [Shift(who, date.fromisoformat(day), int(hours), Decimal(rate)) for who, day, hours, rate in rows]
    pay, days = {}, {}
    for shift in shifts:
        earned = shift.rate * shift.hours * multiplier(shift.day.weekday(), shift.hours)
        pay.setdefault(shift.worker, []).append(earned.quantize(Decimal("0.01")))
        days.setdefault(shift.worker, set()).add(shift.day)
    total = reduce(lambda a, b: a + b, chain.from_iterable(pay.values()))
    together = sum(len(days[a] & days[b]) for a, b in combinations(sorted(days), 2))
    print(total, together, statistics.median(shift.hours for shift in shifts))


main(150000)
