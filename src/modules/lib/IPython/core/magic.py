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


def _marker(kind: str) -> Callable:
    def mark(target: Callable | str, name: str | None = None) -> Callable:
        if isinstance(target, str):
            return lambda method: mark(method, target)
        target.magics = [*getattr(target, "magics", []), (kind, name)]
        return target

    return mark


line_magic = _marker("line")
cell_magic = _marker("cell")
line_cell_magic = _marker("line_cell")


def magics_class(cls: type) -> type:
    """Return the class, whose marked methods are found when it is registered."""
    return cls


class Magics:
    """A base for classes whose methods are magics."""

    def __init__(self, shell: object = None, **options: object) -> None:
        self.shell = shell

    def register_with(self, shell: object) -> None:
        """Make each marked method a magic."""
        for attribute in dir(type(self)):
            for kind, name in getattr(getattr(type(self), attribute), "magics", []):
                shell.register_magic_function(getattr(self, attribute), kind, name)
