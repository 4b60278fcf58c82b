"""The pieces of a format that the runtime reads and prints whole. `grammar.routines` lists them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from .. import _text
from .pieces import later, unfit

if TYPE_CHECKING:
    from .._region import Region
    from .._text import Argument, OperandRef, Parser, Printer
    from .._text._signatures import Signature
    from .._uniqued import Attribute, Type
    from .._values import Value

    _Types = tuple[Type, ...]
    _Dictionaries = Sequence[Attribute] | None


def parse_function_type(parser: Parser) -> tuple[_Types, _Types]:
    return parser.function_type()


@later
def function_type_text(printer: Printer, inputs: _Types, results: _Types) -> str:
    return printer.function_type_text(inputs, results)


def parse_type_list(parser: Parser, is_tuple: bool = False) -> _Types:
    """`a`, or any number of types as `(a, b)`."""
    return parser.delimited("(", ")", parser.type) if parser.peek("(") else (parser.type(),)


@later
def type_list_text(printer: Printer, types: _Types, is_tuple: bool = False) -> str:
    text = printer.texts_of(types)
    return text if len(types) == 1 and text[:1] != "(" and not is_tuple else f"({text})"


def parse_dimensions(parser: Parser, trailing_x: bool) -> tuple[int | None, ...]:
    return parser.dimensions(trailing_x=trailing_x)


@later
def dimensions_text(printer: Printer, shape: Sequence[int | None], trailing_x: bool) -> str:
    return printer.dimensions_text(shape, trailing_x)


def parse_visibility(parser: Parser) -> str | None:
    return parser.keyword() if parser.peek_keyword() in ("public", "private", "nested") else None


@later
def visibility_text(printer: Printer, visibility: str | None) -> str:
    return "" if visibility is None else f"{visibility} "


def parse_signature(parser: Parser) -> tuple[Sequence[Argument], Any, object, object]:
    """A function's arguments, its type, and the attributes of its arguments and of its results."""
    return _of_function(parser, parser.signature())


def parse_variadic_signature(
    parser: Parser,
) -> tuple[Sequence[Argument], Any, object, object, bool]:
    found, is_variadic = _text.parse_signature(parser, may_be_variadic=True)
    return *_of_function(parser, found), is_variadic


def _of_function(
    parser: Parser, found: Signature
) -> tuple[Sequence[Argument], Type, object, object]:
    type_ = parser._core.function_type(found.inputs, found.results, parser.context)
    return found.arguments, type_, *_dictionaries(found)


def _dictionaries(found: Signature) -> tuple[object, object]:
    inputs, results = found.input_attributes, found.result_attributes
    return list(inputs) if any(inputs) else None, list(results) if any(results) else None


@later
def signature_text(
    printer: Printer,
    body: Region,
    type_: Any,
    inputs: _Dictionaries,
    results: _Dictionaries,
    is_variadic: bool = False,
) -> str:
    start = len(printer._output)
    printer.signature(
        type_.inputs, type_.results, body, _entries(inputs), _entries(results), is_variadic
    )
    return printer._take(start)


variadic_signature_text = signature_text


def parse_call_type(parser: Parser) -> tuple[_Types, _Types, object, object]:
    found = _text.parse_call_signature(parser)
    return found.inputs, found.results, *_dictionaries(found)


@later
def call_type_text(
    printer: Printer,
    inputs: _Types,
    results: _Types,
    of_inputs: _Dictionaries,
    of_results: _Dictionaries,
) -> str:
    if not of_inputs and not of_results:
        return printer.function_type_text(inputs, results)
    if len(of_inputs or inputs) != len(inputs) or len(of_results or results) != len(results):
        raise unfit()
    start = len(printer._output)
    printer.write("(")
    printer._attributed_types(inputs, _entries(of_inputs))
    printer.write(")" if results else ") -> ()")
    printer._results(results, _entries(of_results))
    return printer._take(start)


def _entries(dictionaries: _Dictionaries) -> list[Mapping[str, Attribute]]:
    if not dictionaries:
        return []
    return [each.context._core.entries_of(each) or {} for each in dictionaries]


def parse_bare_map(parser: Parser) -> Any:
    return parser._core.parse_bare_map(parser)


@later
def bare_map_text(printer: Printer, map_: Attribute) -> str:
    return printer._core.bare_map_text(map_)


def parse_affine(parser: Parser) -> tuple[Attribute, tuple[OperandRef, ...]]:
    return parser._core.parse_applied_map(parser)


@later
def affine_text(printer: Printer, map_: Attribute, operands: Sequence[Value[Any]]) -> str:
    return printer._core.applied_map_text(map_, list(map(printer.name_of, operands)))
