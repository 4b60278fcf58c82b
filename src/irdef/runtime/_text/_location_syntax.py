"""The syntax of locations: what stands inside `loc(...)`."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeAlias

from .._locations import (
    CallSiteLoc,
    FileLineColLoc,
    FilePlaces,
    FusedLoc,
    Location,
    NameLoc,
    UnknownLoc,
)
from ._dialect_symbols import SIGIL_NAME
from ._spelling import string_text
from ._tokens import token

if TYPE_CHECKING:
    from ._parser import Parser
    from ._printer import Printer

_MAX_LINE_OR_COLUMN = 2**32 - 1
_PLACE = r'"([ !#-\[\]-~]*+)":([0-9]{1,9}+):([0-9]{1,9}+)'
_plain_location = token(rf"loc\((?:(#[A-Za-z]\w*+)|{_PLACE})\)")
_plain_definition = token(rf"(#[A-Za-z]\w*+) = loc\({_PLACE}\)")

Place: TypeAlias = tuple[FilePlaces, int]
"""A `"file":line:column`. Most are never looked at, so it becomes a location only on demand."""
LocationAlias: TypeAlias = tuple[str, int]
"""The use of an alias that is not defined yet, and where that is."""
Trailing: TypeAlias = Location | Place | LocationAlias | None


class Files(dict[str, FilePlaces]):
    def __missing__(self, name: str) -> FilePlaces:
        places = self[name] = FilePlaces(name, "")
        return places


def parse_place_aliases(parser: Parser) -> bool:
    """A short cut for any number of `#name = loc("file":1:2)`. Whether there was one."""
    text, position = parser.text, parser.position
    aliases, files = parser._attribute_aliases, parser._files
    while plain := _plain_definition(text, position):
        name, file, line, column = plain.groups()
        if name in aliases:
            break
        aliases[name] = files[file], int(line) << 32 | int(column)
        position = plain.end()
    start, parser.position = parser.position, position
    return position != start


def parse_trailing_location(parser: Parser) -> Trailing:
    """Read the `loc(...)` of an op or argument, if there is one."""
    start = parser.position
    if plain := _plain_location(parser.text, start):
        alias, file, line, column = plain.groups()
        if alias is None:
            parser.position = plain.end()
            return parser._files[file], int(line) << 32 | int(column)
        known = parser._attribute_aliases.get(alias)
        if known is None or isinstance(known, (tuple, Location)):
            parser.position = plain.end()
            return known or (alias, start + 4)
    if not parser.accept("loc"):
        return None
    parser.expect("(")
    location: Trailing
    name = SIGIL_NAME(parser.text, parser.position) if parser.peek("#") else None
    if name is None or "." in name[0] or name[0] in parser._attribute_aliases:
        location = parse_location(parser)
    else:
        location = name[0], parser.position
        parser.advance(name.end())
    parser.expect(")")
    return location


def parse_location(parser: Parser) -> Location:
    """Read a location, without the `loc(...)` around it."""
    return parser._build(_parse_location)


def _parse_location(parser: Parser) -> Location:
    context = parser.context
    if parser.peek("#"):
        start = parser.position
        attribute = parser.attribute()
        if not isinstance(attribute, Location):
            raise parser.error("expected a location, but this is another attribute", start)
        return attribute
    if parser.at_string():
        return _parse_named(parser, parser.string())
    if parser.accept("unknown"):
        return UnknownLoc.get(context=context)
    if parser.accept("callsite"):
        parser.expect("(")
        callee = parse_location(parser)
        if not parser.accept("at"):
            raise parser.expected("'at' and the caller's location")
        caller = parse_location(parser)
        parser.expect(")")
        return CallSiteLoc.get(callee, caller)
    if parser.accept("fused"):
        metadata = None
        if parser.accept("<"):
            metadata = parser.attribute()
            parser.expect(">")
        parts = parser.delimited("[", "]", lambda: parse_location(parser))
        return FusedLoc.get(parts, metadata, context=context)
    raise parser.expected('a location, such as "file":1:2 or unknown')


def _parse_named(parser: Parser, name: str) -> Location:
    """What follows a string: a place in the file of that name, or a named location."""
    context = parser.context
    if parser.accept("("):
        child = parse_location(parser)
        parser.expect(")")
        return NameLoc.get(name, child)
    if not parser.accept(":"):
        return NameLoc.get(name, context=context)
    line = end_line = _parse_number(parser)
    column = end_column = 0
    if parser.accept(":"):
        column = end_column = _parse_number(parser)
        if parser.accept("to"):
            if not parser.peek(":"):
                end_line = _parse_number(parser)
            parser.expect(":")
            end_column = _parse_number(parser)
    return FileLineColLoc.get(name, line, column, end_line, end_column, context=context)


def _parse_number(parser: Parser) -> int:
    start = parser.position
    if parser.peek("-") or not parser.at_integer():
        raise parser.expected("a line or column number")
    number = parser.integer()
    if number > _MAX_LINE_OR_COLUMN:
        raise parser.error("a line or column number must fit in 32 bits", start)
    return number


def location_text(printer: Printer, location: Location) -> str:
    """A location without the `loc(...)` around it. Only its parts may be aliases."""
    inner = printer._inner_location_text
    if isinstance(location, FileLineColLoc):
        text = f"{string_text(location.file)}:{location.line}:{location.column}"
        if location.end_line != location.line:
            return f"{text} to {location.end_line}:{location.end_column}"
        return (
            text if location.end_column == location.column else f"{text} to :{location.end_column}"
        )
    if isinstance(location, NameLoc):
        name = string_text(location.name)
        return (
            name if isinstance(location.child, UnknownLoc) else f"{name}({inner(location.child)})"
        )
    if isinstance(location, CallSiteLoc):
        return f"callsite({inner(location.callee)} at {inner(location.caller)})"
    if isinstance(location, FusedLoc):
        metadata = "" if location.metadata is None else f"<{printer.text_of(location.metadata)}>"
        return f"fused{metadata}[{', '.join([inner(part) for part in location.locations])}]"
    return "unknown"
