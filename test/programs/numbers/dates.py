"""datetime: the calendar, arithmetic, zones, text and pickles."""
import pickle
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo


def show(source):
    try:
        print(source, "->", repr(eval(source)))
    except Exception as error:
        print(source, "raises", type(error).__name__, error)


class Summer(tzinfo):
    def dst(self, moment):
        return timedelta(hours=4 <= moment.month <= 9)

    def utcoffset(self, moment):
        return timedelta(hours=1) + self.dst(moment)

    def tzname(self, moment):
        return "100%"


days = [date.fromordinal(n) for n in range(1, date.max.toordinal(), 10007)]
print(hash(tuple((day.year, day.month, day.day, *day.isocalendar()) for day in days)))
print(all(date.fromisocalendar(*day.isocalendar()) == day == date.fromisoformat(str(day)) for day in days))

india = timezone(timedelta(hours=5.5), "IST")
moment = datetime(2024, 2, 29, 23, 30, 0, 500, india)
for source in """
moment + timedelta(weeks=52, microseconds=-501), moment - datetime(1, 1, 1, tzinfo=UTC)
str(moment.astimezone(UTC)), moment == moment.astimezone(UTC), hash(moment) == hash(moment.astimezone(UTC))
moment.timestamp(), datetime.fromtimestamp(-1.5, india), moment.ctime(), moment.utctimetuple()
moment.replace(month=7).astimezone(Summer()).strftime("%a %d %b %H:%M:%S.%f %z %:z %Z %%f")
datetime.fromisoformat("2020W537T0102Z"), time.fromisoformat("04:05:06,7-01:30"), f"{moment:%j}"
datetime.strptime("1 May 2001", "%d %B %Y"), moment.isoformat(" ", "milliseconds")
pickle.loads(pickle.dumps([moment.replace(fold=1), moment.timetz(), moment.date(), timedelta.max]))
timedelta(microseconds=2.5), timedelta(days=-0.1) * 1.5, timedelta.max / 7, str(timedelta(-1, 5, 6))
divmod(timedelta(days=1), timedelta(minutes=7)), timedelta.max.total_seconds()
date(2023, 2, 29)
date.max + timedelta(1)
timedelta(days=10 ** 9)
moment < datetime(2024, 1, 1)
moment.date() < moment
timezone(timedelta(days=1))
date.fromisoformat("2024-1-1")
""".strip().splitlines():
    show(source)
