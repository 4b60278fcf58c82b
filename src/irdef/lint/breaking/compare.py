"""Runs both kinds of check, and words their findings."""

from __future__ import annotations

from irdef.diagnostics import Code, Diagnostic, Label, Severity, Span, in_order
from irdef.model.recursion import room_to_recurse

from ..rule import Target
from .callers import broken_callers
from .change import Change
from .stored import broken_ir

_VICTIMS = {Code.BREAKS_IR: "stored IR", Code.BREAKS_PYTHON: "Python callers"}


def breaking_changes(old: Target, new: Target) -> list[Diagnostic]:
    """A change that breaks both gives two findings."""
    if old.dialect.name != new.dialect.name:
        what = f"the dialect `{old.dialect.name}` is now `{new.dialect.name}`"
        return [_finding(code, Change(what, _name(old), _name(new))) for code in _VICTIMS]
    with room_to_recurse():
        findings = [_finding(Code.BREAKS_IR, each) for each in broken_ir(old, new)]
        findings += (_finding(Code.BREAKS_PYTHON, each) for each in broken_callers(old, new))
    return in_order(findings)


def _name(target: Target) -> Span:
    assert target.module.header is not None
    return target.module.header.name.span


def _finding(code: Code, change: Change) -> Diagnostic:
    before = Label(change.old, "in the old version")
    return Diagnostic(
        code,
        f"this {'breaks' if change.is_certain else 'may break'} {_VICTIMS[code]}: {change.what}",
        Label(change.new) if change.new else before,
        (before,) if change.new else (),
        severity=Severity.ERROR if change.is_certain else Severity.WARNING,
    )
