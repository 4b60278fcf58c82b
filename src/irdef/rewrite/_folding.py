"""Folding one op: by its hook, and by the traits that imply a fold."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from irdef.runtime import Attribute, Operation, Value
from irdef.runtime._summaries import counted

from ._constants import constant_of
from ._errors import RewriteError

if TYPE_CHECKING:
    from collections.abc import Sequence

    from ._rewriter import Rewriter

_FOLDING_TRAITS = frozenset({"Commutative", "Idempotent", "Involution"})


def can_fold(cls: type[Operation]) -> bool:
    if "ConstantLike" in cls.TRAITS:
        return False
    return cls._fold is not Operation._fold or not _FOLDING_TRAITS.isdisjoint(cls.TRAITS)


def fold(op: Operation, rewriter: Rewriter) -> bool:
    """Replace the op by what it folds to, or simplify it in place. False if nothing changed."""
    operands, attributes, traits = op._operands, op._attributes, op.TRAITS
    constants = list(map(constant_of, operands))
    if "Commutative" in traits and constants[:-1].count(None) < len(constants) - 1:
        # Constants go last, so that hooks and patterns need look on one side only.
        order = sorted(range(len(operands)), key=lambda index: constants[index] is not None)
        op._operands = tuple([operands[index] for index in order])
        constants = [constants[index] for index in order]
    folded = op._fold(constants)
    if folded is None and ("Idempotent" in traits or "Involution" in traits):
        folded = _fold_by_trait(op)
    if folded is not None and _replace(op, _checked(op, folded), rewriter):
        return True
    if op._operands == operands and (op._attributes is attributes or op._attributes == attributes):
        return False
    rewriter._released(operands)
    rewriter.modified(op)
    return True


def _fold_by_trait(op: Operation) -> Value[Any] | None:
    operands = op._operands
    if len(op._results) != 1 or not operands or operands[0]._type is not op._results[0]._type:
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


def _checked(op: Operation, folded: object) -> Sequence[Attribute | Value[Any]]:
    items = folded if isinstance(folded, (list, tuple)) else (folded,)
    if len(items) != len(op._results):
        problem = f"{counted(len(items), 'item')} for {counted(len(op._results), 'result')}"
        raise _bad_fold(op, problem)
    for result, item in zip(op._results, items, strict=True):
        if not isinstance(item, (Attribute, Value)):
            raise _bad_fold(op, f"{item!r}, which is neither an attribute nor a value")
        if isinstance(item, Value) and item._type is not result._type:
            raise _bad_fold(op, f"a value of type {item._type} for a result of {result._type}")
    return items


def _replace(op: Operation, items: Sequence[Attribute | Value[Any]], rewriter: Rewriter) -> bool:
    # An op that gives a result of its own, or has none, stays.
    if not items or any(isinstance(item, Value) and item._owner is op for item in items):
        return False
    rewriter._start_at(op)
    values = []
    for result, item in zip(op._results, items, strict=True):
        value = item if isinstance(item, Value) else _materialize(op, item, result, rewriter)
        if value is None:
            rewriter._discard_made()
            return False
        values.append(value)
    rewriter._replace(op, values)
    rewriter._adopt_made(op)
    return True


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
