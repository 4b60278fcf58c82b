"""Ops that differ only in which values they use.

Most ops in a big module are like an earlier one: the same class, attributes and types. What depends
on nothing else is worked out for the first of them, and looked up for the rest.
"""

from __future__ import annotations

from operator import attrgetter
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._operation import Operation

Likeness = tuple[object, ...]

_type_of = attrgetter("_type")


def likeness(op: Operation) -> Likeness:
    """A key that only like ops share. It holds for as long as the IR does not change."""
    operands, results = op._operands, op._results
    if not (op._regions or op._successors) and len(results) <= 1:
        # Ops that were read or built alike share their dict, so its address will do.
        result = results[0]._type if results else None
        if not operands:
            return type(op), id(op._attributes), result
        if len(operands) == 1:
            return type(op), id(op._attributes), result, operands[0]._type
        return type(op), id(op._attributes), result, *map(_type_of, operands)
    counts = len(operands), len(op._regions), len(op._successors)
    return type(op), counts, *map(_type_of, operands + results), *op._attributes.items()
