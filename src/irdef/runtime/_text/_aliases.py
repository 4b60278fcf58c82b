"""Finds the types and attributes that print as aliases, and names and orders them as MLIR does."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from .._locations import Location
from .._operation import Operation
from .._uniqued import Attribute, Type
from ._naming import Names
from ._printer import Printer, with_cache
from ._spelling import identifier_text, to_bytes

if TYPE_CHECKING:
    from .._values import Value


class Alias(NamedTuple):
    item: Type | Attribute
    name: str  # with its sigil
    deferred: bool  # only ops' locations use it, so it is defined at the end of the file


def collect_aliases(op: Operation, names: Names, generic: bool, debug_info: bool) -> list[Alias]:
    """The aliases that printing `op` uses, in the order of their definitions."""
    collector = _Collector(op.context, names, {}, generic=generic, debug_info=debug_info)
    collector.start()
    collector._root_operation(op)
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

    def _visit(self, item: Type | Attribute, deferred: bool) -> None:
        visit = self.visits.get(item)
        parent = self._parent
        if visit is None:
            visit = self._parent = self.visits[item] = _Visit(item._alias(), deferred)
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
        self._visit(item, self._parent is not None and self._parent.deferred)
        return "_"

    def stripped_text_of(self, item: Type | Attribute) -> str:
        return self.text_of(item)

    def untyped_text_of(self, attribute: Attribute) -> str:
        return self.text_of(attribute)

    def _recursive_body(self, type_: Type) -> None:
        """It uses no alias, since none could be defined before the others."""

    def _inner_location_text(self, location: Location) -> str:
        # Outside of any attribute this is an op's own location, which `_operations` has noted.
        return "_" if self._parent is None else self.text_of(location)

    def _entries_text(self, attributes: Mapping[str, Attribute], names: list[str]) -> str:
        return self.texts_of([attributes[name] for name in sorted(names, key=to_bytes)])

    def argument(
        self,
        value: Value[Any],
        attributes: Mapping[str, Attribute] | None = None,
        typed: bool = True,
    ) -> None:
        self.text_of(value.type)
        if self._debug_info:
            self.text_of(value.location)

    def _operations(self, op: Any, stop: Operation | None) -> None:
        if not self._debug_info:
            super()._operations(op, stop)
            return
        while op is not stop:
            self._visit(op.location, deferred=True)
            super()._operations(op, op._next)
            op = op._next

    def _generic_operation(self, op: Operation) -> None:
        attributes = with_cache(op) if "Caches" in op.TRAITS else op._attributes
        for region in op._regions:
            self.region(region)
        for value in (*op._operands, *op._results):
            self.text_of(value.type)
        self.attr_dict(attributes)
