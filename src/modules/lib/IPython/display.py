"""Show rich output."""

from IPython.core.display import *  # noqa: F403
from IPython.lib.display import *  # noqa: F403
