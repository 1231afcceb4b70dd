"""The class of the session's shell."""

from _ipython import InteractiveShell

__all__ = ["InteractiveShell"]
