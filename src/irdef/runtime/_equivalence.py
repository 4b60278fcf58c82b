"""Structural comparison of IR."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import zip_longest

from ._block import Block
from ._errors import expected
from ._operation import Operation, UnregisteredOp
from ._uniqued import Attribute, Type


def equivalent(one: Operation, other: Operation) -> bool:
    """Whether two ops are the same but for locations and the identity of what they define.

    Values and blocks from outside must be the very same. Across contexts, types and attributes
    are compared by their text.
    """
    for op in (one, other):
        if not isinstance(op, Operation):
            raise expected("an Operation", op)
    key = (lambda item: item) if one.context is other.context else str
    return all(a == b for a, b in zip_longest(_structure(one, key), _structure(other, key)))


def _structure(root: Operation, key: Callable[[Type | Attribute], object]) -> Iterator[object]:
    numbers: dict[object, int] = {}
    for op in root.walk():
        for part in (*op.results, *(each for b in _blocks(op) for each in (b, *b.arguments))):
            numbers[part] = len(numbers)
    for op in root.walk():
        properties = op.properties if isinstance(op, UnregisteredOp) else None
        yield op.name, properties and key(properties)
        yield {name: key(attribute) for name, attribute in op.attributes.items()}
        yield [numbers.get(operand, operand) for operand in op.operands]
        yield [numbers.get(block, block) for block in op.successors]
        yield [key(result.type) for result in op.results]
        yield [len(region.blocks) for region in op.regions]
        for block in _blocks(op):
            yield len(block.operations), [key(argument.type) for argument in block.arguments]


def _blocks(op: Operation) -> Iterator[Block]:
    return (block for region in op.regions for block in region.blocks)
