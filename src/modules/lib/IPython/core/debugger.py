"""The debugger, which is the library's."""

from pdb import Pdb, set_trace

__all__ = ["Pdb", "set_trace"]
