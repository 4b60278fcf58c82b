"""What an export could not say."""

from __future__ import annotations

import attrs

from irdef.diagnostics import Code, Diagnostic, Label, Severity, Source, Span, in_order
from irdef.model.definitions import Concrete, Dialect, Item, Op, Rule


@attrs.frozen
class Export:
    text: str
    warnings: tuple[Diagnostic, ...]


class InexpressibleError(Exception):
    """The target has no way to say something. The message names that thing."""


class Losses:
    def __init__(self) -> None:
        self._found: dict[tuple[Span, str], Diagnostic] = {}

    def add(self, span: Span, message: str, advice: str | None = None) -> None:
        self._found[span, message] = Diagnostic(
            Code.LOST_IN_EXPORT, message, Label(span), help=advice, severity=Severity.WARNING
        )

    def add_validation(self, rule: Rule) -> None:
        self.add(rule.span, f"`validate {rule.description}` is left out: ODS has no profiles")

    def add_python_parts(
        self, owner: Concrete, kept_hooks: frozenset[str] = frozenset(), has_methods: bool = False
    ) -> None:
        """What neither target has a place for."""
        name = owner.ref.name
        for function in owner.builders if has_methods else (*owner.methods, *owner.builders):
            self.add(function.span, f"the function `{function.name}` of `{name}` is left out")
        for hook in sorted(owner.hooks - kept_hooks):
            self.add(owner.span, f"the `{hook}` hook of `{name}` is left out")
        if isinstance(owner, Item) and owner.is_provisional:
            self.add(owner.span, f"`{name}` is no longer `Provisional`", "finish it in C++")
        if isinstance(owner, Op):
            if owner.meaning or owner.run_hook:
                self.add(owner.span, f"the meaning of `{name}` is left out")
            for field in (*owner.default_types, *owner.default_lists):
                self.add(field.span, f"the default type of `{field.name}` in `{name}` is left out")
            for field in owner.default_attributes:
                self.add(field.span, f"the computed default of `{field.name}` is left out")
            if owner.meaning:
                self.add(owner.span, f"the meaning of `{name}` is left out")
            if any(each.values for each in owner.effects or ()):
                self.add(owner.span, f"the computed effects of `{name}` are left out")
            for field, implied in owner.implied_regions.items():
                message = f"the implied region `{field.name}` of `{name}` is left out"
                self.add(implied.span, message, "build it in C++")

    def add_dialect_parts(self, dialect: Dialect) -> None:
        start = Span(Source(dialect.path, ""), 0, 0)
        for hook in sorted(dialect.hooks):
            self.add(start, f"the `{hook}` hook of `{dialect.name}` is left out", "write it in C++")
        if dialect.is_provisional or dialect.allows_unknown_ops:
            message = f"`{dialect.name}` no longer admits what its spec does not declare"
            self.add(dialect.span, message)
        for pattern in dialect.patterns:
            self.add(pattern.span, f"the pattern `{pattern.name}` is left out")
        for each in dialect.implementations:
            self.add(each.span, f"`{each.interface.name}` for `{each.target}` is left out")
        self._add_history(dialect)

    def _add_history(self, dialect: Dialect) -> None:
        advice = "convert stored IR with `irdef opt` first"
        if dialect.version:
            self.add(dialect.span, f"the version of `{dialect.name}` is left out")
        names = [(x.span, x.name, x.formerly) for enum in dialect.enums for x in enum.cases]
        for owner in (*dialect.types, *dialect.attributes, *dialect.ops):
            names.append((owner.span, owner.ref.name, owner.formerly))
            names += ((each.span, each.name, each.formerly) for each in owner.fields)
        for span, name, former in names:
            for old in former:
                self.add(span, f"`{old}`, a former name of `{name}`, is left out", advice)
        for op in (each for each in dialect.ops if each.is_retired):
            self.add(op.span, f"`{op.ref}` is no longer retired, so it is not replaced", advice)

    def export(self, text: str) -> Export:
        return Export(text, tuple(in_order(self._found.values())))
