"""Ops that differ only in which values they use.

Most ops in a big module are like an earlier one: the same class, attributes and types. They share
a `Likeness`, and what depends on nothing else is worked out for the first of them. Whatever changes
an op's attributes or successors, or the type of an operand or result, sets its likeness to None.
"""

from __future__ import annotations

from operator import attrgetter

from irdef._typing import TYPE_CHECKING, Any

from ._per_class import PerClass
from ._uses import add_uses
from ._values import OpResult

if TYPE_CHECKING:
    from ._block import Block
    from ._locations import SourceText
    from ._operation import Operation
    from ._values import Value

type_of = attrgetter("_type")


class Likeness:
    """All of an op but its operands and its place. It has no regions, no successors and at most
    one result."""

    __slots__ = (
        "append",
        "attributes",
        "cls",
        "context",
        "is_checked",
        "is_settled",
        "result_type",
    )

    def __init__(self, op: Operation) -> None:
        op._likeness = self
        self.cls = cls = type(op)
        self.append = _APPEND[cls]
        self.context = op._context
        self.attributes = op._attributes
        results = op._results
        self.result_type = results[0]._type if results else None
        self.is_checked = False  # the pure check has passed
        self.is_settled = False  # and there is no other


def can_have_likeness(op: Operation) -> bool:
    return not (op._regions or op._successors) and len(op._results) <= 1


class Likenesses(dict[tuple[object, ...], Likeness]):
    """Finds the like ops among those that were made one by one, or have changed since."""

    def assign(self, op: Operation) -> Likeness | None:
        if not can_have_likeness(op):
            return None
        # Ops that were read or built alike mostly share their dict, so its address will do.
        results = op._results
        key = type(op), id(op._attributes), len(results), *map(type_of, op._operands + results)
        op._likeness = likeness = self.get(key) or self.setdefault(key, Likeness(op))
        return likeness


def _append(
    likeness: Likeness,
    op: Operation,
    operands: tuple[Value[Any], ...],
    block: Block,
    source: SourceText | None,
    offset: int,
) -> Any:
    """Make the blank `op` one of these, at the end of `block`, and give any result."""
    op._likeness = likeness
    op._context = likeness.context
    op._attributes = likeness.attributes
    op._operands = operands
    op._successors = op._regions = ()
    op._location = source
    op._offset = offset
    op._erased = False
    op._block = block
    op._next = None
    op._previous = previous = block._last
    if previous is None:
        block._first = op
    else:
        previous._next = op
    block._last = op
    if operands:
        add_uses(op, operands)
    if likeness.result_type is None:
        op._results = ()
        return None
    result: OpResult[Any] = OpResult()
    result._type = likeness.result_type
    result._owner = op
    result._index = 0
    result._uses = None
    op._results = (result,)
    return result


_APPEND = PerClass(_append)
