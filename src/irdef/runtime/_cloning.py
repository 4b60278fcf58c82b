"""Deep copies of IR. An op that uses something not yet copied gets its operands at the end."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeVar

from ._block import Block, require_successors
from ._changes import announce, place_block
from ._errors import expected, uncopyable
from ._limits import gc_paused
from ._mapping import IRMapping
from ._uses import add_uses
from ._values import BlockArgument, OpResult, new_result, require_values

if TYPE_CHECKING:
    from collections.abc import Iterator

    from ._operation import Operation
    from ._region import Region

Op = TypeVar("Op", bound="Operation")

_new = object.__new__


def clone_op(op: Op, mapping: IRMapping | None) -> Op:
    cloner = _Cloner(mapping)
    if not op._regions:
        copy = _copy_op(op, cloner, None, None)
        cloner.finish()
        return copy
    with gc_paused():
        copy = _copy_op(op, cloner, None, None)
        cloner.finish()
    return copy


def clone_region(region: Region, mapping: IRMapping | None) -> Region:
    cloner = _Cloner(mapping)
    with gc_paused():
        copy = cloner.region(region, None)
        cloner.finish()
    return copy


def deep_copy(original: Operation | Region, memo: dict[int, Any]) -> Any:
    """A clone that leaves the original as it was. It uses only what `deepcopy` has copied."""
    inside = dict.fromkeys(_parts(original))
    mapping = IRMapping()
    for op in original.walk():
        for used in (*op._operands, *op._successors):
            if used not in inside:
                if id(used) not in memo:
                    raise uncopyable(original, f"it uses {used!r}; `clone` would share that")
                mapping._entries[used] = memo[id(used)]
    copy = original.clone(mapping)
    memo.update(zip(map(id, inside), _parts(copy), strict=True))
    return copy


def _parts(root: Any) -> Iterator[object]:
    ops = list(root.walk())
    regions = [region for op in ops for region in op._regions]
    for op in ops:
        yield from (op, *op._results)
    for region in regions if hasattr(root, "_regions") else [root, *regions]:
        yield region
        for block in region._listed():
            yield from (block, *block._arguments)


def _copy_op(op: Op, cloner: _Cloner, block: Block | None, previous: Operation | None) -> Op:
    """A copy with empty regions, which follows `previous` in `block`."""
    copy, copies = _new(type(op)), cloner.copies
    copy._context = op._context
    copy._attributes = op._attributes
    copy._location = op._location
    copy._offset = op._offset
    copy._block = block
    copy._previous = previous
    copy._next = None
    copy._erased = False
    operands, results = op._operands, op._results
    copy._successors = op._successors
    if op._successors or cloner.given is not None:
        cloner.waiting.append(copy)
    elif operands:
        try:
            if len(operands) == 2:
                operands = copies[operands[0]], copies[operands[1]]
            else:
                operands = tuple(map(copies.__getitem__, operands))
        except KeyError:
            cloner.waiting.append(copy)
        else:
            add_uses(copy, operands)
    copy._operands = operands
    if len(results) == 1:
        result: OpResult[Any] = OpResult()
        copies[results[0]] = result
        result._type = results[0]._type
        result._owner = copy
        result._index = 0
        result._uses = None
        copy._results = (result,)
    else:
        copy._results = cloner.results_for(copy, results) if results else ()
    copy._regions = cloner.regions_for(copy, op._regions) if op._regions else ()
    if not op._REGISTERED:
        copy._copy_identity(op)
    cloner.ops.append(copy)
    return copy


class _Cloner:
    __slots__ = ("_regions", "copies", "given", "ops", "waiting")

    def __init__(self, mapping: IRMapping | None) -> None:
        if mapping is not None and not isinstance(mapping, IRMapping):
            raise expected("an IRMapping", mapping)
        self.given = None if mapping is None else mapping._entries
        self.copies: dict[Any, Any] = {}
        self.waiting: list[Operation] = []  # copies that still have the old operands or successors
        self.ops: list[Operation] = []
        self._regions: list[tuple[Region, Region]] = []

    def results_for(
        self, owner: Operation, results: tuple[OpResult[Any], ...]
    ) -> tuple[OpResult[Any], ...]:
        copies = [new_result(old._type, owner, old._index) for old in results]
        self.copies.update(zip(results, copies, strict=True))
        return tuple(copies)

    def regions_for(self, owner: Operation, regions: tuple[Region, ...]) -> tuple[Region, ...]:
        return tuple([self.region(region, owner) for region in regions])

    def region(self, region: Region, owner: Operation | None) -> Region:
        """An empty region, which `finish` fills."""
        copy = type(region)()
        copy._op = owner
        copy._metadata = region._metadata
        self._regions.append((region, copy))
        return copy

    def _block(self, block: Block) -> Block:
        self.copies[block] = copy = Block()
        if block._arguments:
            copy._arguments = tuple(
                [
                    BlockArgument(old._type, copy, old._index, old._location, old._offset)
                    for old in block._arguments
                ]
            )
            self.copies.update(zip(block._arguments, copy._arguments, strict=True))
        op, previous = block._first, None
        while op is not None:
            made = _copy_op(op, self, copy, previous)
            if previous is None:
                copy._first = made
            else:
                previous._next = made
            op, previous = op._next, made
        copy._last = previous
        return copy

    def finish(self) -> None:
        while self._regions:
            region, copy = self._regions.pop()
            block = region._first
            while block is not None:
                place_block(self._block(block), copy)
                block = block._next
        copies = self.copies
        if self.given is not None:
            self._require_live_targets(self.given)
            self.given.update(copies)
            copies = self.given
        lookup = copies.get
        for op in self.waiting:
            op._operands = tuple(map(lookup, op._operands, op._operands))
            add_uses(op, op._operands)
            if op._successors:
                op._successors = tuple(map(lookup, op._successors, op._successors))
                add_uses(op, op._successors)
        for op in self.ops:
            announce(op)

    def _require_live_targets(self, given: dict[Any, Any]) -> None:
        """Check what the caller's mapping brings in, before any use of it is recorded."""
        copies = self.copies
        for op in self.waiting:
            for value in op._operands:
                if value in given and value not in copies:
                    require_values((given[value],), op._context)
            for block in op._successors:
                if block in given and block not in copies:
                    require_successors((given[block],), op._context)
