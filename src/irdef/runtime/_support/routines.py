"""The pieces of a format that the runtime reads and prints whole. `grammar.routines` lists them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .._region import Region
    from .._text import Argument, OperandRef, Parser, Printer
    from .._uniqued import Attribute, Type
    from .._values import Value

    _Types = tuple[Type, ...]


def parse_function_type(parser: Parser) -> tuple[_Types, _Types]:
    return parser.function_type()


def function_type_text(printer: Printer, inputs: _Types, results: _Types) -> str:
    return printer.function_type_text(inputs, results)


def parse_type_list(parser: Parser, is_tuple: bool = False) -> _Types:
    """`a`, or any number of types as `(a, b)`."""
    return parser.delimited("(", ")", parser.type) if parser.peek("(") else (parser.type(),)


def type_list_text(printer: Printer, types: _Types, is_tuple: bool = False) -> str:
    text = printer.texts_of(types)
    return text if len(types) == 1 and text[:1] != "(" and not is_tuple else f"({text})"


def parse_dimensions(parser: Parser, trailing_x: bool) -> tuple[int | None, ...]:
    return parser.dimensions(trailing_x=trailing_x)


def dimensions_text(printer: Printer, shape: Sequence[int | None], trailing_x: bool) -> str:
    return printer.dimensions_text(shape, trailing_x)


def parse_visibility(parser: Parser) -> str | None:
    return parser.keyword() if parser.peek_keyword() in ("public", "private", "nested") else None


def visibility_text(printer: Printer, visibility: str | None) -> str:
    return "" if visibility is None else f"{visibility} "


def parse_signature(parser: Parser) -> tuple[Sequence[Argument], Type, object, object]:
    """A function's arguments, its type, and the attributes of its arguments and of its results."""
    found, context = parser.signature(), parser.context
    type_ = context._core.function_type(found.inputs, found.results, context)
    inputs, results = list(found.input_attributes), list(found.result_attributes)
    return (
        found.arguments,
        type_,
        inputs if any(inputs) else None,
        results if any(results) else None,
    )


def signature_text(
    printer: Printer, body: Region, type_: Any, *attributes: Sequence[Attribute] | None
) -> str:
    start = len(printer._output)
    printer.signature(type_.inputs, type_.results, body, *map(_entries, attributes))
    return printer._take(start)


def _entries(dictionaries: Sequence[Attribute] | None) -> list[Mapping[str, Attribute]]:
    return [each.context._core.entries_of(each) or {} for each in dictionaries or ()]


def parse_bare_map(parser: Parser) -> Attribute:
    return parser._core.parse_bare_map(parser)


def bare_map_text(printer: Printer, map_: Attribute) -> str:
    return printer._core.bare_map_text(map_)


def parse_affine(parser: Parser) -> tuple[Attribute, tuple[OperandRef, ...]]:
    return parser._core.parse_applied_map(parser)


def affine_text(printer: Printer, map_: Attribute, operands: Sequence[Value[Any]]) -> str:
    return printer._core.applied_map_text(map_, list(map(printer.name_of, operands)))
