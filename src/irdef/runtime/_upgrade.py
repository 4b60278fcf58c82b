"""Replaces retired ops as IR is loaded, by the patterns of the group `upgrade`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ._dialect import Dialect, SpecPattern
from ._errors import IRError
from ._insertion import InsertionPoint
from ._making import inherit_location
from ._operation import Operation

_MOST_STEPS = 100


def upgrade(module: Operation, dialects: Iterable[Dialect]) -> None:
    """Unlike a pass, it folds nothing and leaves dead code."""
    by_root: dict[type[Operation], list[SpecPattern]] = {}
    patterns = [each for dialect in dialects for each in dialect._patterns]
    for each in sorted(patterns, key=lambda each: -each.benefit):
        if "upgrade" in each.groups:
            by_root.setdefault(each.root, []).append(each)
    pending = [(op, 0) for op in module.walk() if type(op) in by_root][::-1]
    has_changed = False
    while pending:
        op, steps = pending.pop()
        if op._erased or op._block is None:
            continue
        if steps > _MOST_STEPS:
            message = f"upgrading '{op.name}' does not end within {_MOST_STEPS} steps"
            raise IRError(f"{message}; the patterns in `upgrade` undo each other", op.location)
        for pattern in by_root.get(type(op), ()):
            if (made := _replace(op, pattern)) is not None:
                pending += [(each, steps + 1) for each in reversed(made)]
                has_changed = True
                break
    if has_changed:
        module.verify()


def _replace(op: Operation, pattern: SpecPattern) -> Sequence[Operation] | None:
    """The new ops, or None if the pattern does not apply."""
    previous = op._previous
    made: list[Operation] = []
    with InsertionPoint.before(op):
        values = pattern.replacement_for(op)
    new = op._previous
    while new is not None and new is not previous:
        made.append(new)
        new = new._previous
    fits = values is not None and [v.type for v in values] == [v.type for v in op._results]
    if values is None or not fits or any(value.owner is op for value in values):
        for each in made:
            each.erase()
        return None
    for each in made:
        inherit_location(each, op)
    for result, value in zip(op._results, values, strict=True):
        result.replace_all_uses_with(value)
    op.erase()
    return made[::-1]
