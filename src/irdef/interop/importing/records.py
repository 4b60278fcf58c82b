"""The records in a JSON dump of TableGen."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any

import attrs

# The files of MLIR whose names the prelude shares.
_CORE_FILES = re.compile(
    r"(Common(Type|Attr)Constraints|OpBase|Traits|SideEffectInterfaces|SymbolInterfaces"
    r"|RegionKindInterface|ControlFlowInterfaces|Builtin(Attribute|Type)Interfaces)\.td"
)


@attrs.frozen(eq=False)
class Dump:
    root: str  # the name of the file that was evaluated
    data: Mapping[str, Any]
    is_companion: bool = False  # read only for the types and attributes that a root leaves out
    unread_for: str = ""  # the dialect that lacks those, if the file cannot be evaluated alone

    def instances(self, *classes: str) -> Iterator[Record]:
        listed = self.data["!instanceof"]
        names = dict.fromkeys(name for each in classes for name in listed.get(each, ()))
        return (Record(self, name) for name in names)


@attrs.frozen
class Record:
    """A field that is unset, or that the record lacks, reads as empty."""

    dump: Dump
    name: str

    def _field(self, name: str) -> Any:
        return self.dump.data[self.name].get(name)

    def is_a(self, *classes: str) -> bool:
        return any(each in self._field("!superclasses") for each in classes)

    @property
    def is_anonymous(self) -> bool:
        return bool(self._field("!anonymous"))

    @property
    def place(self) -> tuple[str, int]:
        """The file and line of the `def`, or of the `defm` that made it."""
        file, _, line = (self._field("!locs") or [":0"])[-1].rpartition(":")
        return file, int(line)

    @property
    def is_core(self) -> bool:
        return not self.is_anonymous and bool(_CORE_FILES.fullmatch(self.place[0]))

    @property
    def extra_code(self) -> str:
        """The C++ that is pasted into the class."""
        return f"{self.text('extraClassDeclaration')} {self.text('extraClassDefinition')}".strip()

    def fields_of_class(self, name: str) -> list[str]:
        found = {field: self.record(field) for field in self.dump.data[self.name]}
        return [field for field, value in found.items() if value and value.is_a(name)]

    def has(self, name: str) -> bool:
        return self._field(name) is not None

    def text(self, name: str) -> str:
        value = self._field(name)
        return value if isinstance(value, str) else ""

    def number(self, name: str) -> int:
        value = self._field(name)
        return value if isinstance(value, int) else 0

    def record(self, name: str) -> Record | None:
        value = self._field(name)
        return Record(self.dump, value["def"]) if _is_def(value) else None

    def __getitem__(self, name: str) -> Record:
        """A field that every record of this class has."""
        return Record(self.dump, self._field(name)["def"])

    def records(self, name: str) -> list[Record]:
        return [Record(self.dump, each["def"]) for each in self._field(name) or () if _is_def(each)]

    def texts(self, name: str) -> list[str]:
        return [each for each in self._field(name) or () if isinstance(each, str)]

    def entries(self, name: str) -> list[tuple[str, Record | str]]:
        """The arguments of a dag, each after its name, which may be empty."""
        arguments = (self._field(name) or {}).get("args", ())
        return [
            (label or "", Record(self.dump, value["def"]) if _is_def(value) else str(value))
            for value, label in arguments
        ]


def _is_def(value: object) -> bool:
    return isinstance(value, dict) and value.get("kind") == "def"
