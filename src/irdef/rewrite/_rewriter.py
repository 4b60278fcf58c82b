"""The changes that a pattern can make, each checked before it starts."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from irdef.runtime import Block, InsertionPoint, Operation, Region, Value
from irdef.runtime._changes import place_block, place_op
from irdef.runtime._errors import expected
from irdef.runtime._insertion import place_of
from irdef.runtime._inspection import branches_to
from irdef.runtime._plain import as_tuple
from irdef.runtime._summaries import counted
from irdef.runtime._traversal import is_inside
from irdef.runtime._values import require_values

from ._editor import Editor, operands_in
from ._errors import RewriteError
from ._replacing import require_replaceable


class Rewriter:
    """Changes IR and tells the driver what to look at again. A driver hands one to each pattern.

    The ops that a pattern makes go before the op that it matched, and take that op's location.
    """

    def __init__(self) -> None:
        self._editor = Editor()

    def replace(
        self, op: Operation, replacement: Operation | Value[Any] | Iterable[Value[Any]]
    ) -> None:
        """Erase `op`, and give its users other values: one for each result, or an op's results."""
        _require(op, Operation)
        values = _values(replacement)
        require_replaceable(op, values, self._editor.made)
        self._editor.replace(op, values)

    def erase(self, op: Operation) -> None:
        """Erase an op whose results are not used."""
        _require(op, Operation)
        self._editor.erase(op)

    def replace_uses(self, old: Value[Any], new: Value[Any]) -> None:
        """Make every user of `old` use `new`."""
        if not isinstance(old, Value):
            raise expected("a Value", old)
        _require(old.owner, type(old.owner))
        require_values((new,), old.type.context)
        self._editor.redirect(old, new)

    def modified(self, op: Operation) -> None:
        """Say that `op` was changed or moved by hand. For the matched op this goes unsaid."""
        _require(op, Operation)
        self._editor.modified(op)

    def inline_block(
        self, block: Block, point: InsertionPoint, arguments: Iterable[Value[Any]] = ()
    ) -> None:
        """Move all the ops of `block` to `point`, with values for its arguments, and erase it."""
        _require(block, Block)
        editor, (target, before), values = self._editor, place_of(point), _values(arguments)
        if len(values) != len(block.arguments):
            raise RewriteError(
                f"the block takes {counted(len(block.arguments), 'argument')}, but is given "
                f"{counted(len(values), 'value')}"
            )
        if branches_to(block):
            raise RewriteError("cannot inline a block that is still branched to; erase the branch")
        if target is block or (block.parent is not target.parent and _holds(block, target)):
            raise RewriteError("cannot inline a block into itself")
        for argument, value in zip(block.arguments, values, strict=True):
            require_values((value,), argument.type.context)
            if value.owner is block:
                raise RewriteError("an argument of the inlined block cannot stand in for one")
        for argument, value in zip(block.arguments, values, strict=True):
            self._editor.redirect(argument, value)
        if editor.cursor.anchor is None and editor.cursor.block is block:
            editor.cursor.move(target, before)
        while (op := block.first) is not None:
            place_op(op, target, before)
            editor.touched.append(op)
        block.erase()
        editor.has_changed = True

    def inline_region(self, region: Region, before: Block) -> None:
        """Move all the blocks of `region` in front of a block of another."""
        _require(region, Region)
        _require(before, Block)
        target = before.parent
        if target is None:
            raise RewriteError("cannot move blocks next to a block that is in no region")
        if target is region or is_inside(target.parent, region):
            raise RewriteError("cannot move the blocks of a region into that region")
        for block in list(region.blocks):
            place_block(block, target, before)
            self._editor.touched += block.operations
        self._editor.has_changed = True

    def erase_block(self, block: Block) -> None:
        """Erase a block that nothing outside it uses or branches to."""
        _require(block, Block)
        operands = operands_in(block.walk())
        block.erase()
        self._editor.released(operands)


def _require(item: Operation | Block | Region, kind: type[Operation | Block | Region]) -> None:
    if not isinstance(item, kind):
        raise expected(f"{'an' if kind is Operation else 'a'} {kind.__name__}", item)
    item._require_live()


def _values(given: Operation | Value[Any] | Iterable[Value[Any]]) -> Sequence[Value[Any]]:
    if isinstance(given, Value):
        return (given,)
    if isinstance(given, Operation):
        _require(given, Operation)
        return given.results
    return as_tuple(given, "an op, a value or a sequence of values")


def _holds(block: Block, other: Block) -> bool:
    # Most blocks are inlined into the block around their op, which spares a climb to the top.
    owner = block.parent_op
    return (owner is None or owner.parent_block is not other) and is_inside(other.parent_op, block)
