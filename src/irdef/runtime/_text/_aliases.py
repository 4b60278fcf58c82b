"""Finds the types and attributes that print as aliases, and names and orders them as MLIR does."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from .._locations import FileLineColLoc, Location
from .._uniqued import Attribute, Type
from ._naming import Names
from ._printer import Printer
from ._spelling import identifier_text

if TYPE_CHECKING:
    from collections.abc import Mapping

    from .._context import Context


class Alias(NamedTuple):
    item: Type | Attribute
    name: str  # with its sigil
    deferred: bool  # only ops' locations use it, so it is defined at the end of the file


def name_aliases(context: Context, is_used_early: Mapping[Type | Attribute, bool]) -> list[Alias]:
    """The aliases of these items and of their parts, in the order of their definitions."""
    collector = _Collector(context, Names(), {})
    collector.start()
    for item, is_early in is_used_early.items():
        collector.visit(item, deferred=not is_early)
    found = [(item, visit) for item, visit in collector.visits.items() if visit.alias]
    found.sort(key=lambda pair: (pair[1].depth, not isinstance(pair[0], Type), pair[1].alias))
    taken: set[str] = set()
    counts: dict[str, int] = {}
    aliases = []
    for item, visit in found:
        name = visit.alias
        stem = f"{name}_" if name[-1].isdigit() else name
        while name in taken:
            counts[stem] = counts.get(stem, 0) + 1
            name = f"{stem}{counts[stem]}"
        taken.add(name)
        aliases.append(Alias(item, ("!" if isinstance(item, Type) else "#") + name, visit.deferred))
    return aliases


class _Visit:
    """What is known of one type or attribute."""

    __slots__ = ("alias", "children", "deferred", "depth")

    def __init__(self, alias: str | None, deferred: bool) -> None:
        self.alias = identifier_text(alias, "$_-") if alias else ""
        self.deferred = deferred
        self.depth = 1 if alias else 0  # 1 + the levels down to the deepest alias; 0 if none
        self.children: list[_Visit] = []


class _Collector(Printer):
    """A printer that only notes what it is asked to print, so that elided things get no alias."""

    def start(self) -> None:
        self.visits: dict[Type | Attribute, _Visit] = {}
        self._parent: _Visit | None = None
        self._uses_aliases = True
        self._most_elements = 0  # they hold no alias

    def visit(self, item: Type | Attribute, deferred: bool) -> None:
        visit = self.visits.get(item)
        parent = self._parent
        if visit is None:
            visit = self.visits[item] = _Visit(item._alias(), deferred)
            if type(item) is not FileLineColLoc:  # which most are, and has no parts
                self._parent = visit
                self._spell(item)
                self._parent = parent
                if below := max([child.depth for child in visit.children], default=0):
                    visit.depth = below + 1
        elif visit.deferred and not deferred:
            pending = [visit]
            while pending:
                needed_early = pending.pop()
                if needed_early.deferred:
                    needed_early.deferred = False
                    pending += needed_early.children
        if parent is not None:
            parent.children.append(visit)

    def text_of(self, item: Type | Attribute) -> str:
        self.visit(item, self._parent is not None and self._parent.deferred)
        return "_"

    def stripped_text_of(self, item: Type | Attribute) -> str:
        return self.text_of(item)

    def untyped_text_of(self, attribute: Attribute) -> str:
        return self.text_of(attribute)

    def _recursive_body(self, type_: Type) -> None:
        """It uses no alias, since none could be defined before the others."""

    def _inner_location_text(self, location: Location) -> str:
        return self.text_of(location)
