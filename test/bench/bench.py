"""`npm run bench`: Pyglass against the CPython that runs this script, as ratios within one run.

bench.py [programs] [fresh] [cells] [operations] [start] [compiling] [memory]

ROWS, if set, holds words that a row of `operations` must contain.
"""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import geometric_mean

HERE = Path(__file__).parent
CPYTHON = [sys.executable]
PYGLASS = ["node", str(HERE.parents[1] / "dist/cli.js")]


def output(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def milliseconds(*command, runs=9):
    def once():
        started = time.perf_counter()
        output(*command)
        return (time.perf_counter() - started) * 1000

    return min(once() for _ in range(runs))


def compare(folder):
    commands = [
        "--reference",
        subprocess.list2cmdline(CPYTHON),
        "--subject",
        subprocess.list2cmdline(PYGLASS),
    ]
    subprocess.run([*CPYTHON, HERE / "compare.py", *commands, HERE / folder], check=False)


def cells():
    """Each program's own time as a file, over its time as a cell. Both are the best of three."""
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        for program in sorted(HERE.glob("programs/*.py")):
            source = f"import time as _t\n_0 = _t.time()\n{program.read_text()}\nprint(_t.time() - _0)"
            script, notebook = Path(folder, "timed.py"), Path(folder, "timed.ipynb")
            script.write_text(source)
            cell = {"cell_type": "code", "id": "a", "metadata": {}, "source": source, "outputs": []}
            notebook.write_text(
                json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 5})
            )
            as_file, as_cell = [], []
            for _ in range(3):
                as_file.append(float(output(*PYGLASS, script).split()[-1]))
                output(*PYGLASS, "run", notebook)
                printed = json.loads(notebook.read_text())["cells"][0]["outputs"][-1]["text"]
                as_cell.append(float("".join(printed).split()[-1]))
            ratios.append(min(as_file) / min(as_cell))
    print(f"a cell runs at {geometric_mean(ratios):.2f} times a file's speed, at worst {min(ratios):.2f}")


def operations():
    """The two take turns, row by row, so that a machine whose speed drifts treats both alike."""

    def table(command):
        words = os.environ.get("ROWS", "").split()
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
        with subprocess.Popen([*command, HERE / "operations.py", *words], **pipes) as process:
            with contextlib.suppress(BrokenPipeError):
                while process.stdin.write(b"\n") and (line := process.stdout.readline()):
                    nanoseconds, name = line.decode().rstrip().split("\t")
                    yield name, float(nanoseconds)

    rows = sorted(
        (theirs / ours, ours, name)
        for (name, theirs), (_, ours) in zip(table(CPYTHON), table(PYGLASS), strict=True)
    )
    for ratio, nanoseconds, name in rows:
        print(f"{ratio:7.2f}x {nanoseconds:12.0f} ns  {name}")
    ratios = [ratio for ratio, _, _ in rows]
    print(f"geomean {geometric_mean(ratios):.2f}x of {len(rows)}, {sum(r < 0.5 for r in ratios)} under 0.5")


def start():
    node, bare = milliseconds("node", "-e", "0"), milliseconds(*PYGLASS, "-c", "pass")
    imports = milliseconds(*PYGLASS, "-c", "import re, json, dataclasses, typing, collections, random")
    print(f"start {bare:.0f} ms, {bare / node:.2f} times node's; six imports add {imports - bare:.0f} ms")


COMPILING = """
import sys, time
sources = [open(path, encoding="utf-8").read() for path in sys.argv[1:]]
def once():
    started = time.perf_counter()
    for source in sources:
        compile(source, "source", "exec")
    return time.perf_counter() - started
print(sorted([once() for _ in range(30)][-11:])[5])
"""


def compiling():
    """The median of the last rounds, by when V8 has optimised the compiler."""
    library = HERE.parents[1] / "dist/lib/python3.12"
    paths = [
        library / f"{name}.py" for name in ("argparse", "difflib", "enum", "inspect", "tarfile", "typing")
    ]
    ours, theirs = (float(output(*command, "-c", COMPILING, *paths)) for command in (PYGLASS, CPYTHON))
    print(f"compiling runs at {theirs / ours:.2f} times CPython's speed")


def memory():
    def peak(command, source):
        process = subprocess.Popen(
            [*command, "-c", f"class P:\n def __init__(s, i): s.x = s.y = i\n{source}"]
        )
        return os.wait4(process.pid, 0)[2].ru_maxrss

    for name, item in [("instances", "[P(i)"), ("dict entries", "{i: i"), ("floats", "[i / 3")]:
        source = f"kept = {item} for i in range(10**6){']' if item[0] == '[' else '}'}"
        ours, theirs = (peak(command, source) - peak(command, "") for command in (PYGLASS, CPYTHON))
        print(f"a million {name}: {ours / theirs:.2f} times CPython's peak memory")


PARTS = {
    "programs": lambda: compare("programs"),
    "fresh": lambda: compare("fresh"),
    "cells": cells,
    "operations": operations,
    "start": start,
    "compiling": compiling,
    "memory": memory,
}

if sys.version_info[:2] != (3, 12):
    sys.exit("The benchmarks compare with CPython 3.12: put it first on PATH as python3.")
for part in sys.argv[1:] or PARTS:
    print(f"\n{part}", flush=True)
    PARTS[part]()
