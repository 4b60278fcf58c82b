"""Reads the numbers and sections of a file. It checks each size against the bytes left."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeVar

from .._errors import ParseError
from ._format import ALIGNED, PADDING

T = TypeVar("T")


def at_offset(offset: int, message: str) -> str:
    return f"bytecode at offset {offset}: {message}"


class Cursor:
    """A part of a file. `position` counts from the start of the file."""

    __slots__ = ("data", "end", "position")

    def __init__(self, data: bytes, position: int, end: int) -> None:
        self.data = data
        self.position = position
        self.end = end

    def error(self, message: str, at: int | None = None) -> ParseError:
        return ParseError(at_offset(self.position if at is None else at, message))

    def corrupt(self, message: str, at: int | None = None) -> ParseError:
        return self.error(f"{message}; the file is cut short or corrupt", at)

    def at_end(self) -> bool:
        return self.position >= self.end

    def finish(self, what: str) -> None:
        if not self.at_end():
            raise self.corrupt(f"{self.end - self.position} byte(s) are left over after {what}")

    def skip(self, size: int) -> int:
        """Move past some bytes, and give the offset of the first."""
        start = self.position
        if size > self.end - start:
            raise self.corrupt(f"expected {size} byte(s), but only {self.end - start} follow")
        self.position = start + size
        return start

    def take(self, size: int) -> bytes:
        return self.data[self.skip(size) : self.position]

    def part(self, size: int) -> Cursor:
        return Cursor(self.data, self.skip(size), self.position)

    def byte(self) -> int:
        return self.data[self.skip(1)]

    def boolean(self) -> bool:
        if (value := self.byte()) > 1:
            raise self.corrupt(f"expected 0 or 1, but got {value}", self.position - 1)
        return value == 1

    def unsigned(self) -> int:
        """The zeros at the low end of the first byte count the bytes after it."""
        start = self.position
        first = self.data[start] if start < self.end else self.byte()
        if first & 1:
            self.position = start + 1
            return first >> 1
        if first & 2 and start + 2 <= self.end:
            self.position = start + 2
            return first >> 2 | self.data[start + 1] << 6
        if not first:
            return int.from_bytes(self.take(9), "little") >> 8
        size = (first & -first).bit_length()
        return int.from_bytes(self.take(size), "little") >> size

    def signed(self) -> int:
        value = self.unsigned()
        return (value >> 1) ^ -(value & 1)

    def flagged(self) -> tuple[int, int]:
        """A number, and the bit that is stored with it."""
        return divmod(self.unsigned(), 2)

    def repeated(self, read: Callable[[], T], count: int | None = None) -> list[T]:
        """A count, unless that is given, and as many items. Each takes at least a byte."""
        count = self.unsigned() if count is None else count
        if count > self.end - self.position:
            raise self.corrupt(f"{count} items cannot fit in {self.end - self.position} byte(s)")
        return [read()] if count == 1 else [read() for _ in range(count)]

    def one_of(self, items: Sequence[T], noun: str, index: int | None = None) -> T:
        """The item whose number is next, unless that is given."""
        index = self.unsigned() if index is None else index
        if index >= len(items):
            raise self.corrupt(f"there is no {noun} #{index}")
        return items[index]

    def terminated(self) -> bytes:
        """The bytes up to a null, which is passed."""
        end = self.data.find(0, self.position, self.end)
        if end < 0:
            raise self.corrupt("a string has no end")
        return self.take(end + 1 - self.position)[:-1]

    def align(self, alignment: int) -> None:
        if alignment.bit_count() != 1 or alignment >> 32:
            raise self.corrupt(f"{alignment} is not an alignment")
        if self.take(-self.position % alignment).strip(PADDING):
            raise self.corrupt("expected padding before this")

    def section(self) -> tuple[int, Cursor]:
        kind, size = self.byte(), self.unsigned()
        if kind & ALIGNED:
            self.align(self.unsigned())
        return kind & ~ALIGNED, self.part(size)

    def section_of(self, wanted: int) -> Cursor:
        start = self.position
        kind, section = self.section()
        if kind != wanted:
            raise self.corrupt(f"expected a section of kind {wanted}, but got {kind}", start)
        return section
