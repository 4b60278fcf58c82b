"""The rule `missing-docs`."""

from __future__ import annotations

from collections.abc import Iterator

from irdef.diagnostics import Code, Diagnostic, Label
from irdef.parser import tree

from .rule import Target


def missing_docs(target: Target) -> Iterator[Diagnostic]:
    """Only what Python callers see needs a comment, so no template or trait does."""
    for node in (node for spec in target.dialect.specs for node in spec.declarations):
        if not isinstance(node, tree.Definition | tree.Enum) or node.doc.strip():
            continue
        if isinstance(node, tree.Enum) or node.keyword not in ("template", "trait"):
            yield Diagnostic(
                Code.MISSING_DOCS,
                f"`{node.name.text}` has no doc comment",
                Label(node.name.span),
                help="say what it is in a `///` comment above it",
            )
