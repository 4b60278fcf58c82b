"""Runs both kinds of check, and words their findings."""

from __future__ import annotations

from collections.abc import Iterator

from irdef.diagnostics import Code, Diagnostic, Label, Severity, in_order
from irdef.model import Dialect
from irdef.model.recursion import room_to_recurse

from .callers import broken_callers
from .change import Change, paired
from .hooks import changed_hooks
from .members import added_fields, broken_members, classes_of, old_names
from .reliance import Reliance
from .stored import broken_ir
from .versions import Comparison

_VICTIMS = {Code.BREAKS_IR: "stored IR", Code.BREAKS_PYTHON: "Python callers"}


def breaking_changes(old: Dialect, new: Dialect) -> list[Diagnostic]:
    """In a spec and in those that it imports. A change that breaks both gives two findings.

    `old` must have been resolved with the `renamed_classes` of `new`.
    """
    if old.name != new.name:
        what = f"the dialect `{old.name}` is now `{new.name}`"
        return [_finding(code, Change(what, old.span, new.span)) for code in _VICTIMS]
    with room_to_recurse():
        return in_order([*_lost_imports(old, new), *_changes(old, new)])


def _changes(old: Dialect, new: Dialect) -> Iterator[Diagnostic]:
    classes = classes_of(old, new), classes_of(new, old)
    whole = Comparison(old, new, old_names(*classes), added_fields(*classes), Reliance())
    stored: list[Change] = []
    for before, after in paired(old.with_imports(), new.with_imports(), lambda each: each.name):
        if after is None or (before is not old and before.is_bundled and after.is_bundled):
            continue
        spans, path = (before.span, after.span), after.path
        if before is not old and before.path.samefile(path):
            what = f"irdef cannot tell what has changed in `{path.name}`, which has no old copy"
            hint = f"put `{path.name}` as it was beside `{old.path}`"
            yield Diagnostic(Code.BREAKS_IR, what, Label(spans[1]), help=hint)
        stored += broken_ir(before, after, whole)
        stored += (Change(c, *spans, False) for c in changed_hooks(before, after))
        yield from (_finding(Code.BREAKS_PYTHON, c) for c in broken_callers(before, after))
    stored += broken_members(*classes, whole)  # last, since it knows what the rest relied on
    yield from (_finding(Code.BREAKS_IR, change) for change in dict.fromkeys(stored))


def _lost_imports(old: Dialect, new: Dialect) -> Iterator[Diagnostic]:
    """A context loads a dialect's imports with it, and callers may rely on that."""
    kept = {each.name for each in new.with_imports()}
    for dialect in old.with_imports():
        if dialect.name not in kept:
            what = f"loading `{new.name}` no longer loads `{dialect.name}`"
            yield _finding(Code.BREAKS_PYTHON, Change(what, old.span, new.span, False))


def _finding(code: Code, change: Change) -> Diagnostic:
    before = Label(change.old, "in the old version")
    return Diagnostic(
        code,
        f"this {'breaks' if change.is_certain else 'may break'} {_VICTIMS[code]}: {change.what}",
        Label(change.new) if change.new else before,
        (before,) if change.new else (),
        help=change.advice.help if change.advice else None,
        fix=change.advice.fix if change.advice else None,
        severity=Severity.ERROR
        if change.is_certain and not change.is_declared
        else Severity.WARNING,
    )
