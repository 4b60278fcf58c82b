"""The rule `unused-definition`."""

from __future__ import annotations

from collections.abc import Iterator

from irdef.diagnostics import Code, Diagnostic, Label
from irdef.resolver.symbols import Sort

from .rule import Target

# The others are there for IR and for Python callers, whether or not the spec names them again.
_HELPERS = (
    Sort.CONSTRAINT, Sort.TEMPLATE, Sort.TRAIT, Sort.ENUM, Sort.FUNCTION, Sort.TABLE,
    Sort.DIRECTIVE, Sort.PROFILE, Sort.FOREIGN,
)  # fmt: skip


def unused_definitions(target: Target) -> Iterator[Diagnostic]:
    for sort in _HELPERS:
        for symbol in target.module.declared(sort):
            if not (symbol.is_used or (sort is Sort.FUNCTION and symbol.declaration.is_hook)):
                yield Diagnostic(
                    Code.UNUSED_DEFINITION,
                    f"the {sort.value} `{symbol.name.text}` is never used",
                    Label(symbol.name.span),
                    help="remove it, or lint this spec together with those that use it",
                )
