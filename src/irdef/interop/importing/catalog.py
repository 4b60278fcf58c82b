"""All that some dumps define, by dialect and by C++ name."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

import attrs

from .records import Dump, Record

_SINGLETON = re.compile(
    r"([\w:]+)::get\(\$_builder\.getContext\(\)\)|\$_builder\.getType<([\w:]+)>\(\)"
)


@attrs.frozen
class Entry:
    """An op, type, attribute, enum or interface."""

    sort: str  # the keyword that declares it in a spec, but `enum` for flags too
    dialect: str | None  # None for an enum or interface outside every dialect's namespace
    cpp_name: tuple[str, ...]
    record: Record = attrs.field(eq=False)


def cpp_path(name: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", name))


class Catalog:
    def __init__(self, dumps: Sequence[Dump]) -> None:
        self.dialects: dict[str, Record] = {}
        self.entries: dict[Entry, None] = {}  # in source order
        self._by_last_name: dict[str, list[Entry]] = defaultdict(list)
        self._constraints: dict[Record, Record] = {}
        for dump in dumps:
            for record in dump.instances("Dialect"):
                self.dialects.setdefault(record.text("name"), record)
        for dump in dumps:
            self._add(dump)
        for dump in dumps:
            self._add_singletons(dump)
        self.named = list(dict.fromkeys(name for dump in dumps for name in _subjects(dump)))
        self.unread = [dump for dump in dumps if dump.unread_for]
        self._implemented = {
            interface
            for entry in self.entries
            if entry.sort in ("type", "attr") and entry.dialect != "builtin"
            for interface in self.interfaces_of(entry.record)
        }

    def _add(self, dump: Dump) -> None:
        classes = ["AttrOrTypeDef", "EnumInfo", "EnumAttrInfo", "TypeInterface", "AttrInterface"]
        records = dump.instances(*classes, *([] if dump.is_companion else ["Op"]))
        for record in sorted(records, key=_source_order):
            entry = self.entry(record)
            if entry not in self.entries:
                self.entries[entry] = None
                self._by_last_name[record_class(record)].append(entry)
                if record.number("genSpecializedAttr"):
                    self._by_last_name[record.text("specializedAttrClassName")].append(entry)
        for record in sorted(dump.instances("TypeConstraint", "Attr"), key=_source_order):
            if not record.is_anonymous and (predicate := record.record("predicate")):
                self._constraints.setdefault(predicate, record)

    def _add_singletons(self, dump: Dump) -> None:
        """A type that is written in C++ has no parameters if ODS builds it from nothing."""
        for record in sorted(dump.instances("BuildableType"), key=_source_order):
            found = _SINGLETON.fullmatch(record.text("builderCall").strip())
            path = cpp_path(found[1] or found[2]) if found else ()
            owner = self._owner(path[:-1]) or self._owner(("mlir", *path[:-1]))
            if owner and not self.find("::".join(path[-2:]), owner):
                namespace = cpp_path(self.dialects[owner].text("cppNamespace"))
                entry = Entry("type", owner, (*namespace, path[-1]), record)
                self.entries[entry] = None
                self._by_last_name[path[-1]].append(entry)

    def entry(self, record: Record) -> Entry:
        namespace, name = cpp_path(record.text("cppNamespace")), record_class(record)
        if record.is_a("Op"):
            dialect = record["opDialect"].text("name")
            return Entry("op", dialect, (*namespace, record.text("opName"), name), record)
        if record.is_a("AttrOrTypeDef"):
            sort = "attr" if record.is_a("Attr") else "type"
            namespace = cpp_path(record["dialect"].text("cppNamespace"))
            return Entry(sort, record["dialect"].text("name"), (*namespace, name), record)
        sort = "interface" if record.is_a("Interface") else "enum"
        return Entry(sort, self._owner(namespace), (*namespace, name), record)

    def _owner(self, namespace: tuple[str, ...]) -> str | None:
        spaces = {
            cpp_path(record.text("cppNamespace")): name for name, record in self.dialects.items()
        }
        prefixes = (namespace[:length] for length in range(len(namespace), 0, -1))
        return next((spaces[p] for p in prefixes if p in spaces and p != ("mlir",)), None)

    def find(self, name: str, dialect: str) -> Entry | None:
        """What a C++ name means in the code of a dialect, whose own definitions come first."""
        *qualifiers, last = cpp_path(name) or ("",)
        found = [
            entry
            for entry in self._by_last_name.get(last, ())
            if entry.dialect != "builtin"
            for namespace in [entry.cpp_name[: -2 if entry.sort == "op" else -1]]
            if namespace[len(namespace) - len(qualifiers) :] == tuple(qualifiers)
            if qualifiers or entry.dialect in (dialect, None)
        ]
        return min(found, key=lambda e: (e.dialect != dialect, e.sort == "enum"), default=None)

    def derived_from(self, base: str) -> list[Entry]:
        """The types or attributes with a base class, unless others may have it through theirs."""
        path = cpp_path(base)
        bases = {each: cpp_path(each.record.text("cppBaseClassName")) for each in self.entries}
        found = [each for each, name in bases.items() if name and name[-len(path) :] == path]
        peers = {(each.sort, each.dialect) for each in found}
        others = {name[-1] for each, name in bases.items() if (each.sort, each.dialect) in peers}
        return found if others <= {*path[-1:], "Type", "Attribute"} else []

    def constraint_with(self, predicate: Record) -> Record | None:
        """The first named constraint that has just this predicate."""
        return self._constraints.get(predicate)

    def interfaces_of(self, record: Record) -> Iterator[Entry]:
        for trait in flattened(record.records("traits")):
            if trait.is_a("TypeInterface", "AttrInterface"):
                yield self.entry(trait)

    def is_closed(self, interface: Entry) -> bool:
        """Whether ODS shows what implements an interface. Otherwise C++ attaches it."""
        return interface.dialect is not None and interface in self._implemented


def flattened(traits: Sequence[Record]) -> Iterator[Record]:
    for trait in traits:
        if trait.is_a("TraitList"):
            yield from flattened(trait.records("traits"))
        else:
            yield from flattened(trait.records("baseInterfaces"))
            yield trait


def record_class(record: Record) -> str:
    if record.is_a("Op"):
        return record.name.partition("_")[2] or record.name
    return (
        record.text("cppClassName") or record.text("className") or record.text("cppInterfaceName")
    )


def _source_order(record: Record) -> tuple[bool, bool, str, int]:
    """A dump does not say in what order files were included, only that the root came last."""
    file, line = record.place
    return not record.is_core, file == record.dump.root, file, line


def _subjects(dump: Dump) -> list[str]:
    """The dialects that a file is about, unlike those that it only includes."""
    ops = [(record, record["opDialect"]) for record in dump.instances("Op")]
    items = [(record, record["dialect"]) for record in dump.instances("AttrOrTypeDef")]
    dialects = [(record, record) for record in dump.instances("Dialect")]
    in_root = [pair for pair in ops + items + dialects if pair[0].place[0] == dump.root]
    for pairs in () if dump.is_companion else (in_root, ops, items, dialects):
        if names := {dialect.text("name") for _, dialect in pairs} - {"builtin"}:
            return sorted(names)
    return []
