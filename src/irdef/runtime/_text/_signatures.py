"""Arguments that an op names ahead of its region, and the signatures of functions."""

from __future__ import annotations

import re
from collections.abc import Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from irdef import runtime as ir

from .._locations import Location
from .._uniqued import Attribute, Type
from ._location_syntax import Trailing, parse_trailing_location
from ._tokens import SUFFIX

_Attributed = Sequence[tuple[Type, dict[str, Attribute]]]
_type_and_attributes = attrgetter("type", "attributes")
_plain_argument = re.compile(
    rf"(%{SUFFIX}): (?=[\w!(])(\w++(?:<[^<>]*+>|)|)(, (?=%)|\)|)", re.ASCII
).match


class Argument:
    """An argument of a region that is yet to be read. Set `type` if the text did not give it."""

    __slots__ = ("_context", "_location", "_name", "_start", "attributes", "type")

    def __init__(self, name: str, start: int) -> None:
        self.type: Type | None = None
        self.attributes: dict[str, Attribute] = {}
        self._name = name
        self._start = start
        self._location: Trailing = None

    def _read_location(self, parser: ir.Parser) -> None:
        if parser.text[parser.position : parser.position + 1] == "l":
            self._context, self._location = parser.context, parse_trailing_location(parser)

    @property
    def location(self) -> Location | None:
        """Its `loc(...)`; None without one, or if that is an alias defined further down."""
        if not isinstance(self._location, tuple):
            return self._location
        source, offset = self._location
        return None if isinstance(source, str) else source.location(offset, self._context)


class Signature(NamedTuple):
    """What `Parser.signature` reads. `arguments` is empty if the inputs have no names."""

    arguments: tuple[Argument, ...]
    inputs: tuple[Type, ...]
    results: tuple[Type, ...]
    input_attributes: tuple[dict[str, Attribute], ...]
    result_attributes: tuple[dict[str, Attribute], ...]


def plain_arguments(parser: ir.Parser) -> list[Argument]:
    """A short cut for `(%a: i32, %b: f32 loc(...))`. It reads all or nothing."""
    text, start, types = parser.text, parser.position, parser._known_types
    arguments: list[Argument] = []
    position = start + 1 if text[start : start + 1] == "(" else len(text)
    while plain := _plain_argument(text, position):
        name, spelling, after = plain.groups()
        arguments.append(argument := Argument(name, position))
        if after and spelling in types:
            argument.type, position = types[spelling], plain.end()
        else:
            parser.position = plain.start(2)
            argument.type = parser.type()
            argument._read_location(parser)
            after = text[parser.position : parser.position + 1]
            if after != ")" and not parser.accept(","):
                break
            position = parser.position + (after == ")")
        if after == ")":
            parser.advance(position)
            return arguments
    parser.position = start
    return []


def parse_signature(parser: ir.Parser, may_be_variadic: bool = False) -> tuple[Signature, bool]:
    """Also whether `...` ends the arguments."""
    arguments, is_variadic = plain_arguments(parser), False
    inputs: list[tuple[Any, dict[str, Attribute]]] = [*map(_type_and_attributes, arguments)]

    def parse_input() -> None:
        nonlocal is_variadic
        if is_variadic:
            raise parser.error("nothing may follow `...`")
        if may_be_variadic and parser.accept("..."):
            is_variadic = True
            return
        if inputs and parser.at_operand() != bool(arguments):
            raise parser.error("either every argument has a name, as in `%a: i32`, or none has")
        if parser.at_operand():
            argument = parser.argument(typed=True, attributes=True)
            assert argument.type is not None
            arguments.append(argument)
            inputs.append((argument.type, argument.attributes))
        else:
            inputs.append(_parse_attributed_type(parser))
            parse_trailing_location(parser)  # allowed, though there is no value to keep it on

    if not arguments:
        parser.delimited("(", ")", parse_input)
    results = _parse_results(parser) if parser.accept("->") else ()
    return _signature(arguments, inputs, results), is_variadic


def parse_call_signature(parser: ir.Parser) -> Signature:
    inputs = parser.delimited("(", ")", lambda: _parse_attributed_type(parser))
    parser.expect("->")
    return _signature((), inputs, _parse_results(parser))


def _signature(
    arguments: Sequence[Argument], inputs: _Attributed, results: _Attributed
) -> Signature:
    input_types, of_inputs = zip(*inputs, strict=True) if inputs else ((), ())
    result_types, of_results = zip(*results, strict=True) if results else ((), ())
    return Signature(tuple(arguments), input_types, result_types, of_inputs, of_results)


def _parse_results(parser: ir.Parser) -> _Attributed:
    if parser.peek("("):
        return parser.delimited("(", ")", lambda: _parse_attributed_type(parser))
    return ((parser.type(), {}),)


def _parse_attributed_type(parser: ir.Parser) -> tuple[Type, dict[str, Attribute]]:
    type_ = parser.type()
    attributes: dict[str, Attribute] = {}
    parser.attr_dict(attributes)
    return type_, attributes
