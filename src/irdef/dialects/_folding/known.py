"""What a value is known to be."""

from __future__ import annotations

from irdef._meaning.lanes import splat_of
from irdef.dialects import builtin
from irdef.rewrite import constant_of
from irdef.runtime import Value


def known_bool(value: Value) -> bool | None:
    bits = splat_of(constant_of(value))
    return None if bits is None else bool(bits)


def known_index(value: int | Value) -> int | None:
    """The integer that an index is, if it is the same at each width."""
    if isinstance(value, int):
        return value
    constant = constant_of(value)
    if isinstance(constant, builtin.IntegerAttr) and -(1 << 31) <= constant.value < 1 << 31:
        return constant.value
    return None
