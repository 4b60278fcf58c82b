"""A long list that repeats a few items, and stores only those."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, islice
from operator import eq
from typing import Any, TypeVar, overload

from .._plain import as_tuple

T = TypeVar("T")


class Splat(Sequence[T]):
    """Stands for the tuple `unit * times`, and is equal to it."""

    __slots__ = ("_length", "unit")

    def __init__(self, unit: tuple[T, ...], times: int) -> None:
        self.unit = unit
        self._length = min(len(unit) * times, sys.maxsize)

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[T]:
        return islice(cycle(self.unit), self._length)

    def __contains__(self, item: object) -> bool:
        return bool(self._length) and item in self.unit

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[T]: ...
    def __getitem__(self, index: int | slice) -> T | Sequence[T]:
        unit, picked = self.unit, range(self._length)[index]
        if isinstance(picked, int):
            return unit[picked % len(unit)]
        part = Splat(tuple([unit[each % len(unit)] for each in picked[: len(unit)]]), 0)
        part._length = len(picked)
        return part

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, tuple | Splat):
            return NotImplemented
        period = len(self.unit) * len(other.unit) if isinstance(other, Splat) else len(other)
        return len(self) == len(other) and all(map(eq, islice(self, period), other))

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __add__(self, other: Iterable[T]) -> tuple[T, ...]:
        return (*self, *other)

    def __radd__(self, other: Iterable[T]) -> tuple[T, ...]:
        return (*other, *self)

    def __mul__(self, times: int) -> tuple[T, ...]:
        return tuple(self) * times

    __rmul__ = __mul__

    def __repr__(self) -> str:
        return f"<{self._length} items that repeat {self.unit}>"


def frozen(items: Iterable[Any]) -> Sequence[Any]:
    """The list that a hook takes or gives, as one that cannot change."""
    return items if isinstance(items, Splat) else as_tuple(items, "a list")
