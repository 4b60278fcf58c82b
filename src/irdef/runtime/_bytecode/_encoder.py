"""Writes numbers and sections, and gathers the tables of a file, without copying large data."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, TypeVar

from .._text._naming import Names
from .._text._printer import Printer
from .._text._spelling import to_bytes
from .._uniqued import Attribute, Type
from . import _declared
from ._format import ALIGNED, PADDING, UnencodableError

if TYPE_CHECKING:
    from .._context import Context

T = TypeVar("T")

_LONGEST_COPIED = 1024


class Tables:
    """Each thing is numbered when it is first used."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.builtin = context._core.encodings()
        self.printer = Printer(context, Names(), {})
        self.strings: dict[str, int] = {}
        self.numbers: dict[Type | Attribute, int] = {}
        self.attributes: list[tuple[str, bool, Encoder]] = []  # dialect, whether binary, bytes
        self.types: list[tuple[str, bool, Encoder]] = []

    def number_of(self, item: Type | Attribute) -> int:
        if (number := self.numbers.get(item)) is not None:
            return number
        dialect, is_binary, entry = item.NAME.partition(".")[0], True, Encoder(self)
        try:
            (self.builtin.write_item if dialect == "builtin" else _declared.write)(entry, item)
        except UnencodableError:
            is_binary, entry = False, Encoder(self)
            entry.raw(to_bytes(self.printer.text_of(item)) + b"\0")
        entries = self.types if isinstance(item, Type) else self.attributes
        number = self.numbers[item] = len(entries)
        entries.append((dialect, is_binary, entry))
        return number

    def string_number(self, text: str) -> int:
        return self.strings.setdefault(text, len(self.strings))


class Encoder:
    __slots__ = ("_done", "_done_size", "_last", "tables")

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self._done: list[bytes | bytearray] = []
        self._done_size = 0
        self._last = bytearray()

    def size(self) -> int:
        return self._done_size + len(self._last)

    def joined(self) -> bytes:
        return b"".join([*self._done, self._last])

    def raw(self, data: bytes | bytearray) -> None:
        if len(data) <= _LONGEST_COPIED:
            self._last += data
        else:
            self._done += self._last, data
            self._done_size += len(self._last) + len(data)
            self._last = bytearray()

    def extend(self, other: Encoder) -> None:
        for piece in (*other._done, other._last):
            self.raw(piece)

    def byte(self, value: int) -> None:
        self._last.append(value)

    def unsigned(self, value: int) -> None:
        if 0 <= value < 128:
            self._last.append(value << 1 | 1)
        elif 0 <= value < 1 << 14:
            self._last += (value << 2 | 2).to_bytes(2, "little")
        elif value >> 64:
            raise UnencodableError
        elif (size := (value.bit_length() + 6) // 7) > 8:
            self._last += (value << 8).to_bytes(9, "little")
        else:
            self._last += ((value << 1 | 1) << size - 1).to_bytes(size, "little")

    def signed(self, value: int) -> None:
        self.unsigned(value << 1 if value >= 0 else ~(value << 1))

    def flagged(self, value: int, flag: bool) -> None:
        self.unsigned(value << 1 | flag)

    def repeated(self, write: Callable[[T], object], items: Collection[T]) -> None:
        self.unsigned(len(items))
        for item in items:
            write(item)

    def string(self, text: str) -> None:
        self.unsigned(self.tables.string_number(text))

    def item(self, item: Type | Attribute) -> None:
        self.unsigned(self.tables.number_of(item))

    def optional_attribute(self, attribute: Attribute | None) -> None:
        self.unsigned(0 if attribute is None else self.tables.number_of(attribute) << 1 | 1)

    def blob(self, data: bytes) -> None:
        self.unsigned(len(data))
        self.raw(data)

    def align(self, alignment: int) -> None:
        self.raw(PADDING * (-self.size() % alignment))

    def section(self, kind: int, body: Encoder, alignment: int = 1) -> None:
        self.byte(kind | ALIGNED if alignment > 1 else kind)
        self.unsigned(body.size())
        if alignment > 1:
            self.unsigned(alignment)
            self.align(alignment)
        self.extend(body)
