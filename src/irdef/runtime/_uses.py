"""Use lists, of values and of blocks.

Most things are used once, so a list grows from None to the one op to a dict of op to count.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Iterable

    from ._operation import Operation


class Usable:
    """Something that ops refer to."""

    __slots__ = ("_uses",)

    _uses: Operation | dict[Operation, int] | None

    def _users(self) -> tuple[Operation, ...]:
        uses = self._uses
        if uses is None:
            return ()
        return tuple(uses) if isinstance(uses, dict) else (uses,)


def add_uses(op: Operation, used: Iterable[Usable]) -> None:
    for item in used:
        uses = item._uses
        if uses is None:
            item._uses = op
        elif isinstance(uses, dict):
            uses[op] = uses.get(op, 0) + 1
        else:
            item._uses = {op: 2} if uses is op else {uses: 1, op: 1}


def drop_uses(op: Operation, used: Iterable[Usable]) -> None:
    for item in used:
        uses = item._uses
        if not isinstance(uses, dict):
            item._uses = None
        elif uses[op] > 1:
            uses[op] -= 1
        else:
            del uses[op]
            if not uses:
                item._uses = None
