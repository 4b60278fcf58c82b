"""Builds an op like one that the same constructor has made, whose checks it has passed."""

from __future__ import annotations

from enum import Enum
from typing import TYPE_CHECKING, Any

from .._making import attach, fill, place
from .._uniqued import Uniqued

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
    key: tuple[Any, ...]
    try:
        if len(operands) == 2:
            left, right = operands
            if left._owner._erased or right._owner._erased:
                return False
            key = type(op), others, left._type, right._type
            context = context or left._type.context
        else:
            key = type(op), others
            for value in operands:
                if value._owner._erased:
                    return False
                key += (value._type,)
            context = context or (key if operands else others)[-1].context
        result_types, attributes, classes = context._built[key]
    except (AttributeError, LookupError, TypeError):  # no value or context, new, or not hashable
        return False
    if classes and classes != tuple(map(type, others)):
        return False
    fill(op, context, operands, result_types, attributes, (), ())
    if loc is None:
        place(op)
    else:
        attach(op, loc)
    return True


def remember(op: Operation, others: tuple[Any, ...]) -> None:
    """Let `build_again` repeat the op that was just made from these arguments."""
    if op._regions or op._successors:
        return
    classes: tuple[type, ...] = ()
    for argument in others:
        if type(argument) in (bool, int, str) or isinstance(argument, Enum):
            classes = tuple(map(type, others))  # since 1 == True
        elif argument is not None and not isinstance(argument, Uniqued):
            return
    built = op._context._built
    if len(built) >= _MOST_REMEMBERED:
        built.clear()
    key = type(op), others, *[each._type for each in op._operands]
    built[key] = [each._type for each in op._results], op._attributes, classes
