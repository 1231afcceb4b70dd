"""What `%timeit -o` gives."""


class TimeitResult:
    """`all_runs` has the seconds that each run took, and `timings` the seconds for one loop."""

    def __init__(self, loops: int, all_runs: list[float], average: float, stdev: float, summary: str) -> None:
        self.loops, self.repeat, self.all_runs = loops, len(all_runs), all_runs
        self.timings = [run / loops for run in all_runs]
        self.best, self.worst = min(self.timings), max(self.timings)
        self.average, self.stdev = average, stdev
        self._summary = summary

    def __str__(self) -> str:
        return self._summary

    def __repr__(self) -> str:
        return f"<TimeitResult : {self}>"
