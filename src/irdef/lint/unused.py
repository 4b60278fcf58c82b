"""The rule `unused-definition`."""

from __future__ import annotations

from collections.abc import Iterator

from irdef.diagnostics import Code, Diagnostic, Label

from .rule import Target

# The others are there for IR and for Python callers, whether or not the spec names them again.
_HELPERS = (
    "constraint", "template", "trait", "enum", "function", "table", "directive", "profile",
    "hook class",
)  # fmt: skip


def unused_definitions(target: Target) -> Iterator[Diagnostic]:
    hooks = {function.span for function in target.dialect.functions if function.is_hook}
    for each in target.dialect.names:
        if each.noun in _HELPERS and each.span not in target.used and each.span not in hooks:
            yield Diagnostic(
                Code.UNUSED_DEFINITION,
                f"the {each.noun} `{each.name}` is never used",
                Label(each.span),
                help="remove it, or lint this spec together with those that use it",
            )
