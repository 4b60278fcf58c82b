"""Properties that read a slot without running Python code. Passes and hooks do little else."""

from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter
from typing import Any, TypeVar

C = TypeVar("C", bound=type)


class SlotProperty(property):
    fget: Any = None  # the getter as it was written, for tools that read its annotations

    def __init__(self, getter: Any, setter: Any, slot: str) -> None:
        super().__init__(attrgetter(slot), setter)
        self.fget, self.__doc__ = getter, getter.__doc__


def reads_slots(**slots: str) -> Callable[[C], C]:
    """Say which slot each of these properties of a class returns, to make it twice as quick."""

    def decorate(cls: C) -> C:
        for name, slot in slots.items():
            written = vars(cls)[name]
            setattr(cls, name, SlotProperty(written.fget, written.fset, slot))
        return cls

    return decorate
