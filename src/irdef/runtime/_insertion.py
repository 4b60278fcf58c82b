"""Where new ops go."""

from __future__ import annotations

from typing import Self, TypeVar

from irdef import runtime as ir

from ._block import Block
from ._current import entered
from ._errors import IRError, expected

Op = TypeVar("Op", bound="ir.Operation")


class InsertionPoint:
    """A place in a block, by default its end. Ops made inside `with` go there, in order."""

    __slots__ = ("_before", "_block")

    def __init__(self, block: Block) -> None:
        if not isinstance(block, Block):
            raise expected("a Block to insert into", block)
        block._require_live()
        self._block = block
        self._before: ir.Operation | None = None

    def __repr__(self) -> str:
        place = (
            f"at the end of {self._block}" if self._before is None else f"before {self._before!r}"
        )
        return f"<insertion point {place}>"

    @classmethod
    def before(cls, op: ir.Operation) -> Self:
        point = cls(block_around(op))
        point._before = op
        return point

    @classmethod
    def after(cls, op: ir.Operation) -> Self:
        """Before the op that now follows `op`, or at the end if none does."""
        point = cls(block_around(op))
        point._before = op._next
        return point

    @classmethod
    def at_start(cls, block: Block) -> Self:
        point = cls(block)
        point._before = block._first
        return point

    @classmethod
    def before_terminator(cls, block: Block) -> Self:
        """Before the block's terminator, or at the end if it has none yet."""
        point = cls(block)
        point._before = block.terminator
        return point

    @staticmethod
    def current() -> InsertionPoint | None:
        points = entered.points.get()
        return points[-1] if points else None

    @property
    def block(self) -> Block:
        return self._block

    def insert(self, op: Op) -> Op:
        """Put an op that is in no block here, and return it."""
        if self._before is None:
            return self._block.append(op)
        if not hasattr(op, "_operands"):
            raise expected("an Operation", op)
        self._require_anchor()
        self._block._insert(op, self._before)
        return op

    def _require_anchor(self) -> None:
        if self._before is not None and self._before._block is not self._block:
            raise IRError(
                f"the insertion point is before '{self._before.name}', which has since been "
                "erased or moved; make a new InsertionPoint"
            )

    def __enter__(self) -> Self:
        entered.points.set((*entered.points.get(), self))
        return self

    def __exit__(self, *exception: object) -> None:
        entered.points.set(entered.points.get()[:-1])


class Cursor(InsertionPoint):
    """A point that a driver moves. It follows its op to another block, as when that is split."""

    __slots__ = ("_home",)

    @property
    def _block(self) -> Block:
        return (self._before and self._before._block) or self._home

    @_block.setter
    def _block(self, block: Block) -> None:
        self._home = block

    @property
    def anchor(self) -> ir.Operation | None:
        """The op that it is before."""
        return self._before

    def move(self, block: Block, before: ir.Operation | None) -> None:
        self._home, self._before = block, before

    def move_before(self, op: ir.Operation) -> None:
        self._home, self._before = op._block or block_around(op), op


def place_of(point: InsertionPoint) -> tuple[Block, ir.Operation | None]:
    """The block of a point that is still good, and the op that it is before."""
    if not isinstance(point, InsertionPoint):
        raise expected("an InsertionPoint", point)
    point._block._require_live()
    point._require_anchor()
    return point._block, point._before


def block_around(op: ir.Operation) -> Block:
    """The block of an op that something is to go next to."""
    if not hasattr(op, "_operands"):
        raise expected("an Operation", op)
    op._require_live()
    if op._block is None:
        raise IRError(f"'{op.name}' is in no block, so nothing can go next to it", op.location)
    return op._block
