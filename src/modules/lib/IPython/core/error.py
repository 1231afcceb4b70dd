"""The error of a magic that was called wrongly."""

from _ipython import UsageError

__all__ = ["UsageError"]
