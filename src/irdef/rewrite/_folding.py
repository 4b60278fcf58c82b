"""Folding one op: by its hook, and by the traits that imply a fold."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from irdef.runtime import Attribute, Block, Operation, Value
from irdef.runtime._summaries import counted

from ._constants import constant_of
from ._errors import RewriteError

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from ._rewriter import Rewriter

_FOLDING_TRAITS = frozenset({"Commutative", "Idempotent", "Involution"})


class Folder:
    def __init__(self, rewriter: Rewriter) -> None:
        self._rewriter = rewriter
        self._variable: set[type[Operation | Block]] = {Block}  # owners that give no constant

    def for_class(self, cls: type[Operation]) -> Callable[[Folder, Operation], bool] | None:
        """The method that folds the ops of a class, unless they never fold."""
        if "ConstantLike" in cls.TRAITS:
            return None
        self._variable.add(cls)
        if cls._fold is Operation._fold and _FOLDING_TRAITS.isdisjoint(cls.TRAITS):
            return None
        return Folder._fold

    def _fold(self, op: Operation) -> bool:
        """Replace the op by what it folds to, or simplify it in place. False if nothing changed."""
        operands, attributes, traits = op._operands, op._attributes, op.TRAITS
        constants: list[Attribute | None] = []
        has_constant = is_unsorted = False
        for value in operands:
            constant = None if type(value._owner) in self._variable else constant_of(value)
            constants.append(constant)
            if constant is not None:
                has_constant = True
            elif has_constant:
                is_unsorted = True
        if is_unsorted and "Commutative" in traits:
            constants = _put_constants_last(op, constants)
        folded = op._fold(constants)
        if folded is None and ("Idempotent" in traits or "Involution" in traits):
            folded = _fold_by_trait(op)
        if folded is not None and _replace(op, folded, self._rewriter):
            return True
        if op._operands is operands and op._attributes is attributes:
            return False
        if op._operands == operands and op._attributes == attributes:
            return False
        self._rewriter._released(operands)
        self._rewriter.modified(op)
        return True


def _put_constants_last(op: Operation, constants: list[Attribute | None]) -> list[Attribute | None]:
    """So hooks and patterns need look on one side only."""
    operands = op._operands
    if len(operands) == 2 and operands[0]._type is operands[1]._type:
        op._operands = operands[::-1]
        return constants[::-1]
    order = sorted(range(len(operands)), key=lambda index: constants[index] is not None)
    op._operands = tuple([operands[index] for index in order])
    return [constants[index] for index in order]


def _fold_by_trait(op: Operation) -> Value[Any] | None:
    operands = op._operands
    if len(op._results) != 1 or not operands or operands[0]._type is not op._results[0]._type:
        return None
    if op._regions or op._effects():  # which would go with the op
        return None
    first = operands[0]
    if len(operands) == 2:
        return first if first is operands[1] and "Idempotent" in op.TRAITS else None
    inner = first._owner
    if not isinstance(inner, type(op)) or inner._attributes != op._attributes:
        return None
    if len(operands) != 1 or len(inner._operands) != 1:
        return None
    value = first if "Idempotent" in op.TRAITS else inner._operands[0]
    return value if value._type is first._type else None


def _replace(op: Operation, folded: object, rewriter: Rewriter) -> bool:
    items = folded if isinstance(folded, (list, tuple)) else (folded,)
    if not _is_replacement(op, items):
        return False
    rewriter._start_at(op)
    values = []
    for result in op._results:
        item = items[result._index]
        value = item if isinstance(item, Value) else _materialize(op, item, result, rewriter)
        if value is None:
            rewriter._discard_made()
            return False
        values.append(value)
    rewriter._replace(op, values)
    if rewriter._made:
        rewriter._adopt_made(op)
    return True


def _is_replacement(op: Operation, items: Sequence[object]) -> bool:
    """An op that gives a result of its own, or has none, stays. Refuses what does not fit."""
    results = op._results
    if len(items) != len(results):
        raise _bad_fold(op, f"{counted(len(items), 'item')} for {counted(len(results), 'result')}")
    stays = not results
    for result in results:
        item = items[result._index]
        if isinstance(item, Value):
            if item._type is not result._type:
                raise _bad_fold(op, f"a value of type {item._type} for a result of {result._type}")
            stays |= item._owner is op
        elif not isinstance(item, Attribute):
            raise _bad_fold(op, f"{item!r}, which is neither an attribute nor a value")
    return not stays


def _materialize(
    op: Operation, attribute: Attribute, result: Value[Any], rewriter: Rewriter
) -> Value[Any] | None:
    dialect = op._context._dialects[op.NAME.partition(".")[0]]
    make = dialect.materialize_constant
    made = None if make is None else make(attribute, result._type)
    if made is None:
        return None
    if not isinstance(made, Operation) or [r._type for r in made._results] != [result._type]:
        rewriter._discard_made()
        raise RewriteError(
            f"`materialize_constant` of '{dialect.name}' must give an op with one result of type "
            f"{result._type} for {attribute}, or None",
            op.location,
        )
    if made._block is None:
        rewriter._point.insert(made)
    return made._results[0]


def _bad_fold(op: Operation, problem: str) -> RewriteError:
    return RewriteError(f"the fold of '{op.name}' gives {problem}", op.location)
