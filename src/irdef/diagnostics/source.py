"""A spec's text, and places in it."""

from __future__ import annotations

import bisect
import functools
import re
from pathlib import Path

import attrs

BOM = "\ufeff"
LINE_END = re.compile("\r\n?|\n")


def normalized(text: str) -> str:
    """A file's text as a `Source` holds it."""
    return LINE_END.sub("\n", text.removeprefix(BOM))


@attrs.frozen(eq=False)
class Source:
    """The text of one file, without a BOM and with `\\n` for every line end."""

    path: Path
    text: str = attrs.field(repr=False)

    @functools.cached_property
    def line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset, both from 1."""
        line = bisect.bisect_right(self.line_starts, offset)
        return line, offset - self.line_starts[line - 1] + 1


@attrs.frozen
class Span:
    source: Source
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    def to(self, last: Span) -> Span:
        return Span(self.source, self.start, last.end)

    def part(self, start: int, end: int) -> Span:
        """The offsets count from its own start."""
        return Span(self.source, self.start + start, self.start + end)

    def words(self, word: str) -> list[Span]:
        """The places in it where a whole word stands."""
        found = re.finditer(rf"(?<!\w){re.escape(word)}(?!\w)", self.text)
        return [self.part(*at.span()) for at in found]
