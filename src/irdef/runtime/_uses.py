"""Use lists, of values and of blocks.

Most things have few uses, and a dict costs as much memory as an op. So a list grows from None to
the one op, to a tuple with an op for each use, to a dict of op to count, which removes in O(1).
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from irdef import runtime as ir

from ._copying import Linked

_LONGEST_TUPLE = 16


class Usable(Linked):
    """Something that ops refer to."""

    __slots__ = ("_uses",)

    _uses: ir.Operation | tuple[ir.Operation, ...] | dict[ir.Operation, int] | None

    @property
    def has_one_use(self) -> bool:
        """It is quick, however many uses there are."""
        uses = self._uses
        return not (type(uses) is dict and len(uses) > 1) and len(self._user_of_each_use()) == 1

    def _users(self) -> tuple[ir.Operation, ...]:
        """The ops that refer to this, each once."""
        uses = self._uses
        if uses is None:
            return ()
        return tuple(dict.fromkeys(uses)) if isinstance(uses, (tuple, dict)) else (uses,)

    def _user_of_each_use(self) -> tuple[ir.Operation, ...]:
        uses = self._uses
        if isinstance(uses, dict):
            return tuple(op for op, count in uses.items() for _ in range(count))
        return uses if isinstance(uses, tuple) else () if uses is None else (uses,)


def add_uses(op: ir.Operation, used: Iterable[Usable]) -> None:
    for item in used:
        uses: Any = item._uses
        if uses is None:
            item._uses = op
        elif type(uses) is tuple:
            uses += (op,)
            item._uses = uses if len(uses) <= _LONGEST_TUPLE else _counted(uses)
        elif type(uses) is dict:
            uses[op] = uses.get(op, 0) + 1
        else:
            item._uses = (uses, op)


def drop_uses(op: ir.Operation, used: Iterable[Usable]) -> None:
    for item in used:
        uses: Any = item._uses
        if uses is op:
            item._uses = None
        elif type(uses) is tuple:
            if len(uses) == 2:
                item._uses = uses[1] if uses[0] is op else uses[0]
            else:
                rest = [*uses]
                rest.remove(op)
                item._uses = tuple(rest)
        elif type(uses) is not dict:
            item._uses = None
        elif uses[op] > 1:
            uses[op] -= 1
        else:
            del uses[op]
            item._uses = uses or None


def _counted(ops: tuple[ir.Operation, ...]) -> dict[ir.Operation, int]:
    return {op: ops.count(op) for op in ops}
