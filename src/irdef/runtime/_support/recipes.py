"""A block of plain ops as data, so that ops with equal types and attributes build it once."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from .._block import Block
from .._changes import announce
from .._making import append_new, fill
from .._uses import add_uses
from .._values import BlockArgument

if TYPE_CHECKING:
    from .._operation import Operation
    from .._uniqued import Type
    from .._values import Value


Step: TypeAlias = "tuple[type[Operation], list[int], list[Type], dict[str, Any]]"
"""An op's class, operands, result types and attributes. Values are numbered through the block."""


def recipe_of(block: Block) -> list[Step] | None:
    """None if an op holds more than a step can, or uses a value from elsewhere."""
    numbers: dict[Value[Any], int] = {each: each._index for each in block._arguments}
    steps, op = [], block._first
    while op is not None:
        operands = [numbers.get(each, -1) for each in op._operands]
        if op._regions or op._successors or not op._REGISTERED or -1 in operands:
            return None
        steps.append((type(op), operands, [r._type for r in op._results], op._attributes))
        for result in op._results:
            numbers[result] = len(numbers)
        op = op._next
    return steps


def follow(steps: Sequence[Step], entry: Sequence[Type], owner: Operation) -> Block:
    """A block with arguments of the `entry` types. All in it has the location of `owner`."""
    block, place = Block(), (owner._location, owner._offset)
    values: list[Any] = [BlockArgument(t, block, i, *place) for i, t in enumerate(entry)]
    block._arguments = tuple(values)
    for cls, numbers, results, attributes in steps:
        op, operands = object.__new__(cls), tuple(map(values.__getitem__, numbers))
        fill(op, owner._context, operands, results, attributes, (), (), *place)
        add_uses(op, operands)
        append_new(op, block)
        announce(op)
        values += op._results
    return block
