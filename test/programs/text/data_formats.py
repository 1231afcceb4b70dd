"""json and csv."""

import csv
import io
import json


def show(action, *args, **options):
    try:
        print(ascii(action(*args, **options)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


for document in [
    '{"2": [1, -0, -0.0, 2.50, 1e3, 12345678901234567890], "1": {"a": null, "a": true}}',
    r'["\ud83d\ude00", "\ud83d", "\u00e9\n", NaN, -Infinity]',
    '["😀", 1 2]',
    '{"a": 1,}',
    '"\\x"',
    '"open',
    "",
]:
    show(json.loads, document)
show(json.loads, '{"a": 1.10, "a": 2}', object_pairs_hook=list, parse_float=str)

value = {"é😀\ud800\x7f": (1.0, 1e22, 2**70, None), 1: {}, None: float("inf")}
show(json.dumps, value)
show(json.dumps, value, ensure_ascii=False, separators=(",", ":"))
show(json.dumps, {"b": {3}, "a": 1}, sort_keys=True, default=list)
show(json.dumps, {(1,): 2})
cycle = []
cycle.append(cycle)
show(json.dumps, cycle)

rows = [["plain", "a,b", 'say "hi"', "two\nlines", "", 1.5, None], [""]]
for options in [{}, {"quoting": csv.QUOTE_NONNUMERIC}, {"doublequote": False, "escapechar": "\\"}, {"delimiter": "😀"}]:
    file = io.StringIO(newline="")
    csv.writer(file, **options).writerows(rows)
    file.seek(0)
    print(ascii(file.getvalue()), ascii(list(csv.reader(file, **options))))
show(list, csv.reader(['a, "b" c'], skipinitialspace=True, strict=True))
show(csv.reader, [], delimiter="ab")
