"""Where a piece of IR came from. Their syntax is the parser's and the printer's."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable
from typing import final

from irdef import runtime as ir

from ._errors import VerifyError, expected, mixed_contexts
from ._plain import as_tuple
from ._uniqued import Attribute, unique


class Location(Attribute):
    """The base of all locations."""

    __slots__ = ()

    def _alias(self) -> str | None:
        return "loc"

    def _place(self) -> FileLineColLoc | None:
        """The place that an error at this location is reported at."""
        return next(self.walk(FileLineColLoc), None)

    def _require(self, name: str, kind: type, *values: object) -> None:
        for value in values:
            if not isinstance(value, kind):
                raise VerifyError(
                    f"expected {kind.__name__} for the {name} of a {type(self).__name__}, "
                    f"but got {type(value).__name__}"
                )


@final
class UnknownLoc(Location):
    """No place at all."""

    __slots__ = ()
    NAME = "builtin.unknown_loc"

    @classmethod
    def get(cls, *, context: ir.Context | None = None) -> UnknownLoc:
        return unique(cls, (), context)


@final
class FileLineColLoc(Location):
    """A point in a file, or a range if its end differs from its start."""

    __slots__ = ("column", "end_column", "end_line", "file", "line")
    NAME = "builtin.file_line_col_loc"
    PARAMETERS = ("file", "line", "column", "end_line", "end_column")

    file: str
    line: int
    column: int
    end_line: int
    end_column: int

    @classmethod
    def get(
        cls,
        file: str,
        line: int,
        column: int,
        end_line: int | None = None,
        end_column: int | None = None,
        *,
        context: ir.Context | None = None,
    ) -> FileLineColLoc:
        end_line = line if end_line is None else end_line
        end_column = column if end_column is None else end_column
        return unique(cls, (file, line, column, end_line, end_column), context)

    def _verify(self) -> None:
        self._require("file", str, self.file)
        for number in self.parameters[1:]:
            if type(number) is not int or not 0 <= number < 2**32:
                raise VerifyError("a line or column must be an integer from 0 to 4294967295")


@final
class NameLoc(Location):
    """A name for another location."""

    __slots__ = ("child", "name")
    NAME = "builtin.name_loc"
    PARAMETERS = ("name", "child")

    name: str
    child: Location

    @classmethod
    def get(
        cls, name: str, child: Location | None = None, *, context: ir.Context | None = None
    ) -> NameLoc:
        child = UnknownLoc.get(context=context) if child is None else child
        return unique(cls, (name, child), context)

    def _verify(self) -> None:
        self._require("name", str, self.name)
        self._require("child", Location, self.child)


@final
class CallSiteLoc(Location):
    """A place in a callee, as reached from a place in its caller."""

    __slots__ = ("callee", "caller")
    NAME = "builtin.call_site_loc"
    PARAMETERS = ("callee", "caller")

    callee: Location
    caller: Location

    @classmethod
    def get(
        cls, callee: Location, caller: Location, *, context: ir.Context | None = None
    ) -> CallSiteLoc:
        return unique(cls, (callee, caller), context)

    def _verify(self) -> None:
        self._require("callee and caller", Location, self.callee, self.caller)


@final
class FusedLoc(Location):
    """Several locations that became one."""

    __slots__ = ("locations", "metadata")
    NAME = "builtin.fused_loc"
    PARAMETERS = ("locations", "metadata")

    locations: tuple[Location, ...]
    metadata: Attribute | None

    @classmethod
    def get(
        cls,
        locations: Iterable[Location],
        metadata: Attribute | None = None,
        *,
        context: ir.Context | None = None,
    ) -> Location:
        """The simplest location that says as much, which need not be a `FusedLoc`.

        Unknown and repeated locations are dropped, and fused ones with the same metadata opened.
        """
        parts: dict[Location, None] = {}
        for location in as_tuple(locations, "a sequence of locations"):
            if not isinstance(location, Location):
                raise expected("a Location to fuse", location)
            context = context or location.context
            if isinstance(location, FusedLoc) and location.metadata is metadata:
                parts.update(dict.fromkeys(location.locations))
            elif not isinstance(location, UnknownLoc):
                parts[location] = None
        if context is None and isinstance(metadata, Attribute):
            context = metadata.context
        kept = tuple(parts) or (UnknownLoc.get(context=context),)
        if metadata is None and len(kept) == 1:
            return kept[0]
        return unique(cls, (kept, metadata), context)

    def _verify(self) -> None:
        self._require("parts", Location, *self.locations)
        if self.metadata is not None:
            self._require("metadata", Attribute, self.metadata)


LOCATION_CLASSES = (UnknownLoc, FileLineColLoc, NameLoc, CallSiteLoc, FusedLoc)


class SourceText:
    """Parsed text. What was parsed from it keeps an offset, and gets a location on demand."""

    __slots__ = ("_last", "_line_starts", "name", "text")

    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.text = text
        self._line_starts: list[int] = []
        self._last = (0, 1)

    def location(self, offset: int, context: ir.Context) -> FileLineColLoc:
        if not self._line_starts:
            starts = [0]  # `split` would copy the whole text
            while start := self.text.find("\n", starts[-1]) + 1:
                starts.append(start)
            self._line_starts = starts
        line = bisect_right(self._line_starts, offset)
        column = self._column(self._line_starts[line - 1], offset)
        return unique(FileLineColLoc, (self.name, line, column, line, column), context)

    def _column(self, line_start: int, offset: int) -> int:
        """Columns count bytes. Going on from the last answer keeps one long line linear."""
        if self.text.isascii():
            return offset - line_start + 1
        start, column = self._last
        if not line_start <= start <= offset:
            start, column = line_start, 1
        # `replace` gives one byte for a surrogate, which is what an escaped byte stood for.
        column += len(self.text[start:offset].encode(errors="replace"))
        self._last = (offset, column)
        return column


class FilePlaces(SourceText):
    """The places in a file that IR text names. An offset holds a line and a column."""

    __slots__ = ()

    def location(self, offset: int, context: ir.Context) -> FileLineColLoc:
        line, column = divmod(offset, 1 << 32)
        return unique(FileLineColLoc, (self.name, line, column, line, column), context)


def resolve_location(
    stored: Location | SourceText | None, offset: int, context: ir.Context
) -> Location:
    """The location that an op's or argument's `_location` and `_offset` stand for."""
    if stored is None:
        return UnknownLoc.get(context=context)
    return stored.location(offset, context) if isinstance(stored, SourceText) else stored


def require_location(location: object, context: ir.Context) -> None:
    if not isinstance(location, Location):
        raise expected("a Location", location)
    if location.context is not context:
        raise mixed_contexts("the location")
