"""What the constructor of an op, or the `get` of a type or an attribute, takes."""

from __future__ import annotations

from typing import NamedTuple

from .constraint import Arity
from .definitions import Field, Item, Op, Role
from .format import SetType
from .naming import type_argument_name


class Argument(NamedTuple):
    field: Field
    name: str
    is_positional: bool
    is_required: bool


def arguments_of(owner: Op | Item) -> list[Argument]:
    """For an op, in the order of its fields. `loc` and `context` are left out."""
    if isinstance(owner, Item):
        fields = sorted(owner.fields, key=lambda field: not field.is_required)
        return [Argument(field, field.python_name, True, field.is_required) for field in fields]
    return [
        _argument(owner, field)
        for field in owner.fields
        if field in owner.given_results
        or not (field.role in (Role.RESULT, Role.ARGUMENT) or field in owner.derived)
    ]


def _argument(op: Op, field: Field) -> Argument:
    if field.role is Role.RESULT:
        steps = (step for step in op.construction if isinstance(step, SetType))
        has_default = any(step.is_default and step.field is field for step in steps)
        name = type_argument_name(field.name, field.arity is Arity.VARIADIC)
        return Argument(field, name, False, field.is_required and not has_default)
    if field.role is Role.ATTRIBUTE:
        is_needed = field.is_required
    else:
        is_needed = field.role is not Role.REGION and field.arity is not Arity.OPTIONAL
    return Argument(field, field.python_name, is_needed, is_needed)
