"""The parts of IPython's interface that notebooks use, as Pyglass provides them."""

from _ipython import InteractiveShell, get_ipython

from IPython import display

__all__ = ["InteractiveShell", "display", "get_ipython"]

# The release whose habits these are. Libraries choose by it how to show themselves.
version_info = (9, 0, 0, "")
__version__ = "9.0.0"
