"""The rules `dropped-attribute` and `missing-upgrade`."""

from __future__ import annotations

from collections.abc import Iterator

from irdef.diagnostics import Code, Diagnostic, Label
from irdef.model.patterns import Producer

from .rule import Target


def dropped_attributes(target: Target) -> Iterator[Diagnostic]:
    for pattern in target.dialect.patterns:
        for each in pattern.dropped:
            yield Diagnostic(
                Code.DROPPED_ATTRIBUTE,
                f"the pattern `{pattern.name}` drops the attribute `{each.name}` of `{each.op}`",
                Label(each.span, f"this matches whatever `{each.name}` is"),
                help=f"pass it on, test it, or write `{each.name} = _` if it makes no difference",
            )


def missing_upgrades(target: Target) -> Iterator[Diagnostic]:
    upgrades = target.dialect.upgrades
    matched = {each.op for each in upgrades}
    matched |= {step.op for each in upgrades for step in each.steps if isinstance(step, Producer)}
    for op in target.dialect.ops:
        if op.is_retired and op.ref not in matched:
            yield Diagnostic(
                Code.MISSING_UPGRADE,
                f"`{op.ref}` is retired and no pattern replaces it, so IR that holds it is refused",
                Label(op.span),
                help="add a pattern on it in the group `upgrade`",
            )
