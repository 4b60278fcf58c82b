"""The tables of a file that is being read. A type or attribute is decoded when it is first used."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from .._errors import DialectNotLoadedError, IRError, ParseError, VerifyError
from .._limits import MAX_NESTING
from .._locations import Location, SourceText
from .._text._location_syntax import Files, Place
from .._text._parser import Parser
from .._uniqued import Attribute, Type
from . import _declared
from ._cursor import Cursor, at_offset

if TYPE_CHECKING:
    from .._context import Context


class Entry(NamedTuple):
    dialect: str
    is_binary: int
    start: int
    end: int


class Tables:
    def __init__(self, context: Context, data: bytes, version: int, is_own: bool) -> None:
        self.context = context
        self.data = data
        self.version = version
        self.builtin = context._core.encodings()
        self.strings: list[str] = []
        self.attributes: list[Any] = []  # each an `Entry` until it is decoded
        self.types: list[Any] = []
        self.resources: list[Any] = []
        self.state: dict[str, Any] = {}  # of the parsers
        self._is_own = is_own
        self._files = Files()
        self._open: set[Entry] = set()

    def decode(self, entry: Entry, is_type: bool) -> Type | Attribute:
        decoder = Decoder(self, entry.start, entry.end)
        if entry in self._open:
            raise decoder.corrupt("a type or attribute holds itself")
        if len(self._open) >= MAX_NESTING:
            raise decoder.error(f"this passes the nesting limit of {MAX_NESTING:,} levels")
        self._open.add(entry)
        item: Type | Attribute
        try:
            if not entry.is_binary:
                item = self._parse(decoder, is_type)
            elif entry.dialect == "builtin":
                item = (self.builtin.read_type if is_type else self.builtin.read_attribute)(decoder)
            elif dialect := self.context._dialect(entry.dialect):
                item = _declared.read(decoder, dialect, is_type)
            else:
                raise unloaded(entry.start, "a type" if is_type else "an attribute", entry.dialect)
        except VerifyError as error:
            raise decoder.error(error.message, entry.start) from None
        decoder.finish(f"a '{item.NAME}'")
        self._open.remove(entry)
        return item

    def point(self, entry: Entry) -> Place | None:
        """A short cut for `"file":line:column`, which becomes a location only on demand."""
        if not entry.is_binary or entry.dialect != "builtin":
            return None
        decoder = Decoder(self, entry.start, entry.end)
        match self.builtin.read_point(decoder):
            case (file, line, column) if decoder.at_end() and not (line | column) >> 32:
                return self._files[file], line << 32 | column
        return None

    def _parse(self, decoder: Decoder, is_type: bool) -> Type | Attribute:
        start = decoder.position
        text = decoder.terminated().decode(errors="surrogateescape")
        parser = Parser(self.context, SourceText("<bytecode>", text))
        # MLIR numbers the distinct attributes of each text afresh, and we number them throughout.
        parser.state = self.state if self._is_own else dict(self.state)
        try:
            item = parser.type() if is_type else parser.attribute()
            if not parser.at_end():
                raise ParseError("expected the text to end")
        except IRError as error:
            raise type(error)(at_offset(start, error.message)) from None
        return item


def unloaded(offset: int, what: str, dialect: str) -> DialectNotLoadedError:
    return DialectNotLoadedError(
        at_offset(offset, f"only the dialect '{dialect}' can decode {what} here, and it is not")
        + " loaded: pass its module to `Context(...)` or `Context.load` (`--spec`), or have the"
        " file's producer write text"
    )


class Decoder(Cursor):
    """A cursor that also reads references to the tables."""

    __slots__ = ("tables",)

    def __init__(self, tables: Tables, position: int, end: int) -> None:
        self.data, self.position, self.end, self.tables = tables.data, position, end, tables

    def string(self, index: int | None = None) -> str:
        return self.one_of(self.tables.strings, "string", index)

    def type(self, index: int | None = None) -> Any:
        index = self.unsigned() if index is None else index
        item = self.one_of(self.tables.types, "type", index)
        if isinstance(item, Entry):
            item = self.tables.types[index] = self.tables.decode(item, is_type=True)
        return item

    def attribute(self, index: int | None = None) -> Any:
        index = self.unsigned() if index is None else index
        item = self.one_of(self.tables.attributes, "attribute", index)
        if isinstance(item, Entry):
            item = self.tables.attributes[index] = self.tables.decode(item, is_type=False)
        return item

    def optional_attribute(self) -> Any:
        index, is_there = self.flagged()
        return self.attribute(index) if is_there else None

    def location(self, index: int | None = None) -> Location:
        if not isinstance(found := self.attribute(index), Location):
            raise self.corrupt(f"expected a location, but got a '{found.NAME}'")
        return found

    def place(self) -> Place | tuple[Location, int]:
        """The location of an op or an argument, as that stores it."""
        entry = self.one_of(self.tables.attributes, "attribute", index := self.unsigned())
        return (type(entry) is Entry and self.tables.point(entry)) or (self.location(index), 0)

    def blob(self) -> bytes:
        return self.take(self.unsigned())
