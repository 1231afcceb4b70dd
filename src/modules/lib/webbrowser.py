"""Opens a URL with the desktop's own opener, or with the command in $BROWSER."""

import os
import shlex
import shutil
import subprocess
import sys

__all__ = ["Error", "open", "open_new", "open_new_tab"]


class Error(Exception):
    """No browser could be started."""


def open(url: str, new: int = 0, autoraise: bool = True) -> bool:
    """Show the URL, and tell whether a browser was started. The desktop chooses the window."""
    opener = {"darwin": "open", "win32": "explorer"}.get(sys.platform, "xdg-open")
    command = shlex.split(os.environ.get("BROWSER") or opener)
    return shutil.which(command[0]) is not None and subprocess.run([*command, url]).returncode == 0


def open_new(url: str) -> bool:
    return open(url, 1)


def open_new_tab(url: str) -> bool:
    return open(url, 2)
