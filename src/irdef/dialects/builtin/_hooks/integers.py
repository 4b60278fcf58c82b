"""Which values an integer type holds, and how they are stored."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

from irdef.dialects import builtin
from irdef.runtime import VerifyError

IntegerLike: TypeAlias = builtin.IntegerType | builtin.IndexType

INT64_MAX = (1 << 63) - 1
_SIGNLESS = builtin.Signedness.SIGNLESS
_SIGNED = builtin.Signedness.SIGNED
_UNSIGNED = builtin.Signedness.UNSIGNED


def width_of(type_: IntegerLike) -> int:
    return type_.width if isinstance(type_, builtin.IntegerType) else 64


def is_boolean(type_: IntegerLike) -> bool:
    """Whether this is `i1`."""
    return (
        isinstance(type_, builtin.IntegerType)
        and type_.width == 1
        and type_.signedness is _SIGNLESS
    )


def is_unsigned(type_: IntegerLike) -> bool:
    return isinstance(type_, builtin.IntegerType) and type_.signedness is _UNSIGNED


def is_stored_signed(type_: IntegerLike) -> bool:
    return width_of(type_) > 0 and not is_unsigned(type_) and not is_boolean(type_)


def fits(value: int, type_: IntegerLike) -> bool:
    """A signless type takes what either its signed or its unsigned twin would."""
    if isinstance(type_, builtin.IntegerType):
        width, signedness = type_.width, type_.signedness
    else:
        width, signedness = 64, _SIGNED
    if value < 0:
        return signedness is not _UNSIGNED and (~value).bit_length() < width
    return value == 0 or value.bit_length() + (signedness is _SIGNED) <= width


def wrap(value: int, type_: IntegerLike) -> int:
    """The stored value that has the same low bits."""
    width = width_of(type_)
    if value >= 0 and value.bit_length() < width:
        return int(value)
    value &= (1 << width) - 1
    return value - (1 << width) if is_stored_signed(type_) and value >> width - 1 else value


def all_fit(values: Sequence[int], type_: IntegerLike) -> bool:
    return not values or (fits(min(values), type_) and fits(max(values), type_))


def out_of_range(type_: IntegerLike) -> VerifyError:
    width = width_of(type_)
    if not 0 < width <= 64:
        return VerifyError(f"the integer does not fit in {type_}; use a wider type")
    lowest = 0 if is_unsigned(type_) else -(1 << width - 1)
    highest = (1 << width) - 1
    if not fits(highest, type_):
        highest >>= 1
    return VerifyError(f"the integer does not fit in {type_}, which holds {lowest} to {highest}")
