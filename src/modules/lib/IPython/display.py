"""Show rich output."""

from IPython.core.display import *  # noqa: F403
