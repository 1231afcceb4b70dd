"""Time single operations, and print a line of nanoseconds for each. Any Python 3.12 can run it.

operations.py [SUBSTRING...]

Each row waits for a line of input, or for its end, so that two Pythons can take turns.
"""

import sys
import textwrap
import time
from pathlib import Path

WARM_UP, MEASURED = 0.06, 0.03

# Each result is stored, so that no compiler can drop the work.
TEMPLATE = """
def make(N):
{setup}
    def run(count):
        kept = [None]
        for _ in range(count):
{statement}
    return run
"""


def rows():
    setup = ""
    for line in Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines():
        if line.startswith(">"):
            setup = line[2:]
        elif line and not line.startswith("#"):
            for size in (10, 10_000) if "N" in setup.replace("NFD", "") else (0,):
                yield f"{line} [{size}]" if size else line, setup, line, size


def prepare(setup, statement, size):
    try:
        compile(statement, "row", "eval")
        statement = f"kept[0] = {statement}"
    except SyntaxError:
        pass
    setup, statement = (text.replace("\\n", "\n") for text in (setup, statement))
    space = {}
    exec(
        TEMPLATE.format(
            setup=textwrap.indent(setup, " " * 4), statement=textwrap.indent(statement, " " * 12)
        ),
        space,
    )
    return space["make"](size)


def best_time(run, seconds):
    """The quickest batch of at least a millisecond. A pause cannot be the only one: there are always five."""
    count, times, end = 1, [], time.perf_counter() + seconds
    while (started := time.perf_counter()) < end or len(times) < 5:
        run(count)
        elapsed = time.perf_counter() - started
        if elapsed < 0.001:
            count *= 2
        else:
            times.append(elapsed / count)
    return min(times)


for name, *row in rows():
    if all(word in name for word in sys.argv[1:]):
        sys.stdin.readline()
        run = prepare(*row)
        best_time(run, WARM_UP)
        print(f"{best_time(run, MEASURED) * 1e9:.1f}\t{name}", flush=True)
