"""The names in one imported spec, and those that it can reach in others."""

from __future__ import annotations

import functools
import re
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import attrs

from irdef import parser
from irdef.model.naming import class_name, snake_case
from irdef.resolver import BUILTIN, PRELUDE, bundled_spec

from . import builtins, enums, kept
from .catalog import Catalog, Entry, cpp_path, flattened, record_class
from .draft import Definition, Line
from .formulas import Text, union
from .notes import Gap, Note, Untranslatable
from .records import Record

_BUILT_IN = frozenset({
    "AnyType", "AnyAttr", "AnyOp", "Value", "Size", "Region", "Block", "Optional", "OptionalAttr",
    "Variadic", "VariadicRegion", "VariadicSuccessor", "VariadicOfVariadic", "Mixed", "List",
    "Separated", "Tuple", "SelfType", "SymbolRef", "Unquoted", "Prop", "Discardable", "Bare",
    "Unprefixed",
    "None", "True", "False",
})  # fmt: skip
_SIGILS = {"type": "!", "attr": "#"}


@functools.cache
def declared_in(path: Path) -> frozenset[str]:
    """The names in a bundled spec, with `!` or `#` before those of types and attributes."""
    return frozenset(
        _SIGILS.get(heading.keyword, "") + heading.name.text
        for heading in parser.read_standard(path).headings
        if heading.keyword not in ("implement", "extend")
    )


def is_standard(name: str) -> bool:
    return name in _BUILT_IN or name in declared_in(PRELUDE) or name in declared_in(BUILTIN)


def mnemonic(entry: Entry) -> str:
    """A type or attribute that has none is named after its class."""
    record = entry.record
    stem = snake_case(re.sub("(Type|Attr)$", "", entry.cpp_name[-1]))
    return record.text("opName") or record.text("mnemonic") or stem


def parameter_names(item: Record) -> dict[str, str]:
    """From ODS to a spec. A shaped type takes the interface's name for its elements."""
    names = {name: name for name, _ in item.entries("parameters")}
    interfaces = (each.text("cppInterfaceName") for each in flattened(item.records("traits")))
    is_shaped = "ShapedType" in interfaces and "struct" not in item.text("assemblyFormat")
    return (
        names | {"elementType": "element_type"} if is_shaped and "elementType" in names else names
    )


@attrs.define
class Project:
    """The specs of one run."""

    catalog: Catalog
    is_mlir: bool  # its dialects are MLIR's own, so the completions apply
    scopes: dict[str, Scope] = attrs.Factory(dict)

    def scope(self, dialect: str) -> Scope:
        if dialect not in self.scopes:
            self.scopes[dialect] = Scope(self, dialect)
        return self.scopes[dialect]

    def bundled(self, dialect: str) -> Path | None:
        path = bundled_spec(dialect)
        return path if dialect not in self.catalog.named and path.is_file() else None

    def reaches(self, source: str, target: str) -> bool:
        imports = self.scopes[source].imports if source in self.scopes else ()
        return source == target or any(self.reaches(each, target) for each in imports)


class Scope:
    def __init__(self, project: Project, dialect: str) -> None:
        self.project = project
        self.catalog = project.catalog
        self.dialect = dialect
        self.imports: set[str] = set()
        self.entries = [each for each in self.catalog.entries if each.dialect == dialect]
        self.helpers: list[Definition] = []  # declared on first use
        self.items: dict[str, Entry] = {}  # by their spelling here, as in `!llvm.ptr`
        self._taken: set[str] = set()
        self._once: dict[object, str] = {}
        self.names: dict[Entry, str] = {}  # of Python classes
        for entry in sorted(self.entries, key=lambda each: each.sort == "op"):
            if entry.sort != "interface" or self.catalog.is_closed(entry):
                self.names[entry] = self._class_name(entry)

    @functools.cached_property
    def ops_by_class(self) -> dict[str, list[Record]]:
        found = defaultdict(list)
        for op in (each.record for each in self.entries if each.sort == "op"):
            for name in op.texts("!superclasses"):
                found[name].append(op)
        return found

    def _class_name(self, entry: Entry) -> str:
        cpp = entry.cpp_name[-1]
        if entry.sort in ("enum", "interface"):
            return self.claim(class_name(cpp))
        suffix = entry.sort.title()
        is_usable = re.fullmatch(rf"[A-Z][A-Za-z0-9]*{suffix}", cpp) and cpp not in self._taken
        return self.claim(cpp if is_usable else class_name(mnemonic(entry), suffix), hides=False)

    def claim(self, wanted: str, hides: bool = True) -> str:
        """A name that is free, and that `hides` none of the standard ones."""
        if hides and is_standard(wanted):
            wanted = f"{wanted}_" if wanted.islower() else class_name(self.dialect) + wanted
        name, number = wanted, 1
        while name in self._taken:
            number += 1
            name = f"{wanted}{number}"
        self._taken.add(name)
        return name

    def declare(self, key: object, wanted: str, write: Callable[[str], Definition]) -> str:
        """The name of a helper, which is written once for each key."""
        if key not in self._once:
            name = self._once[key] = self.claim(wanted)
            self.helpers.append(write(name))
        return self._once[key]

    def _prefix(self, entry: Entry, name: str) -> str:
        """Import the dialect of an entry. `name` is what a bundled one must declare."""
        dialect = entry.dialect
        if dialect == self.dialect:
            return ""
        if dialect is None or self.project.reaches(dialect, self.dialect):
            raise Untranslatable
        if (path := self.project.bundled(dialect)) and name not in declared_in(path):
            raise Untranslatable
        self.imports.add(dialect)
        return f"{dialect}."

    def reference(self, entry: Entry) -> Text:
        """How this spec names a type, attribute, enum or interface. An op comes as a string."""
        if entry.sort == "op":
            return Text(f'"{entry.dialect}.{mnemonic(entry)}"')
        if sigil := _SIGILS.get(entry.sort):
            if not entry.record.text("mnemonic"):
                raise Untranslatable(Gap.CLASS, (sigil, entry.dialect))
            text = sigil + self._prefix(entry, sigil + mnemonic(entry)) + mnemonic(entry)
            self.items[text] = entry
            return Text(text, item=text)
        if entry.sort == "interface" and not self.catalog.is_closed(entry):
            raise Untranslatable(Gap.CLASS)
        name = class_name(record_class(entry.record))
        try:
            prefix = self._prefix(entry, name)
        except Untranslatable:
            if entry.sort != "enum":
                raise
            return Text(
                self.declare(entry, name, functools.partial(enums.definition, entry.record))
            )
        if entry.dialect and not (prefix and self.project.bundled(entry.dialect)):
            name = self.project.scope(entry.dialect).names[entry]
        return Text(prefix + name)

    def admitting(self, entry: Entry) -> Text:
        """The constraint for a class. C++ can attach an interface to what other dialects define."""
        own = self.reference(entry)
        if entry.sort != "interface":
            return own
        sigil, anything = (
            ("!", "AnyType") if entry.record.is_a("TypeInterface") else ("#", "AnyAttr")
        )
        starts = 'starts_with(f"{{self}}", "{}")'.format
        foreign = f"{anything} where {starts(sigil)} and not {starts(f'{sigil}{entry.dialect}.')}"

        def write(name: str) -> Definition:
            note = Note(
                Gap.DIFFERENCE, f"accepts whatever a dialect other than `{entry.dialect}` defines"
            )
            return Definition(name, Line(f"constraint {name} = {own} | ({foreign});", note))

        return Text(self.declare(("any", entry), f"Any{class_name(entry.cpp_name[-1])}", write))

    def reference_to(self, record: Record) -> Text:
        entry = self.catalog.entry(record)
        if entry.dialect == "builtin":
            return self.class_term(record_class(record))
        return self.reference(entry)

    def class_term(self, cpp_name: str) -> Text:
        standard = builtins.class_term(cpp_name)
        entry = self.catalog.find(cpp_name, self.dialect)
        is_own = entry and entry.dialect == self.dialect and len(cpp_path(cpp_name)) == 1
        if entry and entry.sort == "enum" and cpp_path(cpp_name)[-1] != entry.cpp_name[-1]:
            return enums.attribute_class(entry.record)
        if entry and (is_own or not standard):
            return self.admitting(entry)
        if standard is None and not (derived := self.catalog.derived_from(cpp_name)):
            raise Untranslatable(Gap.CLASS)
        return standard or union(map(self.reference, derived))

    def case(self, cpp_name: str) -> Text:
        enum, _, symbol = cpp_name.rpartition("::")
        entry = self.catalog.find(enum, self.dialect)
        if entry is None or entry.sort != "enum":
            raise Untranslatable
        return Text(f"{self.reference(entry)}.{enums.case_for(entry.record, symbol)}")

    def parameter(self, item: str, getter: str) -> tuple[str, str]:
        """The name here of what a getter gives, and its C++ type."""
        if item not in self.items or kept.reason(self.items[item].record):
            raise Untranslatable(Gap.FUNCTION)
        record = self.items[item].record
        names, parameters = parameter_names(record), dict(record.entries("parameters"))
        for name, here in names.items():
            if getter.lower() == f"get{name.replace('_', '').lower()}":
                each = parameters[name]
                return here, each.text("cppType") if isinstance(each, Record) else each
        raise Untranslatable(Gap.FUNCTION)
