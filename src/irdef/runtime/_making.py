"""The two steps that make an op: `fill`, which can still be abandoned, and `attach`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ._block import require_successors
from ._changes import announce, assign, place_op
from ._current import entered
from ._errors import mixed_contexts
from ._locations import UnknownLoc, require_location
from ._region import require_free_regions
from ._uses import add_uses
from ._values import OpResult, new_result, require_values

if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from ._block import Block
    from ._context import Context
    from ._locations import Location, SourceText
    from ._operation import Operation
    from ._region import Region
    from ._uniqued import Type
    from ._values import BlockArgument, Value


def fill(
    op: Operation,
    context: Context,
    operands: tuple[Value[Any], ...],
    result_types: Sequence[Type],
    attributes: dict[str, Any],
    successors: tuple[Block, ...],
    regions: tuple[Region, ...],
    location: Location | SourceText | None = None,
    offset: int = 0,
) -> None:
    """Set the slots of a new op and touch nothing else, so that it can be checked and dropped."""
    op._context = context
    op._operands = operands
    op._attributes = attributes
    op._successors = successors
    op._regions = regions
    op._block = op._next = op._previous = None
    op._location = location
    op._offset = offset
    op._erased = False
    if len(result_types) == 1:
        result: OpResult[Any] = OpResult()
        result._type = result_types[0]
        result._owner = op
        result._index = 0
        result._uses = None
        op._results = (result,)
    else:
        op._results = _results_for(op, result_types) if result_types else ()


def attach(op: Operation, loc: Location | None) -> None:
    """Link a filled op to what it uses and holds, and put it at the current insertion point."""
    context = op._context
    require_values(op._operands, context)
    for result in op._results:
        if result._type.context is not context:
            raise mixed_contexts(f"the type {result._type}")
    if op._attributes:
        for name, attribute in op._attributes.items():
            if attribute.context is not context:
                raise mixed_contexts(f"the attribute '{name}'")
    if loc is not None:
        require_location(loc, context)
        op._location = loc
    if op._successors:
        require_successors(op._successors, context)
    if op._regions:
        require_free_regions(op._regions, context)
    place(op)


def place(op: Operation) -> None:
    """What `attach` does for an op whose parts are known to fit."""
    context = op._context
    if points := entered.points.get():
        point = points[-1]
        block, before = point._block, point._before
        if before is not None:
            point._require_anchor()
        last = block._last
        if last is None or last._context is not context or block._erased or op._regions:
            block._require_room_for(op)
        place_op(op, block, before)
    add_uses(op, op._operands + op._successors)
    for region in op._regions:
        region._op = op
        context._analyses = None
    announce(op)


def append_new(op: Operation, block: Block) -> None:
    """For IR that is still its maker's alone, so that no listener or analysis knows of it."""
    last = op._previous = block._last
    op._block, block._last = block, op
    if last is None:
        block._first = op
    else:
        last._next = op


def inherit_location(
    item: Operation | BlockArgument[Any], origin: Operation, *, if_unknown: bool = False
) -> None:
    """Give `item` the location of `origin`, if it was given none, or maybe an unknown one."""
    if item._location is None or (if_unknown and isinstance(item._location, UnknownLoc)):
        assign(item, "_location", origin._location, None)
        assign(item, "_offset", origin._offset, None)


def stand_in(
    op: Operation,
    operands: Sequence[Value[Any]],
    result_types: Sequence[Type],
    attributes: Mapping[str, Any],
) -> Operation:
    """What `op` would be with these parts, to read and to check. It uses no value."""
    other = object.__new__(type(op))
    parts = tuple(operands), result_types, dict(attributes), op._successors, op._regions
    fill(other, op._context, *parts)
    other._block, other._previous, other._next = op._block, op._previous, op._next
    other._location, other._offset = op._location, op._offset
    other._copy_identity(op)
    return other


def _results_for(op: Operation, types: Sequence[Type]) -> tuple[OpResult[Any], ...]:
    return tuple([new_result(type_, op, index) for index, type_ in enumerate(types)])
