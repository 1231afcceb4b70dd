"""The way to the session's shell."""

from _ipython import get_ipython

__all__ = ["get_ipython"]
