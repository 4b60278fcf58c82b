"""Whole texts: a file with its aliases and metadata, or a lone type or attribute."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from .._block import Block
from .._changes import listening
from .._limits import gc_paused, room_to_recurse
from .._locations import FileLineColLoc, Location, SourceText
from .._region import Region
from ._dialect_symbols import SIGIL_NAME
from ._location_syntax import parse_place_aliases
from ._operations import parse_operation
from ._parser import Parser

if TYPE_CHECKING:
    from .._context import Context
    from .._operation import Operation
    from .._uniqued import Attribute, Type

T = TypeVar("T")

_BYTECODE_MAGIC = ("ML\udcefR", "ML\xefR", "ML\ufffdR")  # however the third byte was decoded
_WHOLE_TEXT = -1  # the offset of an implicit module


class _Excerpt(SourceText):
    """Text that starts at some line and column of its file; (0, 0) if it is the start."""

    __slots__ = ("_origin",)

    def __init__(self, name: str, text: str, origin: tuple[int, int] = (0, 0)) -> None:
        super().__init__(name, text.removeprefix("\ufeff"))
        self._origin = origin

    def location(self, offset: int, context: Context) -> FileLineColLoc:
        line, column = self._origin
        if offset != _WHOLE_TEXT:
            place = super().location(offset, context)
            if not line:
                return place
            column = place.column + (column - 1 if place.line == 1 else 0)
            line += place.line - 1
        return FileLineColLoc.get(self.name, line, column, context=context)


def parse_module(
    context: Context, text: str, name: str, origin: tuple[int, int] = (0, 0)
) -> Operation:
    """Read a file, or the chunk of one at `origin`, without verifying it.

    Anything but a single module is wrapped in one.
    """
    parser = Parser(context, _Excerpt(name, text, origin))
    if text.startswith(_BYTECODE_MAGIC):
        raise parser.error("this is MLIR bytecode; read the file as bytes, not as text", 0)
    body = Block()
    with gc_paused(), room_to_recurse(), listening(None):
        while not parser.at_end():
            _parse_top_level(parser, body)
        parser._values.finish()
        _resolve_location_aliases(parser)
        parser._blocks.finish()
        module_class = context._core.module_class()
        only = body._first
        if only is body._last and isinstance(only, module_class):
            only.detach()
            module = only
        else:
            module = parser.create(module_class, (), (), {}, (), (Region(body),))
            module._offset = _WHOLE_TEXT
    for region in module._regions[:1]:  # it is not verified yet
        region._metadata = tuple(parser._metadata)
    return module


def parse_type(context: Context, text: str) -> Type:
    return _parse_whole(context, text, Parser.type)


def parse_attribute(context: Context, text: str) -> Attribute:
    return _parse_whole(context, text, Parser.attribute)


def _parse_whole(context: Context, text: str, parse: Callable[[Parser], T]) -> T:
    parser = Parser(context, _Excerpt("<string>", text))
    with room_to_recurse():
        item = parse(parser)
    if not parser.at_end():
        raise parser.error("expected the text to end here")
    return item


def _parse_top_level(parser: Parser, body: Block) -> None:
    first = parser.text[parser.position]
    if first == "#":
        if not parse_place_aliases(parser):
            _parse_alias(parser, parser._attribute_aliases, parser.attribute)
    elif first == "!":
        _parse_alias(parser, parser._type_aliases, parser.type)
    elif parser.accept("{-#"):
        parser._metadata += parser._build(parser._core.parse_resources)
        parser.expect("#-}")
    else:
        parse_operation(parser, body)


def _parse_alias(parser: Parser, aliases: dict[str, Any], parse: Callable[[], object]) -> None:
    match = SIGIL_NAME(parser.text, parser.position)
    if match is None:
        raise parser.error("expected the name of an alias")
    name = match[0]
    if name in aliases:
        raise parser.error(f"the alias '{name}' is already defined; choose another name")
    if "." in name:
        raise parser.error("an alias cannot have a '.' in its name, which marks a dialect's names")
    parser.advance(match.end())
    parser.expect("=")
    aliases[name] = parse()


def _resolve_location_aliases(parser: Parser) -> None:
    for target, name, at in parser._awaited_locations:
        location = parser._attribute_aliases.get(name)
        if isinstance(location, tuple):
            target._location, target._offset = location
            continue
        if location is None:
            raise parser.error(f"the alias '{name}' is not defined; add `{name} = loc(...)`", at)
        if not isinstance(location, Location):
            raise parser.error(f"expected a location, but '{name}' is {location}", at)
        target._location = location
