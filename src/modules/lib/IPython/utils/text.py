"""What `lines = !command` gives."""


class SList(list):
    """Lines of text. `s` joins them with spaces, and `n` with newlines."""

    @property
    def s(self) -> str:
        return " ".join(self)

    @property
    def n(self) -> str:
        return "\n".join(self)

    def grep(self, pattern: str, prune: bool = False) -> "SList":
        """The lines that match a regular expression, in any case; with prune, those that do not."""
        import re

        return SList(line for line in self if bool(re.search(pattern, line, re.IGNORECASE)) != prune)
