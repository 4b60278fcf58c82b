"""What a generated op states its meaning to. Folding and the interpreter provide one."""

from __future__ import annotations

from collections.abc import Callable
from typing import Protocol

Term = object  # what stands for an element, or a number, a type or a text that is known


class Meaning(Protocol):
    def poison(self, condition: Term) -> None: ...

    def undefined(self, condition: Term, message: str) -> None: ...

    def __getattr__(self, operator: str) -> Callable[..., Term]: ...
