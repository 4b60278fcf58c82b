"""Finding constants, and keeping one of each at the top of its scope."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from irdef.runtime import Attribute, Operation

from ._dead_code import erase_unused

if TYPE_CHECKING:
    from irdef.runtime import Block, Value


def constant_of(value: Value[Any]) -> Attribute | None:
    """The attribute that a value is known to be, if a `ConstantLike` op gives it.

    That is what the op folds to, or else its one declared attribute, or the one named `value`.
    """
    op = value._owner
    if not isinstance(op, Operation) or "ConstantLike" not in op.TRAITS:
        return None
    folded = None if op._operands else op._fold(())
    if folded is not None and isinstance(folded, Attribute):
        return folded
    names = op.PROPERTIES
    return op._attributes.get(names[0] if len(names) == 1 else "value")


class ConstantPool:
    """The constants of one scope, which is a region of an isolated op, in MLIR's order."""

    def __init__(self, entry: Block) -> None:
        self._entry = entry
        self._known: dict[object, Operation] = {}
        self._placed: set[Operation | None] = {None}  # the ops that a constant may stay behind

    def intern(self, op: Operation) -> bool:
        """Replace a constant by its earlier twin, or else move it up. False if it stays put."""
        if len(op._results) != 1 or op._operands or op._regions or op._block is None:
            return False
        result = op._results[0]
        value = constant_of(result)
        if value is None:
            return False
        kept = self._known.setdefault((op.NAME.partition(".")[0], value, result._type), op)
        if kept is not op:
            result._replace_uses(kept._results[0])
            erase_unused(op)
            return True
        moves = op._block is not self._entry or op._previous not in self._placed
        if moves:
            op._block._unlink(op)
            self._entry._link(op, self._entry._first)
        self._placed.add(op)
        return moves


def is_scope(op: Operation) -> bool:
    """Whether values from outside may be unusable in the op's regions."""
    return "IsolatedFromAbove" in op.TRAITS or not op._REGISTERED
