"""How the statements of an `extend` join those that a definition has."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import attrs

from irdef.diagnostics.phrases import one_line
from irdef.parser import tree

from .scope import Scope

Entry = tuple[tree.BodyItem, Scope]

SYNTAX = "syntax"  # a format, or the hook of that name


def subjects(item: tree.BodyItem) -> Iterator[str]:
    """What a statement says that a definition can say only once."""
    match item:
        case tree.Field() | tree.Local():
            yield f"field {item.name.text}"
        case tree.Function():
            yield f"fn {item.name.text}"
        case tree.Format():
            yield SYNTAX
        case tree.Assignment():
            yield f"{item.keyword} {one_line(item.target.span)}"
        case tree.Setting():
            yield item.keyword
        case tree.Listing(keyword="hook"):
            yield from (one_line(each.span) for each in item.items)


def merged(
    old: Sequence[Entry], new: Sequence[Entry], outer: Scope
) -> tuple[list[Entry], list[Entry]]:
    """The statements that hold, and those that were replaced. A field keeps its place and history.

    As everywhere, what a trait brings replaces nothing.
    """
    latest = {
        subject: entry
        for entry in reversed(new)
        if not entry[1].in_trait or entry[1].expanding == outer.expanding
        for subject in subjects(entry[0])
    }
    kept: list[Entry] = []
    replaced: list[Entry] = []
    placed: set[tree.BodyItem] = set()
    for item, scope in old:
        rival = next((latest[each] for each in subjects(item) if each in latest), None)
        if rival is None:
            kept.append((item, scope))
            continue
        replaced.append((item, scope))
        match item, rival[0]:
            case tree.Listing(), _:
                rest = tuple(each for each in item.items if one_line(each.span) not in latest)
                kept.append((attrs.evolve(item, items=rest), scope))
            case tree.Field(), tree.Field() as field if field not in placed:
                placed.add(field)
                scope.refer(field.name.span, item.name.span)
                formerly = tuple(dict.fromkeys(field.formerly + item.formerly))
                whole = attrs.evolve(field, doc=field.doc or item.doc, formerly=formerly)
                kept.append((whole, rival[1]))
            case tree.Function(), tree.Function() as function:
                scope.refer(function.name.span, item.name.span)
    return [*kept, *(entry for entry in new if entry[0] not in placed)], replaced
