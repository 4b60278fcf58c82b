"""Builds an op like one that the same constructor has made, whose checks it has passed."""

from __future__ import annotations

from enum import Enum
from typing import TYPE_CHECKING, Any

from .._making import attach, fill, place
from .._uniqued import Uniqued
from .._values import Value

if TYPE_CHECKING:
    from .._context import Context
    from .._locations import Location
    from .._operation import Operation

_MOST_REMEMBERED = 4096


def build_again(
    op: Operation,
    operands: tuple[Any, ...],
    others: tuple[Any, ...],
    loc: Location | None,
    context: Context | None,
) -> bool:
    """Make and attach `op` if these arguments, but for which values they are, were accepted."""
    key: tuple[Any, ...] = (type(op), *others)
    for value in operands:
        if not isinstance(value, Value) or value._owner._erased:
            return False
        key += (value._type,)
    try:
        context = context or key[-1].context
        attributes, result_types, classes = context._built[key]
    except (AttributeError, KeyError, TypeError):  # no context at hand, new, or not hashable
        return False
    if classes and classes != tuple(map(type, others)):
        return False
    fill(op, context, operands, result_types, attributes)
    if loc is None:
        place(op)
    else:
        attach(op, loc)
    return True


def remember(op: Operation, others: tuple[Any, ...]) -> None:
    """Let `build_again` repeat the op that was just made from these arguments."""
    classes: tuple[type, ...] = ()
    for argument in others:
        if type(argument) in (bool, int, str) or isinstance(argument, Enum):
            classes = tuple(map(type, others))  # since 1 == True
        elif argument is not None and not isinstance(argument, Uniqued):
            return
    built = op._context._built
    if len(built) >= _MOST_REMEMBERED:
        built.clear()
    key = type(op), *others, *[value._type for value in op._operands]
    built[key] = op._attributes, [result._type for result in op._results], classes
