"""The rule `unused-definition`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from irdef.diagnostics import Code, Diagnostic, Label

from .rule import Target

# The others are there for IR and for Python callers, whether or not the spec names them again.
_HELPERS = (
    "constraint", "template", "trait", "enum", "function", "table", "directive", "profile",
    "hook class", "fragment",
)  # fmt: skip


def unused_definitions(target: Target) -> Iterator[Diagnostic]:
    hooks = {function.span for function in target.dialect.functions if function.is_hook}
    # The spec itself still needs what only a replaced statement names.
    replaced = {word for span in target.dialect.replaced for word in re.findall(r"\w+", span.text)}
    for each in target.dialect.names:
        is_needed = each.name in replaced and each.span.source is target.dialect.spec.source
        is_needed |= each.span in target.used or each.span in hooks
        if each.noun in _HELPERS and not is_needed:
            yield Diagnostic(
                Code.UNUSED_DEFINITION,
                f"the {each.noun} `{each.name}` is never used",
                Label(each.span),
                help="remove it, or lint this spec together with those that use it",
            )
