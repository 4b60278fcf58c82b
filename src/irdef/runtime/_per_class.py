"""Copies of a hot function, one for each class of op that it is run on.

CPython speeds up `op._operands` by remembering, in the code, the one class that it met there.
Code that meets ops of every class gets none of that, and reads a slot several times slower.
"""

from __future__ import annotations

from collections.abc import Callable
from types import FunctionType

from irdef._typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])

_MOST_COPIES = 4096  # so that the classes of reloaded dialects are let go


class PerClass(dict[type, F]):
    """`PerClass(function)[cls]` is the copy for `cls`. The function has no defaults or closure."""

    def __init__(self, function: F) -> None:
        self._function = function

    def __missing__(self, cls: type) -> F:
        if len(self) >= _MOST_COPIES:
            self.clear()
        code, names = self._function.__code__.replace(), self._function.__globals__
        copy: Any = FunctionType(code, names)
        return self.setdefault(cls, copy)
