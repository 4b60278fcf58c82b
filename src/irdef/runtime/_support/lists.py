"""Lists of values in the shapes that accessors give them, and as ops store them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from re import Match
from typing import TypeVar

from .._errors import VerifyError
from .._plain import plain
from .._summaries import counted
from .._values import BlockArgument, OpResult
from .building import sequence

T = TypeVar("T")

_AS_THEY_ARE = frozenset({int, OpResult, BlockArgument, Match})  # the last is a name being read


def slices_for(count: int, sizes: Sequence[int], name: str, noun: str) -> list[slice]:
    if min(sizes, default=0) < 0:
        raise VerifyError(f"{name} cannot hold a negative size")
    if sum(sizes) != count:
        raise VerifyError(f"{name} adds up to {sum(sizes)}, for {counted(count, noun)}")
    return [slice(start, end) for start, end in pairwise(accumulate(sizes, initial=0))]


def flatten(groups: Iterable[Iterable[T]]) -> tuple[T, ...]:
    return tuple([item for group in groups for item in group])


def listed(item: T | None) -> tuple[T, ...]:
    return () if item is None else (item,)


def sole(items: Sequence[T]) -> T | None:
    return items[0] if items else None


def grouped(items: Sequence[T], sizes: Sequence[int]) -> tuple[tuple[T, ...], ...]:
    cuts = slices_for(len(items), sizes, f"the list of sizes {list(sizes)}", "operand")
    return tuple([tuple(items[cut]) for cut in cuts])


def ungroup(groups: Iterable[Iterable[T]]) -> tuple[tuple[T, ...], tuple[int, ...]]:
    """The items of some groups, and the size of each group."""
    frozen = [sequence(group) for group in sequence(groups)]
    return flatten(frozen), tuple(map(len, frozen))


def mixed(values: Sequence[T], integers: Sequence[int], bits: int = 64) -> tuple[int | T, ...]:
    """As in MLIR, the least integer of their width leaves room for a value."""
    gap = -1 << bits - 1
    if integers.count(gap) != len(values):
        wanted = counted(integers.count(gap), "value")
        raise VerifyError(f"a list of indices leaves room for {wanted}, but has {len(values)}")
    rest = iter(values)
    return tuple([next(rest) if integer == gap else integer for integer in integers])


def unmix(items: Iterable[int | T], bits: int = 64) -> tuple[tuple[T, ...], tuple[int, ...]]:
    """The values of a mixed list, and its integers with room for those."""
    gap = -1 << bits - 1
    frozen = [item if type(item) in _AS_THEY_ARE else plain(item) for item in sequence(items)]
    if any(type(item) is int and not gap < item < -gap for item in frozen):
        raise VerifyError(f"an integer in a list of indices must fit in {bits - 1} bits and a sign")
    values = tuple([item for item in frozen if not isinstance(item, int)])
    return values, tuple([item if isinstance(item, int) else gap for item in frozen])
