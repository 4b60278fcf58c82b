"""Making constants."""

from __future__ import annotations

from irdef.dialects import builtin, index
from irdef.dialects.builtin._hooks.integers import is_boolean
from irdef.runtime import Attribute, Operation, Type


def materialize_constant(value: Attribute, type_: Type) -> Operation | None:
    if not isinstance(value, builtin.IntegerAttr) or value.type is not type_:
        return None
    if isinstance(type_, builtin.IndexType):
        return index.ConstantOp(value)
    return index.BoolConstantOp(value) if is_boolean(value.type) else None
