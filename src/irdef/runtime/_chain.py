"""A sequence view of a doubly linked list: the ops of a block, or the blocks of a region."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar, overload

if TYPE_CHECKING:
    from ._block import Block
    from ._region import Region

T = TypeVar("T")

_NEXT = attrgetter("_next")
_PREVIOUS = attrgetter("_previous")


class Loop:
    """Where a loop over a chain has got to. The holder tells it of each item that is leaving."""

    __slots__ = ("ahead", "left", "next")

    def __init__(self, first: Any, ahead: attrgetter[Any]) -> None:
        self.next = first
        self.ahead = ahead
        self.left: list[Any] = []

    def leaving(self, item: object) -> None:
        self.left.append(item)
        if item is self.next:
            self.next = self.ahead(item)


class Chain(Sequence[T]):
    """A live, read-only view. A loop over it may erase and move items, and meets each once."""

    __slots__ = ("_holder", "_holder_of")

    def __init__(self, holder: Block | Region, holder_of: attrgetter[Any]) -> None:
        self._holder = holder
        self._holder_of = holder_of

    def __iter__(self) -> Iterator[T]:
        return self._follow("_first", _NEXT)

    def __reversed__(self) -> Iterator[T]:
        return self._follow("_last", _PREVIOUS)

    def _follow(self, end: str, ahead: attrgetter[Any]) -> Iterator[T]:
        holder, holder_of = self._holder, self._holder_of
        loop, met = Loop(getattr(holder, end), ahead), set[T]()
        holder._loops += (loop,)
        try:
            while (item := loop.next) is not None:
                loop.next = ahead(item)
                if item not in met:
                    met.add(item)
                    yield item
            for item in loop.left:  # it may have been moved to where the loop had been already
                if holder_of(item) is holder and item not in met:
                    met.add(item)
                    yield item
        finally:
            holder._loops = tuple([other for other in holder._loops if other is not loop])

    def __reduce__(self) -> tuple[object, ...]:
        """A copy is a list, since another view would change with the holder."""
        return list, (list(self),)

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
