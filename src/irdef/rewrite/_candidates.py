"""The patterns that are worth trying on an op, by a glance at its operands."""

from __future__ import annotations

from collections.abc import Sequence

from irdef.runtime import Operation
from irdef.runtime._dialect import SpecPattern
from irdef.runtime._dominance import is_graph

from ._pattern import FromSpec, Pattern

_LONGEST_RING = 4


def with_identities(op: Operation, patterns: tuple[Pattern, ...]) -> tuple[Pattern, ...]:
    """First the patterns that are part of the op's fold, and then the others."""
    dialect = op.context.dialects[op.NAME.partition(".")[0]]
    own = [each for each in dialect._patterns if each.folds and each.root is type(op)]
    others = (each for each in patterns if _source(each) not in own)
    return (*map(FromSpec, sorted(own, key=lambda each: -each.benefit)), *others)


class Candidates:
    """For the ops of one class."""

    def __init__(self, patterns: tuple[Pattern, ...], has_meaning: bool) -> None:
        self._patterns = patterns
        self._is_selective = any(each.needs for each in filter(None, map(_source, patterns)))
        self._has_meaning = has_meaning
        self._by_look: dict[tuple[object, ...], tuple[Pattern, ...]] = {}

    def of(self, op: Operation) -> Sequence[Pattern]:
        found = self._patterns
        if self._is_selective:
            operands = op.operands
            owners = [type(each.owner) for each in operands]
            has_twins = len(set(operands)) < len(operands)
            look = has_twins, *owners
            if look not in self._by_look:
                self._by_look[look] = tuple(x for x in found if _may_match(x, owners, has_twins))
            found = self._by_look[look]
        if found and self._has_meaning and _is_in_graph(op) and _is_near_ring([op]):
            # A longer ring shrinks to a short one. Patterns that make ops would chase that.
            return [each for each in found if not (source := _source(each)) or source.folds]
        return found


def _source(pattern: Pattern) -> SpecPattern | None:
    return pattern.source if isinstance(pattern, FromSpec) else None


def _may_match(pattern: Pattern, owners: Sequence[type], has_twins: bool) -> bool:
    at_hand: set[object] = {base for each in owners for base in each.__mro__}
    if any(issubclass(each, Operation) and "ConstantLike" in each.TRAITS for each in owners):
        at_hand.add("constant")
    if has_twins:
        at_hand.add("twins")
    source = _source(pattern)
    return source is None or at_hand.issuperset(source.needs)


def _is_in_graph(op: Operation) -> bool:
    block = op.parent_block
    return block is not None and is_graph(block.parent)


def _is_near_ring(path: list[Operation]) -> bool:
    owners = (each.owner for each in path[-1].operands)
    return any(
        each in path or (len(path) < _LONGEST_RING and _is_near_ring([*path, each]))
        for each in owners
        if isinstance(each, Operation) and hasattr(each, "_meaning")
    )
