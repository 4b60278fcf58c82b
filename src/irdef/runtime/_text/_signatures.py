"""Arguments that an op names ahead of its region, and the signatures of functions."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from irdef import runtime as ir

from .._locations import Location
from .._uniqued import Attribute, Type
from ._location_syntax import LocationAlias, parse_trailing_location
from ._tokens import SUFFIX

_Attributed = Sequence[tuple[Type, dict[str, Attribute]]]
_plain_argument = re.compile(
    rf"(?:\(|, )(%{SUFFIX}): (\w++(?:<[^<>]*+>|))(?:(\))|(?=,))", re.ASCII
).match


class Argument:
    """An argument of a region that is yet to be read. Set `type` if the text did not give it."""

    __slots__ = ("_location", "_name", "_start", "attributes", "type")

    def __init__(self, name: str, start: int) -> None:
        self.type: Type | None = None
        self.attributes: dict[str, Attribute] = {}
        self._name = name
        self._start = start
        self._location: Location | LocationAlias | None = None

    @property
    def location(self) -> Location | None:
        """Its `loc(...)`; None without one, or if that is an alias defined further down."""
        return None if isinstance(self._location, LocationAlias) else self._location


class Signature(NamedTuple):
    """What `Parser.signature` reads. `arguments` is empty if the inputs have no names."""

    arguments: tuple[Argument, ...]
    inputs: tuple[Type, ...]
    results: tuple[Type, ...]
    input_attributes: tuple[dict[str, Attribute], ...]
    result_attributes: tuple[dict[str, Attribute], ...]


def plain_arguments(parser: ir.Parser) -> list[Argument]:
    """A short cut for `(%a: i32, %b: f32)`, with types seen before. It reads all or nothing."""
    text, position, types = parser.text, parser.position, parser._known_types
    arguments: list[Argument] = []
    while plain := _plain_argument(text, position):
        name, spelling, closes = plain.groups()
        if spelling not in types or (text[position] == "(") == bool(arguments):
            break
        argument = Argument(name, plain.start(1))
        argument.type = types[spelling]
        arguments.append(argument)
        position = plain.end()
        if closes:
            parser.advance(position)
            return arguments
    return []


def parse_signature(parser: ir.Parser, may_be_variadic: bool = False) -> tuple[Signature, bool]:
    """Also whether `...` ends the arguments."""
    arguments, is_variadic = plain_arguments(parser), False
    inputs: list[tuple[Any, dict[str, Attribute]]]
    inputs = [(argument.type, argument.attributes) for argument in arguments]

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
    return Signature(
        tuple(arguments),
        tuple([type_ for type_, _ in inputs]),
        tuple([type_ for type_, _ in results]),
        tuple([attributes for _, attributes in inputs]),
        tuple([attributes for _, attributes in results]),
    )


def _parse_results(parser: ir.Parser) -> _Attributed:
    if parser.peek("("):
        return parser.delimited("(", ")", lambda: _parse_attributed_type(parser))
    return ((parser.type(), {}),)


def _parse_attributed_type(parser: ir.Parser) -> tuple[Type, dict[str, Attribute]]:
    type_ = parser.type()
    attributes: dict[str, Attribute] = {}
    parser.attr_dict(attributes)
    return type_, attributes
