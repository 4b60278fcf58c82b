"""Keeping one of each constant at the top of its scope."""

from __future__ import annotations

from typing import TYPE_CHECKING

from irdef.runtime import InsertionPoint, Operation, UnregisteredOp
from irdef.runtime._changes import place_op
from irdef.runtime._constants import constant_of
from irdef.runtime._inspection import attributes_of, follow_own_rules
from irdef.runtime._values import redirect_uses

from ._errors import RewriteError

if TYPE_CHECKING:
    from irdef.runtime import Attribute, Block, Dialect, Type


def materialized(dialect: Dialect, constant: Attribute, type_: Type) -> Operation | None:
    """A new op for a constant, at the current insertion point, if the dialect has one for it."""
    make = dialect.materialize_constant
    made = None if make is None else make(constant, type_)
    if made is None:
        return None
    if not isinstance(made, Operation) or [each.type for each in made.results] != [type_]:
        raise RewriteError(
            f"`materialize_constant` of '{dialect.name}' must give an op with one result of type "
            f"{type_} for {constant}, or None"
        )
    if made.parent_block is None and (point := InsertionPoint.current()):
        point.insert(made)
    return made


def materialized_anyhow(dialect: Dialect, constant: Attribute, type_: Type) -> Operation | None:
    """Or else by its imports. A dialect with no hook offers each `ConstantLike` op that fits."""
    made = materialized(dialect, constant, type_) or _plain_constant(dialect, constant, type_)
    if made is not None:
        return made
    others = (
        materialized(x, constant, type_) or _plain_constant(x, constant, type_)
        for x in dialect.imports
    )
    return next(filter(None, others), None)


def _plain_constant(dialect: Dialect, constant: Attribute, type_: Type) -> Operation | None:
    for cls in () if dialect.materialize_constant else dialect.ops:
        if "ConstantLike" in cls.TRAITS and len(cls.PROPERTIES) == 1:
            made = Operation.create(cls, (), [type_], {cls.PROPERTIES[0]: constant})
            if follow_own_rules([made]) and constant_of(made.results[0]) is constant:
                return made
            made.erase()
    return None


class ConstantPool:
    """The constants of one scope, which is a region of an isolated op, in MLIR's order."""

    def __init__(self, entry: Block) -> None:
        self._entry = entry
        self._known: dict[object, Operation] = {}
        self._placed: set[Operation | None] = {None}  # the ops that a constant may stay behind

    def intern(self, op: Operation) -> bool:
        """Replace a constant by its earlier twin, or else move it up. False if it stays put."""
        if len(op.results) != 1 or op.operands or op.regions or op.parent_block is None:
            return False
        if op._effects():
            return False
        result = op.results[0]
        key = (type(op), frozenset(attributes_of(op).items()), result.type)
        kept = self._known.setdefault(key, op)
        if kept is not op:
            redirect_uses(result, kept.results[0])
            op.erase()
            return True
        moves = op.parent_block is not self._entry or op.previous_op not in self._placed
        if moves:
            place_op(op, self._entry, self._entry.first)
        self._placed.add(op)
        return moves


def is_scope(op: Operation) -> bool:
    """Whether, in the op's regions, outer values may be unusable or names mean other symbols."""
    return (
        "IsolatedFromAbove" in op.TRAITS or "SymbolTable" in op.TRAITS or type(op) is UnregisteredOp
    )
