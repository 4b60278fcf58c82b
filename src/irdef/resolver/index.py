"""What each name refers to, noted where it is resolved. Only editors ask for this."""

from __future__ import annotations

from collections.abc import Hashable, Iterable

import attrs

from irdef.diagnostics import Span
from irdef.model.definitions import Field


@attrs.define
class Index:
    # From each use to the names that declare it. A template's text is read once for each op
    # that uses it, so there may be several.
    targets: dict[Span, dict[Span, None]] = attrs.Factory(dict)
    # For each name that was not found: those that would have been, and what they are.
    choices: dict[Span, dict[str, str]] = attrs.Factory(dict)
    _declared: dict[Hashable, Span] = attrs.Factory(dict)

    def declare(self, thing: Hashable, name: Span) -> None:
        """The model has a trait's members where the trait is used; this is their own name."""
        self._declared[_key(thing)] = name

    def name_of(self, thing: Hashable) -> Span | None:
        return thing if isinstance(thing, Span) else self._declared.get(_key(thing))

    def refer(self, use: Span, thing: Hashable) -> None:
        """`thing` is a name's span, or was declared. In `use`, a sigil or a path may precede it."""
        name = self.name_of(thing)
        if name and use.text.endswith(name.text):
            tail = Span(use.source, use.end - len(name.text), use.end)
            self.targets.setdefault(tail, {})[name] = None

    def offer(self, use: Span, noun: str, names: Iterable[str]) -> None:
        known = self.choices.setdefault(use, {})
        for name in names:
            known.setdefault(name, noun)


def _key(thing: Hashable) -> Hashable:
    """A field is copied while it is finished, and stays the same field."""
    return (thing.span, thing.name) if isinstance(thing, Field) else thing
