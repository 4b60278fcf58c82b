"""The operators on integers, which are unbounded. A width is a plain argument."""

from __future__ import annotations

import operator
from collections.abc import Callable


def unsigned(number: int, width: int) -> int:
    return number & (1 << width) - 1


def signed(number: int, width: int) -> int:
    half = 1 << width - 1
    return (number + half & 2 * half - 1) - half


def _truncdiv(a: int, b: int) -> int:
    return a // b if (a < 0) == (b < 0) else -(-a // b)


OPERATORS: dict[str, Callable[..., int]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "neg": operator.neg,
    "abs": abs,
    "min": min,
    "max": max,
    "pow": lambda base, exponent, width: pow(base, max(exponent, 0), 1 << width),
    "eq": operator.eq,
    "lt": operator.lt,
    "le": operator.le,
    "not": operator.not_,
    "floordiv": operator.floordiv,
    "mod": operator.mod,
    "truncdiv": _truncdiv,
    "truncrem": lambda a, b: a % b if (a < 0) == (b < 0) else -(-a % b),
    "bit_and": operator.and_,
    "bit_or": operator.or_,
    "bit_xor": operator.xor,
    "shl": operator.lshift,
    "shr": operator.rshift,
    "bit_count": int.bit_count,
    "bit_length": int.bit_length,
    "signed": signed,
    "unsigned": unsigned,
}
