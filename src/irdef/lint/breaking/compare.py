"""Runs both kinds of check, and words their findings."""

from __future__ import annotations

from collections.abc import Iterator

from irdef.diagnostics import Code, Diagnostic, Label, Severity, in_order
from irdef.model.recursion import room_to_recurse

from ..rule import Target
from .callers import broken_callers
from .change import Change, paired
from .stored import broken_ir

_VICTIMS = {Code.BREAKS_IR: "stored IR", Code.BREAKS_PYTHON: "Python callers"}


def breaking_changes(old: Target, new: Target) -> list[Diagnostic]:
    """In a spec and in those that it imports. A change that breaks both gives two findings."""
    if old.dialect.name != new.dialect.name:
        what = f"the dialect `{old.dialect.name}` is now `{new.dialect.name}`"
        return [
            _finding(code, Change(what, old.dialect.span, new.dialect.span)) for code in _VICTIMS
        ]
    findings = list(_lost_imports(old, new))
    versions = old.with_imports(), new.with_imports()
    with room_to_recurse():
        for before, after in paired(*versions, key=lambda each: each.dialect.name):
            if after:
                findings += (_finding(Code.BREAKS_IR, c) for c in broken_ir(before, after))
                findings += (_finding(Code.BREAKS_PYTHON, c) for c in broken_callers(before, after))
    return in_order(findings)


def _lost_imports(old: Target, new: Target) -> Iterator[Diagnostic]:
    """A context loads a dialect's imports with it, and callers may rely on that."""
    kept = {each.name for each in new.dialect.with_imports()}
    for dialect in old.dialect.with_imports():
        if dialect.name not in kept:
            what = f"loading `{new.dialect.name}` no longer loads `{dialect.name}`"
            yield _finding(
                Code.BREAKS_PYTHON, Change(what, old.dialect.span, new.dialect.span, False)
            )


def _finding(code: Code, change: Change) -> Diagnostic:
    before = Label(change.old, "in the old version")
    return Diagnostic(
        code,
        f"this {'breaks' if change.is_certain else 'may break'} {_VICTIMS[code]}: {change.what}",
        Label(change.new) if change.new else before,
        (before,) if change.new else (),
        severity=Severity.ERROR if change.is_certain else Severity.WARNING,
    )
