"""What the checks find, and how they pair the old with the new."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from irdef.diagnostics import Fix, Span

T = TypeVar("T")


class Advice(NamedTuple):
    help: str
    fix: Fix | None


class Change(NamedTuple):
    what: str
    old: Span
    new: Span | None = None  # None if the thing is gone
    is_certain: bool = True  # else it depends on a hook, or on what IR holds beyond its spec
    advice: Advice | None = None
    is_declared: bool = False  # it follows from a `formerly`


def paired(
    old: Iterable[T], new: Iterable[T], key: Callable[[T], object]
) -> Iterator[tuple[T, T | None]]:
    by_key = {key(each): each for each in new}
    return ((each, by_key.get(key(each))) for each in old)
