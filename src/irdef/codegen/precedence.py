"""A piece of Python, and how tightly it binds."""

import enum
from typing import NamedTuple


class Level(enum.IntEnum):
    """How tightly Python's operators bind."""

    CONDITIONAL = enum.auto()
    OR = enum.auto()
    AND = enum.auto()
    NOT = enum.auto()
    COMPARE = enum.auto()
    BIT_OR = enum.auto()
    BIT_XOR = enum.auto()
    BIT_AND = enum.auto()
    SHIFT = enum.auto()
    SUM = enum.auto()
    PRODUCT = enum.auto()
    UNARY = enum.auto()
    ATOM = enum.auto()


class Python(NamedTuple):
    code: str
    level: Level = Level.ATOM
    opposite: str | None = None  # of a comparison, where that reads better than a `not` before it

    def within(self, level: Level) -> str:
        """The code as the operand of an operator of that level."""
        return f"({self.code})" if self.level < level else self.code


def identical(*sides: str) -> Python:
    opposite = " is not ".join(sides) if len(sides) == 2 else None
    return Python(" is ".join(sides), Level.COMPARE, opposite)
