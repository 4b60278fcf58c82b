"""Replaces retired ops as IR is loaded, by the patterns of the group `upgrade`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from irdef.runtime import Dialect, InsertionPoint, IRError, Operation, OpResult
from irdef.runtime._dialect import SpecPattern
from irdef.runtime._inspection import is_erased, is_unused
from irdef.runtime._making import inherit_location
from irdef.runtime._support.errors import UNDEFINED

from . import _numbers
from ._effects import Effects
from ._errors import RewriteError
from ._pattern import keep_discardable

_MOST_STEPS = 100

_Patterns = dict[type[Operation], list[SpecPattern]]


def upgrade(module: Operation, dialects: Iterable[Dialect]) -> None:
    """Unlike a pass, it folds nothing, and erases only what an upgrade has left unused."""
    by_root: _Patterns = {}
    patterns = [each for dialect in dialects for each in dialect._patterns]
    for each in sorted(patterns, key=lambda each: -each.benefit):
        if "upgrade" in each.groups:
            by_root.setdefault(each.root, []).append(each)
    if _replace_all(module, by_root):
        module.verify()
    for op in module.walk():
        if "Retired" in op.TRAITS:
            tried = ", ".join(f"'{each.name}'" for each in by_root.get(type(op), ()))
            reason = f"does not match {tried}" if tried else "no pattern is on it"
            advice = "add a pattern in the group `upgrade` that replaces this op"
            raise RewriteError(f"'{op.name}' is retired, and {reason}; {advice}", op.location)


def _replace_all(module: Operation, by_root: _Patterns) -> bool:
    """Users go first, so that a pattern on several ops finds them as they were written."""
    pending = {op: None for op in module.walk() if type(op) in by_root}
    steps: dict[Operation, int] = {}  # that led to each new op
    has_changed = False
    while pending:
        op, _ = pending.popitem()
        if is_erased(op) or op.parent_block is None:
            continue
        users, producers = [user for each in op.results for user in each.users], _producers(op)
        for pattern in by_root.get(type(op), ()):
            if (made := _replace(op, pattern)) is None:
                continue
            if (step := steps.get(op, 0) + 1) > _MOST_STEPS:
                message = f"upgrading '{op.name}' does not end within {_MOST_STEPS} steps"
                raise RewriteError(
                    f"{message}; '{pattern.name}' leads back to what it matches", op.location
                )
            steps |= dict.fromkeys(made, step)
            pending |= dict.fromkeys([*made, *users])
            _erase_unused(producers)
            has_changed = True
            break
    return has_changed


def _producers(op: Operation) -> list[Operation]:
    return [each.owner for each in op.operands if isinstance(each, OpResult)]


def _erase_unused(ops: list[Operation]) -> None:
    while ops:
        op = ops.pop()
        if not is_erased(op) and is_unused(op) and Effects().is_removable(op):
            ops += _producers(op)
            op.erase()


def _replace(op: Operation, pattern: SpecPattern) -> Sequence[Operation] | None:
    """The new ops, or None if the pattern does not apply."""
    previous = op.previous_op
    made: list[Operation] = []
    try:
        with InsertionPoint.before(op):
            values = pattern.replacement_for(op, _numbers)
    except UNDEFINED as cause:
        reason = cause.message if isinstance(cause, IRError) else cause
        message = f"the upgrade '{pattern.name}' fails on '{op.name}': {reason}"
        raise RewriteError(message, op.location) from cause
    new = op.previous_op
    while new is not None and new is not previous:
        made.append(new)
        new = new.previous_op
    fits = values is not None and [v.type for v in values] == [v.type for v in op.results]
    if values is None or not fits or any(value.owner is op for value in values):
        for each in made:
            each.erase()
        return None
    if made:
        keep_discardable(op, values)
    for each in made:
        inherit_location(each, op)
    for result, value in zip(op.results, values, strict=True):
        result.replace_all_uses_with(value)
    op.erase()
    return made[::-1]
