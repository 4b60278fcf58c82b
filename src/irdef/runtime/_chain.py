"""A sequence view of a doubly linked list: the ops of a block, or the blocks of a region."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from operator import attrgetter

from irdef._typing import TYPE_CHECKING, Any, TypeVar, overload

from ._errors import IRError

if TYPE_CHECKING:
    from ._block import Block
    from ._region import Region

T = TypeVar("T")

_NEXT = attrgetter("_next")
_PREVIOUS = attrgetter("_previous")


class Chain(Sequence[T]):
    """A live, read-only view. A loop over it may erase or move the item that it is at."""

    __slots__ = ("_holder", "_holder_of")

    def __init__(self, holder: Block | Region, holder_of: attrgetter[Any]) -> None:
        self._holder = holder
        self._holder_of = holder_of

    def __iter__(self) -> Iterator[T]:
        return self._follow("_first", _NEXT, _PREVIOUS)

    def __reversed__(self) -> Iterator[T]:
        return self._follow("_last", _PREVIOUS, _NEXT)

    def _follow(self, end: str, ahead: attrgetter[Any], behind: attrgetter[Any]) -> Iterator[T]:
        holder, holder_of = self._holder, self._holder_of
        item = getattr(holder, end)
        while item is not None:
            before, after = behind(item), ahead(item)
            yield item
            if after is None or holder_of(after) is holder:
                item = after
            # The loop took the next item away too, so go on from one that is still here.
            elif holder_of(item) is holder:
                item = ahead(item)
            elif before is None:
                item = getattr(holder, end)
            elif holder_of(before) is holder:
                item = ahead(before)
            else:
                raise IRError("the loop removed the items on both sides of it; loop over a list")

    def __bool__(self) -> bool:
        return self._holder._first is not None

    def __len__(self) -> int:
        return self._holder._count()

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[T]: ...
    def __getitem__(self, index: int | slice) -> T | Sequence[T]:
        if isinstance(index, slice):
            return tuple(self)[index]
        item: Any
        if index == 0 or index == -1:
            item = self._holder._last if index else self._holder._first
            if item is None:
                raise IndexError(f"index {index} is out of range")
        else:
            item = self._holder._listed()[index]
        found: T = item
        return found

    def index(self, value: Any, start: int = 0, stop: int = 2**62) -> int:
        return self._holder._listed().index(value, start, stop)

    def __repr__(self) -> str:
        return repr(list(self))
