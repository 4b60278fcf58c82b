"""The patterns that are worth trying on an op, by a glance at its operands."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from irdef.dialects.builtin import FloatAttr, IntegerAttr
from irdef.runtime import Block, Operation
from irdef.runtime._constants import constant_of
from irdef.runtime._dialect import SpecPattern

from ._pattern import FromSpec, Pattern, PatternIndex
from ._replacing import is_in_graph

# The needs that a constant may meet. An `i1` that holds 1 is also -1.
_ANY_NUMBER = ("constant", -1, 0, 1)
_NUMBERS: dict[float, tuple[object, ...]] = {
    -1: ("constant", -1), 0: ("constant", 0), 1: ("constant", -1, 1),
}  # fmt: skip


class Patterns(PatternIndex[Pattern]):
    def __init__(self, patterns: Iterable[Pattern]) -> None:
        super().__init__(patterns, Pattern)
        self._candidates: dict[tuple[str, bool], Candidates | None] = {}

    def candidates(self, op: Operation, folds: bool) -> Candidates | None:
        """For the ops of this name. If they fold, the patterns that belong to that come first."""
        key = op.name, folds
        if key not in self._candidates:
            found, has_meaning = self.matching(op), hasattr(op, "_meaning")
            if folds and has_meaning:
                own = op.context.dialects[op.NAME.partition(".")[0]]._folds.get(type(op), ())
                others = (each for each in found if _source(each) not in own)
                found = (*map(FromSpec, sorted(own, key=lambda each: -each.benefit)), *others)
            self._candidates[key] = Candidates(found, has_meaning) if found else None
        return self._candidates[key]


class Candidates:
    def __init__(self, patterns: tuple[Pattern, ...], has_meaning: bool) -> None:
        self._patterns = patterns
        self._needs = [source.needs if source else () for source in map(_source, patterns)]
        self._is_selective = any(self._needs)
        self._has_meaning = has_meaning
        self._by_look: dict[tuple[object, ...], tuple[Pattern, ...]] = {}

    def of(self, op: Operation, rings: Rings) -> Sequence[Pattern]:
        found = self._fitting(op) if self._is_selective else self._patterns
        if found and self._has_meaning and is_in_graph(op) and rings.feed(op):
            # A pattern that makes ops could go round the ring for ever.
            return [each for each in found if not (source := _source(each)) or source.folds]
        return found

    def _fitting(self, op: Operation) -> tuple[Pattern, ...]:
        operands = op.operands
        at_hand: list[object] = ["twins"] if len(set(operands)) < len(operands) else []
        for value in operands:
            owner = value.owner
            at_hand.append(type(owner))
            if not isinstance(owner, Block) and "ConstantLike" in owner.TRAITS:
                constant = constant_of(value)
                if type(constant) is IntegerAttr or type(constant) is FloatAttr:
                    at_hand += _NUMBERS.get(constant.value, _ANY_NUMBER[:1])
                else:
                    at_hand += _ANY_NUMBER
        found = self._by_look.get(look := tuple(at_hand))
        if found is None:
            met, pairs = set(look), zip(self._patterns, self._needs, strict=True)
            found = self._by_look[look] = tuple(x for x, needs in pairs if met.issuperset(needs))
        return found


def _source(pattern: Pattern) -> SpecPattern | None:
    return pattern.source if isinstance(pattern, FromSpec) else None


class Rings:
    """In a graph region, ops with meanings may be computed from one another in a circle."""

    def __init__(self) -> None:
        self._is_fed: dict[Operation, bool] = {}  # True too while the search is above the op

    def feed(self, op: Operation) -> bool:
        is_fed, pending = self._is_fed, [(op, False)]
        while pending:
            each, is_searched = pending.pop()
            owners = (value.owner for value in each.operands)
            above = [x for x in owners if isinstance(x, Operation) and hasattr(x, "_meaning")]
            if is_searched:
                is_fed[each] = any(map(is_fed.get, above))
            elif each not in is_fed:
                is_fed[each] = True
                pending += [(each, True), *((x, False) for x in above)]
        return is_fed[op]
