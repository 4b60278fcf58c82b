"""Folding one op: by its hook, by its meaning, and by the traits that imply a fold."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from irdef.runtime import Attribute, Block, Operation, Value
from irdef.runtime._changes import set_operands
from irdef.runtime._constants import constant_of
from irdef.runtime._inspection import attributes_of
from irdef.runtime._summaries import counted

from ._constants import materialized, materialized_anyhow
from ._errors import RewriteError

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from ._editor import Editor

    _Fold = Callable[[Operation, Sequence[Attribute | None]], Sequence[Attribute] | None]

_FOLDING_TRAITS = frozenset({"Commutative", "Idempotent", "Involution"})


class Folder:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._variable: set[type[Operation | Block]] = {Block}  # owners that give no constant
        self._by_meaning: dict[type[Operation], _Fold] = {}

    def can_fold(self, cls: type[Operation]) -> bool:
        if "ConstantLike" in cls.TRAITS:
            return False
        self._variable.add(cls)
        if hasattr(cls, "_meaning"):
            from irdef._meaning.folding import fold  # which only passes that fold pay for

            self._by_meaning[cls] = fold
            return True
        return cls._fold is not Operation._fold or not _FOLDING_TRAITS.isdisjoint(cls.TRAITS)

    def fold(self, op: Operation) -> bool:
        """Replace the op by what it folds to, or simplify it in place. False if nothing changed."""
        operands, attributes, traits = op.operands, attributes_of(op), op.TRAITS
        constants: list[Attribute | None] = []
        has_constant = is_unsorted = False
        for value in operands:
            constant = None if type(value.owner) in self._variable else constant_of(value)
            constants.append(constant)
            if constant is not None:
                has_constant = True
            elif has_constant:
                is_unsorted = True
        if is_unsorted and "Commutative" in traits and "KeepsOperandOrder" not in traits:
            constants = _put_constants_last(op, constants)
        folded = op._fold(constants)
        is_known = has_constant and None not in constants if operands else True
        if is_known and folded is None and type(op) in self._by_meaning and not op._effects():
            folded = self._by_meaning[type(op)](op, constants)
        if folded is None and ("Idempotent" in traits or "Involution" in traits):
            folded = _fold_by_trait(op)
        if folded is not None and _replace(op, folded, self._editor):
            return True
        if op.operands == operands and attributes_of(op) == attributes:
            return False
        self._editor.released(operands)
        self._editor.modified(op)
        return True


def _put_constants_last(op: Operation, constants: list[Attribute | None]) -> list[Attribute | None]:
    """So hooks and patterns need look on one side only."""
    order = sorted(range(len(constants)), key=lambda index: constants[index] is not None)
    set_operands(op, tuple([op.operands[index] for index in order]))
    return [constants[index] for index in order]


def _fold_by_trait(op: Operation) -> Value[Any] | None:
    operands = op.operands
    if len(op.results) != 1 or not operands or operands[0].type is not op.results[0].type:
        return None
    if op.regions or op._effects():  # which would go with the op
        return None
    first = operands[0]
    if len(operands) == 2:
        return first if first is operands[1] and "Idempotent" in op.TRAITS else None
    inner = first.owner
    if not isinstance(inner, type(op)) or attributes_of(inner) != attributes_of(op):
        return None
    if len(operands) != 1 or len(inner.operands) != 1:
        return None
    value = first if "Idempotent" in op.TRAITS else inner.operands[0]
    return value if value.type is first.type else None


def _replace(op: Operation, folded: object, editor: Editor) -> bool:
    items = folded if isinstance(folded, (list, tuple)) else (folded,)
    if not _is_replacement(op, items):
        return False
    editor.start_at(op)
    values = []
    for result in op.results:
        item = items[result.index]
        value = item if isinstance(item, Value) else _materialize(op, item, result, editor)
        if value is None:
            editor.discard_made()
            return False
        values.append(value)
    editor.replace(op, values)
    if editor.made:
        editor.adopt_made(op)
    return True


def _is_replacement(op: Operation, items: Sequence[object]) -> bool:
    """An op that gives a result of its own, or has none, stays. Refuses what does not fit."""
    results = op.results
    if len(items) != len(results):
        raise _bad_fold(op, f"{counted(len(items), 'item')} for {counted(len(results), 'result')}")
    stays = not results
    for result in results:
        item = items[result.index]
        if isinstance(item, Value):
            if item.type is not result.type:
                raise _bad_fold(op, f"a value of type {item.type} for a result of {result.type}")
            stays |= item.owner is op
        elif not isinstance(item, Attribute):
            raise _bad_fold(op, f"{item!r}, which is neither an attribute nor a value")
    return not stays


def _materialize(
    op: Operation, attribute: Attribute, result: Value[Any], editor: Editor
) -> Value[Any] | None:
    dialect = op.context.dialects[op.NAME.partition(".")[0]]
    try:
        make = materialized_anyhow if hasattr(op, "_meaning") else materialized
        made = make(dialect, attribute, result.type)
    except RewriteError as error:
        editor.discard_made()
        error.location = error.location or op.location
        raise
    return None if made is None else made.results[0]


def _bad_fold(op: Operation, problem: str) -> RewriteError:
    return RewriteError(f"the fold of '{op.name}' gives {problem}", op.location)
