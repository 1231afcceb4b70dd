"""The parts of IPython's interface that notebooks use, as Pyglass provides them."""

from _ipython import InteractiveShell, get_ipython

from IPython import display

__all__ = ["InteractiveShell", "display", "get_ipython"]
