"""The pretty-printer that shows results."""

from _ipython import pretty

__all__ = ["pretty"]
