"""Undoing all changes to an op. Every object that was there stays the same object."""

from __future__ import annotations

from operator import attrgetter
from typing import TYPE_CHECKING, Any

from irdef.runtime._uses import add_uses, drop_uses

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from irdef.runtime import Operation

_CONTENTS = ("_operands", "_successors", "_attributes", "_location", "_offset", "_erased")
_LINKS = ("_block", "_previous", "_next")
_BLOCK = ("_arguments", "_first", "_last", "_region", "_previous", "_next", "_erased")
_REGION = ("_first", "_last", "_length")
_ARGUMENT = ("_type", "_owner", "_index", "_location", "_offset")


class _Saved:
    def __init__(self, items: Sequence[Any], slots: tuple[str, ...]) -> None:
        self._items = items
        self._slots = slots
        self._values = [list(map(attrgetter(slot), items)) for slot in slots]

    def restore(self) -> None:
        for slot, values in zip(self._slots, self._values, strict=True):
            for item, value in zip(self._items, values, strict=True):
                setattr(item, slot, value)


class Snapshot:
    def __init__(self, root: Operation) -> None:
        self._ops = ops = list(root.walk())
        self._regions = [region for op in ops for region in op._regions]
        self._blocks = [block for region in self._regions for block in region.blocks]
        self._saved = (
            _Saved(ops, _CONTENTS),
            _Saved(ops[1:], _LINKS),
            _Saved([op for op in ops if not op._REGISTERED], ("_properties",)),
            _Saved([result for op in ops for result in op._results], ("_type",)),
            _Saved(self._regions, _REGION),
            _Saved(self._blocks, _BLOCK),
            _Saved([argument for b in self._blocks for argument in b._arguments], _ARGUMENT),
        )

    def restore(self, made: Iterable[Operation]) -> None:
        """Go back, and erase the ops that were made since, wherever they are."""
        new = [op for op in made if not op._erased]
        for op in (*self._ops, *new):
            if not op._erased:
                drop_uses(op, op._operands + op._successors)
            if op._block is not None and op is not self._ops[0]:
                op._block._unlink(op)
        for op in new:
            op._erased = True
        for block in self._blocks:
            if block._region is not None:
                block._region._unlink(block)
        for region in self._regions:
            region._take_blocks()
            region._list = None
        for saved in self._saved:
            saved.restore()
        for op in self._ops:
            add_uses(op, op._operands + op._successors)
