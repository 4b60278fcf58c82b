"""What a value is known to be."""

from __future__ import annotations

from typing import Any

from ._operation import Operation
from ._uniqued import Attribute, Type
from ._values import Value


def constant_of(value: Value[Any]) -> Attribute | None:
    """The attribute that a value is known to be, if a `ConstantLike` op gives it.

    That is what the op folds to, or else its one declared attribute, or the one named `value`.
    An attribute of another type than the value's does not count: only the op knows what it means.
    """
    op = value._owner
    if not isinstance(op, Operation) or "ConstantLike" not in op.TRAITS or op._effects():
        return None
    constant = None if op._operands else op._fold(())
    if constant is None or not isinstance(constant, Attribute):
        names = op.PROPERTIES
        constant = op._attributes.get(names[0] if len(names) == 1 else "value")
    type_ = getattr(constant, "type", None)
    if type_ is not value._type and isinstance(type_, Type) and type_.NAME != "builtin.none":
        return None
    return constant
