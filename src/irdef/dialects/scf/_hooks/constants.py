"""Loop bounds that are known before the program runs."""

from __future__ import annotations

from irdef.dialects import builtin
from irdef.runtime import OpResult, Value


def known_integer(bound: int | Value) -> int | None:
    """The bound itself, or the integer that a constant op gives it."""
    if isinstance(bound, int):
        return bound
    if isinstance(bound, OpResult) and bound.owner.has_trait("ConstantLike"):
        attribute = bound.owner.attributes.get("value")
        if isinstance(attribute, builtin.IntegerAttr) and attribute.type is bound.type:
            return attribute.value
    return None
