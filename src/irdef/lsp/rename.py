"""Renaming, which is tried out first and refused unless every name keeps its meaning."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from irdef.diagnostics import Edit, Severity, Span
from irdef.resolver import spec_path

from .navigation import Names
from .project import Project, is_part_of_irdef

_NAME = re.compile(r"[A-Za-z0-9_$]+(\.[A-Za-z0-9_$]+)*")

_Place = tuple[Path, int]


class Refusal(Exception):
    """Says why a name stays as it is."""


def renamable(names: Names, name: Span) -> list[Span]:
    spans = names.occurrences(name)
    for span in spans:
        module = names.modules[span.source]
        if is_part_of_irdef(span.source.path):
            raise Refusal(f"`{name.text}` is part of irdef, in {span.source.path.name}")
        if module.header and span == module.header.name.span:
            raise Refusal("a dialect is named after its file: rename both, and its imports")
    if unread := _in_replaced(names, spans):
        raise Refusal(f"`{name.text}` is in a declaration that is replaced, at {_where(unread)}")
    if error := _first_error(names, spans):
        raise Refusal(f"an error may hide a use of `{name.text}`, so mend it first: {error}")
    return [*spans, *(each for span in spans for each in _in_quotes(names, span))]


def _in_replaced(names: Names, spans: Sequence[Span]) -> Span | None:
    """A declaration that an extension replaces is not resolved, so its uses are unknown."""
    tops = {each.name.span for module in names.resolver.modules for each in module.headings}
    for module in names.resolver.modules if tops.intersection(spans) else ():
        for node in module.spec.declarations:
            if node.span in module.replaced:
                for word in set(node.span.words(spans[0].text)).difference(spans):
                    return word
    return None


def _where(span: Span) -> str:
    return f"{span.source.path.name}:{span.source.position(span.start)[0]}"


def _in_quotes(names: Names, name: Span) -> Iterator[Span]:
    """Where a declared op or trait is named by a string, which the resolver does not follow."""
    declared, header = names.declared.get(name), names.modules[name.source].header
    if declared and header and declared.noun in ("op", "trait"):
        pattern = re.escape(f'"{header.name.text}.') + f'({re.escape(name.text)})"'
        for source in names.modules:
            if not is_part_of_irdef(source.path):
                yield from (Span(source, *at.span(1)) for at in re.finditer(pattern, source.text))


def rename(project: Project, names: Names, name: Span, new: str) -> list[Edit]:
    spans = renamable(names, name)
    if not _NAME.fullmatch(new):
        raise Refusal(f"`{new}` is not a name: use ASCII letters, digits and `_`")
    starts: dict[Path, list[int]] = {}
    for span in sorted(spans, key=_place):
        starts.setdefault(_place(span)[0], []).append(span.start)
    changed = {
        path: _replaced(project.text(path), at, name.text, new) for path, at in starts.items()
    }
    after = Names(project, list(names.resolved), changed)
    if error := _first_error(after, spans):
        raise Refusal(f"`{new}` would cause an error: {error}")

    def moved(span: Span) -> _Place:
        path, start = _place(span)
        return path, start + bisect_left(starts.get(path, ()), start) * (len(new) - len(name.text))

    if _links(names, moved) != _links(after, _place):
        raise Refusal(f"`{new}` already means something else where `{name.text}` is used")
    if _extended(names, moved) != _extended(after, _place):
        raise Refusal(f"an `extend` matches only one of `{name.text}` and `{new}`")
    return [Edit(span, new) for span in spans]


def _place(span: Span) -> _Place:
    return span.source.path.resolve(), span.start


def _replaced(text: str, starts: Sequence[int], old: str, new: str) -> str:
    kept = zip([0, *(start + len(old) for start in starts)], [*starts, len(text)], strict=True)
    return new.join(text[start:end] for start, end in kept)


def _links(names: Names, place: Callable[[Span], _Place]) -> set[tuple[_Place, _Place]]:
    targets = names.index.targets
    return {(place(use), place(target)) for use in targets for target in targets[use]}


def _extended(names: Names, place: Callable[[Span], _Place]) -> set[tuple[_Place, _Place]]:
    every = (each for module in names.resolver.modules for each in module.extends.items())
    return {(place(name), place(node.span)) for name, nodes in every for node in nodes}


def _first_error(names: Names, spans: Sequence[Span]) -> str | None:
    """In the specs that hold these names, or import one that does."""
    holders = {spec_path(_place(span)[0]) for span in spans}
    for path, resolved in names.resolved.items():
        imported = (each.spec.source.path.resolve() for each in resolved.module.imports.values())
        for finding in (
            () if holders.isdisjoint([spec_path(path), *imported]) else resolved.diagnostics
        ):
            if finding.severity is Severity.ERROR:
                return f"{_where(finding.primary.span)}: {finding.message}"
    return None
