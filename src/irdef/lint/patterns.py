"""The rule `dropped-attribute`."""

from __future__ import annotations

from collections.abc import Iterator

from irdef.diagnostics import Code, Diagnostic, Label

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
