"""What `%%capture` gives."""

import sys

from _ipython import display


class RichOutput:
    """One captured display."""

    def __init__(self, data: dict, metadata: dict) -> None:
        self.data, self.metadata = data, metadata

    def display(self) -> None:
        display(self.data, metadata=self.metadata, raw=True)

    def _repr_mimebundle_(self, **options: object) -> tuple[dict, dict]:
        return self.data, self.metadata


class CapturedIO:
    """A cell's output: `stdout`, `stderr` and the rich `outputs`."""

    def __init__(self, stdout: str, stderr: str, outputs: list[dict]) -> None:
        self.stdout, self.stderr = stdout, stderr
        self.outputs = [RichOutput(output["data"], output["metadata"]) for output in outputs]

    def __str__(self) -> str:
        return self.stdout

    def show(self) -> None:
        """Show the output now."""
        sys.stdout.write(self.stdout)
        sys.stderr.write(self.stderr)
        for output in self.outputs:
            output.display()

    __call__ = show
