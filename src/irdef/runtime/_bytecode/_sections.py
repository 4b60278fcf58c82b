"""Reads all of a file but its ops: the header, and the sections that hold its tables."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from .._text._spelling import keyword_or_string_text
from . import MAGIC
from . import _format as f
from ._cursor import Cursor
from ._decoder import Decoder, Entry, Tables
from ._format import Blob, Section
from ._layouts import Slot, noted_layout

if TYPE_CHECKING:
    from .._context import Context
    from .._core import Metadata

T = TypeVar("T")

_REQUIRED = (Section.STRINGS, Section.DIALECTS, Section.ITEMS, Section.ITEM_SIZES, Section.IR)


class OpName(NamedTuple):
    name: str
    was_registered: bool


class File:
    def __init__(self, context: Context, data: bytes) -> None:
        header = Cursor(data, len(MAGIC), len(data))
        if (version := header.unsigned()) > f.VERSION:
            message = f"the file has version {version}, and irdef reads up to {f.VERSION}"
            raise header.error(message, len(MAGIC))
        is_own = header.terminated() == f.PRODUCER
        self.tables = Tables(context, data, version, is_own)
        self._sections = _sections(header)
        self._read_strings()
        self.layouts: dict[str, list[Slot]] = {}  # by the op's name, as the file's writer had them
        if is_own and self.tables.strings:
            self._read_notes(self.tables.strings[-1])
        self._dialects: list[str] = []
        self.op_names = self._read_names()
        self._read_entries()
        self.metadata = self._read_resources()
        section = self.section(Section.PROPERTIES)
        count = 0 if section.at_end() else section.unsigned()
        self.properties = section.repeated(lambda: section.part(section.unsigned()), count)

    def section(self, kind: int) -> Decoder:
        found = self._sections.get(kind)
        return (
            Decoder(self.tables, found.position, found.end) if found else Decoder(self.tables, 0, 0)
        )

    def _read_strings(self) -> None:
        section = self.section(Section.STRINGS)
        for size in reversed(section.repeated(section.unsigned)):
            text = section.take(size)[:-1]  # without its null
            self.tables.strings.append(text.decode(errors="surrogateescape"))
        section.finish("the strings")

    def _read_notes(self, notes: str) -> None:
        """Lines of other kinds are left for later releases."""
        for line in notes.split("\n"):
            match line.split(" "):
                case ["op", name, *words]:
                    if (layout := noted_layout(words)) is None:
                        section = self.section(Section.STRINGS)
                        raise section.corrupt(f"the layout of {name!r} is malformed")
                    self.layouts[name] = layout
                case ["dialect", name, version]:
                    self._check_version(name, version)

    def _check_version(self, name: str, version: str) -> None:
        dialect, section = self.tables.context._dialect(name), self.section(Section.STRINGS)
        if not re.fullmatch("[0-9]{1,10}", version):
            raise section.corrupt(f"the version of {name!r} is malformed")
        if dialect and dialect._version < int(version):
            has = f"is version {dialect._version}" if dialect._version else "states no version"
            raise section.error(
                f"the file is from version {version} of the dialect '{name}', but the one that is"
                f" loaded {has}; load a newer one"
            )

    def _read_names(self) -> list[OpName]:
        section, version = self.section(Section.DIALECTS), self.tables.version

        def dialect() -> str:
            if version < f.DIALECT_VERSIONS:
                return section.string()
            index, has_version = section.flagged()
            if has_version:
                section.section_of(Section.DIALECT_VERSION)
            return section.string(index)

        def op_name(dialect: str) -> OpName:
            index, flag = section.flagged() if version >= f.PROPERTIES else (section.unsigned(), 0)
            mnemonic = section.string(index)
            name = f"{dialect}.{mnemonic}" if mnemonic else dialect
            if not name or "\0" in name:
                raise section.corrupt("the name of an op is empty or holds a null character")
            return OpName(name, bool(flag))

        self._dialects = section.repeated(dialect)
        if version >= f.ELIDED_LOCATIONS:
            section.unsigned()  # the number of names
        return list(self._groups(section, op_name))

    def _groups(self, section: Decoder, read: Callable[[str], T]) -> Iterator[T]:
        """The rest of a section: a dialect and a list of its things, again and again."""
        while not section.at_end():
            dialect = section.one_of(self._dialects, "dialect")
            for _ in range(section.unsigned()):
                yield read(dialect)

    def _read_entries(self) -> None:
        sizes, items = self.section(Section.ITEM_SIZES), self.section(Section.ITEMS)

        def entry(dialect: str) -> Entry:
            size, is_binary = sizes.flagged()
            return Entry(dialect, is_binary, items.skip(size), items.position)

        attributes, types = sizes.unsigned(), sizes.unsigned()
        entries = list(self._groups(sizes, entry))
        if len(entries) != attributes + types:
            raise sizes.corrupt(f"expected {attributes + types} entries, but got {len(entries)}")
        self.tables.attributes, self.tables.types = entries[:attributes], entries[attributes:]

    def _read_resources(self) -> Metadata:
        sizes, values = self.section(Section.RESOURCE_SIZES), self.section(Section.RESOURCES)
        tables = self.tables
        if sizes.at_end():
            return ()

        def entry(owner: str) -> tuple[str, str, f.ResourceValue]:
            key, part = sizes.string(), values.part(sizes.unsigned())
            kind = sizes.one_of(f.RESOURCE_KINDS, "kind of resource", sizes.byte())
            return owner, key, _resource(Decoder(tables, part.position, part.end), kind)

        def external_group() -> list[tuple[str, str, f.ResourceValue]]:
            if keyword_or_string_text(owner := sizes.string()) != owner:
                raise sizes.corrupt(f"{owner!r} is not a word, so it cannot own resources")
            return sizes.repeated(lambda: entry(owner))

        external = [each for group in sizes.repeated(external_group) for each in group]
        for dialect, key, value in self._groups(sizes, entry):
            if dialect != "builtin" or isinstance(value, bool | str):
                message = f"cannot decode the resource {key!r} of the dialect '{dialect}'"
                raise sizes.error(f"{message}; only builtin has resources, which are blobs")
            tables.resources.append(tables.builtin.declare_resource(tables.state, key, value))
        return tables.builtin.metadata_of([(o, k, v) for o, k, v in external if v is not None])


def _sections(cursor: Cursor) -> dict[int, Cursor]:
    found: dict[int, Cursor] = {}
    while not cursor.at_end():
        start = cursor.position
        kind, section = cursor.section()
        if kind > Section.PROPERTIES or found.setdefault(kind, section) is not section:
            raise cursor.corrupt(f"unexpected section of kind {kind}", start)
    for kind in _REQUIRED:
        if kind not in found:
            raise cursor.corrupt(f"the section of kind {kind} is missing")
    return found


def _resource(decoder: Decoder, kind: type) -> f.ResourceValue:
    if decoder.at_end():
        return None
    value: f.ResourceValue
    if kind is Blob:
        alignment, size = decoder.unsigned(), decoder.unsigned()
        decoder.align(alignment if size else alignment or 1)
        value = Blob(alignment, decoder.take(size))
    else:
        value = decoder.boolean() if kind is bool else decoder.string()
    decoder.finish("a resource")
    return value
