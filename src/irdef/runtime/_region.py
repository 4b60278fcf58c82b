"""Regions: the lists of blocks that ops hold."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import Any, TypeVar, overload

from irdef import runtime as ir

from ._block import Block
from ._chain import Chain, Loop
from ._changes import place_block
from ._cloning import clone_region, deep_copy
from ._copying import Linked
from ._core import Metadata
from ._errors import IRError, expected, mixed_contexts
from ._mapping import IRMapping
from ._plain import as_index
from ._summaries import counted, inside
from ._traversal import erase_all, is_inside, push_region, walk
from ._values import BlockArgument

K = TypeVar("K")

_REGION_OF = attrgetter("_region")


class Region(Linked):
    """A list of blocks, the first of which is the entry."""

    __slots__ = ("_first", "_last", "_length", "_list", "_loops", "_metadata", "_op")

    def __init__(self, *blocks: Block) -> None:
        self._first: Block | None = None
        self._last: Block | None = None
        self._length = 0
        self._list: list[Block] | None = None  # made when it is first needed
        self._loops: tuple[Loop, ...] = ()
        self._op: ir.Operation | None = None
        self._metadata: Metadata = ()  # of the file whose module has this body
        try:
            for block in blocks:
                self.append(block)
        except IRError:
            while self._last is not None:
                place_block(self._last, None)
            raise

    @property
    def blocks(self) -> Sequence[Block]:
        """A live view. A loop over it may erase and move blocks."""
        return Chain(self, _REGION_OF)

    @property
    def entry(self) -> Block:
        """The first block. An empty region has none, and raises."""
        if self._first is None:
            location = None if self._op is None else self._op.location
            raise IRError("the region is empty, so it has no entry; `append` a block", location)
        return self._first

    @property
    def arguments(self) -> tuple[BlockArgument, ...]:
        return () if self._first is None else self._first._arguments

    @property
    def parent(self) -> ir.Operation | None:
        return self._op

    def append(self, block: Block) -> Block:
        """Add a block that is in no region to the end, and return it."""
        self._require_room_for(block)
        place_block(block, self)
        return block

    def insert(self, before: int | Block, block: Block) -> Block:
        """Add a block before another, or at an index as `list.insert` does, and return it."""
        self._require_room_for(block)
        if not isinstance(before, Block):
            before = as_index(before, "a Block or an index to insert before")
            at_end = before >= self._length or not self._length
            place_block(block, self, None if at_end else self.blocks[max(before, -self._length)])
        elif before._region is self:
            place_block(block, self, before)
        else:
            raise IRError(f"cannot insert before {before!r}, which is not in this region")
        return block

    def take_body(self, other: Region) -> None:
        """Erase the blocks of this region, and move those of `other` here."""
        if not isinstance(other, Region):
            raise expected("a Region", other)
        if other is self:
            return
        self._require_live()
        other._require_live()
        if is_inside(self._op, other):
            raise IRError("cannot move the blocks of a region into a region inside it")
        if self._op is not None:
            other._require_context(self._op._context)
        # `other` may lie inside this region, so its blocks leave before the rest is erased.
        moved = other._take_blocks()
        try:
            erase_all("the old body", list(self.walk()), list(self.blocks))
        except IRError:
            for block in moved:
                place_block(block, other)
            raise
        self._take_blocks()
        for block in moved:
            place_block(block, self)

    def clone(self, mapping: IRMapping | None = None) -> Region:
        """A deep copy that belongs to no op. `mapping` is applied, and learns the new values."""
        self._require_live()
        return clone_region(self, mapping)

    @overload
    def walk(self, kind: None = None) -> Iterator[ir.Operation]: ...
    @overload
    def walk(self, kind: type[K]) -> Iterator[K]: ...
    def walk(self, kind: type[Any] | None = None) -> Iterator[Any]:
        """The ops in the region at any depth, in pre-order."""
        return walk(push_region([], self), kind)

    def __copy__(self) -> Region:
        return self.clone()

    def __deepcopy__(self, memo: dict[int, object]) -> Region:
        copy: Region = deep_copy(self, memo)
        return copy

    def __repr__(self) -> str:
        return f"<region of {counted(self._length, 'block')}{inside(self._op)}>"

    def _count(self) -> int:
        return self._length

    def _listed(self) -> list[Block]:
        if self._list is None:
            self._list, block = [], self._first
            while block is not None:
                self._list.append(block)
                block = block._next
        return self._list

    def _known_context(self) -> ir.Context | None:
        if self._op is not None:
            return self._op._context
        if self._first is None or self._last is None:
            return None
        return self._first._own_context() or self._last._own_context()

    def _require_live(self) -> None:
        if self._op is not None:
            self._op._require_live()

    def _require_context(self, context: ir.Context) -> None:
        block = self._first
        while block is not None:
            if block._own_context() not in (context, None):
                raise mixed_contexts("a block of the region")
            block = block._next

    def _require_room_for(self, block: Block) -> None:
        if not isinstance(block, Block):
            raise expected("a Block", block)
        self._require_live()
        block._require_live()
        if block._region is not None:
            raise IRError("the block is already in a region; `detach` it first")
        if block._first is not None and is_inside(self._op, block):
            raise IRError("cannot put a block inside itself")
        context = block._own_context()
        if context is not None and self._known_context() not in (context, None):
            raise mixed_contexts("the block")

    def _take_blocks(self) -> list[Block]:
        blocks = self._listed().copy()
        for block in blocks:
            place_block(block, None)
        return blocks


def require_free_regions(regions: Sequence[Region], context: ir.Context) -> None:
    """Refuse regions that a new op of this context cannot adopt."""
    for region in regions:
        if not isinstance(region, Region):
            raise expected("a Region", region)
        if region._op is not None:
            raise IRError(
                f"the region already belongs to '{region._op.name}'; use `clone` or `take_body`"
            )
        region._require_context(context)
    if len(regions) > 1 and len(set(regions)) < len(regions):
        raise IRError("the same region is given twice; `clone` it")
