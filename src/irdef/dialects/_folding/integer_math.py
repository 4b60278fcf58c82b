"""What each integer op computes, for `arith` and `index` alike."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Literal, NamedTuple, TypeAlias

from .lanes import signed

Exact: TypeAlias = Callable[[int, int, int], int | None]
"""From two numbers and their width to the result before it wraps; None if it has no value."""


class Arithmetic(NamedTuple):
    exact: Exact
    is_signed: bool = False
    neutral: Callable[[int], int] | None = None  # by width: the `rhs` that leaves `lhs` as it is
    absorbing: Callable[[int], int] | None = None  # and the `rhs` that is itself the result
    with_itself: Literal["same", "zero"] | None = None
    dropped: Exact | None = None  # what rounding loses, which `exact` ops promise is zero


def _total(function: Callable[[int, int], int]) -> Exact:
    return lambda a, b, width: function(a, b)


def _division(function: Callable[[int, int], int]) -> Exact:
    return lambda a, b, width: (
        None if b == 0 or (b == -1 and a == _lowest(width)) else function(a, b)
    )


def _shift(function: Callable[[int, int], int]) -> Exact:
    return lambda a, b, width: function(a, b) if 0 <= b < width else None


def _ceiling(a: int, b: int) -> int:
    return -(-a // b)


def _toward_zero(a: int, b: int) -> int:
    return a // b if (a < 0) == (b < 0) else _ceiling(a, b)


def _zero(width: int) -> int:
    return 0


def _one(width: int) -> int:
    return 1


def _all_ones(width: int) -> int:
    return -1


def _lowest(width: int) -> int:
    return -1 << width - 1


def _highest(width: int) -> int:
    return ~_lowest(width)


_REMAINDER = _division(lambda a, b: a - b * _toward_zero(a, b))
_SHIFTED_OUT = _shift(lambda a, b: a % (1 << b))

ADD = Arithmetic(_total(operator.add), neutral=_zero)
SUB = Arithmetic(_total(operator.sub), neutral=_zero, with_itself="zero")
MUL = Arithmetic(_total(operator.mul), neutral=_one, absorbing=_zero)
DIV_U = Arithmetic(_division(_toward_zero), neutral=_one, dropped=_REMAINDER)
DIV_S = DIV_U._replace(is_signed=True)
CEIL_DIV_U = Arithmetic(_division(_ceiling), neutral=_one)
CEIL_DIV_S = CEIL_DIV_U._replace(is_signed=True)
FLOOR_DIV_S = Arithmetic(_division(operator.floordiv), is_signed=True, neutral=_one)
REM_U = Arithmetic(_REMAINDER)
REM_S = REM_U._replace(is_signed=True)
MAX_U = Arithmetic(_total(max), False, _zero, _all_ones, "same")
MAX_S = Arithmetic(_total(max), True, _lowest, _highest, "same")
MIN_U = Arithmetic(_total(min), False, _all_ones, _zero, "same")
MIN_S = Arithmetic(_total(min), True, _highest, _lowest, "same")
AND = Arithmetic(_total(operator.and_), False, _all_ones, _zero, "same")
OR = Arithmetic(_total(operator.or_), False, _zero, _all_ones, "same")
XOR = Arithmetic(_total(operator.xor), neutral=_zero, with_itself="zero")
SHL = Arithmetic(_shift(operator.lshift), neutral=_zero)
SHR_U = Arithmetic(_shift(operator.rshift), neutral=_zero, dropped=_SHIFTED_OUT)
SHR_S = SHR_U._replace(is_signed=True)

_RELATIONS: dict[str, Callable[[int, int], bool]] = {
    "EQ": operator.eq,
    "NE": operator.ne,
    "LT": operator.lt,
    "LE": operator.le,
    "GT": operator.gt,
    "GE": operator.ge,
}


def holds(predicate: str, a: int, b: int, width: int) -> bool:
    """Whether two bit patterns stand in a relation, named as its enum's case is: `SLT`."""
    if predicate[0] == "S":
        a, b = signed(a, width), signed(b, width)
    return _RELATIONS[predicate[-2:]](a, b)


def extremes(predicate: str, width: int) -> tuple[int, int]:
    """The bits of the least and the greatest number, as the predicate reads them."""
    half = 1 << width - 1
    return (half, half - 1) if predicate[0] == "S" else (0, 2 * half - 1)
