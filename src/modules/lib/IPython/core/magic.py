"""Decorators that make a function a magic."""

from collections.abc import Callable

from _ipython import get_ipython


def _decorator(kind: str) -> Callable:
    def register(target: Callable | str, name: str | None = None) -> Callable:
        if isinstance(target, str):
            return lambda function: register(function, target)
        get_ipython().register_magic_function(target, kind, name)
        return target

    return register


register_line_magic = _decorator("line")
register_cell_magic = _decorator("cell")
register_line_cell_magic = _decorator("line_cell")
