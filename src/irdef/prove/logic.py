"""Conditions, which are Python's booleans where they are known and else Z3's, and the solver."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeAlias

from irdef._extras import import_extra

z3 = import_extra("z3", "prove")

Condition: TypeAlias = Any
Symbolic: TypeAlias = Any  # one of Z3's terms
Model: TypeAlias = Any

_MEGABYTES = 2048


class UntranslatableError(Exception):
    """The solver cannot be told this. The text says what, as the end of a sentence."""


class TooHardError(Exception):
    """The solver has used up its resources, or is sure to."""


class NoValueError(Exception):
    """An expression fails, as `fail(...)` does."""


def not_(condition: Condition) -> Condition:
    return not condition if isinstance(condition, bool) else z3.Not(condition)


def all_of(conditions: Iterable[Condition]) -> Condition:
    return _joined(conditions, False, z3.And)


def any_of(conditions: Iterable[Condition]) -> Condition:
    return _joined(conditions, True, z3.Or)


def _joined(conditions: Iterable[Condition], decisive: bool, join: Any) -> Condition:
    kept = []
    for each in conditions:
        if each is decisive:
            return decisive
        if not isinstance(each, bool):
            kept.append(each)
    return join(*kept) if len(kept) > 1 else kept[0] if kept else not decisive


def either(test: Condition, then: Condition, otherwise: Condition) -> Condition:
    if isinstance(test, bool) or then is otherwise:
        return otherwise if test is False else then
    return z3.If(test, then, otherwise)


def in_order(*terms: Symbolic) -> list[Symbolic]:
    """For a commutative operator, so that both orders give one term."""
    return sorted(terms, key=lambda each: each.hash())


def holds(model: Model, condition: Condition) -> bool:
    return bool(condition is True or z3.is_true(model.eval(z3.And(condition), True)))


class Solver:
    """Its limit counts Z3's steps and not seconds, so that all machines agree."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._context = z3.Context()  # what was asked of others has no bearing on the count
        self._refuted: dict[int, Symbolic] = {}

    def model(self, condition: Condition, share: float = 1) -> Model | None:
        """Values for which it holds, if there are any. It may use a `share` of the limit."""
        if condition is False:
            return None
        formula = z3.BoolVal(True) if condition is True else condition
        formula = z3.simplify(formula.translate(self._context), bv_sort_ac=True)
        if z3.is_false(formula) or formula.get_id() in self._refuted:
            return None
        solver = z3.Solver(ctx=self._context)
        solver.set(rlimit=max(1, int(self._limit * share)), max_memory=_MEGABYTES)
        solver.add(formula)
        answer = solver.check()
        if answer == z3.sat:
            return solver.model().translate(z3.main_ctx())
        if answer == z3.unknown:
            if solver.reason_unknown() == "interrupted from keyboard":
                raise KeyboardInterrupt
            raise TooHardError
        self._refuted[formula.get_id()] = formula
        return None
