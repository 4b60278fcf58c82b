"""Deep copies of IR. All is made first and operands are set last, so uses may come before defs."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeVar

from ._block import Block, require_successors
from ._errors import expected
from ._limits import gc_paused
from ._mapping import IRMapping
from ._uses import add_uses
from ._values import BlockArgument, OpResult, require_values

if TYPE_CHECKING:
    from ._operation import Operation
    from ._region import Region

Op = TypeVar("Op", bound="Operation")

_new = object.__new__


def clone_op(op: Op, mapping: IRMapping | None) -> Op:
    cloner = _Cloner(mapping)
    if not op._regions:
        copy = cloner.op(op)
        cloner.finish()
        return copy
    with gc_paused():
        copy = cloner.op(op)
        cloner.finish()
    return copy


def clone_region(region: Region, mapping: IRMapping | None) -> Region:
    cloner = _Cloner(mapping)
    with gc_paused():
        copy = cloner.region(region, None)
        cloner.finish()
    return copy


class _Cloner:
    __slots__ = ("_copies", "_given", "_ops", "_regions")

    def __init__(self, mapping: IRMapping | None) -> None:
        if mapping is not None and not isinstance(mapping, IRMapping):
            raise expected("an IRMapping", mapping)
        self._given = None if mapping is None else mapping._entries
        self._copies: dict[Any, Any] = {}
        self._ops: list[Operation] = []
        self._regions: list[tuple[Region, Region]] = []

    def op(self, op: Op) -> Op:
        """A copy that still has the old operands and successors, and empty regions."""
        copy = _new(type(op))
        copy._context = op._context
        copy._operands = op._operands
        copy._attributes = op._attributes
        copy._successors = op._successors
        copy._location = op._location
        copy._offset = op._offset
        copy._block = copy._next = copy._previous = None
        copy._erased = False
        results: tuple[OpResult[Any], ...] = ()
        if len(op._results) == 1:
            old = op._results[0]
            self._copies[old] = new = _new(OpResult)
            new._type = old._type
            new._owner = copy
            new._index = 0
            new._uses = None
            results = (new,)
        elif op._results:
            results = self._results_for(copy, op._results)
        copy._results = results
        copy._regions = self._regions_for(copy, op._regions) if op._regions else ()
        if not op._REGISTERED:
            copy._copy_identity(op)
        self._ops.append(copy)
        return copy

    def _results_for(
        self, owner: Operation, results: tuple[OpResult[Any], ...]
    ) -> tuple[OpResult[Any], ...]:
        copies: list[OpResult[Any]] = [OpResult(old._type, owner, old._index) for old in results]
        self._copies.update(zip(results, copies, strict=True))
        return tuple(copies)

    def _regions_for(self, owner: Operation, regions: tuple[Region, ...]) -> tuple[Region, ...]:
        return tuple([self.region(region, owner) for region in regions])

    def region(self, region: Region, owner: Operation | None) -> Region:
        """An empty region, which `finish` fills."""
        copy = type(region)()
        copy._op = owner
        self._regions.append((region, copy))
        return copy

    def _block(self, block: Block) -> Block:
        self._copies[block] = copy = Block()
        if block._arguments:
            copy._arguments = tuple(
                [
                    BlockArgument(old._type, copy, old._index, old._location, old._offset)
                    for old in block._arguments
                ]
            )
            self._copies.update(zip(block._arguments, copy._arguments, strict=True))
        op = block._first
        while op is not None:
            copy._link(self.op(op), None)
            op = op._next
        return copy

    def finish(self) -> None:
        while self._regions:
            region, copy = self._regions.pop()
            block = region._first
            while block is not None:
                copy._link(self._block(block), None)
                block = block._next
        copies = self._copies
        if self._given is not None:
            self._require_live_targets(self._given)
            self._given.update(copies)
            copies = self._given
        lookup = copies.get
        for op in self._ops:
            if old := op._operands:
                if len(old) == 2:
                    first, second = old
                    operands: tuple[Any, ...] = lookup(first, first), lookup(second, second)
                else:
                    operands = tuple(map(lookup, old, old))
                op._operands = operands
                add_uses(op, operands)
            if op._successors:
                op._successors = tuple(map(lookup, op._successors, op._successors))
                add_uses(op, op._successors)
        if self._ops and (made := self._ops[0]._context._made) is not None:
            made += self._ops

    def _require_live_targets(self, given: dict[Any, Any]) -> None:
        """Check what the caller's mapping brings in, before any use of it is recorded."""
        copies = self._copies
        for op in self._ops:
            for value in op._operands:
                if value in given and value not in copies:
                    require_values((given[value],), op._context)
            for block in op._successors:
                if block in given and block not in copies:
                    require_successors((given[block],), op._context)
