"""Values that know where they came from, so that an expression can be run backwards.

The sampler mends a broken rule by putting True into it. Each node passes the wanted value on to its
operands, until it reaches a field that can change.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any

LONGEST = 256  # a list is not grown past this


def _refuse(*_: object) -> bool:
    return False


class Ref:
    __slots__ = ("_write", "value")

    def __init__(self, value: Any, write: Callable[[Any], bool] = _refuse) -> None:
        self.value = value
        self._write = write

    def put(self, wanted: Any) -> bool:
        """Move towards the wanted value, and say whether anything changed. It may take several."""
        if wanted == self.value or not self._write(wanted):
            return False
        self.value = wanted
        return True


class Undefined(Exception):
    """An expression has no value. `repair` tries to give it one."""

    def __init__(self, repair: Callable[[], bool] = _refuse) -> None:
        self.repair = repair


class Opaque(Exception):
    """An expression needs real IR, so only the verifier can judge it."""


class Stuck(Exception):
    """This attempt at a sample leads nowhere. The text says why."""


class Fuel:
    """Bounds an attempt by the work done, not by time, so that a seed gives the same anywhere."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self.used = 0
        self.goal = "its rules"

    def spend(self, amount: int = 1) -> None:
        self.used += amount
        if self.used > self._limit:
            raise Stuck(f"nothing was found that meets {self.goal}")


def cell(value: Any) -> Ref:
    return Ref(value, lambda _: True)


def slot(owner: object, name: str) -> Ref:
    def write(wanted: Any) -> bool:
        setattr(owner, name, wanted)
        return True

    return Ref(getattr(owner, name), write)


def replaced(items: Sequence[Any], position: int, member: Any) -> tuple[Any, ...]:
    return (*items[:position], member, *items[position + 1 :])


def item(items: Ref, position: int) -> Ref:
    return Ref(items.value[position], lambda new: items.put(replaced(items.value, position, new)))


def members(items: Ref) -> list[Ref]:
    return [item(items, position) for position in range(len(items.value))]


def run(items: Ref, start: int | None, stop: int | None) -> Ref:
    first, last, _ = slice(start, stop).indices(len(items.value))
    old = items.value
    return Ref(
        old[first:last], lambda new: items.put((*old[:first], *new, *old[max(first, last) :]))
    )


def put_each(refs: Iterable[Ref], wanted: Iterable[Any]) -> bool:
    changes = [ref.put(each) for ref, each in zip(refs, wanted, strict=False)]
    return any(changes)
